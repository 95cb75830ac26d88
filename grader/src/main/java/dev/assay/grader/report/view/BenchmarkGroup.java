package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Measurement;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Benchmarks that can be set side by side: the methods of one class, over the same parameters.
 *
 * @param id unique in a report, and fit for a file's name
 * @param title the class, and what tells this group from the class's others
 * @param fixed the parameters that have one value, such as {@code n=10}; may be empty
 * @param parameters those that vary
 * @param methods what competes. In a class of one method, these are the values of a parameter that is no number.
 * @param points each choice of values for {@code parameters}
 * @param unit of every cell's value
 */
public record BenchmarkGroup(
        String id,
        String title,
        String fixed,
        List<String> parameters,
        List<String> methods,
        List<List<String>> points,
        String unit,
        Map<List<String>, Map<String, Cell>> cells) {

    /**
     * One method at one point.
     *
     * @param time in the group's unit
     * @param space its allocation or peak memory
     */
    public record Cell(
            String method,
            List<String> point,
            Measurement time,
            @Nullable Measurement space) {
        /** A time without an interval is taken to be off by up to this factor, so that no winner is named on a hair. */
        private static final double UNKNOWN_MARGIN = 1.05;

        /** Whether it has an interval that says something. */
        public boolean isCertain() {
            return time.low() != null && time.high() != null && !Numbers.isTooWide(time.value(), time.high());
        }

        public double ratioTo(Cell other) {
            return time.cost() / other.time.cost();
        }

        /** Whether it is open which of the two is faster. */
        boolean overlaps(Cell other) {
            return low() <= other.high() && other.low() <= high();
        }

        private double low() {
            return requireNonNullElse(time.low(), time.value() / UNKNOWN_MARGIN);
        }

        private double high() {
            return requireNonNullElse(time.high(), time.value() * UNKNOWN_MARGIN);
        }
    }

    public @Nullable Cell cell(String method, List<String> point) {
        return cells.getOrDefault(point, Map.of()).get(method);
    }

    /** The cells of a point, the fastest first. */
    public List<Cell> ranking(List<String> point) {
        return cells.getOrDefault(point, Map.of()).values().stream()
                .sorted(Comparator.comparingDouble(cell -> cell.time().cost()))
                .toList();
    }

    public List<Cell> all() {
        return points.stream().flatMap(point -> ranking(point).stream()).toList();
    }

    /** A cell against the fastest at its point; empty if it is alone there. */
    public String standing(Cell cell) {
        List<Cell> ranking = ranking(cell.point());
        if (ranking.size() < 2) {
            return "";
        }
        return ranking.get(0).equals(cell) ? bestWord() : words().of(cell.ratioTo(ranking.get(0)));
    }

    public ChangeWords words() {
        return ChangeWords.ofUnit(unit);
    }

    public String bestWord() {
        return words() == ChangeWords.TIME ? "fastest" : "best";
    }

    /** {@code family=dense, n=10}. */
    public String describe(List<String> point) {
        return IntStream.range(0, point.size())
                .mapToObj(i -> parameters.get(i) + "=" + point.get(i))
                .collect(Collectors.joining(", "));
    }

    /** The index of the parameter that is all numbers and has the most values; -1 if none is. */
    public int numericParameter() {
        int best = -1;
        for (int i = 0; i < parameters.size(); i++) {
            List<String> values = values(i);
            if (values.stream().allMatch(BenchmarkName::isNumber)
                    && (best < 0 || values.size() > values(best).size())) {
                best = i;
            }
        }
        return best;
    }

    public List<String> values(int parameter) {
        return points.stream().map(point -> point.get(parameter)).distinct().toList();
    }
}
