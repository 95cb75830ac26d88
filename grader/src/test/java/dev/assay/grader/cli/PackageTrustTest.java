package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Packages on which a validation or a grade could look right, and be wrong. */
@Tag("slow")
class PackageTrustTest {
    private final Assay assay;

    PackageTrustTest(@TempDir Path home) {
        assay = new Assay(home);
        assay.write("p/problem.yaml", "name: p\n");
        assay.suite("p/data/secret", "2\n", "2\n");
        assay.write("p/submissions/accepted/a.sh", "cat\n");
    }

    private static List<String> errors(Assay.Run run) {
        return run.results().findings().stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .map(finding -> finding.code() + " " + finding.path())
                .toList();
    }

    @Test
    void anInvalidAnswerMustBeRefusedAndBapcToolsKeysAreKnown() {
        assay.write(
                "p/problem.yaml",
                "problem_format_version: 2025-09\nans_is_output: true\nlimits: {generator_time: 9}\n");
        assay.write("p/answer_validators/v.ctd", "INT(0, 9) NEWLINE");
        assay.suite("p/data/invalid_answer", "1\n", "one\n", "3\n", "3\n");
        Assay.Run run = assay.saving("validate", "p");
        assertThat(errors(run)).containsExactly("invalid-output-accepted data/invalid_answer/2.ans");
        assertThat(run.out()).doesNotContain("unknown-key", "not-checked");
    }

