package dev.assay.grader.timing.sides;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.process.FileTrace;
import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.LfsPointer;
import dev.assay.grader.timing.changes.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All copies of a project. It gives each the variables that lead to its own code. */
public final class Sides {
    /** A side ran code that is not its own. */
    public static final class ForeignCode extends InputException {
        ForeignCode(String problem, String fix) {
            super("the versions' code", problem, fix);
        }
    }

    /** The variables that tell a tool where code is. Others may name data or outputs, which are meant to be shared. */
    private static final List<String> SEARCH_PATHS = List.of(("PATH PYTHONPATH CLASSPATH NODE_PATH NODE_OPTIONS"
                    + " LD_LIBRARY_PATH LD_PRELOAD LD_RUN_PATH DYLD_LIBRARY_PATH LIBRARY_PATH CPATH C_INCLUDE_PATH"
                    + " CPLUS_INCLUDE_PATH PKG_CONFIG_PATH CMAKE_PREFIX_PATH PERL5LIB PERLLIB RUBYLIB BUNDLE_GEMFILE"
                    + " LUA_PATH LUA_CPATH JULIA_LOAD_PATH JULIA_PROJECT GOWORK R_LIBS")
            .split(" "));

    /** Entries of lists, which may hold spaces, and paths among options. */
    private static final List<Pattern> ABSOLUTE_PATHS =
            List.of(Pattern.compile("(?<![^:;])/[^:;*?]*"), Pattern.compile("(?<![^\\s=])/[^\\s:;*?]*"));

    /** Without links. */
    final Path checkout;

    private final Map<String, String> user;
    private final List<Side> all = new ArrayList<>();

    /** The files of each copy before its build, as relative paths. */
    private final Map<Side, List<Path>> sources = new HashMap<>();

    /** Relative. Python looks in these folders of a copy before it follows an editable install. */
    private final Set<Path> pythonRoots = new LinkedHashSet<>();

    /** Relative. Files of the checkout that every copy needs once its Python imports from it. */
    private final Set<Path> versionFiles = new LinkedHashSet<>();

    /** Thrown when the sides have been led to their own code, so that the measuring must start again. */
    public static final class Redirected extends RuntimeException {
        private static final long serialVersionUID = 1;

        Redirected(Path pythonRoot) {
            super("Python imports from " + pythonRoot + "; starting again, with each version's own on PYTHONPATH");
        }
    }

    /** @param checkout the top of the user's checkout, without links */
    public Sides(Path checkout, Map<String, String> environment) {
        this.checkout = checkout;
        this.user = environment;
    }

