package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Verdict;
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
class SubmissionsTest {
    private Assay assay;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        assay.suite("problems/add-one", "1\n", "2\n", "5\n", "6\n");
        assay.suite("problems/echo", "1\n", "1\n");
    }

    private static List<String> rows(Assay.Run run) {
        return run.results().solutions().stream()
                .map(row -> row.suite() + " " + row.solution() + " " + row.verdict() + " " + row.score())
                .toList();
    }

    @Test
    void pairsFoldersAndZipsWithSuitesAndListsTheRest() throws IOException {
        assay.write("class/alice/AddOne.sh", "echo 2");
        assay.write("class/alice/echo/main.sh", "cat");
        assay.write("class/alice/notes.txt", "");
        assay.write("class/.DS_Store", "");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(assay.path("class/bob.zip")))) {
            zip.putNextEntry(new ZipEntry("bob/echo.sh"));
            zip.write("cat".getBytes(UTF_8));
        }
        assay.write("class/carol.zip", "not a zip");
        Assay.Run run = assay.saving("grade", assay.path("problems"), "--solutions", assay.path("class"));
        assertThat(rows(run))
                .containsExactly(
                        "add-one alice WA 50.0",
                        "add-one bob SKIPPED null",
                        "add-one carol SKIPPED null",
                        "echo alice AC 100.0",
                        "echo bob AC 100.0",
                        "echo carol SKIPPED null");
        assertThat(run.results().findings())
                .extracting(Finding::code)
                .containsExactly("unmatched-hand-in", "absent-hand-in", "unreadable-hand-in", "unreadable-hand-in");
        assertThat(run.err()).contains("notes.txt", "bob: nothing was submitted");
        assertThat(run.out()).contains("the submission cannot be read");
        assertThat(run.code()).isEqualTo(1);
    }

    @Test
    void withOneSuiteEachEntryIsOneSolution() throws IOException {
        assay.write("class/alice.sh", "cat");
        assay.write("class/bob/add-one.sh", "echo 2");
        assay.write("class/bob/echo.sh", "cat");
        assay.write("class/carol/anything.sh", "cat");
        assay.write("class/README.md", "");
        assay.write("class/marks.csv", "");
        Files.createSymbolicLink(
                Files.createDirectory(assay.path("class/dave")).resolve("echo.sh"), assay.path("class/alice.sh"));
        assertThat(rows(assay.saving("grade", assay.path("problems/echo"), "--solutions", assay.path("class"))))
                .containsExactly(
                        "echo alice.sh AC 100.0", "echo bob AC 100.0", "echo carol AC 100.0", "echo dave SKIPPED null");
    }

    @Test
    void aHandInBringsTheFilesThatItUsesHoweverManySuitesThereAre() {
        Fixtures.assumeInstalled("gcc");
        assay.write("class/alice/add-one.c", "#include \"add-one.h\"\nint main(void) { put(get() + 1); }\n");
        assay.write("class/alice/add-one.h", "int get(void);\nvoid put(int);\n");
        assay.write("class/alice/io.c", """
                #include <stdio.h>
                #include "add-one.h"
                int get(void) { int n; scanf("%d", &n); return n; }
                void put(int n) { printf("%d", n); }
                """);
        assay.write("class/alice/echo.c", "#include \"add-one.h\"\nint main(void) { put(get()); }\n");
        Assay.Run run = assay.saving("grade", assay.path("problems"), "--solutions", assay.path("class"));
        assertThat(rows(run)).as(run.out()).containsExactly("add-one alice AC 100.0", "echo alice AC 100.0");
        assertThat(run.results().findings()).extracting(Finding::code).doesNotContain("unmatched-hand-in");
        assertThat(rows(assay.saving("grade", assay.path("problems/echo"), "--solutions", assay.path("class"))))
                .containsExactly("echo alice AC 100.0");
    }

    @Test
    void choosingCasesChangesNeitherThePairingNorWhatIsSecret() {
        assay.write("class/alice/echo.sh", "cat");
        Assay.Run run =
                assay.saving("grade", assay.path("problems"), "--solutions", assay.path("class"), "--cases", "2");
        assertThat(rows(run)).containsExactly("add-one alice SKIPPED null");

        assay.write("problems/add-one/main.sh", "test -e \"$(dirname \"$0\")/2.ans\" || echo 2");
        Path both = assay.path("problems/add-one");
        assertThat(assay.saving("grade", both, "-s", both, "--cases", "1").verdicts())
                .containsExactly(Verdict.AC);
    }

    @Test
    void aFolderThatHoldsOneZipStandsForIt() throws IOException {
        Path upload = assay.write("class/Ann Lee_123_file_/homework.zip", "");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(upload))) {
            zip.putNextEntry(new ZipEntry("echo.sh"));
            zip.write("cat".getBytes(UTF_8));
        }
        assertThat(rows(assay.saving("grade", assay.path("problems"), "--solutions", assay.path("class"))))
                .contains("echo Ann Lee_123_file_ AC 100.0");
    }

    @Test
    void aReportNeverOverwritesASolutionOrACase() {
        Path solution = assay.write("a.sh", "cat");
        for (Path file : List.of(solution, assay.path("problems/echo/1.ans"))) {
            Assay.Run run = assay.run("grade", assay.path("problems"), "-s", solution, "--csv", file);
            assertThat(run.err()).contains("--csv", "a file of its own");
            assertThat(run.code()).isEqualTo(2);
        }
        assertThat(solution).hasContent("cat");
    }
}
