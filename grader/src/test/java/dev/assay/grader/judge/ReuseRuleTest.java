package dev.assay.grader.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.store.StoredRun;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Units;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReuseRuleTest {
    private static final Program PROGRAM =
            new Program(null, List.of("/bin/true"), Map.of(), List.of(), null, null, () -> "", List.of(), null);

    /** The run had 2000 ms and 100 MiB. */
    @ParameterizedTest
    @CsvSource({
        // stop, exit code, ms used, MiB used, ms now, MiB now, extension, whether it holds
        "ENDED, 0, 1500, 10, 2000, 100, 1, true",
        "ENDED, 0, 1700, 10, 2000, 100, 1, false",
        "ENDED, 0, 1700, 10, 4000, 100, 1, true",
        "ENDED, 0, 1500, 10, 1000, 100, 1, false",
        "ENDED, 0, 900, 10, 2000, 100, 2, false",
        "ENDED, 0, 1100, 10, 2000, 100, 2, false",
        "ENDED, 0, 1500, 10, 2000, 100, 2, true",
        "ENDED, 0, 10, 90, 2000, 100, 1, false",
        "ENDED, 0, 10, 90, 2000, 200, 1, true",
        "ENDED, 0, 10, 50, 2000, 40, 1, false",
        "ENDED, 1, 10, 10, 2000, 100, 1, true",
        "ENDED, 1, 10, 10, 2000, 200, 1, false",
        "CPU_LIMIT, 0, 2080, 10, 2000, 100, 1, false",
        "CPU_LIMIT, 0, 2080, 10, 2000, 100, 2, true",
        "CPU_LIMIT, 0, 2080, 10, 2400, 100, 2, false",
        "CPU_LIMIT, 0, 2080, 10, 1000, 100, 1, true",
        "WALL_LIMIT, 0, 10, 10, 2000, 100, 2, false"
    })
    void aRunHoldsOnlyFarFromEveryLimit(
            StopReason stop,
            int code,
            long used,
            long peak,
            long millis,
            long memory,
            double extension,
            boolean holds) {
        Outcome outcome = Outcome.without(stop, "")
                .withExitCode(code)
                .withUsage(new Outcome.Usage(used * 1_000_000, used * 1_000_000, peak * Units.MIB, 0, 0, 0));
        StoredRun stored = new StoredRun(List.of(outcome), limits(2000, 100), Map.of(), "");

        assertThat(new ReuseRule(extension, (test, verdict) -> true)
                        .holdsUnder(stored, PROGRAM, limits(millis, memory)))
                .isEqualTo(holds);
    }

    /** The run had 2000 ms and 100 MiB, and may pass or be too slow. */
    @ParameterizedTest
    @CsvSource({
        // verdict, ms used, MiB used, extension, whether it holds
        "AC, 1500, 10, 1, true",
        "AC, 1700, 10, 1, false",
        "AC, 10, 90, 1, false",
        "WA, 10, 10, 1, false",
        "TLE, 10, 10, 1, false",
        "AC, 1100, 10, 2, false",
        "WA, 1500, 10, 2, true",
        "TLE, 2080, 10, 2, true"
    })
    void aJournalsResultHoldsByTheSameRuleUnlessAnyVerdictWillDo(
            Verdict verdict, long used, long peak, double extension, boolean holds) {
        CaseResult result = CaseResult.notRun("suite", "solution", "1", verdict, "")
                .withCpuSeconds(used / 1000.0)
                .withPeakMemoryBytes(peak * Units.MIB);
        TestCase test = new TestCase("1", Path.of("1.in"), Path.of("1.ans"), TestCase.CaseConfig.NONE);
        ReuseRule rule = new ReuseRule(extension, (any, given) -> given == Verdict.AC || given == Verdict.TLE);

        assertThat(rule.holds(result, test, limits(2000, 100))).isEqualTo(holds);
        assertThat(ReuseRule.ANY_VERDICT.holds(result, test, limits(2000, 100))).isTrue();
    }

    private static Limits limits(long millis, long mebibytes) {
        return Limits.of(Duration.ofMillis(millis), mebibytes * Units.MIB, Units.MIB);
    }
}
