package dev.assay.grader.cli;

import static dev.assay.grader.model.Finding.Severity.ERROR;
import static dev.assay.grader.model.Finding.Severity.NOTE;
import static dev.assay.grader.model.Finding.Severity.WARNING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.contest.validate.Problem;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Finding.Severity;
import dev.assay.grader.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The smallest situations that give the findings which no test of a feature asserts, each with its exit code. */
@Tag("slow")
class FindingCodesTest {
    private static final String ACCEPTED = "submissions/accepted/right.sh";
    private static final String COMPARES = "[ \"$(cat)\" = \"$(cat \"$2\")\" ] && exit 42; exit 43";

    private interface Situation {
        Assay.Run run(Assay assay) throws Exception;
    }

    private record Row(int exitCode, Map<String, Severity> findings, Situation situation) {
        @Override
        public String toString() {
            return findings.toString();
        }
    }

    private static Row row(int exitCode, String code, Severity severity, Situation situation) {
        return new Row(exitCode, Map.of(code, severity), situation);
    }

    @ParameterizedTest
    @MethodSource({"suites", "validation", "searches", "classes", "shards", "timings"})
    void aSituationGivesItsFindingsAndExitCode(Row row, @TempDir Path home) throws Exception {
        Assay.Run run = row.situation().run(new Assay(home.toRealPath()));

        row.findings()
                .forEach((code, severity) -> assertThat(run.results().findings())
                        .as(run.toString())
                        .extracting(Finding::code, Finding::severity)
                        .contains(tuple(code, severity)));
        assertThat(run.code()).as(run.toString()).isEqualTo(row.exitCode());
    }

    @Test
    @Tag("extended")
    void aSlurmTaskThatNeverLeavesResultsIsLost(@TempDir Path home) throws Exception {
        Assay assay = new Assay(home);
        assay.write("bin/sbatch", "#!/bin/sh\necho 4711\n");
        assay.write("bin/squeue", "#!/bin/sh\n");
        assay.write("bin/scancel", "#!/bin/sh\n");
        sh(assay, "chmod +x bin/*");
        assay.with("PATH", assay.path("bin") + ":" + System.getenv("PATH"));

        Assay.Run run = assay.saving("grade", assay.suite("s", "1\n", "1\n"), "-c", "cat", "--slurm", 1);

        assertThat(run.results().findings())
                .as(run.toString())
                .extracting(Finding::code)
                .contains("lost-task");
        assertThat(run.code()).isOne();
    }

    /** A sound package, in the folder {@code p}. */
    private static Problem kattis(Assay assay, String... settings) {
        return new Problem(assay, "p")
                .file("problem.yaml", "name: Double", String.join("\n", settings))
                .cases("data/sample/", 1)
                .cases("data/secret/", 2)
                .file("input_validators/range.ctd", "INT(1, 9) NEWLINE")
                .file(ACCEPTED, Problem.RIGHT);
    }

    private static Problem checked(Assay assay, String checker) {
        return kattis(assay, "validation: custom").file("output_validators/check.sh", checker);
    }

