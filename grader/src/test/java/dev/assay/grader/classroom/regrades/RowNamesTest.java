package dev.assay.grader.classroom.regrades;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Student;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RowNamesTest {
    private final RowNames names = new RowNames();

    private static SolutionResult row(String solution, String student) {
        return SolutionResult.planned("sum", solution, null, 1, null, null)
                .withOrigin(null, new Student(student, null, null));
    }

    @Test
    void aStudentKeepsTheirRowAndNeverTakesAnothers() {
        names.namesFor(List.of(row("s1", "Ann"), row("s1 (2)", "Ben")));
        assertThat(names.namesFor(List.of(row("s1", "Cy"), row("s9", "Ben"))))
                .isEqualTo(Map.of("s1", "s1 (3)", "s9", "s1 (2)"));
    }

    @Test
    void namesakesWithoutIdsStayApart() {
        names.namesFor(List.of(row("s1", "Ann"), row("s2", "Ann")));
        assertThat(names.namesFor(List.of(row("s2", "Ann")))).isEqualTo(Map.of("s2", "s2"));
    }
}
