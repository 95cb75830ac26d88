package dev.assay.grader.suite;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The files that a package may reach by links and by the paths in its settings. A package may come from a stranger, and what
 * it reaches can appear in a report or in a program's sandbox. It is checked before it is read, so later code follows links freely.
 *
 * <p>It may reach its contest, but no hidden file there, since those hold credentials. It may also read the system's files,
 * which its programs can read anyway, and a folder of nothing but cases that belongs to no other package.
 */
public final class PackageBoundary {
    /** For a plain suite, which is trusted. */
    public static final PackageBoundary NONE = new PackageBoundary(Path.of("/"), List.of(), folder -> false);

    private static final List<String> CONTEST_MARKS =
            List.of(".git", ".hg", ".svn", "contest.yaml", "problems.yaml", "contest.xml");

    /** Beside a package, these belong to its contest even where nothing marks one. */
    private static final Set<String> SHARED_FOLDERS = Set.of("shared", "common");

    /** Only a path in the settings can lead into these, so their links do no harm until one does. */
    private static final Set<String> UNREAD_FOLDERS =
            Set.of("statement", "statements", "problem_statement", "statement-sections", "attachments", "venv");

    private static final String ORDINARY_HIDDEN_FILE = "\\.(timelimit|gitignore|gitkeep|gitattributes|DS_Store)";
    private static final String DATA_FOLDER_FILE =
            "(in|out)put\\d+\\.txt|testdata\\.yaml|test_group\\.yaml|README(\\.md|\\.txt)?|" + ORDINARY_HIDDEN_FILE;
    private static final int MAX_LINKS_IN_CHAIN = 40;
    private static final int MAX_DEPTH = 64;
    private static final int MAX_LINK_TEXT = 256;

    private final Path root;
    private final Path realRoot;
    private final List<Path> contest = new ArrayList<>();
    private final Predicate<Path> isPackage;
    private final List<Path> dataFolders = new ArrayList<>();
    private final Set<Path> walked = new HashSet<>();
    private final boolean allowsAll;
    private final Path home = FileTrees.real(Path.of(System.getProperty("user.home")));

    /**
     * @param given folders that the user named, which count as part of the contest; the file system's root allows everything
     * @param isPackage whether a folder is the root of a package
     */
    public PackageBoundary(Path root, List<Path> given, Predicate<Path> isPackage) {
        this.root = root;
        this.realRoot = FileTrees.real(root);
        this.isPackage = isPackage;
        contest.add(realRoot);
        given.forEach(folder -> contest.add(FileTrees.real(folder)));
        // A home directory under version control is no contest.
        for (Path above = realRoot.getParent(); above != null && !home.startsWith(above); above = above.getParent()) {
            if (isMarked(above)) {
                contest.add(above);
                break;
            }
        }
        this.allowsAll = contest.contains(realRoot.getRoot());
    }

    private static boolean isMarked(Path folder) {
        return CONTEST_MARKS.stream().anyMatch(mark -> Files.exists(folder.resolve(mark)));
    }

    /**
     * Checks every link that reading the package can follow.
     *
     * @param location that of the package
     * @throws InputException for the first that leads outside
     */
    public synchronized void checkLinks(SuiteLocation location) throws IOException {
        for (Path entry : allowsAll ? List.<Path>of() : FileTrees.list(root)) {
            String name = FileNames.name(entry);
            if (!isUnread(name)) {
                walk(entry, location.where(name), 0);
            }
        }
    }

    private static boolean isUnread(String name) {
        return UNREAD_FOLDERS.contains(name) || isHidden(name);
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") && !name.matches(ORDINARY_HIDDEN_FILE);
    }

    /**
     * Checks a path that the package names, once its links are checked.
     *
     * @param where the place that names it, for the message
     * @throws InputException if it, or a link in it, leads outside
     */
    public synchronized Path checked(Path path, String where) {
        if (allowsAll || wasWalked(path)) {
            return path;
        }
        String shown = path.startsWith(root) && !path.equals(root)
                ? path.subpath(root.getNameCount(), path.getNameCount()).toString()
                : path.toString();
        try {
            follow(path, where, "the path " + Text.quote(shown), 0);
            for (Path header :
                    JuryProgram.at(shown, path, JuryProgram.Protocol.KATTIS).resources()) {
                walk(header, header.toString(), 0);
            }
            if (Files.isRegularFile(path)) {
                walk(path, where, 0);
            }
        } catch (IOException e) {
            throw new InputException(where, "cannot read " + FileTrees.reason(e), "check its permissions");
        }
        return path;
    }

    private boolean wasWalked(Path path) {
        if (!path.startsWith(root) || path.equals(root)) {
            return false;
        }
        Path below = path.subpath(root.getNameCount(), path.getNameCount());
        return !hasHiddenPart(below)
                && !UNREAD_FOLDERS.contains(below.getName(0).toString());
    }

    /** Whether files in this folder may be replaced. Those of a linked folder of cases may only be read. */
    public boolean mayChange(Path folder) {
        return allowsAll || isInContest(FileTrees.real(folder));
    }

