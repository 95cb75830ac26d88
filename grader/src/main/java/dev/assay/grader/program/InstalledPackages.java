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

    /** Those of the first folder on the program's PATH, if it is in Python or is a script. The worker's store must be on. */
    public static List<String> of(Program program, Worker worker) throws IOException {
        Language language = program.language();
        if (language == null || language.id().startsWith("py")) {
            for (String variable : program.environment()) {
                if (variable.startsWith("PATH=/")) {
                    String bin = variable.substring("PATH=".length()).split(":", 2)[0];
                    return List.of(worker.store().once(bin, () -> String.join(" ", ofPython(Path.of(bin, "python")))));
                }
            }
        }
        return List.of();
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
