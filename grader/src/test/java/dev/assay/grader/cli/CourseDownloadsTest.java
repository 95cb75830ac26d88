package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class CourseDownloadsTest {
    private static final String RIGHT = "echo 2";
    private static final String WRONG = "echo 3";
    private static final String USES_PART = ". \"${0%/*}/part.sh\"";

    private Assay assay;
    private Path suite;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        suite = assay.suite("sum", "1\n", "2\n");
    }

    private Path zip(String name, String... entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(assay.path(name)))) {
            for (int i = 0; i < entries.length; i += 2) {
                zip.putNextEntry(new ZipEntry(entries[i]));
                zip.write(entries[i + 1].getBytes(UTF_8));
            }
        }
        return assay.path(name);
    }

    private List<String> gradebook(Object... arguments) {
        return assay.run(List.of(arguments), "--gradebook", "-").out().lines().toList();
    }

    @Test
    void eachSystemGivesOneRowForEachStudent() throws IOException {
        Path canvas = zip(
                "canvas.zip",
                "ada_LATE_101_5001_main-1.sh",
                USES_PART,
                "ada_LATE_101_5002_part-2.sh",
                RIGHT,
                "ada_LATE_101_4000_part.sh",
                WRONG,
                "bo_102_5003_hw.sh",
                RIGHT,
                "bo_102_5004_report.pdf",
                "",
                "cy_103_link.html",
                "");
        assay.write("moodle/Di Ek_7_assignsubmission_file/hw.sh", RIGHT);
        assay.write("moodle/Di Ek_7_assignsubmission_onlinetext/onlinetext.html", "");
        Path blackboard = zip(
                "blackboard.zip",
                "HW_1_e_fox_attempt_2026-10-01-23-10-05_hw.sh",
                WRONG,
                "HW_1_e_fox_attempt_2026-10-02-01-00-00_hw.sh",
                RIGHT,
                "HW_1_e_fox_attempt_2026-10-02-01-00-00.txt",
                "Name: Eve Fox (e_fox)\r\nAssignment: HW_1");
        Path brightspace = zip(
                "brightspace.zip",
                "top/index.html",
                "",
                "top/8-1 - Gus Ho - Oct 10, 2025 105 PM/hw.sh",
                RIGHT,
                "top/8-1 - Gus Ho - Oct 10, 2025 1122 AM/hw.sh",
                WRONG,
                "top/8-1 - Gus Ho - Sep 30, 2025 1122 PM/hw.sh",
                WRONG);
        Path gradescope = zip(
                "gradescope.zip",
                "assignment_1_export/submission_9/hw.sh",
                RIGHT,
                "assignment_1_export/submission_metadata.yml",
                """
                ---
                submission_9:
                  :submitters:
                  - :name: Ida Jo
                    :sid: '007'
                  - :name: "=Kim"
                    :sid:
                  :created_at: !ruby/object:Time 2025-10-10 10:22:00.000000000 Z
                """);
        assertThat(gradebook(
                        "grade",
                        suite,
                        "--solutions",
                        canvas,
                        "--solutions",
                        assay.path("moodle"),
                        "--solutions",
                        blackboard,
                        "--solutions",
                        brightspace,
                        "--solutions",
                        gradescope))
                .containsExactlyInAnyOrder(
                        "solution,score,maxScore,passed,cases,sum score,sum verdict,name,id,late,review",
                        "ada_101,100,100,1,1,100,AC,ada,101,true,\"part-2.sh was taken for a newer version of part.sh, which was left out\"",
                        "bo_102_5003_hw.sh,100,100,1,1,100,AC,bo,102,false,",
                        "cy_103_link.html,,100,0,1,,SKIPPED,cy,103,false,\"it is in no known language (cy_103_link.html);"
                                + " assay doctor lists the languages, and --languages adds one\"",
                        "Di Ek_7_assignsubmission_file,100,100,1,1,100,AC,Di Ek,7,,",
                        "HW_1_e_fox_attempt_2026-10-02-01-00-00_hw.sh,100,100,1,1,100,AC,Eve Fox,e_fox,,",
                        "\"8-1 - Gus Ho - Oct 10, 2025 105 PM\",100,100,1,1,100,AC,Gus Ho,8,,",
                        "submission_9,100,100,1,1,100,AC,Ida Jo,007,,",
                        "submission_9 (2),100,100,1,1,100,AC,'=Kim,,,");
    }

    @Test
    void aRegradeReplacesItsStudentsAndKeepsTheClass() throws IOException {
        Path first = zip("first.zip", "ada_101_5001_hw.sh", RIGHT, "bo_102_5002_hw.sh", WRONG);
        assay.run("grade", suite, "--solutions", first, "--json", assay.path("class.json"));
        Path appeal = zip("appeal.zip", "bo_LATE_102_6000_hw-1.sh", RIGHT);
        assay.run("grade", suite, "--solutions", appeal, "-t", "5", "--json", assay.path("appeal.json"));
        assertThat(gradebook("report", assay.path("class.json"), assay.path("appeal.json")))
                .hasSize(3)
                .endsWith(
                        "ada_101_5001_hw.sh,100,100,1,1,100,AC,ada,101,false",
                        "bo_102_5002_hw.sh,100,100,1,1,100,AC,bo,102,true");

        assay.suite("sum", "1\n", "2\n", "1\n", "2\n");
        assay.run("grade", suite, "--solutions", appeal, "--json", assay.path("other.json"));
        assertThat(assay.run("report", "class.json", "other.json").err())
                .contains("only the latest is shown", "ada_101_5001_hw.sh");
        Assay.Run refused =
                assay.run("report", "class.json", "other.json", "--gradebook", "new.csv", "--html", "new.html");
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.err()).contains("ada_101_5001_hw.sh", "nothing was written");
        assertThat(List.of(assay.path("new.csv"), assay.path("new.html"))).noneMatch(Files::exists);
    }

    @Test
    void canvasNumbersAndUuidsAreTakenOffNames() throws IOException {
        String uses = ". \"${0%/*}/a.part.sh\"";
        Path download = zip(
                "canvas.zip",
                "ada_101_5001_main-1.sh",
                uses,
                "ada_101_5002_a-1.part.sh",
                RIGHT,
                "bo_102_5003_main.sh",
                uses,
                "bo_102_5004_a-11223344-5566-4778-899a-abbccddeeff0.part.sh",
                RIGHT);
        assertThat(gradebook("grade", suite, "--solutions", download))
                .endsWith("ada_101,100,100,1,1,100,AC,ada,101,false", "bo_102,100,100,1,1,100,AC,bo,102,false");
    }

    @Test
    void blackboardInAnotherLanguageHasOneRowForEachStudent() {
        assay.write("class/W1_s1_poging_2026-10-01-09-00-00_main.sh", USES_PART);
        assay.write("class/W1_s1_poging_2026-10-01-09-00-00_part.sh", RIGHT);
        assay.write("class/W1_s2_poging_2026-10-01-09-00-00_main.sh", WRONG);
        assay.write("class/W1_s2_poging_2026-10-02-09-00-00_main.sh", RIGHT);
        assertThat(gradebook("grade", suite, "--solutions", "class"))
                .hasSize(3)
                .endsWith(
                        "W1_s1,100,100,1,1,100,AC,s1,s1,",
                        "W1_s2_poging_2026-10-02-09-00-00_main.sh,100,100,1,1,100,AC,s2,s2,");
    }

    @Test
    void aNameThatIsTooLongDoesNotStopTheClass() throws IOException {
        Path download = zip("long.zip", "ada_101_5001_hw.sh", RIGHT, "bo_102_5002_" + "я".repeat(130) + ".sh", RIGHT);
        assertThat(gradebook("grade", suite, "--solutions", download).get(2))
                .endsWith(".sh,100,100,1,1,100,AC,bo,102,false");
    }

    @Test
    void noEntryIsLostToANameThatOnlyLooksLikeCanvas() {
        assay.write("year/lab_2025_1001_ann/hw.sh", RIGHT);
        assay.write("year/lab_2025_1002_bob/hw.sh", WRONG);
        assay.write("section/cs_001_1001_cy.sh", RIGHT);
        assay.write("section/cs_001_1002_di.sh", WRONG);
        assay.write("unpacked/eve_101_5001_hw/hw.sh", WRONG);
        assay.write("unpacked/eve_101_5001_hw.zip", "");
        assay.write("unpacked/eve_101_5002_hw.sh", RIGHT);
        Assay.Run run = assay.saving(
                "grade", suite, "--solutions", "year", "--solutions", "section", "--solutions", "unpacked");
        assertThat(run.results().solutions())
                .extracting(row -> row.solution() + " " + row.verdict() + " " + (row.student() != null))
                .containsExactlyInAnyOrder(
                        "lab_2025_1001_ann AC false",
                        "lab_2025_1002_bob WA false",
                        "cs_001_1001_cy.sh AC false",
                        "cs_001_1002_di.sh WA false",
                        "eve_101 AC true");
        assertThat(run.err())
                .contains("eve_101: it was started from hw.sh, but could also start from eve_101_5001_hw/hw.sh");
    }

    @Test
    void aRegradeKeepsHiddenCasesHiddenAndScalesApart() throws IOException {
        assay.write("class/ann.sh", "echo OUTPUT");
        assay.write("class/ben.sh", WRONG);
        assay.write("appeal/ben.sh", RIGHT);
        assay.run("grade", suite, "--solutions", "class", "--json", "class.json");
        Files.writeString(suite.resolve("assay.yaml"), "per-case: [{match: '**', hidden: true}]");
        assay.run("grade", suite, "--solutions", "appeal", "--json", "appeal.json");
        assay.run("report", "class.json", "appeal.json", "--feedback", "pages");
        assertThat(Files.readString(assay.path("pages/ann.sh.html")))
                .contains("Hidden case 1")
                .doesNotContain("OUTPUT");

        Files.writeString(suite.resolve("assay.yaml"), "per-case: [{match: '**', points: 5}]");
        assay.run("grade", suite, "--solutions", "appeal", "--json", "points.json");
        assertThat(assay.run("report", "class.json", "points.json").err())
                .contains("only the latest is shown", "ann.sh");
    }

    @Test
    void withSeveralSuitesANameMayHoldMoreThanTheSuites() {
        assay.suite("problems/sum", "1\n", "2\n");
        assay.suite("problems/sum2", "1\n", "3\n");
        assay.write("class/ann/sum (2).sh", RIGHT);
        assay.write("class/ann/a/b/c/d/e/ann_Sum2.sh", WRONG);
        assay.write("class/ben/sum-1.sh", RIGHT);
        assay.write("class/ben/sum-2.sh", WRONG);
        assay.write("class/ben/old/sum-2.sh", RIGHT);
        Assay.Run run = assay.saving("grade", assay.path("problems"), "--solutions", assay.path("class"));
        assertThat(run.results().solutions())
                .extracting(row -> row.verdict() + " " + row.entryPoint())
                .containsExactly("AC sum (2).sh", "AC sum-1.sh", "AC a/b/c/d/e/ann_Sum2.sh", "AC sum-2.sh");
        assertThat(run.results().findings()).noneMatch(finding -> finding.code().endsWith("hand-in"));
    }

    @Test
    void aFewCanvasFilesAmongOthersAreOneStudents() throws IOException {
        assay.write("mixed/ada_101_5001_main.sh", ". \"${0%/*}/part.sh\"");
        for (String name : List.of("ada_101_5002_part", "bo", "cy", "di")) {
            assay.write("mixed/" + name + ".sh", RIGHT);
        }
        assertThat(assay.saving("grade", suite, "--solutions", "mixed")
                        .results()
                        .solutions())
                .extracting(row -> row.solution() + " " + row.verdict())
                .containsExactlyInAnyOrder("ada_101 AC", "bo.sh AC", "cy.sh AC", "di.sh AC");
    }

    @Test
    void aGradebookIsReplacedByNewAttemptsButNotByOtherStudents() throws IOException {
        assay.write("first/ada_101_5001_hw.sh", WRONG);
        assay.write("again/ada_101_5002_hw.sh", RIGHT);
        assay.write("other/bo_102_5003_hw.sh", RIGHT);
        assay.run("grade", suite, "--solutions", "first", "--gradebook", "kept.csv");
        assertThat(assay.run("grade", suite, "--solutions", "again", "--gradebook", "kept.csv")
                        .code())
                .isZero();

        Assay.Run run = assay.run("grade", suite, "--solutions", "other", "--gradebook", "kept.csv");

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("1 row that this run lacks");
        assertThat(assay.path("kept.csv")).content().contains("ada_101_5002_hw.sh,100");
    }

    @Test
    void aRegradeReplacesNeitherTheResultsOfAClassNorAPageWithMoreSuites() throws IOException {
        for (String problem : List.of("one", "two")) {
            assay.suite("course/" + problem, "1\n", "1\n");
            assay.write("all/ada/" + problem + ".sh", "cat");
            assay.write("all/bo/" + problem + ".sh", "cat");
        }
        List<String> grade = List.of("grade", "course", "--solutions", "all");
        assertThat(assay.run(grade, "--json", "all.json", "--feedback", "pages").code())
                .isZero();
        String results = Files.readString(assay.path("all.json"));
        String page = Files.readString(assay.path("pages/ada.html"));

        assertThat(assay.run(grade, "--student", "bo", "--json", "all.json").code())
                .isEqualTo(2);
        assertThat(assay.run(grade, "--suite", "one", "--feedback", "pages").code())
                .isEqualTo(2);

        assertThat(assay.path("all.json")).hasContent(results);
        assertThat(assay.path("pages/ada.html")).hasContent(page);
        assertThat(assay.run(grade, "--student", "bo", "--json", "bo.json", "--feedback", "pages")
                        .code())
                .isZero();
        assertThat(assay.run(grade, "--student", "ada", "--json", "bo.json").code())
                .isZero();
    }
}