    @Test
    void aLinkedFileOutsideTheContestReachesNoReport() throws IOException {
        assay.write("p/data/secret/2.in", "2\n");
        Files.createSymbolicLink(assay.path("p/data/secret/2.ans"), assay.write("private/notes", "tangerine\n"));
        Assay.Run run = assay.saving("validate", "p");
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.out() + run.results())
                .contains("2.ans", "--follow-links")
                .doesNotContain("tangerine");
        assertThat(assay.run("validate", "p", "--follow-links", assay.path("private"))
                        .out())
                .contains("tangerine");
    }

    @Test
    void generateReplacesNothingInALinkedFolderOutsideTheContest() throws IOException {
        assay.write("disk/a.in", "old\n");
        assay.write("disk/a.ans", "old\n");
        Files.createSymbolicLink(assay.path("p/data/sample"), assay.path("disk"));
        assay.write("p/generators/generators.yaml", "data: {sample: {data: {a: {in: new}}}}\n");
        assertThat(errors(assay.saving("generate", "p", "--force")))
                .containsExactly("link-leaves-package data/sample/a.ans");
        assertThat(assay.path("disk/a.in")).hasContent("old");
        assay.run("generate", "p", "--force", "--follow-links", assay.path("disk"));
        assertThat(assay.path("disk/a.in")).hasContent("new");
    }

    @Test
    void aConstantIsFilledInAsTheNumberThatYamlReads() {
        assay.write(
                "p/problem.yaml",
                "problem_format_version: 2025-09\nconstants: {a: 200_000, b: 0x10, c: '1_0', d: 1_0.5}\n");
        assay.write("p/generators/g.sh", "echo \"$@\"\n");
        assay.write("p/generators/generators.yaml", "data: {secret: {data: {big: 'g.sh {{a}} {{b}} {{c}} {{d}}'}}}\n");
        assay.run("generate", "p");
        assertThat(assay.path("p/data/secret/big.in")).hasContent("200000 16 1_0 10.5");
    }

    @Test
    void anExpectedRuntimeErrorIsCheckedAndAnUnknownVerdictFails() {
        assay.write("p/submissions/mixed/b.sh", "# @EXPECTED_RESULTS@: RUNTIME_ERROR\necho 0\n");
        assay.write("p/submissions/mixed/c.sh", "# @EXPECTED_RESULTS@: CRASH\necho 0\n");
        assertThat(errors(assay.saving("validate", "p")))
                .containsExactlyInAnyOrder(
                        "unknown-key submissions/mixed/c.sh", "unexpected-result submissions/mixed/b.sh");
    }

    @Test
    void withOnlyUncountedCasesTheVerdictIsTheirs() {
        assay.write("p/problem.yaml", "type: scoring\n");
        assay.write("p/data/testdata.yaml", "grader_flags: ignore_sample\n");
        assay.suite("p/data/sample", "1\n", "1\n");
        assay.write("crash.sh", "exit 3\n");
        assertThat(assay.saving("grade", "p", "-s", "crash.sh", "--cases", "sample/**")
                        .results()
                        .solutions()
                        .get(0)
                        .verdict())
                .isEqualTo(Verdict.RTE);
    }

    @Test
    void gradeInfersTheLimitThatValidateDoes() {
        assay.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 7}\n");
        assay.write("mine.sh", "cat\n");
        for (List<String> more : List.of(List.<String>of(), List.of("--cases", "secret/1"))) {
            Assay.Run run = assay.saving("grade", "p", "-s", "mine.sh", more);
            assertThat(run.results().solutions().get(0).timeLimitSeconds()).isEqualTo(7);
            assertThat(run.err()).contains("was inferred").doesNotContain("2 s applies");
        }
    }

    @Test
    void aLanguageMayGoByItsNameAndTheContestsTableIsMentioned() {
        assay.write("p/submissions/submissions.yaml", "accepted/a.sh: {language: Bash}\n");
        assay.write("languages.yaml", "java: {run: [java, -ea]}\n");
        Assay.Run run = assay.saving("validate", "p");
        assertThat(run.only().verdict()).isEqualTo(Verdict.AC);
        assertThat(run.out())
                .contains("languages.yaml: its choice of Python and its macros apply")
                .doesNotContain("not-checked");
    }

    @Test
    void theContestsTableChoosesPythonAndMacrosAndOtherwiseFails() {
        assay.write(
                "p/submissions/accepted/b.py", "import sys\nprint(2 if sys.implementation.name == 'cpython' else 0)\n");
        assay.write("p/submissions/accepted/c.c", "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", A + B); }\n");
        assay.write(
                "languages.yaml",
                "python3: {run: 'python3 {mainfile}'}\nc: {compile: 'gcc -Wall -DA -DB=1 {files}'}\n");
        Assay.Run run = assay.saving("validate", "p");
        assertThat(run.verdicts()).containsExactly(Verdict.AC, Verdict.AC, Verdict.AC);
        assertThat(errors(run)).isEmpty();
        assertThat(run.out()).doesNotContain("PyPy");
        assay.write("languages.yaml", "c: {compile: 'gcc -DA -DB -ftrapv {files}'}\n");
        assertThat(errors(assay.saving("validate", "p"))).contains("not-checked ../languages.yaml");
    }

    @Test
    void aContestsMacrosKeepTheNewerCpp() {
        assay.write("p/submissions/accepted/b.cpp", """
                static_assert(__cplusplus > 202002L && A);
                extern "C" int puts(const char *);
                int main() { puts("2"); }
                """);
        assay.write("languages.yaml", "cpp: {compile: 'g++ -D A {files}'}\n");
        assertThat(assay.saving("validate", "p").verdicts()).containsExactly(Verdict.AC, Verdict.AC);
    }

    @Test
    void ansIsOutputDecidesWhetherAnswersAreJudgedAndWritten() {
        assay.write("p/data/secret/1.ans", "a note\n");
        assay.write("p/output_validator/v.sh", "cmp -s - \"$1\" && exit 42; exit 43\n");
        assay.write("p/problem.yaml", "problem_format_version: 2025-09\nverified: me\nans_is_output: true\n");
        assertThat(errors(assay.saving("validate", "p"))).containsExactly("checker-rejects-answer data/secret/1.ans");

        assay.write("p/problem.yaml", "problem_format_version: 2025-09\nans_is_output: false\n");
        assertThat(assay.run("validate", "p").out()).doesNotContain("checker-rejects-answer");
        assay.write("p/generators/generators.yaml", "data: {secret: {data: {b: {in: '3'}}}}\n");
        assertThat(errors(assay.saving("generate", "p", "--force", "--replace-answer", "**")))
                .containsExactly("missing-answer data/secret/b.in");
        assertThat(assay.path("p/data/secret/1.ans")).hasContent("a note");
        assay.write("p/input_validators/v.ctd", "INT(0, 9) NEWLINE");
        assay.write("mine.sh", "cat\n");
        assertThat(assay.run("stress", "p", "-s", "mine.sh").err()).contains("ans_is_output");
    }

    @Test
    void aGeneratorGetsThePackagesTimeLimit() {
        assay.write("p/problem.yaml", "limits: {generator_time: 0.01}\n");
        assay.write("p/generators/g.sh", "i=0; while [ $i -lt 60000 ]; do i=$((i+1)); done; echo 5\n");
        assay.write("p/generators/generators.yaml", "data: {secret: {data: {b: g.sh}}}\n");
        assay.run("generate", "p");
        assertThat(assay.path("p/data/secret/b.in")).doesNotExist();
        assay.run("generate", "p", "--generator-time-limit", "30s");
        assertThat(assay.path("p/data/secret/b.in")).hasContent("5");
    }

    @Test
    void javaScriptForSpiderMonkeysShellRunsInNode() {
        Fixtures.assumeInstalled("node");
        assay.suite("p/data/secret", "1\n\nlast", "1\n\nlast\n");
        assay.write("p/submissions/accepted/b.js", "var line;\nwhile ((line = readline()) !== null) print(line);\n");
        Assay.Run run = assay.saving("validate", "p", "-t", "20s");
        assertThat(run.verdicts()).containsExactly(Verdict.AC, Verdict.AC);
        assertThat(run.out()).contains("accepted/b.js uses Node.js");
    }

    @Test
    void aBareUseOfAPython2NameCountsUnlessItIsGuarded() throws IOException {
        assertThat(ProgramFinder.language(assay.write("a.py", "read = raw_input\n")))
                .isEqualTo("python2");
        assertThat(ProgramFinder.language(assay.write("b.py", "try: input = raw_input\nexcept NameError: pass\n")))
                .isNull();
        assertThat(ProgramFinder.language(assay.write("c.py", "import six\nr = six.moves.xrange\n")))
                .isNull();
    }

    private Assay.Run stress(String wrong, String validator, Object... more) {
        assay.write("wrong.sh", wrong);
        assay.write("p/.timelimit", "5\n");
        assay.write("p/input_validators/v.sh", validator);
        return assay.saving("stress", "p", "-s", "wrong.sh", "--seed", 1, List.of(more));
    }

    @Test
    void aSavedCaseJoinsAGroupAndLeavesThePackageValid() throws IOException {
        FileTrees.delete(assay.path("p/data/secret"));
        assay.write("p/problem.yaml", "type: scoring\n");
        assay.write("p/submissions/accepted/a.sh", "read n; printf $n\n");
        assay.write("p/data/secret/testdata.yaml", "range: 0 100\n");
        assay.write("p/data/secret/g/testdata.yaml", "accept_score: 100\ngrader_flags: min\n");
        assay.suite("p/data/secret/g", "2\n", "2\n");
        String digit = "grep -qx '[0-9]' && exit 42\n";
        assertThat(stress("echo 2\n", digit, "--save", assay.path("p/data/secret"))
                        .code())
                .isEqualTo(1);
        assertThat(assay.path("p/data/secret/g/stress-1.ans")).content().endsWith("\n");
        assertThat(errors(assay.saving("validate", "p"))).isEmpty();
        assertThat(assay.saving("grade", "p", "-s", "wrong.sh")
                        .results()
                        .solutions()
                        .get(0)
                        .score())
                .isZero();

        assertThat(assay.run("stress", "p", "-s", "wrong.sh", "--save", assay.path("p/found"))
                        .err())
                .contains("would not read");
        assay.write("p/data/secret/g/testdata.yaml", "accept_score: 50\n");
        assertThat(assay.run("stress", "p", "-s", "wrong.sh", "--save", assay.path("p"))
                        .err())
                .contains("raise the total points");
    }

    @Test
    void aContestsReportPutsTheGravestFirstAndFoldsRepeats() {
        for (String name : List.of("a-fine", "b-orphans", "c-weak")) {
            assay.suite("contest/" + name, "1\n", "1\n", "1\n", "1\n");
            assay.write("contest/" + name + "/solutions/accepted/" + name + ".sh", "cat\n");
        }
        List.of("x", "y", "z").forEach(name -> assay.write("contest/b-orphans/" + name + ".ans", "1\n"));
        assay.write("contest/c-weak/solutions/wrong_answer/w.sh", "cat\n");
        assertThat(assay.run("validate", "contest", "--markdown", "-").out())
                .contains("### Errors (4)", "(and 2 more like it)", "`3 suites`", "(in a-fine, b-orphans")
                .containsSubsequence("### Suites", "c-weak", "cannot be trusted", "b-orphans", "a-fine");
        assertThat(assay.run("validate", "contest").out())
                .containsOnlyOnce("[duplicate-input]")
                .containsSubsequence(
                        "wrong-solution-passes",
                        "[orphan-answer]",
                        "and 2 more of orphan-answer",
                        "c-weak",
                        "b-orphans",
                        "a-fine",
                        "% of 2 s")
                .containsOnlyOnce("[orphan-answer]")
                .doesNotContain("a-fine.sh", "b-orphans.sh");
        assertThat(assay.run("validate", "contest", "--verbose").out()).contains("a-fine.sh", "z.ans");
    }

    @Test
    void oneAnswerForEveryCaseIsAWarning() {
        for (int i = 1; i <= 5; i++) {
            assay.write("p/data/secret/" + i + ".in", i + "\n");
            assay.write("p/data/secret/" + i + ".ans", "yes\n");
        }
        assertThat(assay.run("validate", "p").out()).contains("warning[constant-answer]");
        assay.write("p/data/secret/5.ans", "no\n");
        assertThat(assay.run("validate", "p").out()).doesNotContain("constant-answer");
    }

    @Test
    void anUnknownLanguageNamesTheFileThatGivesIt() {
        assay.write("p/submissions/submissions.yaml", "accepted/a.sh: {language: klingon}\n");
        assertThat(assay.run("validate", "p").out()).contains("submissions.yaml");
    }

    @Test
    void oneAnswerForAWholeScoredGroupIsAWarning() {
        assay.write("q/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}\n");
        assay.write("q/data/secret/g1/test_group.yaml", "max_score: 40\n");
        assay.write("q/data/secret/g2/test_group.yaml", "max_score: 60\n");
        assay.suite("q/data/secret/g1", "1\n", "y\n", "2\n", "y\n", "3\n", "y\n", "4\n", "y\n", "5\n", "y\n");
        assay.suite("q/data/secret/g2", "6\n", "n\n");
        assertThat(assay.run("validate", "q").out()).contains("all 5 answers of the group secret/g1");
    }
}
