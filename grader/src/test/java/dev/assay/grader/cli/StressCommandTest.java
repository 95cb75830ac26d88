package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StressCommandTest {
    private static final String SUM = "read n; read all; s=0; for x in $all; do s=$((s + x)); done; ";

    private final Assay assay;

    StressCommandTest(@TempDir Path home) {
        assay = new Assay(home);
        assay.suite("sum", "2\n1 2\n", "3\n");
        script("sum/solutions/accepted/right.sh", SUM + "echo $s");
        assay.write("list.ctd", "INT(1, 300, n) NEWLINE REP(n, SPACE) INT(1, 20) END NEWLINE");
    }

    private Path script(String name, String text) {
        return assay.write(name, "#!/bin/sh\n" + text + "\n");
    }

    private Assay.Run stress(Path candidate, Object... more) {
        return assay.saving(
                "stress",
                Stream.concat(
                                Stream.of(assay.path("sum"), "-s", candidate, "--seed", 1, "--budget", "2m"),
                                Stream.of(more))
                        .toArray());
    }

    @Test
    void shrinksAListOf300AndSavesACaseThatGradeFailsToo() throws IOException {
        Path wrong = script(
                "wrong.sh",
                SUM
                        + "k=0; for x in $all; do [ $x -lt 18 ] || k=$((k + 1)); done; [ $k -lt 3 ] && echo $s || echo '<b>'");
        Path generator = script(
                "gen.sh",
                "echo 300; i=1; while [ $i -lt 300 ]; do printf '%d ' $((($1 + i * 37) % 20 + 1)); i=$((i + 1)); done; echo 1");
        assay.write("sum/stress-1.in", "1\n5\n");
        assay.write("sum/stress-1.ans", "5\n");
        Assay.Run run = stress(
                wrong,
                "--generator",
                generator + " {seed}",
                "--validator",
                assay.path("list.ctd"),
                "--save",
                assay.path("sum"),
                "--markdown",
                assay.path("r.md"),
                "--junit",
                assay.path("r.xml"),
                "--html",
                assay.path("r.html"));

        assertThat(run.code()).as(run.err()).isEqualTo(1);
        Counterexample found = run.results().counterexamples().get(0);
        assertThat(List.of(found.input(), found.answer(), found.output()))
                .containsExactly("3\n18 18 18\n", "54\n", "<b>\n");
        assertThat(run.out()).contains("| 18 18 18", "| 54", "| <b>", "stress --seed=1 ", "1 counter-example");
        assertThat(assay.path("r.md")).content().contains("| 18 18 18");
        assertThat(assay.path("r.xml"))
                .content()
                .contains("<failure", "| 18 18 18")
                .doesNotContain("<b>");
        assertThat(assay.path("r.html")).content().contains("\n18 18 18\n", "\n&lt;b");
        assertThat(assay.path("sum/stress-1.in")).hasContent("1\n5\n");
        assertThat(assay.saving("grade", assay.path("sum"), "-s", wrong).verdicts())
                .containsExactly(Verdict.AC, Verdict.AC, Verdict.WA);
    }

    @Test
    void withoutAValidatorOnlyTheSizeShrinksAndTheSeedRepeatsTheRun() {
        Path wrong = script("wrong.sh", SUM + "[ $n -lt 5 ] && echo $s || exit 7");
        String generator = script("gen.sh", "echo $2; echo $(($1 % 3))") + " {seed} {size}";
        Assay.Run run = stress(wrong, "--generator", generator, "-j", 1);
        Counterexample found = run.results().counterexamples().get(0);
        assertThat(found.verdict()).isEqualTo(Verdict.RTE);
        assertThat(found.input()).startsWith("5\n");
        assertThat(run.out()).contains("there is no validator");
        assertThat(stress(wrong, "--generator", generator, "-j", 2).results().counterexamples())
                .containsExactly(found);
    }

    @Test
    void usesTheSuitesGeneratorAValidatorProgramAndTheOutputFile() {
        assay.write("sum/assay.yaml", "output-file: out.txt\ngenerate:\n  - gen.sh {seed}\n");
        script("sum/gen.sh", "echo 1; echo $(($1 % 5 + 5))");
        script("sum/solutions/accepted/right.sh", SUM + "echo $s >out.txt");
        Path validator = script("valid.sh", "read n; read x; [ \"$n\" = 1 ] && [ \"$x\" -ge 4 ] && exit 42; exit 43");
        Assay.Run run = stress(script("wrong.sh", "echo noise; echo 0 >out.txt"), "--validator", validator, "-j", 1);
        Counterexample found = run.results().counterexamples().get(0);
        assertThat(List.of(found.input(), found.answer(), found.output())).containsExactly("1\n4\n", "4\n", "0\n");
        assertThat(run.out()).contains("from gen.sh");
    }

    @Test
    void aRightCandidatePassesAndOneThatFailsOnceIsNotAccused() {
        Path grammar = assay.write("tiny.ctd", "INT(1, 1) NEWLINE INT(1, 4) NEWLINE");
        Path mark = assay.path("mark");
        Path once = script("once.sh", SUM + "[ -e " + mark + " ] && echo $s; touch " + mark);
        Assay.Run run = stress(once, "--validator", grammar, "--no-sandbox", "-j", 1);
        assertThat(run.code()).as(run.out()).isZero();
        assertThat(run.out()).contains("not in every run", "tried 4 inputs", "No counter-example found");
    }

    @Test
    void failuresOfOtherProgramsAreTheirs() {
        Path right = script("right.sh", SUM + "echo $s");
        Path crash = script("crash.sh", "exit 5");
        Assay.Run generator = stress(right, "--generator", crash);
        Assay.Run reference = stress(right, "--reference", crash, "--validator", assay.path("list.ctd"));
        Assay.Run unsteady =
                stress(right, "--reference", script("clock.sh", "date +%s%N"), "--validator", assay.path("list.ctd"));
        assertThat(generator.out()).contains("the generator failed", "crash.sh");
        assertThat(reference.out()).contains("the reference failed: RTE");
        assertThat(unsteady.out()).contains("the reference failed: WA");
        assertThat(List.of(generator, reference, unsteady))
                .allMatch(run ->
                        run.code() == 3 && run.results().counterexamples().isEmpty());

        Assay.Run nothing = stress(right);
        assertThat(nothing.code()).isEqualTo(2);
        assertThat(nothing.err()).contains("--generator", "--validator");
    }
}
