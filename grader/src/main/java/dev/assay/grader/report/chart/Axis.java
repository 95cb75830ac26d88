package dev.assay.grader.report.chart;

import dev.assay.grader.model.Unit;
import dev.assay.grader.report.view.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Maps values to 0..1.
 *
 * @param ticks the most wanted first. A panel draws those that it has room for.
 */
public record Axis(double from, double to, Scale scale, List<Tick> ticks) {
    /** How distances along an axis relate to values. */
    public enum Scale {
        LINEAR,
        LOG,
        /** For ratios: nearly linear around 1 and tighter further out, so that one large change hides no small one. */
        RATIO
    }

    /** A labelled value. */
    public record Tick(double value, String label) {}

    /** Values that span this factor get a log scale. */
    private static final double LOG_SPAN = 20;

    private static final double RATIO_UNIT = 0.1;

    /** For values above 0. A linear one starts at 0. The bars on a log one start at a power of ten. */
    public static Axis ofValues(List<Mark> marks, String unit, boolean bars) {
        DoubleSummaryStatistics values = marks.stream().mapToDouble(Mark::value).summaryStatistics();
        double top =
                marks.stream().mapToDouble(mark -> mark.end(mark.high())).max().orElse(1);
        List<Double> ticks = new ArrayList<>();
        boolean log = values.getMax() >= LOG_SPAN * values.getMin();
        double from = 0;
        double to = top * (log ? 1.3 : 1.04);
        if (log) {
            from = bars ? Math.pow(10, Math.floor(Math.log10(values.getMin() / 1.5))) : values.getMin() / 1.6;
            for (int power = (int) Math.floor(Math.log10(from)); power <= Math.log10(to); power++) {
                ticks.add(Math.pow(10, power));
            }
            if (to / from < 300) {
                ticks.addAll(ticks.stream().map(tick -> 3 * tick).toList());
            }
        } else {
            double decade = Math.pow(10, Math.floor(Math.log10(to / 5)));
            double step = decade * (to <= 10 * decade ? 2 : to <= 25 * decade ? 5 : 10);
            IntStream.rangeClosed(0, 5).forEach(i -> ticks.add(i * step));
        }
        // A label of an axis needs no "/op", which the caption has.
        return of(from, to, log ? Scale.LOG : Scale.LINEAR, ticks, value -> value == 0 ? "0" : tick(value, unit));
    }

    private static String tick(double value, String unit) {
        String text = Numbers.value(value, unit);
        return new Unit(unit).moreIsBetter()
                ? text.substring(0, text.length() - unit.length() - 1)
                : text.replace("/op", "");
    }

    /** For the values of a parameter, which are its ticks. There are at least two. */
    public static Axis ofParameter(List<Tick> values) {
        List<Tick> ticks = new ArrayList<>(values);
        ticks.sort(Comparator.comparingDouble(Tick::value));
        double min = ticks.get(0).value();
        double max = ticks.get(ticks.size() - 1).value();
        // Values that are evenly spaced, as a scan's are, stay so.
        boolean log = min > 0
                && max >= 8 * min
                && ticks.size() > 2
                && ticks.get(ticks.size() / 2).value() - min < 0.4 * (max - min);
        ticks.add(0, ticks.remove(ticks.size() - 1));
        return new Axis(min, max, log ? Scale.LOG : Scale.LINEAR, ticks);
    }

    /** For ratios of costs, with no change in the middle of what lies near it. */
    public static Axis ofRatios(List<Mark> marks) {
        double from = 1 / 1.1;
        double to = 1.1;
        for (Mark mark : marks) {
            from = Math.min(from, Math.max(mark.value() / 2, mark.end(mark.low())));
            to = Math.max(to, Math.min(mark.value() * 2, mark.end(mark.high())));
        }
        List<Double> ticks = Stream.of(1.0, 2.0, 10.0, 1.1, 100.0, 1000.0, 1.5, 1.25, 1.05, 5.0)
                .flatMap(ratio -> Stream.of(ratio, 1 / ratio))
                .toList();
        return of(
                Math.pow(from, 1.1),
                Math.pow(to, 1.1),
                Scale.RATIO,
                ticks,
                ratio -> Numbers.points(Math.max(ratio, 1 / ratio)) + "×");
    }

    private static Axis of(double from, double to, Scale scale, List<Double> values, DoubleFunction<String> label) {
        return new Axis(
                from,
                to,
                scale,
                values.stream()
                        .filter(value -> value >= from && value <= to)
                        .map(value -> new Tick(value, label.apply(value)))
                        .toList());
    }

    double at(double value) {
        double share = (warp(Math.max(from, Math.min(to, value))) - warp(from)) / (warp(to) - warp(from));
        return Double.isNaN(share) ? 0.5 : share;
    }

    private double warp(double value) {
        return switch (scale) {
            case LINEAR -> value;
            case LOG -> Math.log(value);
            case RATIO -> Math.signum(value - 1) * Math.log1p(Math.abs(Math.log(value)) / RATIO_UNIT);
        };
    }

    /** The ticks whose labels do not touch, on an axis of this length. */
    List<Tick> ticksWithin(double length, ToDoubleFunction<String> size) {
        List<Tick> kept = new ArrayList<>();
        for (Tick tick : ticks) {
            if (kept.stream()
                    .allMatch(other -> Math.abs(at(other.value()) - at(tick.value())) * length
                            >= (size.applyAsDouble(other.label()) + size.applyAsDouble(tick.label())) / 2 + 8)) {
                kept.add(tick);
            }
        }
        return kept;
    }
}
