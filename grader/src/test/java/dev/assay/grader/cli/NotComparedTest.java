package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A gate passes only if it compared the change with the right commit. The figures are printed, so nothing depends on timing. */
@Tag("slow")
class NotComparedTest {
    private Assay assay;
    private Path root;

    @BeforeEach
    void setUp(@TempDir Path home) throws Exception {
        root = home.toRealPath().resolve("repo");
        assay = new Assay(root);
        assay.write("bench", "echo sort 100 ms\n");
        assay.write("broken", "exit 1\n");
        assay.write(".gitignore", "*.json\n");
        sh("git init -q -b main && git add . && git commit -qm first");
    }

    private String sh(String script) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder("sh", "-ec", script).directory(root.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        Path config = assay.write("../gitconfig", "[user]\nname=test\nemail=test@example.org\n");
        builder.environment().put("GIT_CONFIG_GLOBAL", config.toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private Assay.Run gate(Object... words) {
        return assay.saving("gate", "--base", "main", "--runs", 5, "--threshold", "9999%", List.of(words));
    }

    private static List<String> errors(Assay.Run run) {
        List<String> codes = run.results().findings().stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .map(Finding::code)
                .toList();
        assertThat(run.code()).as(run.toString()).isEqualTo(codes.isEmpty() ? 0 : 1);
        return codes;
    }

    private String baseOf(Object... words) {
        return assay.saving("gate", "--runs", 1, "--self-timed", "-c", "sh bench", "--base", List.of(words))
                .results()
                .environment()
                .method()
                .get("base commit");
    }

    @Test
    void whatTheBaseCouldNotRunFailsUnlessItIsAllowed() {
        assertThat(errors(gate("-c", "sh bench"))).containsExactly("same-as-base");
        assertThat(errors(gate("-c", "sh bench", "--allow-empty"))).isEmpty();

        assay.write("broken", "true\n");
        assertThat(errors(gate("-c", "sh broken"))).containsExactly("nothing-compared");
        assertThat(errors(gate("-c", "sh broken", "--allow-empty"))).isEmpty();
        assertThat(errors(gate("-c", "sh bench", "-c", "sh broken"))).containsExactly("baseline-failed");
        assertThat(errors(gate("-c", "sh bench", "-c", "sh broken", "--allow-empty")))
                .isEmpty();
    }

    @Test
    void oneRunChecksNothing() {
        assay.write("README", "a change\n");
        List<Object> once = List.of("--base", "main", "--runs", 1, "--self-timed", "-c", "sh bench");

        assertThat(errors(assay.saving("gate", once))).containsExactly("nothing-compared");
        assertThat(errors(assay.saving("gate", once, "--allow-empty"))).isEmpty();
    }

    @Test
    void aBaseWhoseSuiteCannotBeReadFails() throws Exception {
        assay.write("t/problem.yaml", "name: [\n");
        assay.write("t/data/secret/1.in", "1\n");
        assay.write("t/data/secret/1.ans", "1\n");
        assay.write("t/submissions/accepted/echo.py", "print(1)\n");
        sh("git add .; git commit -qm suite; echo 'name: Echo' >t/problem.yaml");

        Assay.Run run = gate("t");

        assertThat(errors(run)).containsExactly("nothing-compared");
        assertThat(run.results().findings()).extracting(Finding::code).contains("baseline-unreadable");
    }

    @Test
    void aBenchmarkThatComesWithTheChangeIsOnlyNew() throws Exception {
        assay.write("added", "true\n");
        assertThat(errors(gate("-c", "sh bench", "-c", "sh added"))).isEmpty();

        sh("mkdir t; echo 1 >t/1.in; echo 1 >t/1.ans; echo 'echo 1' >solve; git add .; git commit -qm suite");
        sh("echo 2 >t/2.in; echo 2 >t/2.ans; echo cat >solve");
        Assay.Run fix = gate("t", "-c", "sh solve");
        assertThat(errors(fix)).isEmpty();
        assertThat(fix.results().comparisons()).extracting(Comparison::status).contains(Comparison.Status.NEW);

        sh("git add t; git commit -qm 'a case that fails'");
        assertThat(errors(gate("t", "-c", "sh solve"))).containsExactly("baseline-failed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCandidateThatHangsFails(boolean selfTimed) {
        assay.write("bench", "sleep 30\n");

        Assay.Run run = gate(
                "-c", "sh bench", "--budget", "6s", "--runs", "1", selfTimed ? List.of("--self-timed") : List.of());

        assertThat(run.code()).as(run.toString()).isOne();
        assertThat(run.out()).contains("sh bench failed: it hung").doesNotContain("--allow-empty");
    }

    @Test
    void aCommandThatLeavesItsWorkInTheBackgroundFails() {
        Assay.Run run = assay.saving("bench", "--runs", 1, "-c", "sleep 5 &");
        Fixtures.assume(!run.err().contains("no-supervisor"), "the supervisor");

        assertThat(run.code()).isOne();
        assertThat(run.out()).contains("left work running in the background").doesNotContain("no input", "1 of 1");
        assertThat(assay.run("bench", "--runs", 1, "-c", "sleep 5 &", "-i").code())
                .isZero();
        assertThat(assay.run("bench", "--runs", 1, "--self-timed", "-c", "sh bench; sleep 5 &")
                        .code())
                .isZero();
        assertThat(assay.saving("bench", "--runs", 1, "-c", "sleep 0.4 & sleep 0.3")
                        .results()
                        .measurements())
                .as("a short rest counts into the time")
                .anyMatch(one -> one.metric().equals("wall") && one.value() >= 0.4);
    }

    @Test
    void aNameForASideThatIsNotThereIsReported() {
        assay.write("old.txt", "sort 1 ms\n");
        assay.write("new.txt", "sort 1 ms\n");
        assertThat(assay.run("compare", "old.txt", "new.txt", "-n", "a", "-n", "b", "-n", "c")
                        .err())
                .contains("-n c was not used")
                .doesNotContain("-n b");
    }

    @Test
    void savedRunsThatShareNoBenchmarkFail() {
        assay.write("old.txt", "sort 1 ms\n");
        assay.write("new.txt", "scan 1 ms\n");
        assay.write("assay-bench.yaml", "benchmarks: [{match: sort, ignore: True}]");
        assertThat(errors(assay.saving("compare", "old.txt", "new.txt"))).containsExactly("nothing-compared");

        assay.write("assay-bench.yaml", "benchmarks: [{match: sort, ignore: maybe}]");
        assertThat(assay.run("compare", "old.txt", "new.txt").err())
                .contains("assay-bench.yaml:1", "neither true nor false");
    }

    @Test
    void aPatternThatMatchesNothingFailsOnlyWhereItCouldHideASlowdown() {
        String file = "gate: {arguments: [--self-timed, -c, sh bench]}\nbenchmarks: [{match: %s, %s}]\n";
        assay.write("assay-bench.yaml", file.formatted("sotr", "threshold: 1%"));
        assertThat(errors(gate())).containsExactly("pattern-unused");
        Assay.Run narrowed = gate("--self-timed", "-c", "sh bench");
        assertThat(errors(narrowed)).isEmpty();
        assertThat(narrowed.err()).contains("warning[pattern-unused]", "did you mean \"sort\"");

        assay.write("assay-bench.yaml", file.formatted("removed", "ignore: true"));
        assertThat(errors(gate())).isEmpty();
        assay.write("assay-bench.yaml", file.formatted("sort", "threshold: 1%"));
        assertThat(gate().results().findings()).extracting(Finding::code).doesNotContain("pattern-unused");
    }

    @Test
    void theBaseIsTheCommitThatTheChangeWasMadeOn() throws Exception {
        String start = sh("git rev-parse HEAD");
        sh("""
                git tag v1; git checkout -qb topic; touch a; git add a; git commit -qm topic
                git checkout -q main; touch b; git add b; git commit -qm 'main moves on'; git checkout -q topic
                """);
        String tip = sh("git rev-parse main");
        assertThat(baseOf("main")).isEqualTo(start);
        assertThat(baseOf("main", "--exact-base")).isEqualTo(tip);
        sh("git merge -q --no-commit main");
        assertThat(baseOf("main")).isEqualTo(tip);

        sh("git merge --abort; git checkout -q --detach main; git merge -q --no-ff -m merge topic");
        assertThat(baseOf(start)).isEqualTo(start);
        assay.with("GITHUB_REF", "refs/pull/1/merge").with("GITHUB_SHA", sh("git rev-parse HEAD"));
        assertThat(baseOf(start)).isEqualTo(tip);
        assertThat(baseOf("v1")).isEqualTo(start);
    }

    @Test
    void aShallowCloneMustReachTheMergeBase() throws Exception {
        sh("""
                git checkout -qb topic; git commit -q --allow-empty -m one; git branch parent; git commit -q --allow-empty -m two
                git clone -q --depth 1 --no-single-branch "file://$PWD" ../shallow
                """);
        assay = new Assay(root.resolveSibling("shallow"));

        Assay.Run far = assay.run("gate", "--base", "origin/main", "-c", "true");
        assertThat(far.code()).isEqualTo(2);
        assertThat(far.err()).contains("no common ancestor in this shallow clone", "--unshallow");
        assertThat(baseOf("origin/parent")).isEqualTo(sh("git rev-parse parent"));
    }

    @Test
    void anAnnotationNamesItsFileFromTheTopOfTheRepository() throws Exception {
        assay.write("contest/sum/1.in", "x\n");
        assay.write("contest/sum/1.ans", "1\n");
        assay.write("contest/sum/input_validators/format.ctd", "INT(1, 9) NEWLINE\n");
        ProcessBuilder process = assay.process("validate", "sum")
                .directory(root.resolve("contest").toFile());
        process.environment().put("GITHUB_ACTIONS", "true");
        process.environment().put("GITHUB_WORKSPACE", root.getParent().toString());

        assertThat(assay.finish(process.start()).out()).contains("::error file=contest/sum/1.in,");
    }
}
