package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.support.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Tag("slow")
@Isolated("it measures times")
class BisectCommandTest {
    private static final String SUBJECT = "Wait <b>longer</b> @all";

    private Assay assay;
    private Path root;

    /** On main: good, broken, other, and the merge of a branch whose first commit is slow. */
    @BeforeEach
    void setUp(@TempDir Path home) throws Exception {
        assay = new Assay(home.toRealPath());
        root = assay.write("repo/work.sh", "true\n").getParent();
        sh("""
                save() { git add . && git commit -qm "$1" && git tag "$2"; }
                git init -q -b main && save Start good
                git checkout -qb side && echo 'sleep 0.03' >work.sh && save '%s' slow
                touch side && save Side tip
                git checkout -q main && touch broken && save Break broken
                rm broken && touch other && save Repair other
                git merge -q --no-edit side
                """.formatted(SUBJECT));
    }

    private String sh(String script) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder("sh", "-ec", script).directory(root.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        Path config = assay.write("gitconfig", "[user]\nname=test\nemail=test@example.org\n");
        builder.environment().put("GIT_CONFIG_GLOBAL", config.toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private Assay.Run run(String command, Object... words) throws Exception {
        String build =
                "git rev-parse HEAD >>" + Shell.quote(assay.path("builds").toString()) + "; test ! -e broken";
        List<Object> shared = List.of("--json", assay.path("results.json"), "--build", build, "-c", "sh work.sh");
        Assay.Run run = new Assay(root).run(command, shared, "--schedule", "interleaved", List.of(words));
        return new Assay.Run(run.code(), run.out(), run.err(), assay.path("results.json"));
    }

    @Test
    void findsTheCommitInsideAMergedBranchAndTouchesNothing() throws Exception {
        assay.write("assay-bench.yaml", "benchmarks: [{match: '*', metric: [cpu, memory], ignore: true}]");
        String files = "find . -printf '%p %s %T@\\n' | sort";
        String before = sh(files);

        Assay.Run run = run(
                "bisect",
                "--good",
                "good",
                List.of("--settings", assay.path("assay-bench.yaml")),
                List.of(
                        "--markdown",
                        assay.path("r.md"),
                        "--html",
                        assay.path("r.html"),
                        "--junit",
                        assay.path("r.xml")));

        assertThat(sh(files)).isEqualTo(before);
        Bisection bisection = run.results().bisection();
        String slow = sh("git rev-parse slow");
        assertThat(bisection.commit()).as(run.toString()).isEqualTo(slow);
        assertThat(run.code()).isEqualTo(1);
        assertThat(bisection.steps())
                .filteredOn(step -> step.result() == Bisection.Result.SKIPPED)
                .extracting(Bisection.Step::commit)
                .containsExactly(sh("git rev-parse broken"));
        assertThat(Files.readAllLines(assay.path("builds"))).doesNotHaveDuplicates();
        assertThat(run.out()).contains("The first slow commit is " + slow.substring(0, 7), SUBJECT, "merge");
        for (String report : List.of("r.md", "r.html", "r.xml")) {
            assertThat(Files.readString(assay.path(report)))
                    .contains("Wait &lt;b", "does not build", "confirmed")
                    .doesNotContain("<b>longer");
        }
    }

    @Test
    void aRangeOfOneCommitNeedsNoSecondBatch() throws Exception {
        Assay.Run run = run("bisect", "--good", "good", "--bad", "slow", "--runs", 12);

        assertThat(run.code()).as(run.toString()).isEqualTo(1);
        assertThat(run.results().bisection().commit()).isEqualTo(sh("git rev-parse slow"));
    }

    @Test
    void aRangeThatRunsBackwardsIsRefused() throws Exception {
        Assay.Run run = run("bisect", "--good", "main", "--bad", "other");

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("main comes after other", "swap");
    }

    @Test
    void underGitBisectTheGateAsksToSkipOrToStop() throws Exception {
        sh("git bisect start && git checkout -q other");
        Assay.Run undecided = run("gate", "--base", "good", "--runs", 1);
        assertThat(undecided.code()).isEqualTo(125);
        assertThat(undecided.err()).contains("a git bisect is in progress");

        sh("git checkout -q broken");
        assertThat(run("gate", "--base", "good").code()).isEqualTo(125);
        assertThat(run("gate", "--base", "good", "--rnus", 1).code()).isEqualTo(128);
        sh("git bisect reset HEAD");
        assertThat(run("gate", "--base", "good").code()).isEqualTo(2);
    }
}
