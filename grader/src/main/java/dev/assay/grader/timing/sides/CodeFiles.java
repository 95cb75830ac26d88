package dev.assay.grader.timing.sides;

import dev.assay.grader.program.source.DetectedLanguage;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Tells code from data, and a project's files from those of its dependencies. */
final class CodeFiles {
    private static final Set<String> EXTENSIONS = Set.of(
            ("a awk bash c cc cjs class cmake cpp cs cxx dll go groovy h hpp hs java jar jl jq js jsx kt lua mjs mk ml o php pl pm"
                            + " pth py pyx r rb rlib rs scala sed sh sql tcl ts tsx wasm zig")
                    .split(" "));

    private static final Set<String> DEPENDENCY_FOLDERS = Set.of("node_modules", "site-packages", "dist-packages");

    private CodeFiles() {}

    static boolean isCode(Path file) {
        String name = FileNames.name(file);
        return (name.contains(".") && EXTENSIONS.contains(name.substring(name.lastIndexOf('.') + 1)))
                || DetectedLanguage.isProgram(file);
    }

    /** Whether a folder is a virtual environment, or one that a package manager fills. */
    static boolean holdsDependencies(Path folder) {
        return DEPENDENCY_FOLDERS.contains(FileNames.name(folder))
                || Files.exists(folder.resolve("pyvenv.cfg"))
                || Files.exists(folder.resolve("conda-meta"));
    }

    /** Whether a file below {@code root} lies in such a folder. */
    static boolean isDependency(Path root, Path file) {
        for (Path above = FileTrees.parent(file); !root.startsWith(above); above = FileTrees.parent(above)) {
            if (holdsDependencies(above)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a relative path lies where CI jobs keep tools and caches, such as {@code .m2} and {@code vendor}. */
    static boolean isInToolFolder(Path relative) {
        for (Path name : relative) {
            if (name.toString().startsWith(".") || name.toString().equals("vendor")) {
                return true;
            }
        }
        return false;
    }

    /** The source of a file that Python has cached, since Python then does not open the source; otherwise the file. */
    static Path source(Path file) {
        String name = FileNames.name(file);
        return name.endsWith(".pyc") && FileTrees.parent(file).endsWith("__pycache__")
                ? FileTrees.parent(file).resolveSibling(FileNames.path(name.substring(0, name.indexOf('.')) + ".py"))
                : file;
    }

    /** The folder above the outermost package that holds a Python file. */
    static Path importRoot(Path file) {
        Path folder = FileTrees.parent(file);
        while (folder.getParent() != null && Files.exists(folder.resolve("__init__.py"))) {
            folder = FileTrees.parent(folder);
        }
        return folder;
    }

    /** False if either is missing. */
    static boolean haveSameContent(Path one, Path other) throws IOException {
        return isReadable(one) && isReadable(other) && Files.mismatch(one, other) < 0;
    }

    static boolean isReadable(Path file) {
        return Files.isRegularFile(file) && Files.isReadable(file);
    }
}
