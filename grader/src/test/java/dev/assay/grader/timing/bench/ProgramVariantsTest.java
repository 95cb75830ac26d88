package dev.assay.grader.timing.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.program.Source;
import dev.assay.grader.run.ProgramSelection;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgramVariantsTest {
    private static final ParameterSpace NONE = ParameterSpace.NONE;

    private static List<Source> sources(ParameterSpace space, List<String> names, String... commands) {
        ProgramSelection programs = ProgramSelection.NONE;
        for (String command : commands) {
            programs = programs.withCommand(command);
        }
        return new ProgramVariants(programs, new BenchVariants(space, names, null, List.of(), null, false))
                .sources(Path.of("/"));
    }

    @Test
    void aScanHasExactDecimalStepsAndAListHasEscapes() {
        assertThat(NONE.withScan("n", "0.1", "0.35", "0.1").values().get("n")).containsExactly("0.1", "0.2", "0.3");
        assertThat(NONE.withScan("n", "-1", "1", null).values().get("n")).containsExactly("-1", "0", "1");
        assertThat(NONE.withList("n", "a\\,b,,c\\\\,d\\e").values().get("n")).containsExactly("a,b", "", "c\\", "d\\e");
    }

    @Test
    void wrongParametersAreRefused() {
        assertThatThrownBy(() -> NONE.withScan("n", "1", "999999999999", null)).hasMessageContaining("over 1000");
        assertThatThrownBy(() -> NONE.withScan("n", "0.5", "2", null)).hasMessageContaining("step size");
        assertThatThrownBy(() -> NONE.withScan("n", "1", "2", "0")).hasMessageContaining("step size is 0");
        assertThatThrownBy(() -> NONE.withScan("n", "2", "1", null)).hasMessageContaining("is empty");
        assertThatThrownBy(() -> NONE.withList("n", "a").withList("n", "b")).hasMessageContaining("two parameters");
        assertThatThrownBy(() -> sources(NONE, List.of("a", "b"), "true")).hasMessageContaining("given 2 times");
    }

    @Test
    void aValueIsNotSearchedForPlaceholders() {
        assertThat(sources(NONE.withList("a", "$1,{b}").withList("b", "x"), List.of(), "echo {a} {b} {c}"))
                .extracting(Source::command)
                .containsExactly("echo $1 x {c}", "echo {b} x {c}");
    }

    @Test
    void everyCombinationHasItsOwnName() {
        ParameterSpace two = NONE.withList("n", "1,2");

        assertThat(sources(two, List.of(), "a {n}", "b"))
                .extracting(Source::name)
                .containsExactly("a 1", "b (n = 1)", "a 2", "b (n = 2)");
        assertThat(sources(two, List.of("x{n}", "y"), "a {n}", "b {n}"))
                .extracting(Source::name)
                .containsExactly("x1", "y (n = 1)", "x2", "y (n = 2)");
        assertThat(sources(two, List.of("one", "two"), "a {n}"))
                .extracting(Source::name)
                .containsExactly("one", "two");
        assertThat(sources(NONE, List.of("first"), "a", "b"))
                .extracting(Source::name)
                .containsExactly("first", "b");
    }
}