    private void walk(Path entry, String where, int depth) throws IOException {
        BasicFileAttributes kind = Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (kind.isSymbolicLink()) {
            follow(
                    entry,
                    where,
                    "the link to " + Text.quote(Files.readSymbolicLink(entry).toString()),
                    depth);
        } else if (kind.isDirectory()) {
            enter(FileTrees.real(entry), where, depth);
        }
        Path target = kind.isDirectory() ? entry : textLinkTarget(entry);
        if (!target.equals(entry)) {
            follow(target, where, "the path that this file holds", depth);
        }
    }

    private void enter(Path folder, String where, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new InputException(
                    where, "folders nest more than " + MAX_DEPTH + " deep", "move the files nearer the top");
        }
        // The package's readers report a folder that they need and cannot enter.
        if (walked.add(folder) && Files.isExecutable(folder)) {
            for (Path entry : FileTrees.list(folder)) {
                walk(entry, where + "/" + FileNames.name(entry), depth + 1);
            }
        }
    }

    private void follow(Path path, String where, String subject, int depth) throws IOException {
        Path real = destination(path, 0);
        boolean isFolder = Files.isDirectory(real);
        if (isFolder && realRoot.startsWith(real)) {
            throw new InputException(
                    where, subject + " makes a loop: it leads to a folder that holds the package", "remove it");
        }
        boolean isAllowed = isInContest(real)
                || dataFolders.stream().anyMatch(real::startsWith)
                || (!isFolder && (real.startsWith("/usr") || real.startsWith("/nix/store")));
        if (!isAllowed && isFolder && !isInPackage(real) && holdsOnlyCases(real)) {
            dataFolders.add(real);
        } else if (!isAllowed) {
            throw new InputException(
                    where,
                    subject + " leads out of the package and its contest, or to a hidden file",
                    "put the file into the package; or, if you trust the package, allow the target's folder with --"
                            + Setting.FOLLOW_LINKS.name());
        }
        if (isFolder) {
            enter(real, where, depth);
        }
    }

    /** Where a path leads, also if nothing is there yet. */
    private static Path destination(Path path, int links) throws IOException {
        Path parent = path.getParent();
        if (Files.exists(path) || parent == null || links > MAX_LINKS_IN_CHAIN) {
            return FileTrees.real(path);
        }
        return Files.isSymbolicLink(path)
                ? destination(parent.resolve(Files.readSymbolicLink(path)), links + 1)
                : destination(parent, links).resolve(path.getFileName()).normalize();
    }

    /** The packages and shared sources beside this one are part of its contest, even where nothing marks one. */
    private boolean isInContest(Path real) {
        for (Path folder : contest) {
            if (real.startsWith(folder)
                    && (!hasHiddenPart(folder.relativize(real))
                            || real.startsWith(folder.resolve(".git/annex/objects")))) {
                return true;
            }
        }
        Path parent = FileTrees.parent(realRoot);
        Path below = parent.relativize(real);
        if (hasHiddenPart(below)) {
            return false;
        }
        Path beside = parent.resolve(below.getName(0));
        boolean isShared =
                Files.isDirectory(beside) ? SHARED_FOLDERS.contains(FileNames.name(beside)) : isSource(beside);
        return (isShared && !home.startsWith(parent)) || isPackage.test(beside);
    }

    private static boolean isSource(Path file) {
        return JuryProgram.isHeader(file) || SourceExtensions.includes(file);
    }

    /** The part {@code ..} counts as hidden. */
    private static boolean hasHiddenPart(Path relative) {
        for (Path name : relative) {
            if (isHidden(name.toString())) {
                return true;
            }
        }
        return false;
    }

    private boolean isInPackage(Path folder) {
        return Stream.iterate(folder, above -> above != null, Path::getParent).anyMatch(isPackage);
    }

    private static boolean holdsOnlyCases(Path folder) throws IOException {
        for (Path entry : FileTrees.list(folder)) {
            String name = FileNames.name(entry);
            boolean isOfCase = Stream.of(name, FileNames.stem(name), FileNames.stem(FileNames.stem(name)))
                    .flatMap(stem -> Stream.of(stem + ".in", stem + ".a"))
                    .anyMatch(file -> Files.exists(folder.resolve(FileNames.path(file))));
            // A link to a folder is checked by itself.
            boolean isGroup =
                    !isOfCase && Files.isDirectory(entry) && (Files.isSymbolicLink(entry) || holdsOnlyCases(entry));
            if (!isOfCase && !isGroup && !name.matches(DATA_FOLDER_FILE)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Where Git or a zip cannot make a link to a shared source, it leaves a file that holds only the link's target. Other files
     * stand for themselves.
     */
    public static Path textLinkTarget(Path file) throws IOException {
        if (!isSource(file) || !Files.isRegularFile(file) || !Files.isReadable(file)) {
            return file;
        }
        String text = new String(ByteSource.of(file).head(MAX_LINK_TEXT), StandardCharsets.ISO_8859_1);
        Path target = text.matches("\\.\\./[\\w./-]+") ? file.resolveSibling(text) : file;
        return Files.isRegularFile(target) && target.endsWith(FileNames.name(file)) ? target : file;
    }
}
