package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.SuiteInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every text of a hidden case holds the word PRIVATE, which must reach neither a student nor a CI job's pages. */
@Tag("slow")
class HiddenCasesTest {
    private static final List<String> FILES =
            List.of("--junit", "r.xml", "--markdown", "r.md", "--html", "r.html", "--csv", "r.csv");

    private Assay assay;

    @BeforeEach
    void writeSuite(@TempDir Path home) {
        assay = new Assay(home);
        assay.suite("hw/sample", "open-input\n", "open-answer\n");
        assay.suite("hw/secret", "PRIVATE-input\n", "PRIVATE-answer\n");
        assay.write("hw/secret/1.args", "PRIVATE-argument");
        assay.write("class/ada.sh", "read line; echo \"$line $*\" >&2; echo \"$line\"\n");
    }

    private String read(String file) throws IOException {
        return Files.readString(assay.path(file));
    }

    private Assay inGitHubActions() {
        return assay.with("GITHUB_ACTIONS", "true").with("GITHUB_STEP_SUMMARY", assay.path("summary.md"));
    }

    private List<String> published(Assay.Run run) throws IOException {
        return List.of(
                run.out() + run.err(), read("summary.md"), read("r.xml"), read("r.md"), read("r.html"), read("r.csv"));
    }

    @Test
    void aSecretFolderIsHiddenFromStudentsAndNotFromTheTeacher() throws IOException {
        Assay.Run run = assay.run("grade", "hw", "--solutions", "class", "--feedback", "pages", FILES);

        assertThat(read("pages/ada.sh.html")).contains("open-answer", "Hidden case 1");
        assertThat(List.of(read("pages/ada.sh.html"), read("r.xml"), read("r.md")))
                .noneMatch(text -> text.contains("PRIVATE"));
        assertThat(List.of(run.out(), read("r.html"), read("r.csv"))).allMatch(text -> text.contains("PRIVATE-answer"));
    }

    @Test
    void aCiJobPublishesNoHiddenDataUnlessAsked() throws IOException {
        Assay.Run run = inGitHubActions().saving("grade", "hw", "--solutions", "class", "-v", FILES);

        assertThat(run.code()).isEqualTo(1);
        assertThat(published(run))
                .allSatisfy(text -> assertThat(text).contains("open-answer").doesNotContain("PRIVATE"));
        assertThat(run.out()).contains("secret/1", "--show-hidden");
        assertThat(Files.readString(run.json())).contains("PRIVATE-answer");
        assertThat(assay.run("report", run.json(), "-v", "--show-hidden", FILES).out())
                .contains("PRIVATE-answer");
        assertThat(read("r.xml")).contains("PRIVATE-answer");
    }

    @Test
    void findingsOfAValidationQuoteNoHiddenCaseInCi() throws IOException {
        assay.write("hw/solutions/accepted/a.sh", "echo open-answer\n");
        assay.write(
                "hw/input_validators/v.sh",
                "read line; [ $line = open-input ] && exit 42; echo bad $line >&2; exit 43\n");
        assertThat(assay.run("validate", "hw").out()).contains("PRIVATE-answer", "PRIVATE-input");

        Assay.Run run = inGitHubActions().run("validate", "hw", "-v", FILES);

        assertThat(run.code()).isEqualTo(1);
        assertThat(published(run)).allSatisfy(text -> assertThat(text).doesNotContain("PRIVATE"));
        assertThat(run.out()).contains("is marked accepted, but got WA on secret/1", "invalid-input");
    }

    @Test
    void aSuiteInsideAHiddenFolderIsHiddenUnlessItsSettingsSayOtherwise() {
        assay.suite("other/hidden_tests", "1", "2");
        assertThat(hiddenCasesOf("other/hidden_tests")).containsExactly("1");
        assertThat(hiddenCasesOf("other")).hasSize(1);
        assay.suite("secret-santa", "1", "2");
        assertThat(hiddenCasesOf("secret-santa")).isEmpty();
        assay.write("hw/assay.yaml", "per-case: [{match: secret, hidden: false}]");
        assertThat(hiddenCasesOf("hw")).isEmpty();
    }

    private List<String> hiddenCasesOf(String suite) {
        SuiteInfo info = assay.saving("grade", suite, "-s", "class/ada.sh")
                .results()
                .suites()
                .get(0);
        return List.copyOf(info.hiddenCases());
    }

    @Test
    void aStudentGetsTheTeamsMessageAndNoAdviceOnFlags() throws IOException {
        assay.write("guess/problem.yaml", "validation: custom\n");
        assay.suite("guess/data/sample", "1\n", "2\n");
        assay.suite("guess/data/secret", "PRIVATE\n", "PRIVATE\n");
        assay.write(
                "guess/output_validators/check.sh",
                "echo PRIVATE >$3/judgemessage.txt; echo too low >$3/teammessage.txt; exit 43\n");
        assay.suite("shout", "HELLO\r\n", "hello\n");

        assertThat(assay.run("grade", "guess", "--solutions", "class", "--feedback", "pages")
                        .out())
                .contains("PRIVATE");
        assertThat(read("pages/ada.sh.html"))
                .containsSubsequence("sample/1: wrong answer", "too low", "Hidden case 1: wrong answer", "too low")
                .doesNotContain("PRIVATE");
        assertThat(assay.run("grade", "shout", "--solutions", "class", "--feedback", "pages")
                        .out())
                .contains("--ignore-case", "--normalize-input");
        assertThat(read("pages/ada.sh.html"))
                .contains("expected hello")
                .doesNotContain("--ignore-case", "--normalize-input");
    }

    @Test
    void aSearchQuotesNoValidatorsReasonInCi() throws IOException {
        assay.suite("strict/secret", "PRIVATE 5\n", "5\n");
        assay.write("strict/solutions/accepted/a.sh", "echo 5\n");
        assay.write("strict/input_validators/v.sh", "echo PRIVATE is bad >&2; exit 43\n");

        Assay.Run run =
                inGitHubActions().saving("stress", "strict", "-s", "class/ada.sh", "--budget", "2s", "-v", FILES);

        assertThat(Files.readString(run.json())).contains("PRIVATE is bad");
        assertThat(run.out()).contains("the validators refused", "input-refused");
        assertThat(published(run)).allSatisfy(text -> assertThat(text).doesNotContain("PRIVATE"));
    }
}
