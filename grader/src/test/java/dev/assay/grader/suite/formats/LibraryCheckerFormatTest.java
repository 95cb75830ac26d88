package dev.assay.grader.suite.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.contest.validate.Problem;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LibraryCheckerFormatTest {
    @Test
    void aPackageGetsOneRefusal(@TempDir Path home) {
        Problem problem = new Problem(new Assay(home), "twice")
                .file("info.toml", "timelimit = 1.0")
                .file("gen/example_00.in", "1")
                .file("sol/correct.cpp", "int main() {}");
        Assay.Run run = problem.validate();

        assertThat(Problem.problems(run)).containsExactly("unreadable-suite");
        assertThat(run.out()).contains("info.toml", "Library Checker");
        assertThat(problem.grade(Problem.RIGHT).code()).isEqualTo(2);
    }
}
