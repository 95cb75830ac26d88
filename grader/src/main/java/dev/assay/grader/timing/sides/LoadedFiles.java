package dev.assay.grader.timing.sides;

import dev.assay.grader.program.source.DetectedLanguage;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files that one side read, and the rules that say whether one of them stands in for a file of its own. */
final class LoadedFiles {
    private final Sides sides;
    private final Side side;
    private final String reader;

    /** Each file without links, and the name by which it was opened. */
    private final Map<Path, String> files = new LinkedHashMap<>();

    /** @param reader what read them, such as "the build" */
    LoadedFiles(Sides sides, Side side, String reader, List<Path> read) {
        this.sides = sides;
        this.side = side;
        this.reader = reader + " of " + side.name;
        for (Path opened : read) {
            Path source = CodeFiles.source(opened);
            if (CodeFiles.isReadable(source)) {
                files.putIfAbsent(FileTrees.real(source), FileNames.name(source));
            }
        }
        files.keySet().stream()
                .filter(file -> file.startsWith(side.root))
                .forEach(file -> side.ownFilesRead.add(side.root.relativize(file)));
    }

    List<Path> paths() {
        return List.copyOf(files.keySet());
    }

    /**
     * The files of the checkout or of another copy that this side's own copy has in another version, and the code that it
     * lacks. A file with the same content as the side's own does no harm.
     */
    List<Path> foreign() throws IOException {
        List<Path> foreign = new ArrayList<>();
        for (Path file : files.keySet()) {
            Path tree = sides.treeOf(file).orElse(side.root);
            if (tree.equals(side.root) || CodeFiles.isDependency(tree, file)) {
                continue;
            }
            Path relative = tree.relativize(file);
            if (tree.equals(sides.checkout)) {
                sides.shareVersionFile(relative);
            }
            Path own = side.root.resolve(relative);
            boolean isOwnElsewhere = Files.exists(own) && FileTrees.real(own).equals(file);
            boolean differs = (Files.isRegularFile(own) && !isOwnElsewhere)
                    ? !CodeFiles.haveSameContent(own, file)
                            && (CodeFiles.isCode(file) || !CodeFiles.isInToolFolder(relative))
                    : CodeFiles.isCode(file) && !CodeFiles.isInToolFolder(relative) && !sides.isInToolHome(file);
            if (differs) {
                foreign.add(file);
            }
        }
        return foreign;
    }

    /**
     * For builds and hooks, which may use tools and libraries that only the checkout has.
     *
     * @throws InputException if a {@link #foreign} file belongs to a version
     */
    void requireNoOtherVersion() throws IOException {
        for (Path file : foreign()) {
            if (!isInNoCopy(file)) {
                throw refusal(file);
            }
        }
    }

    /** Whether no copy has a {@link #foreign} file, so that no search path could lead to it. */
    boolean isInNoCopy(Path file) {
        Path relative = sides.treeOf(file).orElseThrow().relativize(file);
        return sides.all().stream().noneMatch(any -> Files.exists(any.root.resolve(relative)));
    }

    InputException refusal(Path file) {
        Path relative = sides.treeOf(file).orElseThrow().relativize(file);
        String place =
                sides.holding(file).map(other -> "the copy of " + other.name).orElse("your checkout");
        String problem = reader + " read " + relative + " from " + place + ", and not from its own copy";
        return new Sides.ForeignCode(
                problem,
                isInNoCopy(file)
                        ? "no copy has this file: make it with --build and reach it by a relative path; if it is the same"
                                + " for all versions, add --share " + Shell.quote(file.toString())
                        : "reach it by a relative path: look for an absolute one in the command, a script, a variable, a"
                                + " link or an rpath; keep what all versions must share outside the checkout");
    }

    /** @throws InputException if a later build or hook of another side wrote code that this side then loaded */
    void requireNothingOverwritten() throws IOException {
        for (Path file : files.keySet()) {
            if (file.startsWith(side.root) || !Files.exists(file) || !CodeFiles.isCode(file)) {
                continue;
            }
            Instant changed = lastWritten(file);
            for (Side other : sides.all()) {
                Optional<String> flag = other.stepAfter(side, changed);
                if (flag.isPresent()) {
                    throw new Sides.ForeignCode(
                            reader + " loaded " + file + ", which " + flag.get() + " of " + other.name
                                    + " wrote there, so both would run one version",
                            "install inside the copy, as with pip install --target lib, make install PREFIX=\"$PWD/out\""
                                    + " or mvn -Dmaven.repo.local=m2, and run it from there; then restore what "
                                    + flag.get() + " replaced");
                }
            }
        }
    }

