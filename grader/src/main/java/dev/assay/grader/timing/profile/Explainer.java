package dev.assay.grader.timing.profile;

import dev.assay.grader.model.Cause;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Explanation;
import dev.assay.grader.model.Hotspots;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which changes and programs of a run are profiled, and for how long. It never changes a comparison's status. */
public final class Explainer {
    /** The most that one profiled run may take. */
    public static final Duration RUN_LIMIT = Duration.ofMinutes(2);

    static final int MAX_PROFILED = 10;

    /** No further round starts after a subject has had this long. */
    private static final Duration TIME_FOR_ONE = Duration.ofSeconds(40);

    /** No round starts after all have had this long. */
    private static final Duration TIME_FOR_ALL = Duration.ofMinutes(5);

    private static final int LEAST_ROUNDS = 3;
    private static final int LEAST_COUNTED_ROUNDS = 2;
    private static final int MOST_ROUNDS = 20;

    private final Progress progress;
    private final BooleanSupplier stopped;
    private final Map<List<Object>, Answer> answers = new HashMap<>();
    private Duration spent = Duration.ZERO;
    private int profiled;

    /** Runs both sides under a profiler. For a program that is compared with none, the old side is empty. */
    public interface Profiler {
        Round round(boolean oldFirst) throws NoProfile, IOException;
    }

    /**
     * What to profile for a change. Changes with the same benchmark and quantity share their profiles.
     *
     * @param ratio the measured new cost over the old one; null if it is not a ratio of {@code quantity}
     */
    public record Subject(
            String benchmark, Quantity quantity, @Nullable Double ratio, Profiler profiler) {}

    private record Answer(List<Cause> causes, Explanation explanation) {
        static Answer none(String reason) {
            return new Answer(List.of(), Explanation.none("Not profiled: " + reason + "."));
        }
    }

    /** @param stopped whether programs can no longer be run */
    public Explainer(Progress progress, BooleanSupplier stopped) {
        this.progress = progress;
        this.stopped = stopped;
    }

    public static boolean isRegression(Comparison comparison) {
        return comparison.gotWorse();
    }

    /** Whether it is a regression or a gain. */
    public static boolean isChange(Comparison comparison) {
        return comparison.gotWorse() || comparison.status() == Comparison.Status.IMPROVEMENT;
    }

    /** 1 for a regression, and -1 for a gain. */
    public static int direction(Comparison change) {
        return change.gotWorse() ? 1 : -1;
    }

    /** The comparisons in their order, with each change explained that has a subject. Regressions come first, and then the largest. */
    public List<Comparison> explain(List<Comparison> comparisons, Function<Comparison, Optional<Subject>> subjects) {
        List<Comparison> explained = new ArrayList<>(comparisons);
        List<Integer> places = IntStream.range(0, comparisons.size())
                .filter(place -> isChange(comparisons.get(place)))
                .boxed()
                .sorted(Comparator.comparing(
                        comparisons::get,
                        Comparator.comparingInt(Explainer::direction)
                                .thenComparingDouble(Explainer::size)
                                .reversed()))
                .toList();
        if (!places.isEmpty()) {
            progress.begin("Profiling", places.size());
        }
        for (int place : places) {
            Comparison change = comparisons.get(place);
            subjects.apply(change).ifPresent(subject -> {
                Answer answer = answers.computeIfAbsent(
                        List.of(subject.benchmark(), subject.quantity(), direction(change)),
                        key -> answer(subject, direction(change)));
                explained.set(place, change.explained(answer.causes(), answer.explanation()));
            });
            progress.advance(change.name(), false);
        }
        return explained;
    }

    /** A suite's total comes before its cases. */
    private static double size(Comparison change) {
        Double ratio = change.ratio();
        boolean total = change.suite() != null && change.caseName() == null;
        return total || ratio == null ? Double.MAX_VALUE : Math.abs(Math.log(ratio));
    }

    /**
     * Where a program that is compared with none spends its time, and then where it allocates, if it runs on a JVM.
     *
     * @param profilers gives the program's profiler for a quantity
     */
    public List<Hotspots> hotspots(String benchmark, Quantity time, Function<Quantity, Profiler> profilers) {
        List<Hotspots> found = new ArrayList<>();
        try {
            ProfileDifference ofTime =
                    profile(new Subject(benchmark, time, null, profilers.apply(time)), 1, LEAST_ROUNDS);
            found.add(ofTime.hotspots(benchmark));
            if (ofTime.tool().equals(FlightRecorder.NAME)) {
                Subject bytes = new Subject(benchmark, Quantity.ALLOCATION, null, profilers.apply(Quantity.ALLOCATION));
                found.add(profile(bytes, 1, LEAST_ROUNDS).hotspots(benchmark));
            }
        } catch (NoProfile e) {
            found.add(Hotspots.none(String.valueOf(e.getMessage())));
        }
        return found;
    }

    private Answer answer(Subject subject, int direction) {
        try {
            ProfileDifference difference = profile(subject, direction, MOST_ROUNDS);
            return new Answer(difference.causes(), difference.explanation(subject.benchmark()));
        } catch (NoProfile e) {
            return Answer.none(String.valueOf(e.getMessage()));
        }
    }

    private ProfileDifference profile(Subject subject, int direction, int mostRounds) throws NoProfile {
        if (profiled == MAX_PROFILED || spent.compareTo(TIME_FOR_ALL) > 0) {
            throw new NoProfile("--explain stops after " + MAX_PROFILED + " explanations or " + Units.time(TIME_FOR_ALL)
                    + "; select this benchmark alone");
        }
        List<Round> rounds = new ArrayList<>();
        ProfileDifference difference = null;
        String failure = "";
        long start = System.nanoTime();
        try {
            while (!stopped.getAsBoolean()
                    && (difference == null || needsMore(rounds, difference, since(start)))
                    && rounds.size() < mostRounds) {
                rounds.add(subject.profiler().round(rounds.size() % 2 == 0));
                difference = new ProfileDifference(rounds, subject.ratio(), direction);
            }
        } catch (NoProfile e) {
            failure = String.valueOf(e.getMessage());
        } catch (IOException e) {
            failure = FileTrees.reason(e);
        } catch (OutOfMemoryError e) {
            // The measurements must still be reported.
            rounds.clear();
            difference = null;
            failure = "the profiles do not fit in Assay's memory; use a smaller input";
        } finally {
            spent = spent.plus(since(start));
        }
        if (difference == null) {
            throw new NoProfile(stopped.getAsBoolean() ? "the run was interrupted, or ran out of time" : failure);
        }
        profiled++;
        return difference;
    }

    private boolean needsMore(List<Round> rounds, ProfileDifference difference, Duration taken) {
        boolean counted = rounds.get(0).quantity() == Quantity.INSTRUCTIONS;
        boolean tooFew = rounds.size() < (counted ? LEAST_COUNTED_ROUNDS : LEAST_ROUNDS);
        // Counts hardly vary, but one or two rounds of samples say almost nothing about their noise.
        Duration allowed = tooFew && !counted ? RUN_LIMIT : TIME_FOR_ONE;
        if (taken.compareTo(allowed) > 0 || spent.plus(taken).compareTo(TIME_FOR_ALL) > 0) {
            return false;
        }
        return tooFew || !difference.isSettled();
    }

    private static Duration since(long startNanos) {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
