package dev.assay.grader.report.feedback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Difference;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a student may see of one case's result. This class alone decides that: a page reads no result itself.
 *
 * @param points null if the suite does not add up its cases' points
 * @param details null for a case that the solution did not fail; of a hidden one, only the checker's message to the team
 */
record CaseFeedback(
        String name,
        Verdict verdict,
        @Nullable Points points,
        @Nullable Details details,
        boolean hidden) {

    /** @param earned null if the grading failed */
    record Points(@Nullable Double earned, double most) {
        /** Such as {@code 0 / 9}. */
        String text() {
            return (earned == null ? Numbers.NONE : Numbers.points(earned)) + " / " + Numbers.points(most);
        }
    }
    /** What explains a failure. A text is empty if there is none. */
    record Details(
            String message,
            List<String> args,
            String input,
            boolean inputIsCut,
            @Nullable Difference difference,
            String stderr,
            String transcript,
            String stdout) {}

    /** Prepares the feedback on one suite's cases. */
    static final class Filter {
        private final Map<String, SuiteInfo.CaseInfo> infos;
        private final Set<String> hiddenCases;
        private final boolean showsPoints;

        Filter(SuiteView suite) {
            infos = suite.caseInfos();
            SuiteInfo described = suite.info();
            hiddenCases = described == null ? Set.of() : described.hiddenCases();
            Scoring scoring = suite.scoring();
            showsPoints = scoring != null
                    && scoring.scored()
                    && scoring.groups().stream()
                            .allMatch(group -> group.aggregation() == Scoring.Aggregation.SUM
                                    && group.requires().isEmpty());
        }

        List<CaseFeedback> of(SolutionView solution) {
            List<CaseFeedback> cases = new ArrayList<>();
            int hidden = 0;
            for (CaseResult result : solution.results()) {
                SuiteInfo.CaseInfo info = infos.get(result.caseName());
                Points points = info == null ? null : points(result, info);
                // A case that the results do not describe may be hidden.
                if (info == null || hiddenCases.contains(info.name())) {
                    cases.add(new CaseFeedback(
                            "Hidden case " + ++hidden, result.verdict(), points, forTeam(result), true));
                } else {
                    boolean explained = result.verdict().isFailure() && result.verdict() != Verdict.JE;
                    cases.add(new CaseFeedback(
                            result.caseName(),
                            result.verdict(),
                            points,
                            explained ? details(result, info) : null,
                            false));
                }
            }
            return cases;
        }

        private @Nullable Points points(CaseResult result, SuiteInfo.CaseInfo info) {
            Double most = info.points();
            if (!showsPoints || most == null) {
                return null;
            }
            double earned = requireNonNullElse(result.score(), result.verdict() == Verdict.AC ? most : 0.0);
            return new Points(result.verdict() == Verdict.JE ? null : earned, most);
        }

        private static @Nullable Details forTeam(CaseResult result) {
            String message = result.detail() == null ? null : result.detail().teamMessage();
            return message == null
                    ? null
                    : new Details(PrivatePaths.removeFrom(message), List.of(), "", false, null, "", "", "");
        }

        private static Details details(CaseResult result, SuiteInfo.CaseInfo info) {
            CaseResult.Detail detail =
                    requireNonNullElse(result.detail(), new CaseResult.Detail(null, null, null, null, null));
            // In results that lack the students' message, that of a rejection may be one that a checker wrote for
            // judges.
            boolean mayBeForJudges = result.verdict() == Verdict.WA && detail.difference() == null;
            String message = requireNonNullElse(
                    result.studentMessage(), mayBeForJudges ? "" : requireNonNullElse(result.message(), ""));
            String input = requireNonNullElse(info.inputStart(), "");
            return new Details(
                    // A comparison's message quotes only the answer and the output, which must stay as they are.
                    detail.difference() != null ? message : PrivatePaths.removeFrom(message),
                    info.args(),
                    input,
                    requireNonNullElse(info.inputBytes(), 0L) > input.getBytes(UTF_8).length,
                    detail.difference(),
                    PrivatePaths.removeFrom(requireNonNullElse(detail.stderr(), "")),
                    requireNonNullElse(detail.transcript(), ""),
                    PrivatePaths.removeFrom(requireNonNullElse(detail.unshownStdout(), "")));
        }
    }
}