    /** An installer can keep a file's modification time, but not this one. */
    private static Instant lastWritten(Path file) throws IOException {
        return ((FileTime) Files.getAttribute(file, "unix:ctime")).toInstant();
    }

    /**
     * Build tools with one output folder for all copies may take the other side's product for up to date.
     *
     * @throws InputException if only the other side has read the changed code, and both loaded one new file outside
     */
    void requireNoReusedProduct(LoadedFiles other) throws IOException {
        for (Path file : files.keySet()) {
            if (!file.startsWith(side.root)
                    && !file.startsWith(other.side.root)
                    && other.files.containsKey(file)
                    && Files.exists(file)
                    && lastWritten(file).isAfter(other.side.copied)
                    && CodeFiles.isCode(file)
                    && !hasReadChangedCode(side, other.side)
                    && hasReadChangedCode(other.side, side)) {
                throw new Sides.ForeignCode(
                        reader + " loaded " + file + ", which was built from " + other.side.name
                                + ", and never read its own sources",
                        "make the build write inside the copy, for example with CARGO_TARGET_DIR=target");
            }
        }
    }

    private static boolean hasReadChangedCode(Side reader, Side other) throws IOException {
        for (Path relative : reader.ownFilesRead) {
            Path own = reader.root.resolve(relative);
            Path others = other.root.resolve(relative);
            if (CodeFiles.isCode(own) && Files.exists(others) && !CodeFiles.haveSameContent(own, others)) {
                return true;
            }
        }
        return false;
    }

    /** @throws InputException if the side loaded an installed or released file in place of one that the versions differ in */
    void requireNoInstalledCopy(Side other) throws IOException {
        for (Map.Entry<Path, String> loaded : files.entrySet()) {
            Path file = loaded.getKey();
            boolean isInstalled = sides.treeOf(file)
                    .map(tree -> CodeFiles.isDependency(tree, file))
                    .orElse(true);
            List<Path> namesakes = isInstalled ? side.filesNamed(loaded.getValue()) : List.of();
            if (namesakes.isEmpty() || !CodeFiles.isCode(file) || differsByCopy(file, other)) {
                continue;
            }
            for (Path relative : namesakes) {
                Path own = side.root.resolve(relative);
                Path others = other.root.resolve(relative);
                if (!files.containsKey(FileTrees.real(own))
                        && Files.exists(others)
                        && standsFor(file, own, others)
                        && !CodeFiles.haveSameContent(own, others)
                        && !CodeFiles.haveSameContent(own, file)) {
                    throw new Sides.ForeignCode(
                            reader + " loaded the installed " + file + " in place of its own " + relative,
                            "name the copy's own by a relative path, or put its folder first on PATH, PYTHONPATH or"
                                    + " LD_LIBRARY_PATH; such a variable is led into each copy");
                }
            }
        }
    }

    /** Whether each build installed a version of its own inside its copy. */
    private boolean differsByCopy(Path file, Side other) throws IOException {
        return file.startsWith(side.root)
                && !CodeFiles.haveSameContent(file, other.root.resolve(side.root.relativize(file)));
    }

    private boolean standsFor(Path installed, Path own, Path others) throws IOException {
        if (FileNames.name(own).endsWith(".py")) {
            Path module = CodeFiles.importRoot(own).relativize(own);
            Path root = CodeFiles.importRoot(installed);
            if (CodeFiles.holdsDependencies(root) && root.resolve(module).equals(installed)) {
                return true;
            }
        }
        if (DetectedLanguage.isBinary(installed) && DetectedLanguage.isBinary(own)) {
            // A project of many tools may time one of its own, and use the system's others around it.
            return FileNames.name(own).contains(".so")
                    || files.keySet().stream()
                            .noneMatch(file -> file.startsWith(side.root) && DetectedLanguage.isBinary(file));
        }
        // Many packages have the same empty or one-line files.
        return (Files.size(installed) > 200 || DetectedLanguage.isProgram(installed))
                && CodeFiles.haveSameContent(installed, others);
    }
}
