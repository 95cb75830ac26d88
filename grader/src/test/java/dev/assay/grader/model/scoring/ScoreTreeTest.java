package dev.assay.grader.model.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Scoring.Aggregation;
import dev.assay.grader.model.Scoring.Group;
import dev.assay.grader.model.Scoring.VerdictRule;
import dev.assay.grader.model.SuiteInfo.CaseInfo;
import dev.assay.grader.model.SuiteInfoCaseInfoBuilder;
import dev.assay.grader.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoreTreeTest {
    /** Each case is written GROUP:POINTS:VERDICT. A verdict of "-" means that it has no result yet. */
    private static ScoreTree.Tally tally(String cases, Group... groups) {
        List<Group> all = new ArrayList<>(List.of(Group.of(Scoring.ROOT, null, Aggregation.SUM, null, List.of())));
        all.addAll(List.of(groups));
        String[] words = cases.split(" ", -1);
        List<CaseInfo> infos = new ArrayList<>();
        CaseResult[] results = new CaseResult[words.length];
        for (int i = 0; i < words.length; i++) {
            String[] parts = words[i].split(":", -1);
            infos.add(SuiteInfoCaseInfoBuilder.builder()
                    .name("" + i)
                    .group(parts[0])
                    .points(Double.valueOf(parts[1]))
                    .build());
            results[i] = parts[2].equals("-")
                    ? null
                    : CaseResult.notRun("suite", "a", "" + i, Verdict.valueOf(parts[2]), null);
        }
        return new ScoreTree(new Scoring(true, false, all, List.of(), List.of()), infos).tally(results);
    }

    private static Group passFail(String name, double points, String... requires) {
        return Group.of(name, Scoring.ROOT, Aggregation.PASS_FAIL, points, List.of(requires));
    }

    @ParameterizedTest
    @CsvSource({"SUM, 9, 18", "AVERAGE, 3, 6", "MIN, 0, 3", "MAX, 6, 9"})
    void aGroupCombinesItsCasesByItsAggregation(Aggregation aggregation, double score, double best) {
        GroupResult whole = tally("a:3:AC a:6:AC a:9:WA", Group.of("a", Scoring.ROOT, aggregation, null, List.of()))
                .whole();
        assertThat(whole.score()).isEqualTo(score);
        assertThat(whole.maxScore()).isEqualTo(best);
        assertThat(whole.verdict()).isEqualTo(Verdict.WA);
    }

    @Test
    void aFailedGroupEarnsNothingAndExcludesTheGroupsThatRequireIt() {
        ScoreTree.Tally tally =
                tally("a:0:WA a:0:- b:0:AC c:0:AC", passFail("a", 20), passFail("b", 30, "a"), passFail("c", 50));
        assertThat(tally.groups(true)).extracting(GroupResult::score).containsExactly(0.0, 0.0, 50.0);
        assertThat(tally.inFailedGroups().stream()).containsExactly(0, 1);
        assertThat(tally.excluded().stream()).containsExactly(2);
    }

    @Test
    void groupsThatRequireEachOtherDoNotPass() {
        assertThat(tally("a:0:AC b:0:AC", passFail("a", 40, "b"), passFail("b", 60, "a"))
                        .whole()
                        .score())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "FIRST_ERROR, false, false, WA",
        "WORST_ERROR, false, false, RTE",
        "WORST_ERROR, false, true, WA",
        "FIRST_ERROR, true, false, AC",
        "ALWAYS_ACCEPT, false, false, AC"
    })
    void aGroupsVerdictFollowsItsRule(
            VerdictRule rule, boolean acceptsIfAny, boolean stopsAtFailure, Verdict expected) {
        Group group = new Group(
                "a",
                Scoring.ROOT,
                Aggregation.SUM,
                rule,
                acceptsIfAny,
                stopsAtFailure,
                false,
                0,
                null,
                null,
                List.of());
        assertThat(tally("a:1:AC a:1:WA a:1:RTE", group).whole().verdict()).isEqualTo(expected);
    }
}
