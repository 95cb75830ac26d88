package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The six commands that run cases agree on them. The suite has a plain case 1, and a case 2 with the setting under
 * test. Each input is the case's number, and so is each answer.
 */
@Tag("slow")
class CaseContractTest {
    private static final String SUBJECT = "t/solutions/accepted/subject.py";

    /** A setting, a program that passes with it, and one that fails only because of it. Both start with n read. */
    enum Setting {
        EXIT_CODE(
                "per-case: [{match: '2', exit-code: 3}]",
                "print(n)\nsys.exit(3 if n == '2' else 0)",
                "print(n)\nsys.exit(4 if n == '2' else 0)",
                Verdict.RTE),
        ARGUMENTS(
                "per-case: [{match: '2', args: [x, '2']}]",
                "print(sys.argv[2] if n == '2' else n)",
                "print(sys.argv[1] if sys.argv[1:] else n)",
                Verdict.WA),
        FILES(
                "",
                "print(open('data').read() if n == '2' else n)",
                "print('no' if os.path.exists('data') else n)",
                Verdict.WA),
        OUTPUT_FILE(
                "output-file: result",
                "print(n, file=open('result', 'w'))",
                "print(n, file=open('result', 'w') if n == '1' else None)",
                Verdict.WA),
        OWN_LIMIT("per-case: [{match: '2', output-limit: 4B}]", "print(n)", "print(n + '     ')", Verdict.OLE),
        CHECKER("checker: check.sh", "print(n, 'and more')", "print('more' if n == '2' else n)", Verdict.WA);

        final String yaml;
        final String right;
        final String wrong;
        final Verdict verdict;

        Setting(String yaml, String right, String wrong, Verdict verdict) {
            this.yaml = yaml;
            this.right = right;
            this.wrong = wrong;
            this.verdict = verdict;
        }

        /** New inputs get no arguments, files or exit code, since those belong to one input. */
        boolean appliesToNewInputs() {
            return !List.of(EXIT_CODE, ARGUMENTS, FILES).contains(this);
        }
    }

    private final Assay assay;

    CaseContractTest(@TempDir Path home) {
        Fixtures.assumeInstalled("python3");
        assay = new Assay(home).with("ASSAY_CACHE", home.resolve("cache"));
        assay.suite("t", "1\n", "1\n", "2\n", "2\n");
        assay.write("t/input_validators/n.ctd", "INT(1, 2) NEWLINE");
    }

    private void writeProgram(String place, String body) {
        assay.write(place, "import os, sys\nn = input()\n" + body + "\n");
    }

    private void prepare(Setting setting, String subject) {
        assay.write("t/assay.yaml", "time-limit: 2s\n" + setting.yaml + "\n");
        if (setting == Setting.FILES) {
            assay.write("t/2.files/data", "2");
        }
        if (setting == Setting.CHECKER) {
            assay.write("t/check.sh", "read got rest < \"$2\"; read want rest < \"$3\"; [ \"$got\" = \"$want\" ]\n");
        }
        writeProgram("t/solutions/accepted/reference.py", setting.right);
        writeProgram(SUBJECT, subject);
    }

    private Assay.Run run(String command, Object... flags) {
        Map<String, List<Object>> usual = Map.of(
                "validate", List.of(),
                "bench", List.of("-s", SUBJECT, "--runs", 2),
                "stress", List.of("-s", SUBJECT, "--seed", 1, "--budget", "1m"),
                "mutate", List.of("-s", SUBJECT, "--seed", 1, "--budget", "1m"));
        return assay.saving(command, "t", usual.getOrDefault(command, List.of("-s", SUBJECT)), List.of(flags));
    }

    private static List<Verdict> subjectsVerdicts(Assay.Run run) {
        return run.results().results().stream()
                .filter(result -> result.solution().endsWith("subject.py"))
                .map(CaseResult::verdict)
                .toList();
    }

    /** An exit code that a case expects is where a command that judged runs by itself would differ first. */
    @Test
    void everyCommandHonoursAnExpectedExitCode() throws IOException {
        everyCommandPassesTheRightProgram(Setting.EXIT_CODE);
    }

