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
import java.util.function.Supplier;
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
    void inputThatDiffersFailsAHistoryAndABisectionAndIsNotStored() throws Exception {
        sh("""
                git init -q -b main
                save() { echo "sort 5 ms" >data.txt; echo $2 >>data.txt; git add .; git commit -q --allow-empty -m $1; git tag $1; }
                save a old; save b old; save c new; save d new
                """);

        for (int stored = 0; stored < 2; stored++) {
            Assay.Run run = selfTimed("a..d", "cat data.txt");
            assertThat(run.code()).as(run.toString()).isEqualTo(1);
            assertThat(run.out()).contains("error[input-differs]");
            assertThat(run.err()).contains("The store has " + stored + " of 3");
        }
        assertThat(selfTimed("a..d", "cat data.txt", "--share", "data.txt").code())
                .isZero();
        assertThat(selfTimed("a..d", "cat data.txt", "--allow-empty").code()).isZero();

        List<Object> bisect = List.of("--good", "a", "--self-timed", "-c", "cat data.txt", "--runs", 6);
        Assay.Run differs = new Assay(root).run("bisect", bisect);
        assertThat(differs.code()).as(differs.toString()).isEqualTo(1);
        assertThat(differs.out()).contains("error[input-differs]");
        assertThat(new Assay(root).run("bisect", bisect, "--share", "data.txt").code())
                .isZero();
    }

    private Assay.Run selfTimed(String range, String command, Object... flags) {
        return new Assay(root)
                .run(
                        "history",
                        range,
                        List.of("--store", assay.path("store"), "--build", "! grep -q broken bench.sh"),
                        List.of("--self-timed", "-c", command, "--runs", 2),
                        List.of(flags));
    }

    /** With fixed dates, these are the commits of the frozen store, and two more. */
    private void commitsOfTheFrozenStore() throws Exception {
        Files.delete(root.resolve("state"));
        sh("""
                export GIT_AUTHOR_DATE='2026-01-01T00:00:00Z' GIT_COMMITTER_DATE='2026-01-01T00:00:00Z'
                git init -q -b main
                save() { echo "echo sort $2 ms" >bench.sh; git add .; git commit -q --allow-empty -m $1; git tag $1; }
                save a 10; save b 10; save c broken; save d 20; save e 20; save f broken
                """);
    }

    @Test
    void aStoreOfVersion1OpensWholeAndIsReused() throws Exception {
        commitsOfTheFrozenStore();
        List<Path> frozen = FileTrees.list(Path.of("src/test/resources/version-1-store"));
        for (Path file : frozen) {
            assay.write("store/" + file.getFileName(), Files.readAllBytes(file));
        }
        Assay.Run report = assay.saving("report", assay.path("store"));
        assertThat(pairs(report.results().commits())).containsExactly("b/a", "c failed", "d/a");
        assertThat(report.out()).contains("2.0× slower at d9c35d8 d (or another of the 2 in 458bcc6..d9c35d8)");

        Assay.Run more = selfTimed("a..e", "sh bench.sh", "--allow-empty");

        assertThat(more.code()).as(more.toString()).isZero();
        assertThat(more.err()).contains("The store has 3 of 4 commits");
        assertThat(more.out()).contains("1 step in 3 commits, 1 worsened trend (2.0× slower since its start)");
        for (Path file : frozen) {
            assertThat(assay.path("store/" + file.getFileName())).hasSameBinaryContentAs(file);
        }
    }

    @Test
    void aLastCommitWithoutValuesFailsTheRun() throws Exception {
        commitsOfTheFrozenStore();

        Assay.Run run = selfTimed("d..f", "sh bench.sh");

        assertThat(run.code()).as(run.toString()).isEqualTo(1);
        assertThat(run.out()).contains("the last commit was not measured");
        assertThat(assay.run("report", assay.path("store")).code()).isEqualTo(1);
    }

    @Test
    void timingsAreReusedOnlyWhileUncommittedFilesStayTheSame() throws Exception {
        commitsOfTheFrozenStore();
        Path shared = assay.write("repo/data/size", "1");
        Path outside = assay.write("outside.txt", "1");
        String command = "cat data/size " + outside + " >" + assay.path("written") + "; sh bench.sh";
        Supplier<String> run =
                () -> selfTimed("a..b", command, "--share", "data").err();

        assertThat(run.get()).contains("The store has 0 of");
        assertThat(run.get()).contains("The store has 1 of");
        for (Path file : List.of(shared, outside)) {
            Files.writeString(file, "2");
            assertThat(run.get()).as(file.toString()).contains("The store has 0 of");
        }
    }

    @Test
    void onlyASuiteThatIsNotCommittedIsPartOfTheWorkload() throws Exception {
        sh("""
                git init -q -b main
                for suite in kept loose; do mkdir $suite; echo 1 >$suite/a.in; echo 1 >$suite/a.ans; done
                git add kept; git commit -qm a; git commit -q --allow-empty -m b
                """);
        for (String suite : List.of("kept", "loose")) {
            Supplier<String> run = () -> new Assay(root)
                    .run("history", "HEAD~1..", suite, "--store", assay.path("store"), "-c", "cat", "--runs", 1)
                    .err();
            run.get();
            sh("echo 2 | tee " + suite + "/a.in " + suite + "/a.ans");

            assertThat(run.get()).contains(suite.equals("kept") ? "The store has 1 of" : "The store has 0 of");
        }
    }

    /** A flag is part of the workload by default. One that changes no timing must be listed, or it splits users' stores. */
    @Test
    void everyFlagOfTheWorkloadIsMeantToBe() {
        assertThat(new HistoryCommand().syntax().groups())
                .flatExtracting(Command.Group::options)
                .filteredOn(HistoryCommand::isWorkload)
                .extracting(Option::longName)
                .containsExactlyInAnyOrder("""
                        --build --share --share-code --solution --command --solutions --setup --prepare --cleanup --parameter-list
                        --parameter-scan --parameter-step-size --command-name --ignore-failure --jmh --count-instructions
                        --self-timed --threshold --time-limit --memory-limit --output-limit --time-factor --compare
                        --float-tolerance --ignore-case --checker --interactor --checker-protocol --checker-points
                        --checker-time-limit --normalize-input --input-file --output-file --main --include --input-pattern
                        --answer-pattern --cases --fail-fast --languages""".split("\\s+"));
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
