package dev.assay.grader.report.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class MutantTextTest {
    private static Mutant caught(Verdict verdict) {
        return RecordBuilder.of(Mutant.class)
                .setAll("status", Mutant.Status.CAUGHT, "verdict", verdict)
                .build();
    }

    @Test
    void mutantsThatAreOnlySlowAreCountedApart() {
        assertThat(MutantText.counts(List.of(caught(Verdict.WA), caught(Verdict.TLE))))
                .isEqualTo("2 mutants: 2 caught (1 only by being slow)");
    }
}
