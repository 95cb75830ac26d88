package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Review;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A guess never decides a mark alone, and a regrade loses none. */
@Tag("slow")
class ReviewMarksTest {
    private static final String RIGHT = "read n; echo 2";
    private static final String WRONG = "read n; echo 3";

    private Assay assay;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        assay.suite("problems/max", "1\n", "2\n");
        assay.suite("problems/sum", "1\n", "2\n");
    }

    private static List<String> rows(Assay.Run run) {
        return run.results().solutions().stream()
                .map(row -> row.suite() + " " + row.solution() + " " + (row.missing() ? "missing" : row.verdict()) + " "
                        + row.review().stream().map(Review::code).toList())
                .toList();
    }

    private String read(String file) throws IOException {
        return Files.readString(assay.path(file));
    }

    @Test
    void misnamedFilesAreForReviewAndNotMissing() throws IOException {
        assay.write("class/ann/sum.sh", RIGHT);
        assay.write("class/ann/report.pdf", "");
        assay.write("class/ben/sum.sh", RIGHT);
        assay.write("class/ben/hw2.sh", RIGHT);
        Files.createDirectory(assay.path("class/cy"));

        Assay.Run run = assay.saving(
                "grade",
                "problems",
                "--solutions",
                "class",
                "--gradebook",
                "marks.csv",
                "--feedback",
                "pages",
                "--html",
                "class.html");

        assertThat(rows(run))
                .containsExactly(
                        "max ann missing []",
                        "max ben SKIPPED [unmatched-hand-in]",
                        "max cy missing []",
                        "sum ann AC []",
                        "sum ben AC []",
                        "sum cy missing []");
        String reason = "max: no file is named after this problem, and hw2.sh matches no problem";
        assertThat(read("marks.csv").lines())
                .containsExactly(
                        "solution,score,maxScore,passed,cases,max score,max verdict,sum score,sum verdict,review",
                        "ann,100,200,1,2,,SKIPPED,100,AC,",
                        "ben,100,200,1,2,,SKIPPED,100,AC,\"" + reason + "\"",
                        "cy,,200,0,2,,SKIPPED,,SKIPPED,");
        assertThat(run.out())
                .contains("3 submissions missing, 1 mark to review")
                .doesNotContain("failed", "not run");
        assertThat(read("class.html"))
                .contains(reason, "<h2>Missing ", "<h2>To review ", "<h2>Warnings <span class=\"count\">1<")
                .doesNotContain("<h2>Failed ");
        assertThat(read("pages/ben.html"))
                .contains("hw2.sh", "Your teacher needs to review")
                .doesNotContain("nothing was submitted");
        assertThat(read("pages/ann.html")).contains("nothing was submitted").doesNotContain("to review");
        assertThat(run.err()).contains("cy: nothing was submitted").doesNotContain("cy: cy", "cy cy");
    }

    @Test
    void anUnknownLanguageIsForReviewAndTheAdviceIsTheTeachers() throws IOException {
        assay.write("class/ann.unknown", "");
        Assay.Run run = assay.saving("grade", "problems/sum", "--solutions", "class", "--feedback", "pages");
        assertThat(rows(run)).containsExactly("sum ann.unknown SKIPPED [unreadable-hand-in]");
        assertThat(run.results().solutions().get(0).message()).contains("assay doctor");
        assertThat(read("pages/ann.unknown.html")).contains("no known language").doesNotContain("assay doctor");
    }

    @Test
    void aCheckerThatCannotRunDoesNotLookLikeAMissingSubmission() {
        assay.write("languages.yaml", "absent: {extensions: .abs, tools: assay-absent-tool, run: '{tool} {main}'}");
        assay.write("check.abs", "");
        assay.write("class/ann.sh", RIGHT);
        assertThat(rows(assay.saving(
                        "grade",
                        "problems/sum",
                        "--solutions",
                        "class",
                        "--languages",
                        "languages.yaml",
                        "--checker",
                        "check.abs")))
                .containsExactly("sum ann.sh SKIPPED [not-checked]");
    }

    @Test
    void looseEntriesOfOneStudentShareARow() {
        assay.write("class/ann_max.sh", RIGHT);
        assay.write("class/Ann-Sum/main.sh", RIGHT);
        assay.write("class/ben_sum.sh", RIGHT);
        assay.write("class/cy/sum.sh", WRONG);
        assay.write("class/cy/sum_v2.sh", RIGHT);
        assay.write("class/di.sh", RIGHT);
        assertThat(rows(assay.saving("grade", "problems", "--solutions", "class", "--suite", "sum")))
                .containsExactly(
                        "sum ann AC []",
                        "sum ben_sum.sh AC []",
                        "sum cy WA [ambiguous-hand-in]",
                        "sum di.sh SKIPPED [unmatched-hand-in]");
    }

    @Test
    void aLooseProgramKeepsTheFileThatItImports() {
        Fixtures.assumeInstalled("python3");
        assay.write("class/hw_ann_main.py", "import helper\nprint(helper.two())");
        assay.write("class/hw_ann_helper.py", "def two(): return 2");
        assay.write("class/hw_max.py", "print(2)");
        assay.write("class/hw_zoe.py", "print(max(1, 2))");
        Assay.Run run = assay.saving("grade", "problems/sum", "--solutions", "class");
        assertThat(rows(run))
                .containsExactly("sum hw_ann AC [unclear-download]", "sum hw_max.py AC []", "sum hw_zoe.py AC []");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void anAttemptIsOpenIfItsDateIsUnreadableOrAnEarlierOneHasMore() {
        assay.write("class/1-9 - Ann - 30 sept 2026 om 900/hw.sh", RIGHT);
        assay.write("class/1-9 - Ann - 2 okt 2026 om 900/hw.sh", RIGHT);
        assay.write("class/2-9 - Ben - Oct 1, 2026 900 AM/hw.sh", RIGHT);
        assay.write("class/2-9 - Ben - Oct 1, 2026 901 AM/part.sh", WRONG);
        assay.write("class/3-9 - Cy - Oct 1, 2026 900 AM/hw.sh", WRONG);
        assay.write("class/3-9 - Cy - Oct 1, 2026 901 AM/hw_v2.sh", RIGHT);
        assertThat(assay.saving("grade", "problems/sum", "--solutions", "class")
                        .results()
                        .solutions())
                .extracting(row -> row.student().name() + " " + row.verdict() + " "
                        + row.review().size())
                .containsExactly("Ann AC 1", "Ben WA 1", "Cy AC 0");
    }

    @Test
    void twoMainClassesAreOpenUntilOneIsPublicOrNamed() {
        String classes = "class A { public static void main(String[] a) { System.out.println(3); } }\n"
                + "%s class B { public static void main(String[] a) { System.out.println(2); } }";
        assay.write("class/ann.java", classes.formatted(""));
        assay.write("class/ben.java", classes.formatted("public"));
        List<Object> words = List.of("problems/sum", "--solutions", "class", "-t", "20");
        assertThat(rows(assay.saving("grade", words)))
                .containsExactly("sum ann.java WA [ambiguous-hand-in]", "sum ben.java AC []");
        assertThat(rows(assay.saving("grade", words, "--main", "B", "--student", "ann.java")))
                .containsExactly("sum ann.java AC []");
    }

    @Test
    void aMistypedMainIsForReviewEvenIfAnotherDriverPasses() {
        assay.write("teacher/runner.sh", ". \"${0%/*}/calc.sh\"");
        assay.write("class/ann/calc.sh", RIGHT);
        Assay.Run run = assay.saving(
                "grade", "problems/sum", "--solutions", "class", "--include", "teacher", "--main", "runer.sh");
        assertThat(rows(run)).containsExactly("sum ann AC [main-not-found]");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void aRegradeAtAnotherCommitKeepsTheClassAndDropsWhatItMended() throws IOException {
        assay.write("class/ann/sum.sh", RIGHT);
        assay.write("class/ann/max.sh", RIGHT);
        Path misnamed = assay.write("class/ben/hw1.sh", RIGHT);
        assay.write("class/ben/max.sh", RIGHT);
        assay.run("grade", "problems", "--solutions", "class", "--json", "class.json", "--gradebook", "marks.csv");
        String earlier = read("class.json").replaceFirst("\"commit\": ?(null|\"[^\"]*\")", "\"commit\":\"0123abc\"");
        assertThat(earlier).contains("0123abc");
        assay.write("class.json", earlier);
        Files.move(misnamed, misnamed.resolveSibling("sum.sh"));
        assay.run("grade", "problems", "--solutions", "class", "--student", "ben", "--json", "ben.json");

        Assay.Run joined = assay.saving("report", "class.json", "ben.json", "--gradebook", "marks.csv");

        assertThat(read("marks.csv").lines())
                .hasSize(3)
                .endsWith("ann,200,200,2,2,100,AC,100,AC", "ben,200,200,2,2,100,AC,100,AC");
        assertThat(joined.results().findings()).extracting(Finding::code).doesNotContain("unmatched-hand-in");
        assertThat(joined.code()).isZero();
    }

    @Test
    void anAppealFromEveryStudentWithdrawsNoOtherProblem() {
        assay.write("class/ann/sum.sh", WRONG);
        assay.write("class/ann/max.sh", RIGHT);
        assay.write("appeals/ann/sum.sh", RIGHT);
        assay.run("grade", "problems", "--solutions", "class", "--json", "class.json");
        assay.run("grade", "problems", "--solutions", "appeals", "--json", "appeals.json");
        assertThat(rows(assay.saving("report", "class.json", "appeals.json")))
                .containsExactly("max ann AC []", "sum ann AC []");
    }

    @Test
    void aPartOfAClassNeverReplacesItsGradebook() throws IOException {
        for (String file : List.of("ann/sum.sh", "ann/max.sh", "ben/sum.sh", "ben/max.sh")) {
            assay.write("class/" + file, RIGHT);
        }
        List<Object> words =
                List.of("problems", "--solutions", "class", "--gradebook", "marks.csv", "--csv", "cases.csv");
        assay.run("grade", words);
        String whole = read("marks.csv") + read("cases.csv");

        for (List<String> part : List.of(List.of("--student", "ben"), List.of("--suite", "sum"))) {
            Assay.Run run = assay.run("grade", words, part, "--json", part.get(1) + ".json");
            assertThat(run.code()).isEqualTo(2);
            assertThat(run.err()).contains("has 2 rows for 2 suites", "assay report");
            assertThat(read("marks.csv") + read("cases.csv")).isEqualTo(whole);
            assertThat(assay.path(part.get(1) + ".json")).exists();
        }
        assertThat(assay.run("grade", words).code()).isZero();

        assay.write(
                "marks.csv", "Week 1\n" + read("marks.csv").replace(',', ';').toUpperCase(Locale.ROOT) + ";;;\n");
        assertThat(assay.run("grade", words, "--student", "ben").code()).isEqualTo(2);
        assertThat(assay.run("grade", words).code()).isZero();
    }

    @Test
    void aRegradeReplacesItsOwnPageAndNoOther() throws IOException {
        assay.write("class/Ann Lee.sh", WRONG);
        assay.write("class/ann_lee.sh", WRONG);
        assay.write("class/b+c.sh", WRONG);
        assay.run("grade", "problems/sum", "--solutions", "class", "--feedback", "pages");
        assay.write("appeals/Ann Lee.sh", RIGHT);
        assay.write("appeals/b c.sh", RIGHT);
        assay.run("grade", "problems/sum", "--solutions", "appeals", "--feedback", "pages");

        assertThat(FileTrees.list(assay.path("pages")))
                .extracting(page ->
                        Files.readString(page).replaceFirst("(?s).*<h1>Feedback for (.*?)<.*Passed (\\d).*", "$1 $2"))
                .containsExactlyInAnyOrder("Ann Lee.sh 1", "ann_lee.sh 0", "b+c.sh 0", "b c.sh 1");
    }
}
