package dev.assay.grader.report;

import static dev.assay.grader.model.SampleRows.finding;
import static dev.assay.grader.model.SampleRows.measurement;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Finding.Severity;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleCommits;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.Verdict;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A run of each command that {@link SampleResults} lacks. In each, {@code text} stands wherever a user chooses the words. */
final class SampleRuns {
    private SampleRuns() {}

    static Results stress(String text) {
        return SampleResults.run("stress")
                .set("counterexamples", List.of(counterexample(text)))
                .set("findings", List.of(finding(Severity.NOTE, "no-input-validator", null, "there is no validator")))
                .build();
    }

    static Results mutate(String text) {
        Stream<Mutant> survivors = IntStream.range(0, 12).mapToObj(i -> mutant(text, 10 + i, Mutant.Status.SURVIVED));
        Stream<Mutant> others =
                Stream.of(mutant(text, 5, Mutant.Status.PROVEN_WRONG), mutant(text, 6, Mutant.Status.CAUGHT));
        return SampleResults.run("mutate")
                .set("counterexamples", List.of(counterexample(text)))
                .set("mutants", Stream.concat(others, survivors).toList())
                .build();
    }

    static Results generate() {
        return SampleResults.run("generate")
                .set(
                        "findings",
                        Stream.concat(
                                        IntStream.range(0, 7)
                                                .mapToObj(i -> finding(
                                                        Severity.WARNING, "crlf", i + ".in", "it has CRLF line ends")),
                                        Stream.of(finding(Severity.NOTE, "data-generated", null, "wrote 7 cases")))
                                .toList())
                .build();
    }

    static Results bisect(String text) {
        List<Bisection.Step> steps = List.of(
                new Bisection.Step("c3", "c0", Bisection.Result.BAD, text, "cpu", 1.2, 1.19, 1.21, 6, null),
                new Bisection.Step(
                        "c1",
                        "c0",
                        Bisection.Result.SKIPPED,
                        text,
                        "cpu",
                        null,
                        null,
                        null,
                        0,
                        text + " does not build"),
                new Bisection.Step("c2", "c0", Bisection.Result.GOOD, text, "cpu", 1.0, 0.99, 1.01, 6, null),
                new Bisection.Step("c3", "c2", Bisection.Result.CONFIRMED, text, "cpu", 1.25, 1.2, 1.3, 12, null));
        Map<String, String> subjects =
                Map.of("c1", "Rename everything, ".repeat(3), "c2", "Tidy", "c3", "Call " + text + " twice");
        return SampleResults.run("bisect")
                .set(
                        "bisection",
                        new Bisection(
                                "c3", List.of(), Bisection.Outcome.FOUND, "c0", "c3", 3, subjects, List.of(), steps))
                .build();
    }

    /** One benchmark gets slower at the fourth commit, and one stays. */
    static Results history(String text) {
        return SampleCommits.history(IntStream.rangeClosed(1, 6)
                .mapToObj(i -> SampleCommits.commit(
                        "c" + i,
                        "c0",
                        SampleCommits.row(text, 1.0, i < 4 ? 1.0 : 1.5),
                        SampleCommits.row("steady", 2.0, 2.0)))
                .toArray(CommitResult[]::new));
    }

    /** Two programs that were measured and not compared. */
    static Results bench(String text) {
        return SampleResults.run("bench")
                .set(
                        "measurements",
                        List.of(
                                measurement("sort", 0.5, "program", text),
                                measurement("sort", 3e6, "program", text, "metric", "memory", "unit", "B"),
                                measurement("sort", 0.75, "program", "other")))
                .build();
    }

    private static Counterexample counterexample(String text) {
        return RecordBuilder.of(Counterexample.class)
                .setAll("suite", "max", "solution", text, "reference", "ref.py", "verdict", Verdict.WA)
                .setAll(
                        "message",
                        "expected 13, got " + text,
                        "input",
                        "2\n13 3\n",
                        "answer",
                        "13\n",
                        "output",
                        text + "\n")
                .setAll("stderr", "debug\n".repeat(31), "origin", "gen.py 7", "inputBytes", 7L, "originalBytes", 900L)
                .setAll("saved", "max/" + text + ".in", "rerun", "assay stress --seed=7 max -s " + text)
                .build();
    }

    private static Mutant mutant(String text, int line, Mutant.Status status) {
        return RecordBuilder.of(Mutant.class)
                .setAll("suite", "max", "solution", "ref.py", "file", "ref.py", "line", line, "status", status)
                .setAll("before", "<", "after", "<=", "originalLine", text + " < b", "mutatedLine", text + " <= b")
                .setAll(
                        "verdict",
                        Verdict.WA,
                        "message",
                        "expected 1, got 2",
                        "input",
                        "1 1\n",
                        "answer",
                        "1\n",
                        "output",
                        "2\n")
                .setAll("savedCase", "max/mutate-1.in", "savedSource", "max/" + text + ".py")
                .build();
    }
}
