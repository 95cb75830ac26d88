package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.support.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** A suite that goes through {@link Screening}. Its clock moves only by what its rounds cost, about as JMH's do. */
final class SimulatedSuite {
    private static final long SHORT_NANOS = 1_500_000_000L;
    private static final long FULL_NANOS = 3_500_000_000L;
    private static final FigureId SCORE = FigureId.of(Metric.SCORE);
    private static final MeasurementSession.DefaultTime TIME =
            new MeasurementSession.DefaultTime(Duration.ofMinutes(3), Duration.ofSeconds(20), Duration.ofSeconds(45));

    private static final Sampler SIDE = new Sampler() {
        @Override
        public Map<FigureId, Unit> units() {
            return Map.of(SCORE, Unit.SECONDS);
        }

        @Override
        public Presence presence(FigureId key) {
            return Presence.MEASURED;
        }

        @Override
        public @Nullable Double value(FigureId key) {
            return null;
        }
    };

    List<Screenable> unconfirmed = List.of();
    int required = 1;

    private final List<Member> members = new ArrayList<>();
    private final AtomicLong nanos = new AtomicLong();

    final class Member extends PairedBenchmark implements Screenable {
        boolean touched;

        private final DoubleSupplier briefly;
        private final DoubleSupplier fully;

        Member(String name, DoubleSupplier briefly, DoubleSupplier fully) {
            super(new Sides(
                    SIDE,
                    SIDE,
                    key -> new ComparisonId(name, null, null, Map.of(), "old", "new"),
                    (benchmark, metric) -> OptionalDouble.of(0.05),
                    true));
            this.briefly = briefly;
            this.fully = fully;
            track(figures(1), figures(1));
        }

        private static Map<FigureId, Figure> figures(double seconds) {
            return Map.of(SCORE, new Figure(seconds, Unit.SECONDS, 0));
        }

        @Override
        public boolean shortRound(boolean oldFirst) {
            nanos.addAndGet(SHORT_NANOS);
            addShort(figures(1), figures(briefly.getAsDouble()), PairingMode.DUET);
            return true;
        }

        @Override
        public boolean round(boolean oldFirst) {
            nanos.addAndGet(FULL_NANOS);
            add(figures(1), figures(fully.getAsDouble()), PairingMode.DUET);
            return true;
        }

        @Override
        public long extraNanosOfFullRound() {
            return FULL_NANOS - SHORT_NANOS;
        }

        @Override
        public boolean isTouched() {
            return touched;
        }

        @Override
        public String name() {
            return "b";
        }

        @Override
        protected List<String> notes(FigureId key) {
            return List.of();
        }

        @Override
        protected Comparison withDoubts(FigureId key, Comparison row) {
            return row;
        }
    }

    /** Adds a benchmark whose short and full pairs have these ratios. */
    Member add(DoubleSupplier briefly, DoubleSupplier fully) {
        Member member = new Member("b" + members.size(), briefly, fully);
        members.add(member);
        return member;
    }

    List<Comparison> run(Budget budget, Random random) {
        return run(budget, random, 1);
    }

    /** One row for each benchmark, in their order. */
    List<Comparison> run(Budget budget, Random random, int laneCount) {
        try (Lanes lanes = new Lanes(laneCount)) {
            RoundScheduler scheduler =
                    new RoundScheduler(budget, Progress.NONE, () -> false, nanos::get, random, lanes);
            unconfirmed =
                    new Screening(scheduler, lanes, Progress.NONE, TIME).run(members, new Screening.Reach(1, required));
        }
        return members.stream()
                .flatMap(member -> member.conclude(1, finding -> {}).stream())
                .toList();
    }

    double seconds() {
        return (double) nanos.get() / 1e9;
    }
}