    /** Adds a copy that is complete, and not yet built. */
    public Side add(String name, Path root) throws IOException {
        Side side = new Side(name, root.toRealPath());
        all.add(side);
        try (Stream<Path> walk = Files.walk(side.root)) {
            sources.put(
                    side,
                    walk.filter(file -> !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS))
                            .map(side.root::relativize)
                            .filter(file -> !file.startsWith(".git"))
                            .toList());
        }
        addVersionFiles(side);
        return side;
    }

    ProjectFiles projectFiles(Side old, Side now) throws IOException {
        return ProjectFiles.of(
                old.root, sources.getOrDefault(old, List.of()), now.root, sources.getOrDefault(now, List.of()));
    }

    /**
     * Gives a copy the checkout's content of each shared data file. Code and folders stay the version's own, so that sharing
     * makes two programs equal only where the user asks for that.
     *
     * @param code those of {@code shared} that replace code too, and all that a folder holds
     * @return the files that were named, and stay different, relative to the top of the checkout
     */
    public List<Path> share(List<Path> shared, List<Path> code, Path root) throws IOException {
        List<Path> kept = new ArrayList<>();
        for (Path given : shared) {
            List<Path> files;
            try (Stream<Path> tree = Files.walk(FileTrees.real(given), code.contains(given) ? Integer.MAX_VALUE : 0)) {
                files = tree.filter(file -> file.startsWith(checkout) && CodeFiles.isReadable(file))
                        .toList();
            }
            for (Path file : files) {
                Path target = root.toRealPath().resolve(checkout.relativize(file));
                if (LfsPointer.isOne(file)
                        || !Files.isRegularFile(target)
                        || !FileTrees.real(target).equals(target)
                        || CodeFiles.haveSameContent(file, target)) {
                    continue;
                }
                if (code.contains(given) || !CodeFiles.isCode(file)) {
                    Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
                } else {
                    kept.add(checkout.relativize(file));
                }
            }
        }
        return kept;
    }

    List<Side> all() {
        return all;
    }

    /** The side whose copy holds a path that has no links. */
    Optional<Side> holding(Path path) {
        return all.stream().filter(side -> path.startsWith(side.root)).findFirst();
    }

    /** The top of the copy or of the checkout that holds a path without links. Copies may lie inside the checkout. */
    Optional<Path> treeOf(Path path) {
        return holding(path)
                .map(side -> side.root)
                .or(() -> Optional.of(checkout).filter(path::startsWith));
    }

    /** The user's variables, with each search path into the checkout turned into one into this side's copy. */
    public Map<String, String> environment(Side side) {
        Map<String, String> environment = new HashMap<>(user);
        for (String variable : SEARCH_PATHS) {
            for (Pattern paths : ABSOLUTE_PATHS) {
                environment.computeIfPresent(
                        variable,
                        (key, value) -> paths.matcher(value)
                                .replaceAll(path -> Matcher.quoteReplacement(inCopy(path.group(), side))));
            }
        }
        // Cargo would take one version's program for the other's.
        environment.computeIfPresent(
                "CARGO_TARGET_DIR",
                (key, value) ->
                        value.startsWith("/") ? side.root.resolve("target").toString() : value);
        for (Path root : pythonRoots) {
            environment.merge("PYTHONPATH", side.root.resolve(root).toString(), (old, own) -> own + ":" + old);
        }
        return environment;
    }

    /** A path that no copy has, such as that of a virtual environment, stays as it is. */
    private String inCopy(String entry, Side side) {
        Path path = FileNames.path(entry).normalize();
        // The checkout may have been reached through a link, and only a copy may have the rest of the path.
        Path existing = path;
        while (!Files.exists(existing)) {
            existing = FileTrees.parent(existing);
        }
        Path real = FileTrees.real(existing).resolve(existing.relativize(path));
        if (!real.startsWith(checkout) || holding(real).isPresent()) {
            return entry;
        }
        Path relative = checkout.relativize(real);
        return all.stream().anyMatch(any -> Files.exists(any.root.resolve(relative)))
                ? side.root.resolve(relative) + (entry.endsWith("/") ? "/" : "")
                : entry;
    }

    /**
     * Leads Python past an editable install, if that is how a side came to these files of another tree.
     *
     * @param read all that the run read
     * @throws Redirected if that gives Python a new folder to look in
     */
    void leadPython(List<Path> foreign, List<Path> read) throws IOException {
        for (Path file : foreign) {
            Path tree = treeOf(file).orElseThrow();
            if (FileNames.name(file).endsWith(".py")) {
                Path root = listedFolders(read).stream()
                        .filter(folder -> file.startsWith(folder) && folder.startsWith(tree))
                        .findFirst()
                        .orElseGet(() -> CodeFiles.importRoot(file));
                if (root.startsWith(tree) && pythonRoots.add(tree.relativize(root))) {
                    throw new Redirected(root);
                }
            }
        }
    }

    /** The folders that {@code .pth} files add to Python's path. Only they show where a namespace package starts. */
    private static List<Path> listedFolders(List<Path> read) throws IOException {
        List<Path> folders = new ArrayList<>();
        for (Path file : read) {
            if (FileNames.name(file).endsWith(".pth") && CodeFiles.holdsDependencies(FileTrees.parent(file))) {
                new String(Files.readAllBytes(file), UTF_8)
                        .lines()
                        .filter(line -> line.startsWith("/"))
                        .forEach(line -> folders.add(FileTrees.real(FileNames.path(line.strip()))));
            }
        }
        return folders;
    }

    /** Installing a Python package often generates a module with its version. Copies get it, since no build makes it there. */
    void shareVersionFile(Path relative) throws IOException {
        if (FileNames.name(relative).matches("_{0,2}version_{0,2}\\.py")
                && all.stream().noneMatch(side -> Files.exists(side.root.resolve(relative)))) {
            versionFiles.add(relative);
            for (Side side : all) {
                addVersionFiles(side);
            }
        }
    }

    private void addVersionFiles(Side side) throws IOException {
        for (Path relative : versionFiles) {
            Path target = side.root.resolve(relative);
            Path folder = FileTrees.parent(target);
            if (Files.isDirectory(folder) && FileTrees.real(folder).equals(folder) && !Files.exists(target)) {
                Files.copy(checkout.resolve(relative), target);
            }
        }
    }

    /**
     * Checks what a build read. Without a trace, it checks what the command names.
     *
     * @throws InputException if that is another version's code
     */
    public void checkBuild(Side side, String command, Path directory, FileTrace trace) throws IOException {
        side.jarsOfBuild = trace.read().stream()
                .filter(file -> FileNames.name(file).endsWith(".jar"))
                .map(FileTrees::real)
                .toList();
        new LoadedFiles(this, side, "the build", trace.isKnown() ? trace.read() : named(command, side, directory))
                .requireNoOtherVersion();
    }

    /** Whether a file of the checkout lies in a folder that a variable gives to a tool, such as {@code CARGO_HOME}. */
    boolean isInToolHome(Path file) {
        return user.entrySet().stream()
                .filter(variable -> variable.getKey().matches(".*HOME|.*CACHE(_DIR)?|GOPATH|GOROOT")
                        && variable.getValue().startsWith("/"))
                .map(variable -> FileTrees.real(FileNames.path(variable.getValue())))
                .anyMatch(home -> file.startsWith(home) && !checkout.startsWith(home));
    }

    /** The files that a command names, and those in each folder of the checkout that it names. */
    List<Path> named(String command, Side side, Path directory) throws IOException {
        List<Path> files = new ArrayList<>(ShellPrograms.namedFiles(command, directory, environment(side)));
        for (String word : words(command)) {
            Path folder = FileTrees.real(FileNames.path(word));
            if (word.startsWith("/") && folder.startsWith(checkout) && Files.isDirectory(folder)) {
                side.filesByName().values().stream()
                        .flatMap(List::stream)
                        .map(checkout::resolve)
                        .filter(file -> file.startsWith(folder))
                        .forEach(files::add);
            }
        }
        return files;
    }

    /** Each part of a command that could be a path. */
    public static List<String> words(String command) {
        return Stream.concat(Shell.nestedWords(command, "").stream(), Shell.nestedWords(command, "=*").stream())
                .distinct()
                .toList();
    }
}
