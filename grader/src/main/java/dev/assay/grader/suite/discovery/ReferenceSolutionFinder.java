package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the solutions that come with a plain suite, in {@code solutions/FOLDER/}. */
final class ReferenceSolutionFinder {
    static final List<String> EXPECTATIONS = List.of(
            "accepted",
            "wrong_answer",
            "time_limit_exceeded",
            "memory_limit_exceeded",
            "output_limit_exceeded",
            "run_time_error",
            "compile_error",
            "partially_accepted",
            "rejected",
            "brute_force");

    private ReferenceSolutionFinder() {}

    static String advice(String typed) {
        return Spelling.closest(typed, EXPECTATIONS)
                .map(word -> "did you mean " + word + "?")
                .orElse("use one of " + String.join(", ", EXPECTATIONS));
    }

    /** The listed solutions, then those in folders. A file that is listed is not added a second time. */
    static List<ReferenceSolution> of(SuiteLocation location, List<ReferenceSolution> listed, List<Finding> findings) {
        Path directory = location.root().resolve("solutions");
        if (!Files.isDirectory(directory)) {
            return listed;
        }
        List<ReferenceSolution> referenceSolutions = new ArrayList<>(listed);
        try {
            for (Path folder : FileTrees.list(directory)) {
                String expect = FileNames.name(folder);
                if (EXPECTATIONS.contains(expect) && Files.isDirectory(folder)) {
                    addAll(folder, expect, listed, referenceSolutions);
                } else if (Files.isDirectory(folder)
                        && Spelling.closest(expect, EXPECTATIONS).isPresent()) {
                    findings.add(Finding.warning(
                            FindingCode.UNKNOWN_SOLUTION_FOLDER,
                            null,
                            "solutions/" + expect,
                            "the solutions in this folder are not used",
                            advice(expect)));
                }
            }
        } catch (IOException e) {
            throw new InputException(
                    location.where("solutions"), "cannot read it: " + FileTrees.reason(e), "check its permissions");
        }
        return List.copyOf(referenceSolutions);
    }

    private static void addAll(
            Path folder, String expect, List<ReferenceSolution> listed, List<ReferenceSolution> referenceSolutions)
            throws IOException {
        for (Path path : FileTrees.list(folder)) {
            String file = FileNames.name(path);
            String name = expect + "/" + file;
            if (ProgramFinder.isProgram(path)
                    && listed.stream()
                            .noneMatch(referenceSolution ->
                                    referenceSolution.path().equals(path)
                                            || referenceSolution.name().equals(name))) {
                referenceSolutions.add(new ReferenceSolution(name, path, List.of(), expect));
            }
        }
    }
}
