package dev.assay.grader.suite.formats.cms;

import static dev.assay.grader.contest.validate.Problem.RIGHT;
import static dev.assay.grader.contest.validate.Problem.except;
import static dev.assay.grader.contest.validate.Problem.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.contest.validate.Problem;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class CmsFormatTest {
    private static final String STREAMS = "time_limit: 2\ninfile: ''\noutfile: ''";
    private static final String CHECKER = "cmp -s $2 $3 && echo 1 || { [ $(cat $3) = half ] && echo 0.5 || echo 0; }";

    @TempDir
    Path home;

    /** A task whose inputs are 1 to 4. */
    private Problem task(String... yaml) {
        Problem task = new Problem(new Assay(home), "twice").file("task.yaml", yaml);
        for (int i = 0; i < 4; i++) {
            task.file("input/input" + i + ".txt", "" + (i + 1)).file("output/output" + i + ".txt", "" + 2 * (i + 1));
        }
        return task;
    }

    private static @Nullable Double score(Assay.Run run) {
        assertThat(run.code()).as(run.out() + run.err()).isLessThan(2);
        return run.results().solutions().get(0).score();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "n_input: 4 | 87.5",
                "n_input: 4;total_value: 200 | 175",
                "n_input: 4;score_type: Sum;score_type_parameters: 2 | 7",
                "n_input: 4;score_type: GroupMin;score_type_parameters: [[30, 1], [70, 3]] | 65",
                "n_input: 4;score_type: GroupMin;score_type_parameters: [[10, '00[01]'], [30, '.*'], [60, ['003']]] | 80"
            })
    void scoresByTheSettings(String yaml, double expected) {
        Problem task = task(STREAMS, yaml.replace(';', '\n')).file("check/checker.sh", CHECKER);
        assertThat(score(task.grade(except(2, "echo half")))).isEqualTo(expected);
    }

    @Test
    void readsSubtasksFromGenAndUsesFilesByDefault() {
        Problem task = task("timeout: 2")
                .file("gen/GEN", "# a note", "#ST: 30", "#COPY: a.txt", "", "2 # two", "# ST: 70", "3", "4");
        Assay.Run run = task.grade("exec <input.txt >output.txt; " + except(2, "echo; echo 4"));

        assertThat(verdicts(run, "solve.sh")).isEqualTo("AC WA AC AC");
        assertThat(score(run)).isEqualTo(70);
        assertThat(run.results().suites().get(0).cases()).hasSize(4).allMatch(test -> test.hidden());
    }

    @Test
    void aCheckerThatIsGivenAsAFlagFollowsTheProtocolOfCms() {
        Problem task = task(STREAMS, "n_input: 4").file("judge.sh", CHECKER);
        assertThat(verdicts(
                        task.grade(except(1, "echo 0"), "--checker", task.root().resolve("judge.sh")), "solve.sh"))
                .isEqualTo("WA AC AC AC");
    }

    @Test
    void buildsSolutionsWithTheirGraders() {
        Problem task = task(STREAMS, "name: twice", "n_input: 4")
                .file("sol/twice.h", "int twice(int n);")
                .file(
                        "sol/grader.c",
                        "#include <stdio.h>",
                        "#include \"twice.h\"",
                        "int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }")
                .file("sol/solution.c", "#ifdef EVAL", "int twice(int n) { return 2 * n; }", "#endif")
                .file("sol/grader.py", "from twice import twice", "print(twice(int(input())))")
                .file("sol/square.py", "def twice(n): return n * n");
        Assay.Run run = task.validate();

        assertThat(verdicts(run, "solution.c")).isEqualTo("AC AC AC AC");
        assertThat(verdicts(run, "square.py")).isEqualTo("WA AC WA WA");
        assertThat(task.grade(RIGHT).out()).contains("allows only c, py");
    }

    /** The solution is right, half right, half right before a crash, and gone before it opens anything. */
    @ParameterizedTest
    @CsvSource({"std_io, :", "fifo_io, exec <$1 >$2"})
    void aManagerTalksToTheSolution(String mode, String open) {
        Problem task = task("time_limit: 2", "n_input: 4", "user_io: " + mode)
                .file(
                        "check/manager.sh",
                        "exec 5>$2 6<$1; read n; cmp -s input.txt <(echo $n) || exit 1",
                        "echo $n >&5; exec 5>&-; read got <&6",
                        "case $got in $((2 * n))) echo 1;; half) echo 0.5;; *) echo 0;; esac");
        Assay.Run run = task.grade(open
                + "; n=$(cat); case $n in 2) echo half;; 3) echo half; sleep 0.2; exit 1;; *) echo $((2 * n));; esac");

        assertThat(verdicts(run, "solve.sh")).as(run.out()).isEqualTo("AC WA RTE AC");
        assertThat(score(run)).isEqualTo(62.5);
        assertThat(verdicts(task.grade("exit 1"), "solve.sh")).isEqualTo("RTE RTE RTE RTE");
        task.file("check/manager.sh", "exit 5");
        assertThat(verdicts(task.grade(open + "; cat"), "solve.sh")).startsWith("JE");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "n_input: 4;output_only: True | | output_only is not supported",
                "n_input: 4;output_only_testcases: 1, 2 | | output_only_testcases is not supported",
                "n_input: 4;num_processes: 2 | | num_processes other than 1",
                "n_input: 4;score_type: GroupMul;score_type_parameters: [[100, 4]] | | score_type \"GroupMul\"",
                "n_input: 4;score_type: GroupMin;score_type_parameters: [[100, 5]] | | more cases than n_input",
                "n_input: 4;time_limt: 1 | | time_limt",
                "n_input: 5 | | input4.txt",
                "name: twice | | no n_input",
                "; | | it is empty",
                "n_input: 4 | 1;2 | has 2 cases",
                "name: twice | 1;#ST: 100;2 | GEN:2",
                "name: twice | #ST: 0;#ST: 100;2 | subtask 1 has no cases"
            })
    void refusesWhatItCannotJudge(String yaml, @Nullable String gen, String reason) {
        Problem task = task(yaml.replace(';', '\n')).file("check/manager.sh", "echo 1");
        if (gen != null) {
            task.file("gen/GEN", gen.replace(';', '\n'));
        }
        Assay.Run run = task.grade(RIGHT);

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(reason);
    }

    @Test
    void noCommandWritesCasesIntoIt() {
        Path root = task(STREAMS, "n_input: 4")
                .file("a.py", "print(2 * int(input()))")
                .file("b.py", "print(2)")
                .root();
        Assay assay = new Assay(home);
        Path right = root.resolve("a.py");
        Path inside = root.resolve("new");

        assertThat(List.of(
                        assay.run("generate", root, "-s", right),
                        assay.run("stress", root, "--reference", right, "-s", root.resolve("b.py"), "--save", inside),
                        assay.run("mutate", root, "-s", right, "--save", inside)))
                .allSatisfy(run -> {
                    assertThat(run.err()).contains("cannot write cases");
                    assertThat(run.code()).isEqualTo(2);
                });
        assertThat(inside).doesNotExist();
    }
}
