package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class MutateCommandTest {
    /** The suite has no case at the boundary, and the last comparison has a harmless mutant. */
    private static final String RIGHT = """
            #include <stdio.h>
            int main(void) {
                int age;
                scanf("%d", &age);
                puts(age < 5 ? "<small>" : "large");
                return age > 50;
            }
            """;

    private final Assay assay;
    private final Path suite;

    MutateCommandTest(@TempDir Path home) {
        assay = new Assay(home);
        suite = assay.suite("age", "1\n", "<small>\n", "9\n", "large\n");
        assay.write("age/solutions/accepted/right.c", RIGHT.replace("\n", "\r\n"));
    }

    private Assay.Run mutate(Object... more) {
        assay.write("age/input_validators/age.ctd", "INT(1, 9) NEWLINE");
        return assay.saving("mutate", suite, "--seed", 1, "--budget", "2m", List.of(more));
    }

    private static List<Mutant> with(Mutant.Status status, Assay.Run run) {
        return run.results().mutants().stream()
                .filter(mutant -> mutant.status() == status)
                .toList();
    }

    @Test
    void provesWhatGradeConfirmsAndTheSavedCasesCloseTheGap() {
        Assay.Run run = mutate(
                "--save",
                suite,
                "--save-mutants",
                assay.path("wrong"),
                "--markdown",
                assay.path("r.md"),
                "--junit",
                assay.path("r.xml"),
                "--html",
                assay.path("r.html"));

        assertThat(run.code()).as(run.err()).isEqualTo(1);
        List<Mutant> proven = with(Mutant.Status.PROVEN_WRONG, run);
        assertThat(proven)
                .map(one -> one.line() + ": " + one.after() + " on " + one.input())
                .containsExactly("5: <= on 5\n", "5: 4 on 4\n", "5: 6 on 5\n");
        assertThat(with(Mutant.Status.SURVIVED, run)).isNotEmpty().allMatch(one -> one.line() == 6);
        assertThat(run.out()).contains("right.c:5  < → <=", "+ puts(age <= 5", "| 5", "3 of ");
        assertThat(assay.path("r.md")).content().contains("+ puts(age <= 5", "| 5");
        assertThat(assay.path("r.xml"))
                .content()
                .contains("failures=\"3\"", "age &lt;= 5")
                .doesNotContain("<small>");
        assertThat(assay.path("r.html")).content().contains("age &lt;= 5").doesNotContain("\"<small>");
        assertThat(suite.resolve("mutate-2.in")).exists();
        assertThat(suite.resolve("mutate-3.in")).doesNotExist();
        assertThat(assay.saving("grade", suite, "-s", proven.get(0).savedSource())
                        .verdicts())
                .containsExactlyInAnyOrder(Verdict.AC, Verdict.AC, Verdict.AC, Verdict.WA);

        Assay.Run second = mutate();
        assertThat(second.code()).as(second.out()).isZero();
        assertThat(with(Mutant.Status.SURVIVED, second)).isNotEmpty();
    }

    @Test
    void anInputOnWhichAcceptedSolutionsDisagreeIsReportedFirstAndProvesNothing() {
        Path other = assay.write("other.py", "print('<small>' if int(input()) <= 5 else 'large')\n");
        Assay.Run run = mutate("-s", other);

        assertThat(run.code()).as(run.err()).isEqualTo(1);
        assertThat(run.results().counterexamples()).map(one -> one.input()).containsExactly("5\n");
        assertThat(run.out()).containsSubsequence("Accepted solutions disagree", "other.py:1");
        assertThat(with(Mutant.Status.PROVEN_WRONG, run)).isNotEmpty().noneMatch(one -> "5\n".equals(one.input()));
        assertThat(with(Mutant.Status.SURVIVED, run)).map(Mutant::after).containsExactly("<", "4");
    }

    @Test
    @Tag("extended")
    void aMutantThatIsJustOverTheTimeLimitIsNotProvenWrong() {
        Path slow = assay.write("slow.c", """
                #include <stdio.h>
                #include <time.h>
                #define WORK(tenths) if (getchar() == '2') while (clock() < tenths * CLOCKS_PER_SEC / 10) {}
                int main(void) { WORK(2); puts("x"); }
                """);
        Assay.Run run = assay.saving(
                "mutate",
                assay.suite("slow", "1\n", "x\n"),
                "-s",
                slow,
                "-t",
                "250ms",
                "--validator",
                assay.write("two.ctd", "INT(1, 2) NEWLINE"),
                "--seed",
                1,
                "--budget",
                "2m");

        assertThat(run.code()).as(run.out() + run.err()).isZero();
        assertThat(with(Mutant.Status.SURVIVED, run)).map(Mutant::after).contains("3");
    }

    @Test
    void aCheckersCrashIsNoCatch() {
        Path checker = assay.write("check.sh", "#!/bin/sh\ncmp -s \"$2\" \"$3\" || exit 99\n");
        Assay.Run run = mutate("--checker", checker);

        assertThat(with(Mutant.Status.CAUGHT, run)).noneMatch(one -> one.verdict() == Verdict.JE);
        assertThat(with(Mutant.Status.NOT_RUN, run))
                .as(run.out() + run.err())
                .isNotEmpty()
                .allMatch(one -> one.verdict() == Verdict.JE);
        assertThat(run.out()).contains("the checker failed on the output of").doesNotContain("the budget ended");
    }

    @Test
    void saysWhatIsMissingAndCountsWhatWasNotRun() {
        Assay.Run withoutInputs = assay.run("mutate", suite);
        assertThat(withoutInputs.code()).isEqualTo(2);
        assertThat(withoutInputs.err()).contains("--generator", "--validator");

        Assay.Run wrong = mutate("-s", assay.write("wrong.py", "print(1 + 1)\n"));
        assertThat(wrong.code()).isEqualTo(2);
        assertThat(wrong.err()).contains("wrong.py", "does not pass the suite");

        Assay.Run late = assay.saving("mutate", suite, "--budget", "1ms");
        assertThat(late.code()).as("nothing was checked: %s", late).isOne();
        assertThat(late.results().mutants()).isNotEmpty().allMatch(one -> one.status() == Mutant.Status.NOT_RUN);
        assertThat(late.out()).contains("the budget ended");
    }

    @Test
    void aSecondRunSavesNoMutantTwice() {
        mutate("--save-mutants", assay.path("wrong"));
        String[] first = assay.path("wrong").toFile().list();
        mutate("--save-mutants", assay.path("wrong"));
        assertThat(assay.path("wrong").toFile().list()).isNotEmpty().containsExactlyInAnyOrder(first);
    }
}
