package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class HistoryCommandTest {
    private Assay assay;
    private Path root;

    @BeforeEach
    void setUp(@TempDir Path home) throws Exception {
        assay = new Assay(home.toRealPath());
        root = assay.write("repo/state", "broken\n").getParent();
    }

    private void sh(String script) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder("sh", "-ec", script).directory(root.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment()
                .put(
                        "GIT_CONFIG_GLOBAL",
                        assay.write("gitconfig", "[user]\nname=test\nemail=test@example.org\n")
                                .toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private Assay.Run history(String range) throws Exception {
        Files.deleteIfExists(assay.path("built"));
        String build =
                "git log -1 --format=%s >>" + Shell.quote(assay.path("built").toString()) + "; grep -qx ok state";
        return assay.finish(assay.process(
                        "history",
                        range,
                        List.of("--store", assay.path("store"), "--json", assay.path("results.json")),
                        List.of("--build", build, "-c", "true", "--runs", 2))
                .directory(root.toFile())
                .start());
    }

    private static List<String> pairs(List<CommitResult> commits) {
        return commits.stream()
                .map(one -> one.commit().subject()
                        + (one.hasValues() ? "/" + one.base().subject() : " failed"))
                .toList();
    }

    @Test
    void measuresWhatTheStoreLacksAgainstOneCommit() throws Exception {
        sh("""
                git init -q -b main
                save() { echo $2 >state; git add .; git commit -q --allow-empty -m $1; git tag $1; }
                save a broken; save b ok; save c ok; save d broken; save e ok; save f ok
                """);
        Assay.Run first = history("a..e");
        assertThat(first.code()).as(first.toString()).isZero();
        assertThat(Files.readAllLines(assay.path("built"))).containsExactly("a", "b", "c", "d", "e");
        assertThat(pairs(first.results().commits())).containsExactly("c/b", "d failed", "e/b");
        String damaged = first.results().commits().get(2).commit().shortId();
        List<Path> files = FileTrees.list(assay.path("store"));
        assertThat(files).hasSize(3);
        for (Path file : files) {
            if (file.getFileName().toString().startsWith(damaged)) {
                Files.writeString(file, "{\"format\": \"assay-res");
            }
        }

        Assay.Run second = history("d..");
        assertThat(Files.readAllLines(assay.path("built"))).containsExactly("b", "e", "f");
        assertThat(pairs(second.results().commits())).containsExactly("c/b", "d failed", "e/b", "f/b");
        assertThat(second.results().findings())
                .extracting(Finding::code)
                .contains("commit-not-measured", "runs-left-out");

        Assay.Run report = assay.run("report", assay.path("store"));
        assertThat(report.out())
                .contains("Trends")
                .startsWith(second.out().substring(0, second.out().indexOf("Each value")));
    }

    @Test
    void aCommitThatBuildsButCannotBeTimedIsNotTheFixedOne() throws Exception {
        sh("""
                git init -q -b main
                save() { echo $2 >state; git add .; git commit -q --allow-empty -m $1; git tag $1; }
                save a broken; save b broken; save c ok; save d ok
                """);
        Assay.Run run = new Assay(root)
                .run(
                        "history",
                        "a..",
                        List.of("--store", assay.path("store"), "--json", assay.path("results.json")),
                        List.of(
                                "--setup",
                                "grep -qx ok state",
                                "-c",
                                "true",
                                "--runs",
                                1,
                                "--fail-on",
                                "inconclusive"));

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(run.err()).contains("cannot be the fixed commit", "--fail-on does not apply");
        assertThat(pairs(ResultsFile.read(assay.path("results.json")).commits()))
                .containsExactly("b failed", "d/c");
    }

    @Test
    void refusesWhatIsNoRange() {
        for (String range : List.of("main", "..main", "a...b")) {
            Assay.Run run = assay.run("history", range, "--store", assay.path("store"), "-c", "true");
            assertThat(run.code()).isEqualTo(2);
            assertThat(run.err()).contains("is not a range A..B");
        }
        assertThat(assay.path("store")).doesNotExist();
    }
}
