package dev.assay.grader.report.digest;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.results.CaseResult;
import dev.assay.grader.results.Comparison;
import dev.assay.grader.results.Comparison.Status;
import dev.assay.grader.results.ExitCode;
import dev.assay.grader.results.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What a reader wants to know first: what failed, what got slower, and what is near a limit. No text is escaped.
 *
 * @param scope how much was looked at
 * @param groups only those that have items, the worst first
 */
public record Answer(Tone tone, String headline, String scope, List<Group> groups) {
    /** How a piece of news should be taken. */
    public enum Tone {
        BAD,
        DOUBTFUL,
        GOOD;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What the items of a group are. */
    public enum Topic {
        SOLUTIONS("Failed", Tone.BAD),
        ERRORS("Errors", Tone.BAD),
        REGRESSIONS("Got worse", Tone.BAD),
        INCONCLUSIVE("Inconclusive", Tone.DOUBTFUL),
        STEPS("Worse since an earlier commit", Tone.DOUBTFUL),
        LIMITS("Near a limit", Tone.DOUBTFUL),
        WARNINGS("Warnings", Tone.DOUBTFUL),
        IMPROVEMENTS("Got better", Tone.GOOD);

        private final String title;
        private final Tone tone;

        Topic(String title, Tone tone) {
            this.title = title;
            this.tone = tone;
        }

        public String title() {
            return title;
        }

        public Tone tone() {
            return tone;
        }
    }

    /** Items of one kind, the most important first. */
    public record Group(Topic topic, List<Item> items) {}

    /**
     * One thing to look at.
     *
     * @param tag a verdict, a change or a share of a limit
     * @param source the {@link CaseResult}, {@link Row}, {@link Finding}, {@link Comparison} or {@link Trend}
     */
    public record Item(String tag, String subject, String text, Record source) {}

    public static Answer of(Overview overview) {
        List<Row> failed = overview.rows().stream().filter(Row::fails).toList();
        List<Comparison> worse = new ArrayList<>(overview.comparisons(Status.REGRESSION));
        worse.addAll(overview.comparisons(Status.MISSING));
        List<Group> groups = Stream.of(
                        new Group(
                                Topic.SOLUTIONS,
                                failed.stream().map(row -> item(overview, row)).toList()),
                        findings(Topic.ERRORS, overview.findings(Finding.Severity.ERROR)),
                        comparisons(Topic.REGRESSIONS, worse),
                        comparisons(Topic.INCONCLUSIVE, overview.comparisons(Status.INCONCLUSIVE)),
                        new Group(
                                Topic.STEPS,
                                overview.worsened().stream().map(Answer::item).toList()),
                        new Group(Topic.LIMITS, nearLimits(overview)),
                        findings(Topic.WARNINGS, overview.findings(Finding.Severity.WARNING)),
                        comparisons(Topic.IMPROVEMENTS, overview.comparisons(Status.IMPROVEMENT)))
                .filter(group -> !group.items().isEmpty())
                .toList();
        Tone tone = ExitCode.of(overview.results()) != ExitCode.OK
                ? Tone.BAD
                : groups.isEmpty() ? Tone.GOOD : groups.get(0).topic().tone();
        return new Answer(tone, Headline.of(overview), Headline.scope(overview), groups);
    }

    private static Item item(Overview overview, Row row) {
        return new Item(
                row.verdict().name(), overview.nameOf(row), row.trouble(), requireNonNullElse(row.firstFailure(), row));
    }

    private static Item item(Trend trend) {
        Trend.Step step = trend.latestStep();
        String text = trend.metric() + " " + Figures.value(step.before(), trend.unit()) + " → "
                + Figures.value(step.after(), trend.unit()) + " from "
                + trend.points().get(step.at()).label();
        return new Item(Figures.change(step.ratio()), trend.name(), text, trend);
    }

    private static Group findings(Topic topic, List<Finding> findings) {
        return new Group(
                topic,
                findings.stream()
                        .map(one -> new Item(one.code(), Overview.placeOf(one), one.message(), one))
                        .toList());
    }

    private static Group comparisons(Topic topic, List<Comparison> comparisons) {
        List<Item> items = new ArrayList<>();
        for (Comparison one : comparisons) {
            String tag = one.ratio() == null ? one.status().label() : Figures.change(one.ratio());
            // The note of an undecided row says what would settle it.
            String note = one.status() == Status.INCONCLUSIVE && one.note() != null ? "; " + one.note() : "";
            items.add(new Item(tag, one.name(), describe(one) + note, one));
        }
        return new Group(topic, items);
    }

    /** A comparison's figures in one sentence, without its name. */
    public static String describe(Comparison one) {
        String metric = Figures.metric(one.metric());
        if (one.status() == Status.MISSING) {
            return metric + " was measured in " + one.baseline() + ", but not in " + one.candidate();
        }
        return metric + " " + Figures.value(one.oldValue(), one.unit()) + " → "
                + Figures.value(one.newValue(), one.unit())
                + (one.low() == null ? "" : ", interval " + Figures.interval(one));
    }

    /** How a comparison was measured. */
    public static String basis(Comparison one) {
        if (one.pairs() == null) {
            return one.oldValue() == null || one.newValue() == null ? Figures.NONE : "not paired";
        }
        return Figures.count(one.pairs(), "pair") + (one.schedule() == null ? "" : ", " + one.schedule());
    }

    /** Each solution's closest call with each limit, the closest of all first. */
    private static List<Item> nearLimits(Overview overview) {
        record Call(double share, Item item) {}
        List<Call> calls = new ArrayList<>();
        for (Sheet sheet : overview.sheets()) {
            for (Row row : sheet.rows()) {
                for (CaseResult.Mark mark :
                        List.of(CaseResult.Mark.NEAR_TIME_LIMIT, CaseResult.Mark.NEAR_MEMORY_LIMIT)) {
                    boolean time = mark == CaseResult.Mark.NEAR_TIME_LIMIT;
                    List<CaseResult> near = row.results().stream()
                            .filter(result -> !row.mayFail() && result.marks().contains(mark))
                            .sorted(Comparator.comparingDouble(result -> -used(result, time)))
                            .toList();
                    double limit = time ? row.timeLimitSeconds() : (double) sheet.memoryLimitBytes();
                    if (!near.isEmpty() && limit > 0) {
                        CaseResult closest = near.get(0);
                        String unit = time ? "s" : "B";
                        double share = used(closest, time) / limit;
                        String text = "case " + closest.caseName() + ": " + Figures.value(used(closest, time), unit)
                                + " of " + Figures.value(limit, unit)
                                + (near.size() == 1
                                        ? ""
                                        : " (and " + Figures.count(near.size() - 1, "more case") + ")");
                        calls.add(
                                new Call(share, new Item(Figures.percent(share), overview.nameOf(row), text, closest)));
                    }
                }
            }
        }
        calls.sort(Comparator.comparingDouble(call -> -call.share()));
        return calls.stream().map(Call::item).toList();
    }

    private static double used(CaseResult result, boolean time) {
        return time
                ? requireNonNullElse(result.cpuSeconds(), 0.0)
                : (double) requireNonNullElse(result.peakMemoryBytes(), 0L);
    }
}
