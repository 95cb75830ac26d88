package dev.assay.grader.timing.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.program.build.BuildCache;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps the files that a build writes in one copy, and gives them to a later copy of the same content. */
final class BuildProducts {
    /** A build that writes more is not kept. */
    private static final long MAX_BYTES = 1L << 30;

    /** CI workflows and change logs. They often change between two commits to the code, and are no part of a program. */
    private static final Pattern NOT_BUILT =
            Pattern.compile("\\.github/workflows/[^/]*\\.ya?ml|src/changes/changes\\.xml|CHANGE(S|LOG)(\\.md|\\.txt)?");

    private static final String FILES = "files";
    private static final String ORIGIN = "origin";

    private BuildProducts() {}

    /** Each file and link below a folder, outside git's own, with the time of its last change. */
    static Map<Path, FileTime> list(Path root) throws IOException {
        Map<Path, FileTime> files = new TreeMap<>();
        add(root, files);
        return files;
    }

    private static void add(Path path, Map<Path, FileTime> files) throws IOException {
        if (path.endsWith(".git") || path.endsWith(".gradle")) {
            return;
        }
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : FileTrees.list(path)) {
                add(child, files);
            }
        } else if (Files.isSymbolicLink(path) || Files.isRegularFile(path)) {
            files.put(path, Files.getLastModifiedTime(path, LinkOption.NOFOLLOW_LINKS));
        }
    }

    /** Of the names and contents of the files that a copy is built from, wherever it lies. */
    static String digest(Path root) throws IOException {
        Digest digest = new Digest();
        for (Path file : list(root).keySet()) {
            String name = root.relativize(file).toString();
            if (NOT_BUILT.matcher(name).matches()) {
                continue;
            }
            digest.add(name);
            if (Files.isRegularFile(file)) {
                digest.addContent(file);
            } else {
                digest.add(Files.readSymbolicLink(file).toString());
            }
        }
        return digest.hex();
    }

    /** Stores the files that have changed since {@code before}, unless they would not work in another place. */
    static void store(BuildCache cache, String key, Path root, Map<Path, FileTime> before, List<Path> classPath)
            throws IOException {
        Map<Path, FileTime> products = list(root);
        products.entrySet().removeAll(before.entrySet());
        long bytes = 0;
        for (Path file : products.keySet()) {
            if (Files.isSymbolicLink(file) || (classPath.stream().anyMatch(file::startsWith) && mentions(file, root))) {
                return;
            }
            bytes += Files.size(file);
        }
        if (bytes <= MAX_BYTES) {
            cache.store(key, entry -> {
                Files.writeString(entry.resolve(ORIGIN), root.toString());
                copy(products.keySet().stream(), root, Files.createDirectory(entry.resolve(FILES)));
            });
        }
    }

    /** A filtered resource may hold the path of the copy that built it. */
    private static boolean mentions(Path file, Path root) throws IOException {
        return Files.size(file) < 1 << 20
                && Files.readString(file, ISO_8859_1)
                        .contains(new String(root.toString().getBytes(UTF_8), ISO_8859_1));
    }

    /** Returns whether the cache had them. The paths in {@code listings} then lead into this copy. */
    static boolean restore(BuildCache cache, String key, Path root, List<Path> listings) throws IOException {
        Optional<Path> entry = cache.find(key);
        if (entry.isEmpty()) {
            return false;
        }
        Path files = entry.get().resolve(FILES);
        copy(list(files).keySet().stream(), files, root);
        String origin = Files.readString(entry.get().resolve(ORIGIN));
        for (Path listing : listings) {
            Files.writeString(listing, Files.readString(listing).replace(origin, root.toString()));
        }
        return true;
    }

    static void copy(Stream<Path> files, Path from, Path to) throws IOException {
        for (Path file : files.toList()) {
            Path target = to.resolve(from.relativize(file));
            Files.createDirectories(FileTrees.parent(target));
            Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING, LinkOption.NOFOLLOW_LINKS);
        }
    }

    /** Whether no dependency of the copy at {@code root} can change without a change of the project. */
    static boolean isStable(List<Path> classPath, Path root) {
        return classPath.stream()
                .filter(entry -> !entry.startsWith(root))
                .allMatch(entry -> !FileNames.name(entry).contains("SNAPSHOT") && Files.isRegularFile(entry));
    }
}
