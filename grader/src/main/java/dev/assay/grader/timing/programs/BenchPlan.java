package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Thresholds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to measure.
 *
 * @param matches those of one suite are next to each other
 * @param variants by the name of a job's source; a program that is not listed has no parameters and no hooks
 * @param bare whether there is no real suite: each program then runs with no input, and only its exit status and limits are judged
 * @param versions whether a match is two versions of one program, so that a case that the old one fails counts as new
 * @param withInputs whether the results should describe the inputs
 */
public record BenchPlan(
        List<Suite> suites,
        List<Match> matches,
        Map<String, Variant> variants,
        boolean bare,
        boolean versions,
        Budget budget,
        PairingMode schedule,
        Thresholds thresholds,
        boolean withInputs) {

    /**
     * Two programs to compare on a suite, or with one side null, one program alone.
     *
     * @param named whether the comparisons' names need the candidate's, to be unique
     * @param addedCases the cases that came with the candidate, so that an old version need not pass them
     */
    public record Match(
            @Nullable GradingJob baseline, @Nullable GradingJob candidate, boolean named, Set<String> addedCases) {
        public Match(@Nullable GradingJob baseline, @Nullable GradingJob candidate, boolean named) {
            this(baseline, candidate, named, Set.of());
        }

        /** The candidate, if there is one. */
        GradingJob leading() {
            return requireNonNull(candidate != null ? candidate : baseline);
        }

        /** The one or two sides that it has. */
        public Stream<GradingJob> jobs() {
            return Stream.of(baseline, candidate).filter(Objects::nonNull);
        }
    }

    /** The placeholder for commands that are measured without a suite. */
    public static Suite noSuite(Settings flags, Path directory) {
        Path none = Path.of("");
        return new Suite(
                SuiteInfo.NO_SUITE,
                none,
                directory,
                List.of(new TestCase("run", none, none)),
                flags,
                List.of(),
                List.of(),
                ProblemConfig.PLAIN);
    }

    /** The first of a suite's programs against each of the others that have the same values of the parameters. */
    public static List<Match> againstFirst(List<GradingJob> jobs, Map<String, Variant> variants) {
        Map<List<Object>, List<GradingJob>> groups = new LinkedHashMap<>();
        for (GradingJob job : jobs) {
            groups.computeIfAbsent(
                            List.of(job.suite().name(), variant(job, variants).params()), key -> new ArrayList<>())
                    .add(job);
        }
        List<Match> matches = new ArrayList<>();
        for (List<GradingJob> programs : groups.values()) {
            if (programs.size() == 1) {
                matches.add(new Match(null, programs.get(0), false));
            }
            for (GradingJob candidate : programs.subList(1, programs.size())) {
                boolean named = programs.size() > 2
                        || !variant(candidate, variants).params().isEmpty();
                matches.add(new Match(programs.get(0), candidate, named));
            }
        }
        return matches;
    }

    private static Variant variant(GradingJob job, Map<String, Variant> variants) {
        return variants.getOrDefault(
                job.source().name(), Variant.plain(job.source().name()));
    }

    Variant variant(GradingJob job) {
        return variant(job, variants);
    }

    /**
     * The groups of matches that are measured one after the other. The set-up for one value of a parameter may undo that
     * for another, as when both write the same file. So with a set-up or a clean-up, each choice of values is a group.
     */
    List<List<Match>> stages() {
        Map<Map<String, String>, List<Match>> stages = new LinkedHashMap<>();
        for (Match match : matches) {
            Variant variant = variant(match.leading());
            boolean apart = variant.setup() != null || variant.cleanup() != null;
            stages.computeIfAbsent(apart ? variant.params() : Map.of(), key -> new ArrayList<>())
                    .add(match);
        }
        return List.copyOf(stages.values());
    }

    /** What measurements and comparisons call a job's program. Without a suite, their own names hold the parameters. */
    String program(GradingJob job) {
        return bare ? variant(job).program() : job.source().name();
    }

    /** The name of a case's benchmark, or with null of the suite's total. */
    String name(GradingJob job, @Nullable TestCase test) {
        return bare ? job.source().name() : job.suite().name() + (test == null ? " (total)" : "/" + test.name());
    }

    ComparisonId comparisonId(Match match, @Nullable TestCase test) {
        GradingJob leading = match.leading();
        GradingJob baseline = match.baseline();
        return new ComparisonId(
                name(leading, test)
                        + (match.named() && !bare ? " [" + leading.source().name() + "]" : ""),
                bare ? null : leading.suite().name(),
                bare || test == null ? null : test.name(),
                variant(leading).params(),
                baseline == null ? "(none)" : program(baseline),
                match.candidate() == null ? "(none)" : program(leading));
    }
}
