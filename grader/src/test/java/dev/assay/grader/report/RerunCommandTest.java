package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.CaseResult;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

/** Runs the commands that reports print. {@link HtmlReportTest} checks that the page shows the same ones. */
@Tag("slow")
@Tag("slow")
class RerunCommandTest {
    /** Names that mean something to a pattern, a shell or the flag parser, and names that those patterns would match. */
    static final List<String> CASES = List.of("-x", "a*b", "a1", "aXb", "a{1,2}", "it's <b>");

    @Test
    void theCommandOfTheTerminalAndOfJunitSelectsExactlyItsCase(@TempDir Path home) throws Exception {
        Assay assay = new Assay(home);
        for (String name : CASES) {
            assay.write("suite/" + name + ".in", "1");
            assay.write("suite/" + name + ".ans", "2");
        }
        Assay.Run run = assay.saving("grade", assay.path("suite"), "-c", "cat", "--verbose");
        List<String> names =
                run.results().results().stream().map(CaseResult::caseName).toList();
        String junit = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(Rendered.as(ReportFormat.JUNIT, run.results()))))
                .getDocumentElement()
                .getTextContent();

        List<String> commands = after("rerun: ", run.out());

        assertThat(names).containsExactlyInAnyOrderElementsOf(CASES);
        assertThat(after("run it again: ", junit)).isEqualTo(commands).hasSameSizeAs(names);
        for (int i = 0; i < names.size(); i++) {
            List<String> words = shellWords(commands.get(i));
            List<String> arguments = words.subList(words.indexOf("grade") + 1, words.size());
            assertThat(assay.saving("grade", arguments).only().caseName()).isEqualTo(names.get(i));
        }
    }

    private static List<String> after(String label, String report) {
        return report.lines()
                .filter(line -> line.contains(label))
                .map(line -> line.substring(line.indexOf(label) + label.length()))
                .toList();
    }

    private static List<String> shellWords(String command) throws IOException {
        Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\n' " + command).start();
        return new String(shell.getInputStream().readAllBytes(), UTF_8).lines().toList();
    }
}
