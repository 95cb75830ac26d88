package dev.assay.grader.grade;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Review;
import dev.assay.grader.model.scoring.AcceptedFindings;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.batch.BatchRunner;
import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.SourceExtensions;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.discovery.AcceptList;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the marks that rest on a guess about what one of the suite's files is for. */
final class SuiteFileReview {
    private SuiteFileReview() {}

    /** The reasons to review a mark, but for those that the suite accepts. */
    static List<Review> of(BatchRunner.Judged judged, ProgramMaker builder) throws IOException {
        Suite suite = judged.job().suite();
        List<Review> reviews = new ArrayList<>();
        if (failsOnStrayErrorAnswer(judged)) {
            reviews.add(Review.of(
                    FindingCode.UNCLEAR_ERR_FILE,
                    "it fails a case only by standard error, and that case's .err file may be left over from a run",
                    "delete the .err files, or confirm them with \"accept: [unclear-err-file]\" in assay.yaml"));
        }
        Program program =
                suite.buildsInCases() ? builder.programOf(judged.job().source()).orElse(null) : null;
        CaseCommand command =
                program == null ? null : suite.cases().get(0).caseConfig().command();
        List<String> changed = program == null || command == null ? List.of() : changedTests(program, command);
        if (!changed.isEmpty()) {
            reviews.add(
                    Review.of(
                            FindingCode.TESTS_REPLACED,
                            "its own " + Text.visible(Text.some(changed, 3))
                                    + " differs from the suite's, which ran in its place",
                            "remove that file from the suite if students write it, or else add \"accept: [tests-replaced]\" to assay.yaml"));
        }
        reviews.removeIf(review ->
                AcceptedFindings.lift(List.of(review.warning(suite.name(), "")), AcceptList.of(suite))
                                .get(0)
                                .severity()
                        == Finding.Severity.NOTE);
        return reviews;
    }

    private static boolean failsOnStrayErrorAnswer(BatchRunner.Judged judged) {
        Set<String> failed = new HashSet<>();
        for (CaseResult result : judged.results()) {
            if (result.marks().contains(CaseResult.Mark.STDERR_DIFFERS)) {
                failed.add(result.caseName());
            }
        }
        for (TestCase test :
                failed.isEmpty() ? List.<TestCase>of() : judged.job().suite().cases()) {
            TestCase.ErrorAnswer answer = test.caseConfig().errorAnswer();
            if (answer != null && answer.mayBeStray() && failed.contains(test.name())) {
                return true;
            }
        }
        return false;
    }

    /** The suite's sources that replace a different file of the submission's. White space does not count. */
    private static List<String> changedTests(Program program, CaseCommand command) throws IOException {
        List<String> changed = new ArrayList<>();
        for (String directory : program.placeholders().getOrDefault("dir", List.of())) {
            for (Map.Entry<String, Path> test : command.files().entrySet()) {
                Path own = Path.of(directory).resolve(FileNames.path(test.getKey()));
                if (SourceExtensions.includes(test.getKey())
                        && Files.isRegularFile(own)
                        && (Files.size(own) > 4 * Files.size(test.getValue()) + 1024
                                || !squeezed(own).equals(squeezed(test.getValue())))) {
                    changed.add(test.getKey());
                }
            }
        }
        return changed;
    }

    private static String squeezed(Path file) throws IOException {
        return Files.readString(file, ISO_8859_1).replaceAll("\\s+", "");
    }
}
