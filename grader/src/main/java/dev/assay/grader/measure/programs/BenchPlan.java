package dev.assay.grader.measure.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.measure.Budget;
import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to measure.
 *
 * @param matches those of one suite stand together
 * @param bare whether there is no real suite: each program then runs with no input, and only its ending is judged
 * @param versions whether a match is two versions of one program, so that what the old one cannot do is just new
 * @param withInputs whether the results should describe the inputs
 */
public record BenchPlan(
        List<Suite> suites,
        List<Match> matches,
        boolean bare,
        boolean versions,
        Budget effort,
        PairingMode schedule,
        Thresholds thresholds,
        boolean withInputs) {

    /**
     * Two programs to compare on a suite, or with one side null, one program alone.
     *
     * @param named whether the comparisons' names need the candidate's, to be unique
     */
    public record Match(
            @Nullable GradingJob baseline, @Nullable GradingJob candidate, boolean named) {
        /** The candidate, if there is one. */
        GradingJob leading() {
            return requireNonNull(candidate != null ? candidate : baseline);
        }
    }

    /** What stands for a suite when there is none. */
    public static Suite noSuite(Settings flags) {
        Path here = Path.of("");
        return new Suite(
                "no input",
                here,
                here.toAbsolutePath(),
                List.of(new TestCase("run", here, here)),
                flags,
                List.of(),
                List.of());
    }

    /** The first of a suite's programs against each of the others. */
    public static List<Match> againstFirst(List<GradingJob> entries) {
        Map<String, List<GradingJob>> bySuite = new LinkedHashMap<>();
        for (GradingJob entry : entries) {
            bySuite.computeIfAbsent(entry.suite().name(), name -> new ArrayList<>())
                    .add(entry);
        }
        List<Match> matches = new ArrayList<>();
        for (List<GradingJob> rivals : bySuite.values()) {
            if (rivals.size() == 1) {
                matches.add(new Match(null, rivals.get(0), false));
            }
            for (GradingJob candidate : rivals.subList(1, rivals.size())) {
                matches.add(new Match(rivals.get(0), candidate, rivals.size() > 2));
            }
        }
        return matches;
    }

    /** The name of a case's benchmark, or with null of the suite's total. */
    String name(GradingJob entry, @Nullable TestCase test) {
        return bare ? entry.source().name() : entry.suite().name() + (test == null ? " (total)" : "/" + test.name());
    }

    ComparisonId subject(Match match, @Nullable TestCase test) {
        GradingJob leading = match.leading();
        GradingJob baseline = match.baseline();
        return new ComparisonId(
                name(leading, test)
                        + (match.named() && !bare ? " [" + leading.source().name() + "]" : ""),
                bare ? null : leading.suite().name(),
                bare || test == null ? null : test.name(),
                Map.of(),
                baseline == null ? "(none)" : baseline.source().name(),
                match.candidate() == null ? "(none)" : leading.source().name());
    }
}
