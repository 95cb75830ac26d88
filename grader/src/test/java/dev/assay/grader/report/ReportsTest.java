package dev.assay.grader.report;

import static dev.assay.grader.report.ReportFormat.CSV;
import static dev.assay.grader.report.ReportFormat.HTML;
import static dev.assay.grader.report.ReportFormat.JSON;
import static dev.assay.grader.report.ReportFormat.MARKDOWN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Isolated("it changes the default locale")
class ReportsTest {
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    private List<Diagnostic> write(Reports reports, Results results) {
        return reports.write(results, List.of(), new PrintStream(stdout, true, UTF_8));
    }

    @Test
    void namesEveryPathThatCannotBeWrittenBeforeTheRun() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "");
        Map<ReportFormat, Path> paths =
                Map.of(JSON, folder, HTML, file.resolve("r.html"), CSV, folder.resolve("x".repeat(300)));
        assertThatThrownBy(() -> Reports.open(paths, Map.of()))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(
                        "--json: cannot write", "it is a directory", "--html: cannot write", "--csv: cannot write");
    }

    @Test
    void refusesTwoFormatsInOneFileHoweverItIsSpelt() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder);
        assertThatThrownBy(() -> Reports.open(Map.of(JSON, folder.resolve("r"), CSV, link.resolve("./r")), Map.of()))
                .hasMessageContaining("--csv: --json also writes to");
    }

    @Test
    void makesFoldersButTouchesNoFileUntilItWrites() throws IOException {
        Path old = Files.writeString(folder.resolve("old.csv"), "old");
        Path fresh = folder.resolve("a/b/r.json");
        Reports reports = Reports.open(Map.of(CSV, old, JSON, fresh), Map.of());
        assertThat(old).hasContent("old");
        assertThat(fresh.getParent()).isEmptyDirectory();

        assertThat(write(reports, SampleResults.graded())).isEmpty();
        assertThat(ResultsFile.read(fresh)).isEqualTo(SampleResults.graded());
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("old.csv", "a");
        assertThat(stdout.size()).isZero();
    }

    @Test
    void aReportThatCannotBeWrittenCostsNoOther() throws IOException {
        Reports reports =
                Reports.open(Map.of(JSON, folder.resolve("gone/r.json"), CSV, folder.resolve("r.csv")), Map.of());
        Files.delete(folder.resolve("gone"));
        assertThat(write(reports, SampleResults.graded()))
                .extracting(Diagnostic::where)
                .containsExactly("--json");
        assertThat(folder.resolve("r.csv")).content().contains("off.c");
    }

    @Test
    void aReportThatFailsHalfwayLeavesTheOldFile() throws IOException {
        Path page = Files.writeString(folder.resolve("r.html"), "old");
        Results broken = RecordBuilder.from(SampleResults.graded())
                .set("environment", null)
                .build();
        Reports reports = Reports.open(Map.of(HTML, page, CSV, folder.resolve("r.csv")), Map.of());
        assertThat(write(reports, broken)).extracting(Diagnostic::where).containsExactly("--html");
        assertThat(page).hasContent("old");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("r.html", "r.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", "/dev/stdout"})
    void writesToStandardOutputAndKeepsAnnotationsOutOfIt(String name) {
        Reports reports = Reports.open(Map.of(JSON, Path.of(name)), Map.of("GITHUB_ACTIONS", "true"));
        assertThat(write(reports, SampleResults.graded())).isEmpty();
        assertThat(reports.usesStdout()).isTrue();
        assertThat(stdout.toString(UTF_8)).isEqualTo(Rendered.as(JSON, SampleResults.graded()));
    }

    @Test
    @Timeout(20)
    void writesIntoAPipeWithoutReplacingIt() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Reports reports = Reports.open(Map.of(CSV, pipe), Map.of());
        CompletableFuture<List<Diagnostic>> writing =
                CompletableFuture.supplyAsync(() -> write(reports, SampleResults.graded()));
        try (InputStream in = Files.newInputStream(pipe)) {
            assertThat(IOUtils.toString(in, UTF_8)).isEqualTo(Rendered.as(CSV, SampleResults.graded()));
        }
        assertThat(writing.get()).isEmpty();
        assertThat(Files.isRegularFile(pipe)).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = "GRADESCOPE", mode = EnumSource.Mode.EXCLUDE) // It takes exactly one submission.
    void isTheSameInEveryLocaleAndFromASavedFile(ReportFormat format) throws IOException {
        List<Results> history = SampleResults.history(0.4, 0.4, 0.4, 0.56, 0.56);
        Locale original = Locale.getDefault();
        for (Results results : List.of(SampleResults.graded(), SampleResults.gated(), SampleResults.validated())) {
            String expected = Rendered.as(format, results, history);
            Results saved = ResultsFile.read(Files.writeString(folder.resolve("r.json"), Rendered.as(JSON, results)));
            try {
                for (String tag : List.of("de-DE", "tr-TR", "ar-EG")) {
                    Locale.setDefault(Locale.forLanguageTag(tag));
                    assertThat(Rendered.as(format, saved, history)).as(tag).isEqualTo(expected);
                }
            } finally {
                Locale.setDefault(original);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = "GRADESCOPE", mode = EnumSource.Mode.EXCLUDE) // It takes exactly one submission.
    void rendersTheLeastThatAFileMayHold(ReportFormat format) {
        assertThat(Rendered.as(format, ResultsFile.read(SampleResults.fixture("version-1-minimal.json"))))
                .contains("greedy");
        assertThat(Rendered.as(format, SampleResults.run("grade").build())).isNotBlank();
    }

    @ParameterizedTest
    @EnumSource(ReportFormat.class)
    void letsNoControlCharacterOrWorkflowCommandThrough(ReportFormat format) {
        for (String text : List.of(SampleResults.HOSTILE, "::error::\0\u001b")) {
            String report = Rendered.as(format, SampleResults.named(text));
            assertThat(report).doesNotContain("\0", "\u001b").doesNotContainPattern("(?m)^\\s*::");
            assertThat(report).contains(format == JSON ? "\\u001B" : "\\x1b");
        }
    }

    private Reports onGitHub(Path summary) {
        return Reports.open(Map.of(), Map.of("GITHUB_ACTIONS", "true", "GITHUB_STEP_SUMMARY", summary.toString()));
    }

    @Test
    void addsToTheJobSummaryAndAnnotates() throws IOException {
        Path summary = Files.writeString(folder.resolve("summary"), "earlier");
        assertThat(write(onGitHub(summary), SampleResults.graded())).isEmpty();
        assertThat(Files.readString(summary)).isEqualTo("earlier\n" + Rendered.as(MARKDOWN, SampleResults.graded()));
        assertThat(stdout.toString(UTF_8).lines())
                .hasSize(6)
                .contains(
                        "::error title=TLE slow.c::TLE slow.c: case 2: over 1 s of CPU time",
                        "::error file=tests/sort/3.in,title=missing-answer sort/3.in::missing-answer sort/3.in: it has no answer%0Afix: add 3.ans",
                        "::warning title=88%25 merge.c::88%25 merge.c: case 10: 875 ms of 1 s");
    }

    @Test
    void aNameCannotEndAnAnnotationOrAddAProperty() {
        write(onGitHub(folder.resolve("summary")), SampleResults.named("a,line=1::b%0A\n::stop-commands::c"));
        assertThat(stdout.toString(UTF_8).lines())
                .hasSize(3)
                .allMatch(line -> line.matches("::error (file=[^,:]+,)?title=[^,:]+::.*b%250A\\\\n::stop.*"));
    }

    @Test
    void keepsWithinGitHubsLimits() throws IOException {
        Path summary = Files.writeString(folder.resolve("summary"), "x".repeat((1 << 20) - 100));
        assertThat(write(onGitHub(summary), SampleResults.course(30, 2, 1)))
                .extracting(Diagnostic::problem)
                .singleElement()
                .asString()
                .contains("1 MiB");
        assertThat(summary).hasSize((1 << 20) - 100);
        assertThat(stdout.toString(UTF_8).lines()).hasSize(10).last().asString().contains("21 more");
    }
}
