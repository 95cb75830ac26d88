package dev.assay.grader.contest.generate;

import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.generators.YamlExcerpts;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.yaml.Yaml;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A suite as it will be once its data is made: a temporary tree of links to the suite's files, in which the new files take
 * the place of old ones. The usual readers can read it, so a new case gets the settings that it will have later. Thread-safe.
 */
final class Staging {
    /** The hidden name of a copy, with the id of the process that made it. */
    private static final Pattern COPY = Pattern.compile("\\.assay-([0-9]{1,18})-[0-9a-f]+\\.tmp");

    private final Path suiteRoot;
    private final Path root;

    Staging(Path suiteRoot, Path emptyDirectory) throws IOException {
        this.suiteRoot = suiteRoot;
        this.root = emptyDirectory;
        linkEntries(suiteRoot, root);
    }

    private static void linkEntries(Path from, Path to) throws IOException {
        for (Path entry : FileTrees.list(from)) {
            Files.createSymbolicLink(to.resolve(from.relativize(entry)), entry);
        }
    }

    Path root() {
        return root;
    }

    /** The settings with which to read this tree. Its links lead to a suite whose own links were checked. */
    Settings allowingLinks(Settings settings) {
        return settings.with(Setting.FOLLOW_LINKS, List.of(root.getRoot()));
    }

    Path staged(String relative) {
        return root.resolve(FileNames.path(relative));
    }

    Path committed(String relative) {
        return suiteRoot.resolve(FileNames.path(relative));
    }

    /** The suite's own path for one that was read from this tree. */
    Path original(Path staged) {
        return suiteRoot.resolve(root.relativize(staged)).normalize();
    }

    /** A free place for a file. No folder on the way is a link, so writing there cannot change the suite. */
    synchronized Path vacate(String relative) throws IOException {
        Path file = staged(relative);
        Path folder = root;
        for (Path name : root.relativize(FileTrees.parent(file))) {
            folder = folder.resolve(name);
            if (Files.isSymbolicLink(folder) && Files.isDirectory(folder)) {
                Path target = Files.readSymbolicLink(folder);
                Files.delete(folder);
                linkEntries(target, Files.createDirectory(folder));
            } else {
                Files.createDirectories(folder);
            }
        }
        Files.deleteIfExists(file);
        return file;
    }

    void link(String relative, String target) throws IOException {
        Path link = vacate(relative);
        Files.createSymbolicLink(link, FileTrees.parent(link).relativize(staged(target)));
    }

    boolean isAbsent(String relative) {
        return !Files.exists(committed(relative), LinkOption.NOFOLLOW_LINKS);
    }

    /** Whether the suite's file has the staged content. Line ends, the encoding of text and the layout of YAML do not count. */
    boolean isCommitted(String relative) throws IOException {
        Path old = committed(relative);
        Path made = staged(relative);
        if (!Files.isRegularFile(old)) {
            return false;
        }
        if (Files.mismatch(old, made) < 0) {
            return true;
        }
        if (relative.endsWith(".yaml")) {
            return YamlExcerpts.haveSameValues(text(old), text(made));
        }
        try (InputStream one = CleanText.open(ByteSource.of(old));
                InputStream other = CleanText.open(ByteSource.of(made))) {
            return IOUtils.contentEquals(one, other);
        }
    }

    private static String text(Path file) throws IOException {
        return Yaml.decode(ByteSource.of(file).head(Yaml.MAX_BYTES + 1));
    }

    /** Deletes the hidden copies that killed runs left in a folder of the suite. */
    static void removeLeftCopies(Path folder) throws IOException {
        for (Path file : Files.isDirectory(folder) ? FileTrees.list(folder) : List.<Path>of()) {
            Matcher copy = COPY.matcher(FileNames.name(file));
            if (copy.matches()
                    && ProcessHandle.of(Long.parseLong(copy.group(1))).isEmpty()) {
                Files.deleteIfExists(file);
            }
        }
    }

    /**
     * Puts files into the suite. All are first copied under hidden names, and only then renamed, in the order given.
     *
     * @param withdrawn the last of them if it is an input. It is absent while the others change, so no kill leaves it beside a new answer.
     */
    void install(List<String> files, @Nullable String withdrawn) throws IOException {
        List<Path> copies = new ArrayList<>();
        try {
            for (String file : files) {
                Path folder = Files.createDirectories(FileTrees.real(FileTrees.parent(committed(file))));
                Path copy = folder.resolve(
                        ".assay-" + ProcessHandle.current().pid() + "-" + FileTrees.uniqueName() + ".tmp");
                copies.add(copy);
                Files.copy(staged(file), copy, LinkOption.NOFOLLOW_LINKS);
            }
            if (withdrawn != null && files.size() > 1) {
                Files.deleteIfExists(committed(withdrawn));
            }
            for (int i = 0; i < files.size(); i++) {
                Files.move(copies.get(i), committed(files.get(i)), StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            for (Path copy : copies) {
                Files.deleteIfExists(copy);
            }
        }
    }
}
