package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Shell;
import dev.assay.grader.timing.git.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Tag("slow")
@Isolated("it measures times")
class GateCommandTest {
    private Assay assay;
    private Path root;

    @BeforeEach
    void setUp(@TempDir Path home) throws Exception {
        assay = new Assay(home.toRealPath());
        root = assay.write("my repo/app/work.sh", "sleep 0.01\n").getParent().getParent();
        assay.write("my repo/.gitignore", "built.sh\nignored\n");
        sh("git init -q -b main && git add . && git commit -qm first");
    }

    private String sh(String script) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder("sh", "-ec", script).directory(root.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment()
                .put(
                        "GIT_CONFIG_GLOBAL",
                        assay.write(
                                        "gitconfig",
                                        "[user]\nname=test\nemail=test@example.org\n[protocol \"file\"]\nallow=always\n")
                                .toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private Assay.Run gate(String directory, Object... words) throws Exception {
        return assay.finish(assay.process("gate", "--json", assay.path("results.json"), List.of(words))
                .directory(root.resolve(directory).toFile())
                .start());
    }

    /** Every file and folder, those of git too, with its size and the time of its last change. */
    private List<String> fingerprint() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.map(file -> file + " " + file.toFile().length() + " "
                            + file.toFile().lastModified())
                    .sorted()
                    .toList();
        }
    }

    @Test
    void anUncommittedSlowdownFailsTheGateAndNothingIsTouched() throws Exception {
        assay.write("my repo/app/work.sh", "sleep 0.01\n. ./untracked.sh\n");
        assay.write("my repo/app/untracked.sh", "sleep 0.2\n");
        assay.write("my repo/app/added.sh", "true\n");
        // An index that is out of date tempts git to write it again.
        sh("touch -d '2001-01-01' .gitignore");
        List<String> before = fingerprint();

        Assay.Run run = gate(
                "app",
                "--base",
                "main",
                "--build",
                "cp work.sh built.sh; pwd >>"
                        + Shell.quote(assay.path("built-in").toString()),
                "-c",
                "sh built.sh",
                "-s",
                root.resolve("app/added.sh"),
                "--runs",
                7,
                "--schedule",
                "interleaved");

        assertThat(run.results().comparisons())
                .as(run.toString())
                .extracting(Comparison::name, Comparison::metric, Comparison::status)
                .contains(tuple("sh built.sh", "wall", Status.REGRESSION));
        assertThat(run.results().comparisons())
                .filteredOn(row -> row.name().equals("added.sh"))
                .extracting(Comparison::status)
                .containsOnly(Status.NEW);
        assertThat(run.code()).isEqualTo(1);
        assertThat(fingerprint()).isEqualTo(before);
        List<String> copies = Files.readAllLines(assay.path("built-in"));
        assertThat(copies)
                .hasSize(2)
                .doesNotHaveDuplicates()
                .allMatch(copy -> copy.length() == copies.get(0).length() && !Files.exists(Path.of(copy)));
        String commit = sh("git rev-parse HEAD");
        assertThat(run.results().environment().commit()).isEqualTo(commit + "-dirty");
        assertThat(run.results().environment().method()).containsEntry("base commit", commit);
    }

    @Test
    void theShortFormRunsWhatTheSettingsSayFromAnyDirectory() throws Exception {
        assay.write(
                "my repo/assay-bench.yaml",
                "threshold: 900%\ngate:\n  build: cp app/work.sh built.sh\n  arguments: [-c, sh built.sh, -c, 'true', --runs, 50]\n  only: [sh *, gone/*]\n");
        sh("git add . && git commit -qm settings");

        Assay.Run run = gate("app", "--base", "HEAD", "--runs", 2, "--allow-empty");

        assertThat(run.code()).as(run.toString()).isOne();
        assertThat(run.results().command()).isEqualTo("gate");
        assertThat(run.results().comparisons())
                .extracting(Comparison::name, Comparison::pairs, Comparison::threshold)
                .containsOnly(tuple("sh built.sh", 2, 9.0));
        assertThat(run.err()).contains("warning[same-as-base]");
        assertThat(run.out()).contains("\"gone/*\" under").containsOnlyOnce("error[pattern-unused]");
    }

    @Test
    void bothCopiesKnowTheirVersionAndHaveTheSameSparseAndSharedFiles() throws Exception {
        sh("""
                mkdir lib; echo x >lib/big; git add .; git commit -qm lib; git tag -a -m v1 v1
                git commit -q --allow-empty -m next; git tag v2; git sparse-checkout set app
                mkdir ignored; echo data >ignored/corpus
                """);
        List<String> before = fingerprint();
        String build = "echo $(git describe --tags --dirty) * $(cat ignored/corpus) >>"
                + Shell.quote(assay.path("log").toString()) + "; git tag built; echo x >ignored/corpus";

        Assay.Run run = gate(
                ".",
                "--base",
                "v1",
                "--build",
                build,
                "--share",
                "ignored",
                "-c",
                "true",
                "--runs",
                1,
                "--allow-empty");

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(assay.path("log")).hasContent("v2 app ignored data\nv1 app ignored data");
        assertThat(fingerprint()).isEqualTo(before);
    }

