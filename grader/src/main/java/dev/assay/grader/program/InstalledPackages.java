package dev.assay.grader.program;

import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The libraries that a program finds beside its interpreter. Installing one can change its verdict. */
public final class InstalledPackages {
    private InstalledPackages() {}

    /**
     * A digest of the Python interpreters on the program's PATH and of their packages, if it is in Python or is a script.
     * The worker's store must be on.
     */
    public static List<String> of(Program program, Worker worker) throws IOException {
        Language language = program.language();
        if (language == null || language.id().startsWith("py")) {
            for (String variable : program.environment()) {
                if (variable.startsWith("PATH=")) {
                    return List.of(worker.store().once(variable, () -> onPath(variable.substring("PATH=".length()))));
                }
            }
        }
        return List.of();
    }

    /** A script has no toolchain in its identity, so the interpreter's file is named too. It shows the version. */
    static String onPath(String path) throws IOException {
        List<String> facts = new ArrayList<>();
        for (String bin : path.split(":", 0)) {
            Path interpreter = Path.of(bin, "python3");
            if (interpreter.isAbsolute() && interpreter.getNameCount() > 1) {
                facts.add(
                        FileTrees.real(interpreter) + " " + interpreter.toFile().length());
                facts.addAll(ofPython(interpreter));
            }
        }
        return String.join(" ", facts);
    }

    /** The names and versions of the packages that are installed beside a Python interpreter. */
    public static List<String> ofPython(Path interpreter) throws IOException {
        Path prefix = FileTrees.parent(FileTrees.parent(interpreter));
        List<String> packages = new ArrayList<>();
        for (Path libraries : List.of(prefix.resolve("lib"), prefix.resolve("local/lib"))) {
            for (Path version : entries(libraries, "{python,pypy}*")) {
                for (Path site : entries(version, "{site,dist}-packages")) {
                    entries(site, "*-info").forEach(entry -> packages.add(FileNames.name(entry)));
                }
            }
        }
        Collections.sort(packages);
        return packages;
    }

    private static List<Path> entries(Path directory, String glob) throws IOException {
        List<Path> found = new ArrayList<>();
        if (Files.isDirectory(directory)) {
            try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory, glob)) {
                stream.forEach(found::add);
            }
        }
        return found;
    }
}
