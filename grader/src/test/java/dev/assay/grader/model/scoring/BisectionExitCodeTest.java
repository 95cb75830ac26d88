package dev.assay.grader.model.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BisectionExitCodeTest {
    @ParameterizedTest
    @CsvSource({"NOT_SLOWER, 0", "INCONCLUSIVE, 1", "NOT_PINNED, 1", "SEVERAL_STEPS, 1"})
    void onlyABadCommitThatIsShownNotToBeSlowerPasses(Bisection.Outcome outcome, int code) {
        Results results = SampleResults.run("bisect")
                .build()
                .withBisection(new Bisection(null, List.of(), outcome, "a", "b", 1, Map.of(), List.of(), List.of()));

        assertThat(ExitCode.of(results)).isEqualTo(code);
    }
}