    @Test
    void eachValueIsSetUpMeasuredAndCleanedUpInTurnInBothCopies() throws Exception {
        assay.write("my repo/assay-bench.yaml", """
                threshold: 9999%
                gate:
                  arguments: [-L, n, "7,8,9", -i, -n, "work {n}", --setup, "echo {n} >n; echo s{n} >>$LOG", --prepare, "echo p >>$LOG",
                              --cleanup, "echo c{n} >>$LOG", -c, "echo r$(cat n) >>$LOG; exit {n}"]
                """.replace(
                        "$LOG", assay.path("log").toString()));

        Assay.Run run = gate(
                ".",
                "--base",
                "main",
                "-P",
                "n",
                1,
                3,
                "-D",
                2,
                "--runs",
                1,
                "--allow-empty",
                "--schedule",
                "interleaved");

        assertThat(run.code()).as(run.toString()).isZero();
        assertThat(String.join("", Files.readAllLines(assay.path("log"))))
                .isEqualTo("s1s1" + "pr1".repeat(4) + "c1c1s3s3" + "pr3".repeat(4) + "c3c3");
        assertThat(run.results().comparisons())
                .extracting(Comparison::name, row -> row.params().get("n"))
                .containsOnly(tuple("work 1", "1"), tuple("work 3", "3"));
    }

    @Test
    void aBaseThatDoesNotBuildIsExplained() throws Exception {
        assay.write("my repo/new-file", "");

        Assay.Run run = gate(".", "--base", "main", "--build", "cat new-file", "-c", "true");

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("the base, main, does not build", "cat: new-file", "fix: choose a --base");
    }

    @Test
    void aProgramOutsideTheCheckoutIsRefused() throws Exception {
        assay.write("outside.sh", "true\n");

        assertThat(gate(".", "--base", "main", "-s", "../outside.sh").err()).contains("outside the checkout");
    }

    @Test
    void aReportNeverOverwritesTheOriginalOfACase() throws Exception {
        Path input = assay.write("my repo/tests/1.in", "1\n");
        assay.write("my repo/tests/1.ans", "1\n");

        Assay.Run run = gate("app", "--base", "main", "../tests", "-c", "cat", "--runs", 2, "--csv", "../tests/1.in");

        assertThat(run.err()).contains("--csv: ../tests/1.in is an input of this run");
        assertThat(run.code()).isEqualTo(2);
        assertThat(input).hasContent("1");
    }

    @Test
    void anUnknownBaseComesWithItsFix() throws Exception {
        sh(
                "git branch release; git commit -q --allow-empty -m second; git clone -q . ../full; git clone -q --depth 1 \"file://$PWD\" ../shallow");

        assertThatThrownBy(() -> open("shallow").resolve("HEAD~1", "--base"))
                .hasMessageContainingAll("shallow clone", "--unshallow", "fetch-depth: 0");
        assertThatThrownBy(() -> open("full").resolve("release", "--base"))
                .hasMessageContaining("--base origin/release");
        assertThatThrownBy(() -> open("full").resolve("--all", "--base")).hasMessageContaining("there is no commit");
        assertThat(open("shallow").resolve("HEAD", "--base"))
                .isEqualTo(open("full").describeWorkingTree());
    }

    private Repository open(String directory) throws IOException {
        return Repository.around(assay.path(directory), System.getenv());
    }

    @Test
    void theCopiesHoldWhatEachVersionHolds() throws Exception {
        sh("""
                git init -q ../lib; (cd ../lib; echo old >file; git add .; git commit -qm lib)
                git submodule -q add ../lib lib; git submodule -q add ../lib dropped
                echo 'deleted export-ignore' >.gitattributes; echo x >deleted; chmod +x app/work.sh; ln -s app link
                git add .; git commit -qm base; git tag base
                git rm -q dropped; rm deleted; touch -t 200101010000 stale; echo x >ignored; echo x >"$(printf 'caf\\351')"
                (cd lib; echo new >file; git commit -qam newer; echo x >untracked)
                """);
        Repository repository = open("my repo/app");
        List<String> before = fingerprint();

        repository.copyCommit(repository.resolve("base", "--base"), assay.path("old"));
        repository.copyWorkingTree(assay.path("new"), assay.path("temporary"), new Interruption());

        assertThat(fingerprint()).isEqualTo(before);
        assertThat(assay.path("old/lib/file")).hasContent("old");
        assertThat(assay.path("old/dropped/file")).hasContent("old");
        assertThat(assay.path("new/lib/file")).hasContent("new");
        assertThat(Files.getLastModifiedTime(assay.path("new/stale")))
                .as("a build must see that this product is out of date")
                .isEqualTo(Files.getLastModifiedTime(root.resolve("stale")));
        assertThat(sh("cd ../old; ls")).isEqualTo("app\ndeleted\ndropped\nlib\nlink");
        assertThat(sh("cd ../new; LC_ALL=C ls -b . lib").split("\\s+"))
                .containsExactly(".:", "app", "caf\\351", "lib", "link", "stale", "lib:", "file", "untracked");
        for (String copy : List.of("old", "new")) {
            assertThat(assay.path(copy + "/link")).isSymbolicLink();
            assertThat(assay.path(copy + "/app/work.sh")).isExecutable();
        }
    }
}
