package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.generators.DataPlans;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Tells the user of a suite whose data is not all there which command makes it. */
final class MissingData {
    private static final Set<FindingCode> SIGNS = Set.of(
            FindingCode.NO_CASES, FindingCode.NO_SECRET_CASES, FindingCode.MISSING_INPUT, FindingCode.MISSING_ANSWER);

    private MissingData() {}

    /** The fix for a suite that lacks data which can be generated; empty for any other suite. */
    static Optional<String> fixFor(Suite suite) {
        boolean lacksAnswers = suite.findings().stream().anyMatch(finding -> finding.is(FindingCode.MISSING_ANSWER));
        return (lacksAnswers && canAnswer(suite)) || !absentInputs(suite).isEmpty()
                ? Optional.of(fix(suite))
                : Optional.empty();
    }

    private static String fix(Suite suite) {
        return "run assay generate " + Shell.quote(suite.origin().toString()) + " to make the data";
    }

    private static boolean canAnswer(Suite suite) {
        return suite.referenceSolutions().stream().anyMatch(ReferenceSolution::isAccepted);
    }

    /** The suite, with that command in the fixes of its findings. */
    static Suite explain(Suite suite) {
        List<String> absent = absentInputs(suite);
        if (absent.isEmpty() && suite.findings().isEmpty()) {
            return suite;
        }
        boolean canAnswer = canAnswer(suite);
        List<Finding> findings = new ArrayList<>();
        boolean isSaid = false;
        for (Finding finding : suite.findings()) {
            boolean isAnswer = finding.is(FindingCode.MISSING_ANSWER);
            boolean helps =
                    isAnswer ? canAnswer : !absent.isEmpty() && SIGNS.stream().anyMatch(finding::is);
            isSaid |= helps && finding.is(FindingCode.NO_CASES);
            findings.add(helps ? finding.withFix(fix(suite)) : finding);
        }
        if (!absent.isEmpty() && !isSaid) {
            findings.add(Finding.error(
                    FindingCode.DATA_NOT_GENERATED,
                    null,
                    absent.get(0),
                    "the suite lacks " + Text.count(absent.size(), "case") + " that its generators make",
                    fix(suite)));
        }
        return suite.withFindings(findings);
    }

    /** The names of the cases that {@code generate} has yet to complete: their inputs' paths without the extension. */
    static List<String> pendingCases(Suite suite) {
        Stream<String> unanswered = suite.findings().stream()
                .filter(finding -> finding.is(FindingCode.MISSING_ANSWER))
                .map(finding -> String.valueOf(finding.path()));
        return Stream.concat(unanswered, absentInputs(suite).stream())
                .map(FilenameUtils::removeExtension)
                .toList();
    }

    private static List<String> absentInputs(Suite suite) {
        boolean mayHavePlan = Files.exists(suite.root().resolve("generators"))
                || Files.exists(SuiteFile.in(suite.root()))
                || suite.findings().stream().anyMatch(finding -> finding.is(FindingCode.MISSING_INPUT));
        if (!mayHavePlan) {
            return List.of();
        }
        try {
            return DataPlans.of(suite).cases().stream()
                    .filter(planned -> planned.answering() != PlannedCase.Answering.NONE)
                    .filter(planned -> planned.call() != null
                            || planned.linkedTo() != null
                            || planned.given().containsKey(PlannedCase.INPUT))
                    .map(PlannedCase::input)
                    .filter(input -> !Files.exists(suite.root().resolve(FileNames.path(input))))
                    .toList();
        } catch (IOException | InputException e) {
            // The cases that exist can still run. It is for assay generate to report a plan that cannot be read.
            return suite.cases().isEmpty() ? List.of("generators") : List.of();
        }
    }
}
