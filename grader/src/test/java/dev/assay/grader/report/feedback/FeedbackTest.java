package dev.assay.grader.report.feedback;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FeedbackTest {
    @TempDir
    Path home;

    @Test
    void aPageHasItsStudentsFailuresAndNothingPrivate() throws IOException {
        Assay assay = new Assay(home);
        for (int i = 0; i < 51; i++) {
            assay.write("hw/a-PRIVATE/" + i + ".in", "PRIVATE-input\n");
            assay.write("hw/a-PRIVATE/" + i + ".ans", "PRIVATE-answer\n");
            assay.write("hw/open/" + i + ".in", "<b>question\n");
            assay.write("hw/open/" + i + ".ans", "reply\n");
        }
        assay.write("hw/a-PRIVATE/0.args", "PRIVATE-argument");
        assay.write("hw/a-PRIVATE/1.rc", "173");
        assay.write(
                "hw/assay.yaml", "per-case: [{match: '**', points: 1}, {match: a-PRIVATE, points: 9, hidden: true}]");
        assay.write("class/ada.sh", "read line; echo \"$0: $line $*\" >&2; echo \"$line\"\n");
        assay.write("class/ben.sh", "echo reply\n");

        Assay.Run run = assay.saving("grade", "hw", "--solutions", "class", "--feedback", "pages", "--resume", "saved");

        assertThat(run.code()).as(run.toString()).isEqualTo(1);
        List<Path> pages = FileTrees.list(assay.path("pages"));
        assertThat(pages).hasSize(2);
        String ada = Files.readString(pages.get(0));
        assertThat(ada)
                .contains(
                        "Score: 0 / 510",
                        "Hidden case 51",
                        "0 / 9",
                        "&lt;b&gt;question",
                        "<mark>reply</mark>",
                        "ada.sh: ")
                .contains("first 50 failures only", "open/50: wrong answer")
                .doesNotContain("PRIVATE", "173", "ben", "<b>", "test-cache", home.toString());
        assertThat(Files.readString(pages.get(1))).contains("Score: 51 / 510").doesNotContain("PRIVATE", "ada");

        assay.run("report", run.json(), "--feedback", "again");
        assertThat(assay.path("again").resolve(pages.get(0).getFileName())).hasContent(ada);
        Files.writeString(pages.get(1), "my notes");
        Files.writeString(pages.get(0), FeedbackPage.START);
        assertThat(assay.run("grade", "hw", "--solutions", "class", "--feedback", "pages", "--resume", "saved")
                        .code())
                .isEqualTo(3);
        assertThat(pages.get(0)).hasContent(ada);
        assertThat(pages.get(1)).hasContent("my notes");
        assertThat(assay.run("grade", "hw", "--solutions", "class", "--feedback", "class/pages")
                        .err())
                .contains("among the submissions");
    }

    @Test
    void aCaseThatSharesAHiddenRunIsHidden() {
        SuiteInfo.CaseInfo open =
                new SuiteInfo.CaseInfo("open", 1L, "x", null, null, "open", List.of(), null, null, null);
        SuiteInfo.CaseInfo secret =
                new SuiteInfo.CaseInfo("secret", 1L, "x", null, null, "open", List.of(), null, null, true);
        CaseResult failure = CaseResult.notRun("s", "ada", "open", Verdict.WA, "expected 7");
        SuiteInfo info = new SuiteInfo("s", "s", 1, 0, 0, "", List.of(open, secret), null, null, null);
        SolutionView solution =
                new SolutionView(SolutionResult.planned("s", "ada", null, 1, null, null), List.of(failure), 1);
        assertThat(new CaseFeedback.Filter(new SuiteView("s", info, List.of(), List.of(solution))).of(solution))
                .containsExactly(new CaseFeedback("Hidden case 1", Verdict.WA, null, null, true));
    }

    @Test
    void pathsLoseTheirFolders() {
        assertThat(PrivatePaths.removeFrom("File \"/home/Ms O'Neil/class/a.py\", line 1"))
                .isEqualTo("File \"a.py\", line 1");
        assertThat(PrivatePaths.removeFrom("at f (/srv/x/a.js:1:2) file:///srv/b.js"))
                .isEqualTo("at f (a.js:1:2) b.js");
        assertThat(PrivatePaths.removeFrom("…me/teacher/a.c:1: error")).isEqualTo("…a.c:1: error");
        assertThat(PrivatePaths.removeFrom("a /b/ c, s /x/y/g, cannot run /home/ann/main"))
                .isEqualTo("a /b/ c, s /x/y/g, cannot run main");
        assertThat(PrivatePaths.removeFrom("a / b / c, 1/2/3, src/x/a.c // note"))
                .isEqualTo("a / b / c, 1/2/3, src/x/a.c // note");
    }

    @Test
    void fileNamesAreSafeAndDiffer() {
        Map<String, String> names =
                PageNames.of(List.of("../x", "Ann Lee", "Bo", "bo", "é", "e\u0301", "", "n".repeat(300)), Map.of());
        assertThat(names).containsEntry("../x", "_._x.html").containsEntry("Ann Lee", "Ann_Lee.html");
        assertThat(names.values().stream().map(name -> name.toLowerCase(Locale.ROOT)))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.length() < 80);
    }
}
