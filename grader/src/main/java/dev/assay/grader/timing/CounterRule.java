package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.ComparisonBuilder;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Unit;
import java.util.function.Consumer;

/**
 * How a harness's counter is compared. A counter may count useful work or failures, and only the settings can
 * say which. Without them, a large move is an error that asks for them. It is a regression only if a rate of operations falls, since
 * JMH scores such a counter as a throughput.
 *
 * @param measured from JMH, {@link Unit#COUNT} or {@link Unit#COUNT_PER_SECOND}; from another harness, its own unit
 */
public record CounterRule(Direction direction, Unit measured) {
    private static final double LARGE_MOVE = 0.25;
    private static final String FIX = "give it \"better: higher\" or \"better: lower\" in assay-bench.yaml";

    /** The unit of the comparison, which says whether more is better. The values are the same as in {@link #measured}. */
    public Unit unit() {
        if (direction == Direction.LOWER || (direction == Direction.UNKNOWN && !isRate())) {
            return measured;
        }
        if (isRate()) {
            return new Unit("ops/s");
        }
        return measured.equals(Unit.COUNT) ? new Unit("ops/iteration") : measured.withMoreBetter();
    }

    /** The threshold that applies, given the one of the settings. */
    public double threshold(double configured) {
        return direction == Direction.UNKNOWN ? Math.max(configured, LARGE_MOVE) : configured;
    }

    private boolean isRate() {
        return measured.equals(Unit.COUNT_PER_SECOND);
    }

    /**
     * The final row.
     *
     * @param plain the comparison in {@link #unit}, as if the direction were known
     * @param newValue the measured one, since a ratio cannot give it where a side counted nothing
     * @param findings gets an error for a large move that is not judged
     */
    public Comparison conclude(Comparison plain, double oldValue, double newValue, Consumer<Finding> findings) {
        ComparisonBuilder row = plain.with()
                .unit(unit().symbol())
                .oldValue(oldValue)
                .newValue(newValue)
                .noiseFloor(null);
        boolean worse = plain.gotWorse();
        if (direction == Direction.UNKNOWN && worse && isRate()) {
            row.note("a higher rate is assumed to be better; " + FIX);
        } else if (direction == Direction.UNKNOWN && (worse || plain.status() == Status.IMPROVEMENT)) {
            String move = newValue > oldValue ? "rose" : "fell";
            row.status(Status.INCONCLUSIVE)
                    .likelyRegression(false)
                    .note("it " + move + ", and its better direction is unknown");
            findings.accept(Finding.error(
                    FindingCode.COUNTER_MOVED,
                    null,
                    null,
                    "the counter " + plain.name() + " " + move + " a lot, and Assay cannot know whether that is better",
                    FIX + ", or \"ignore: true\""));
        }
        return row.build();
    }
}
