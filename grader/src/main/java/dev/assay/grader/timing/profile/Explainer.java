package dev.assay.grader.timing.profile;

import dev.assay.grader.model.Cause;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Explanation;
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

/** Decides which regressions of a run are profiled, and for how long. It never changes a comparison's status. */
public final class Explainer {
    /** The most that one profiled run may take. */
    public static final Duration RUN_LIMIT = Duration.ofMinutes(2);

    static final int MAX_PROFILED = 10;

    /** No further round starts after a regression has had this long. */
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

    /** Runs both sides under a profiler. */
    public interface Profiler {
        Round round(boolean oldFirst) throws NoProfile, IOException;
    }

    /**
     * What to profile for a regression. Regressions with the same benchmark and quantity share their profiles.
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

    /** The comparisons in their order, with each regression explained that has a subject. The worst are profiled first. */
    public List<Comparison> explain(List<Comparison> comparisons, Function<Comparison, Optional<Subject>> subjects) {
        List<Comparison> explained = new ArrayList<>(comparisons);
        List<Integer> places = IntStream.range(0, comparisons.size())
                .filter(place -> isRegression(comparisons.get(place)))
                .boxed()
                .sorted(Comparator.comparingDouble(place -> -worseness(comparisons.get(place))))
                .toList();
        if (!places.isEmpty()) {
            progress.begin("Profiling", places.size());
        }
        for (int place : places) {
            Comparison regression = comparisons.get(place);
            subjects.apply(regression).ifPresent(subject -> {
                Answer answer = answers.computeIfAbsent(
                        List.of(subject.benchmark(), subject.quantity()), key -> answer(subject));
                explained.set(place, regression.explained(answer.causes(), answer.explanation()));
            });
            progress.advance(regression.name(), false);
        }
        return explained;
    }

    /** A suite's total comes before its cases. */
    private static double worseness(Comparison regression) {
        Double ratio = regression.ratio();
        boolean total = regression.suite() != null && regression.caseName() == null;
        return total || ratio == null ? Double.MAX_VALUE : ratio;
    }

    private Answer answer(Subject subject) {
        if (profiled == MAX_PROFILED || spent.compareTo(TIME_FOR_ALL) > 0) {
            return Answer.none("--explain stops after " + MAX_PROFILED + " regressions or " + Units.time(TIME_FOR_ALL)
                    + "; select this benchmark alone");
        }
        List<Round> rounds = new ArrayList<>();
        ProfileDifference difference = null;
        String failure = "";
        long start = System.nanoTime();
        try {
            while (!stopped.getAsBoolean() && (difference == null || needsMore(rounds, difference, since(start)))) {
                rounds.add(subject.profiler().round(rounds.size() % 2 == 0));
                difference = new ProfileDifference(rounds, subject.ratio());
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
            return Answer.none(stopped.getAsBoolean() ? "the run was interrupted, or ran out of time" : failure);
        }
        profiled++;
        return new Answer(difference.causes(), difference.explanation(subject.benchmark()));
    }

    private boolean needsMore(List<Round> rounds, ProfileDifference difference, Duration taken) {
        boolean counted = rounds.get(0).quantity() == Quantity.INSTRUCTIONS;
        boolean tooFew = rounds.size() < (counted ? LEAST_COUNTED_ROUNDS : LEAST_ROUNDS);
        // Counts hardly vary, but one or two rounds of samples say almost nothing about their noise.
        Duration allowed = tooFew && !counted ? RUN_LIMIT : TIME_FOR_ONE;
        if (taken.compareTo(allowed) > 0 || spent.plus(taken).compareTo(TIME_FOR_ALL) > 0) {
            return false;
        }
        return tooFew || (rounds.size() < MOST_ROUNDS && !difference.isSettled());
    }

    private static Duration since(long startNanos) {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