    @Test
    void everyCommandHonoursAnOwnLimit() {
        everyCommandGivesTheWrongProgramOneVerdict(Setting.OWN_LIMIT);
    }

    @Tag("extended")
    @ParameterizedTest
    @EnumSource
    void everyCommandPassesTheRightProgram(Setting setting) throws IOException {
        prepare(setting, setting.right);
        for (String command : List.of("grade", "validate", "bench")) {
            assertThat(subjectsVerdicts(run(command))).as(command).containsExactly(Verdict.AC, Verdict.AC);
        }
        if (setting.appliesToNewInputs()) {
            Assay.Run stress = run("stress");
            assertThat(stress.code()).as(stress.toString()).isZero();
        }
        assertThat(run("mutate").results().mutants()).isNotEmpty();

        Files.delete(assay.path("t/2.ans"));
        Assay.Run generate = run("generate");
        assertThat(generate.code()).as(generate.toString()).isZero();
        assertThat(assay.path("t/2.ans")).content().startsWith("2");
    }

    @Tag("extended")
    @ParameterizedTest
    @EnumSource
    void everyCommandGivesTheWrongProgramOneVerdict(Setting setting) {
        prepare(setting, setting.wrong);
        for (String command : List.of("grade", "validate", "bench")) {
            assertThat(subjectsVerdicts(run(command))).as(command).containsExactly(Verdict.AC, setting.verdict);
        }
        assertThat(run("stress").results().counterexamples())
                .extracting(Counterexample::verdict)
                .isEqualTo(setting.appliesToNewInputs() ? List.of(setting.verdict) : List.of());
        assertThat(run("mutate").err()).contains("it does not pass the suite: " + setting.verdict + " on 2");
        assertThat(assay.saving("generate", "t", "--check").results().findings())
                .extracting(Finding::message)
                .anyMatch(message -> message.contains("subject.py got " + setting.verdict));
    }

    @Test
    void generateGivesANewCaseItsOwnSettings() {
        assay.write("t/gen.py", "print(1)\n");
        assay.write(
                "t/assay.yaml",
                "generate: [{command: gen.py, name: new}]\nper-case: [{match: new, args: [x], exit-code: 3}]\n");
        writeProgram(SUBJECT, "print(n, *sys.argv[1:])\nsys.exit(3 if sys.argv[1:] else 0)");

        Assay.Run run = run("generate");

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(assay.path("t/new.ans")).hasContent("1 x");
        assertThat(run("grade").verdicts()).containsExactly(Verdict.AC, Verdict.AC, Verdict.AC);
    }

    /** The program's first run ends just past the limit of 0.4 s, as on a busy machine. Its later runs are quick. */
    @ParameterizedTest
    @ValueSource(strings = {"grade", "validate", "bench", "stress", "mutate", "generate"})
    void everyCommandRunsANearMissAgain(String command) throws IOException {
        Fixtures.assume(Fixtures.hasSupervisor(), "the supervisor");
        Path busy = assay.write("busy", "");
        Path burn = assay.write("burn.py", """
                import time
                if os.path.exists('%1$s'):
                    os.remove('%1$s')
                    while time.process_time() < 0.402:
                        pass
                """.formatted(busy));
        writeProgram(SUBJECT, "exec(open('" + burn + "').read())\nprint(n if n != '' else 0)");
        writeProgram("t/solutions/accepted/reference.py", "print(n)");
        boolean makesAnswer = command.equals("generate");
        if (makesAnswer) {
            Files.delete(assay.path("t/2.ans"));
        }

        // generate allows five times the limit.
        Assay.Run run = run(
                command,
                "--no-sandbox",
                command.equals("bench") ? List.of() : "--cold-start",
                "--time-limit",
                makesAnswer ? "80ms" : "400ms");

        assertThat(busy).doesNotExist();
        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(run.verdicts()).doesNotContain(Verdict.TLE);
        assertThat(run.results().findings()).extracting(Finding::code).doesNotContain("failure-not-repeated");
    }
}
