package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.FindingCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual names the same finding codes and flags as the code does, and its links lead somewhere. */
@Tag("slow")
class ManualTest {
    private static final Path DOCS = Path.of("../docs");
    private static final String FLAG = "(?<![\\w-])(--[a-z][a-z0-9-]*)";

    /** Flags of other programs that the manual shows: the solver, sbatch, rustc, hyperfine, vitest, tar and an example. */
    private static final Set<String> FOREIGN_FLAGS = Set.of(
            "--algorithm",
            "--benchmark",
            "--benchmark-json",
            "--benchmark-save",
            "--constraint",
            "--cpus-per-task",
            "--edition",
            "--export-json",
            "--exporters",
            "--greedy",
            "--join",
            "--launch",
            "--mem",
            "--message-format",
            "--output",
            "--output-format",
            "--partition",
            "--strip-components",
            "--time");

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex, Pattern.MULTILINE)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(DOCS)) {
            return Stream.concat(Stream.of(Path.of("../README.md"), Path.of("../testdata/README.md")), files)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    @Test
    void everyFindingCodeHasOneRow() throws IOException {
        assertThat(matches("(?:^\\| |\\G, )`([^`]+)`", Files.readString(DOCS.resolve("findings.md"))))
                .as("the rows of docs/findings.md")
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(FindingCode.values()).map(FindingCode::label).toList());
    }

    @Test
    void theManualAndTheHelpNameTheSameFlags(@TempDir Path home) throws IOException {
        Assay assay = new Assay(home);
        List<String> commands = matches("^  ([a-z]+)  ", assay.run("--help").out());
        assertThat(commands).contains("grade", "gate");
        Set<String> offered = new TreeSet<>(Set.of("--help", "--version"));
        for (String command : commands) {
            offered.addAll(matches(
                    "^  (?:-\\w, |    )" + FLAG, assay.run(command, "--help").out()));
        }
        Set<String> documented = new TreeSet<>();
        for (Path page : pages()) {
            documented.addAll(matches(FLAG, Files.readString(page)));
        }
        documented.removeIf(flag -> FOREIGN_FLAGS.contains(flag) && !offered.contains(flag));
        assertThat(documented).as("the flags in the manual").containsExactlyInAnyOrderElementsOf(offered);
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            for (String link : matches("]\\((?!https?:)([^)\\s]+)\\)", Files.readString(page))) {
                String[] parts = link.split("#");
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length > 1 && !anchors(target).contains(parts[1]))) {
                    broken.add(page + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theArchiveHoldsEveryPage() throws IOException {
        List<String> included =
                matches("<include>(.*)</include>", Files.readString(Path.of("src/main/assembly/archive.xml")));
        for (Path page : pages()) {
            assertThat(included)
                    .contains(
                            page.startsWith(DOCS)
                                    ? "docs/**"
                                    : Path.of("..").relativize(page).toString());
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return matches("^#+ (.*)", Files.readString(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
