package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.terminal.TerminalReport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Pins what every report says about a sample run of each kind. After a deliberate change, run with {@code -Dgolden.update=true}
 * to write the files again, and read their difference before you commit it.
 */
class GoldenFilesTest {
    private static final List<String> EXTENSIONS =
            List.of("txt", "verbose.txt", "colour.txt", "md", "xml", "csv", "gradebook.csv", "html");

    static Stream<Arguments> files() {
        return Stream.concat(
                files(EXTENSIONS, "grade", "validate", "gate"),
                files(
                        List.of("txt", "verbose.txt", "md", "xml", "html"),
                        "mutate",
                        "stress",
                        "generate",
                        "bisect",
                        "history",
                        "explain",
                        "bench"));
    }

    private static Stream<Arguments> files(List<String> extensions, String... runs) {
        return Stream.of(runs).flatMap(run -> extensions.stream().map(extension -> Arguments.of(run, extension)));
    }

    @ParameterizedTest(name = "{0}.{1}")
    @MethodSource("files")
    void reportMatchesItsGoldenFile(String run, String extension) throws IOException {
        Results results = switch (run) {
            case "grade" -> SampleResults.graded();
            case "validate" -> SampleResults.validated();
            case "mutate" -> SampleRuns.mutate("largest");
            case "stress" -> SampleRuns.stress("max.py");
            case "generate" -> SampleRuns.generate();
            case "bisect" -> SampleRuns.bisect("parse");
            case "history" -> SampleRuns.history("parse");
            case "explain" -> CausesReportTest.explained();
            case "bench" -> SampleRuns.bench("quick");
            default -> SampleResults.gated();
        };
        List<Results> history = run.equals("gate") ? SampleResults.history(0.4, 0.4, 0.4, 0.56, 0.56) : List.of();
        String rendered = switch (extension) {
            case "txt" -> terminal(results, false, false);
            case "verbose.txt" -> terminal(results, false, true);
            case "colour.txt" -> terminal(results, true, false).replace("\u001b", "\\e");
            case "md" -> Rendered.as(ReportFormat.MARKDOWN, results, history);
            case "xml" -> Rendered.as(ReportFormat.JUNIT, results, history);
            case "csv" -> Rendered.as(ReportFormat.CSV, results, history);
            case "gradebook.csv" -> Rendered.as(ReportFormat.GRADEBOOK, results, history);
            default -> withoutCode(Rendered.as(ReportFormat.HTML, results, history));
        };
        Path golden = SampleResults.fixture(run + "." + extension);
        if (Boolean.getBoolean("golden.update")) {
            Files.writeString(golden, rendered);
        }
        assertThat(rendered).isEqualTo(Files.readString(golden));
    }

    private static String terminal(Results results, boolean colour, boolean verbose) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        TerminalReport.print(results, new Screen(new PrintStream(bytes, true, UTF_8), colour, colour, 100), verbose);
        return bytes.toString(UTF_8);
    }

    /** Keeps the page's text and data, one piece on each line. The browser tests cover its script and styles. */
    private static String withoutCode(String page) {
        return page.replaceAll("(?s)<(script|style)( type=\"module\")?>.*?</\\1>", "")
                .replaceAll("sha256-[\\w+/=]+", "sha256")
                .replace("><", ">\n<")
                .replace("},{", "},\n{");
    }
}