    private static void sh(Assay assay, String script) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script)
                .directory(assay.path("").toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    static Stream<Row> suites() {
        return Stream.of(
                row(0, "no-time-limit", NOTE, assay -> kattis(assay).grade(Problem.RIGHT)),
                row(0, "no-secret-cases", WARNING, assay -> {
                    Problem problem = kattis(assay);
                    sh(assay, "rm p/data/secret/*");
                    return problem.validate();
                }),
                // No run makes this code any more, and a stored assay.yaml may still name it.
                row(
                        0,
                        "no-wrong-solution",
                        NOTE,
                        assay -> kattis(assay)
                                .file("assay.yaml", "accept: [score-scale-assumed]")
                                .validate()),
                row(1, "no-cases", ERROR, assay -> {
                    kattis(assay);
                    new Problem(assay, "empty")
                            .file("problem.yaml", "name: Empty")
                            .file("data/secret/.keep");
                    return assay.saving("validate", "p", "empty");
                }),
                row(1, "no-solution", ERROR, assay -> {
                    kattis(assay);
                    return assay.saving("grade", "p", assay.suite("plain", "1\n", "2\n"));
                }),
                row(1, "not-a-file", ERROR, assay -> {
                    Problem problem = kattis(assay).file("data/secret/3.ans", "6");
                    sh(assay, "mkfifo p/data/secret/3.in");
                    return problem.validate();
                }),
                new Row(
                        3,
                        Map.of("unreadable-file", ERROR, "judge-error", ERROR),
                        assay -> kattis(assay)
                                // Even root cannot read a file that has gone since the suite was found.
                                .file(
                                        "input_validators/eager/build",
                                        "rm -f "
                                                + Shell.quote(assay.path("p/data/secret/2.ans")
                                                        .toString()),
                                        "echo 'exit 42' >run")
                                .validate("--no-sandbox")),
                row(0, "link-leaves-package", WARNING, assay -> {
                    Problem problem = kattis(assay).file("data/secret/3.ans", "6");
                    Files.createSymbolicLink(assay.path("p/data/secret/3.in"), assay.write("outside.in", "3\n"));
                    assay.write("contest.yaml", "");
                    return problem.validate();
                }),
                row(
                        0,
                        "resume-not-saved",
                        WARNING,
                        assay -> assay.saving(
                                "grade",
                                assay.suite("s", "1\n", "1\n"),
                                List.of("-c", "rm -r resume; touch resume; cat", "--resume", "resume"))));
    }

    static Stream<Row> validation() {
        return Stream.of(
                new Row(
                        0,
                        Map.of("checker-checked", NOTE, "no-wrong-solution", NOTE),
                        assay -> checked(assay, COMPARES).validate()),
                row(
                        1,
                        "missing-output",
                        ERROR,
                        assay -> checked(assay, COMPARES)
                                .cases("data/invalid_output/", 3)
                                .validate()),
                row(0, "partial-validation", NOTE, assay -> kattis(assay).validate("--cases", "secret/*")),
                row(0, "time-limit-written", NOTE, assay -> kattis(assay).validate("--write-time-limit")),
                row(0, "time-limit-not-written", NOTE, assay -> kattis(assay).validate("--write-time-limit", "-t", 5)),
                row(
                        0,
                        "score-not-full",
                        WARNING,
                        assay -> kattis(assay, "type: scoring")
                                .file("data/testdata.yaml", "range: 0 10")
                                .validate()),
                row(
                        1,
                        "score-out-of-range",
                        ERROR,
                        assay -> kattis(assay, "type: scoring")
                                .file("data/secret/testdata.yaml", "accept_score: 20", "range: 0 10")
                                .validate()));
    }

    private static Assay.Run generate(Assay assay, String rule, Object... flags) {
        new Problem(assay, "p")
                .file("problem.yaml", "name: Double")
                .file(ACCEPTED, Problem.RIGHT)
                .file("generators/generators.yaml", "data: {secret: {data: {a: " + rule + "}}}");
        return assay.saving("generate", "p", List.of(flags));
    }

    static Stream<Row> searches() {
        String onlyOnItsCases = "read n; [ $n -le 2 ] || exit 1; echo $((2 * n))";
        return Stream.of(
                row(0, "data-generated", NOTE, assay -> generate(assay, "{in: '4'}")),
                row(0, "match-not-found", WARNING, assay -> generate(assay, "{in: '4', match: '^5$'}")),
                row(0, "unlisted-case", WARNING, assay -> {
                    new Problem(assay, "p").cases("data/secret/", 2);
                    return generate(assay, "{in: '4'}");
                }),
                row(0, "inputs-tried", NOTE, assay -> {
                    kattis(assay);
                    return stress(assay, "-s", assay.write("same.sh", Problem.RIGHT));
                }),
                row(3, "reference-failed", ERROR, assay -> {
                    kattis(assay).file(ACCEPTED, onlyOnItsCases);
                    return stress(assay, "-s", assay.write("right.sh", Problem.RIGHT));
                }),
                row(0, "failure-not-repeated", WARNING, assay -> {
                    kattis(assay);
                    return stress(
                            assay, "-j", 1, "-c", "read n; [ $n -gt 2 ] && mkdir failed && exit 1; echo $((2 * n))");
                }),
                row(1, "not-mutated", WARNING, assay -> {
                    kattis(assay).file("submissions/accepted/a.py", "print(2 * int(input()))");
                    return assay.saving("mutate", "p", "--budget", "1ms");
                }),
                row(1, "solutions-disagree", ERROR, assay -> {
                    kattis(assay)
                            .file("submissions/accepted/a.py", "n = int(input())", "print(2 * n if n < 100 else 0)")
                            .file("submissions/accepted/b.py", "print(2 * min(2, int(input())))");
                    Files.delete(assay.path("p/" + ACCEPTED));
                    return assay.saving("mutate", "p", "--seed", 1, "--budget", "20s");
                }));
    }

    private static Assay.Run stress(Assay assay, Object... words) {
        return assay.saving("stress", "p", "--seed", 1, "--budget", "1s", List.of(words));
    }

    /** Grades the folder {@code class}, in which each of these students has a right solution. */
    private static Assay.Run gradeClass(Assay assay, String... students) {
        for (String student : students) {
            assay.write("class/" + student + ".sh", "cat");
        }
        Fixtures.assumeSandbox(Fixtures.hasSupervisor(), "the supervisor");
        return assay.saving("grade", assay.suite("s", "1\n", "1\n"), "--solutions", "class");
    }

    static Stream<Row> classes() {
        return Stream.of(
                row(0, "not-a-hand-in", NOTE, assay -> {
                    assay.write("class/README.md", "Homework 1");
                    return gradeClass(assay, "ann");
                }),
                row(0, "course-download", NOTE, assay -> gradeClass(assay, "ann_101_5001_main", "bob_102_5002_main")),
                row(
                        0,
                        "regraded",
                        NOTE,
                        assay -> assay.saving(
                                "report",
                                gradeClass(assay, "ann", "bob").json(),
                                assay.saving("grade", "s", "--solutions", "class", "--student", "bob.sh")
                                        .json())),
                row(0, "runs-not-joined", WARNING, assay -> {
                    Path first = gradeClass(assay, "ann").json();
                    Files.delete(assay.path("class/ann.sh"));
                    new Problem(assay, "s").cases("", 0);
                    return assay.saving(
                            "report", first, gradeClass(assay, "bob").json());
                }));
    }

    private static Path shard(Assay assay, String part) {
        return assay.saving("grade", assay.suite("s", "1\n", "1\n"), "-c", "cat", "-c", "cat -", "--shard", part)
                .json();
    }

    private static Path edited(Path file, String pattern, String replacement) throws IOException {
        String text = Files.readString(file);
        assertThat(text).containsPattern(pattern);
        return Files.writeString(file, text.replaceFirst(pattern, replacement));
    }

    static Stream<Row> shards() {
        return Stream.of(
                row(
                        1,
                        "missing-shard",
                        ERROR,
                        assay -> assay.saving("report", shard(assay, "1/3"), shard(assay, "2/3"))),
                row(
                        1,
                        "repeated-shard",
                        ERROR,
                        assay -> assay.saving("report", shard(assay, "1/2"), shard(assay, "1/2"), shard(assay, "2/2"))),
                row(
                        1,
                        "incomplete-shard",
                        ERROR,
                        assay -> assay.saving(
                                "report",
                                shard(assay, "1/2"),
                                edited(shard(assay, "2/2"), "\"complete\": ?true", "\"complete\":false"))));
    }

    private static Path hyperfine(Assay assay, String file, String command) {
        return assay.write(
                file,
                "{\"results\": [{\"command\": \"" + command
                        + "\", \"mean\": 1, \"times\": [1, 1.001, 0.999, 1, 1.002, 1]}]}");
    }

    /** A repository of two commits, whose {@code work.sh} reports the same time in both. */
    private static Assay.Run inRepository(Assay assay, String then, String command, Object... words) throws Exception {
        sh(assay, """
                git init -q && git config user.name t && git config user.email t@example.org
                echo 'echo work 5 ms' >work.sh && git add . && git commit -qm one
                echo true >>work.sh && git commit -qam two
                """ + then);
        return assay.saving(command, List.of(words), "--self-timed", "-c", "sh work.sh", "--runs", 6);
    }

    static Stream<Row> timings() {
        return Stream.of(
                row(0, "git-bisect", NOTE, assay -> inRepository(assay, "git bisect start", "gate", "--base", "HEAD~")),
                row(
                        0,
                        "uncommitted-changes",
                        NOTE,
                        assay -> inRepository(assay, "echo true >>work.sh", "bisect", "--good", "HEAD~")),
                row(
                        1,
                        "cleanup-failed",
                        ERROR,
                        assay -> assay.saving("bench", "-c", "true", "--runs", 1, "--cleanup", "false")),
                new Row(
                        0,
                        Map.of("different-commands", NOTE, "unpaired", NOTE),
                        assay -> assay.saving(
                                "compare", hyperfine(assay, "old.json", "a"), hyperfine(assay, "new.json", "b"))),
                row(0, "baseline-not-accepted", NOTE, assay -> {
                    hyperfine(assay, "runs/1.json", "a");
                    return assay.saving("compare", "runs", hyperfine(assay, "new.json", "a"));
                }),
                row(
                        1,
                        "metric-absent",
                        ERROR,
                        assay -> assay.saving(
                                "compare",
                                assay.write("old.txt", "BenchmarkA 100 50 ns/op 16 B/op\n".repeat(6)),
                                assay.write("new.txt", "BenchmarkA 100 50 ns/op\n".repeat(6)))),
                row(
                        0,
                        "environment-differs",
                        WARNING,
                        assay -> assay.saving(
                                "compare",
                                assay.write("old.txt", "cpu: One\n" + "BenchmarkA 100 50 ns/op\n".repeat(6)),
                                assay.write("new.txt", "cpu: Other\n" + "BenchmarkA 100 50 ns/op\n".repeat(6)))));
    }
}
