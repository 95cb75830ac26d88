package dev.assay.grader.run.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ResultCollectorTest {
    private final List<CaseResult> heard = new ArrayList<>();

    private static CaseResult result(int index, Verdict verdict) {
        CaseResult.Detail detail = verdict.isFailure() ? new CaseResult.Detail(null, "stderr", null, null, null) : null;
        return new CaseResult("suite", "a", "" + index, verdict, 0.1, 0.1, 1L, null, null, Set.of(), detail, null);
    }

    @Test
    void theOrderOfArrivalChangesNeitherTheResultsNorWhatTheListenerHears() {
        List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3, 4));
        for (long seed = 0; seed < 100; seed++) {
            Collections.shuffle(order, new Random(seed));
            heard.clear();
            ResultCollector collector = new ResultCollector(Jobs.of("a", 5, SkipRule.failFast()), heard::add);
            order.forEach(i -> collector.accept(i, result(i, i == 2 || i == 4 ? Verdict.WA : Verdict.AC)));
            assertThat(collector.finished())
                    .as("order %s", order)
                    .isEqualTo(heard)
                    .extracting(CaseResult::verdict)
                    .containsExactly(Verdict.AC, Verdict.AC, Verdict.WA, Verdict.SKIPPED, Verdict.SKIPPED);
        }
    }

    @Test
    void onlyTheFirstFailuresKeepTheirDetails() {
        int cases = CaseResult.Detail.PER_SOLUTION + 2;
        ResultCollector collector = new ResultCollector(Jobs.of("a", cases, null), heard::add);
        for (int i = cases - 1; i >= 0; i--) {
            collector.accept(i, result(i, Verdict.WA));
        }
        assertThat(collector.finished())
                .filteredOn(row -> row.detail() == null)
                .extracting(CaseResult::caseName)
                .containsExactly("" + (cases - 2), "" + (cases - 1));
    }

    @Test
    void aShardReportsOnlyItsOwnCases() {
        BitSet share = BitSet.valueOf(new long[] {0b1010});
        ResultCollector collector = new ResultCollector(Jobs.of("a", 4, null).withShare(share), heard::add);
        assertThat(List.of(collector.needs(0), collector.needs(1))).containsExactly(false, true);
        collector.fill(Verdict.CE, "it does not compile");
        assertThat(collector.finished())
                .isEqualTo(heard)
                .extracting(CaseResult::caseName)
                .containsExactly("1", "3");
    }
}
