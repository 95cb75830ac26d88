package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Review;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a reader wants to know first: what failed, what got slower, and what is near a limit. No text is escaped.
 *
 * @param scope how much the run covered
 * @param groups only those that have items, the worst first
 */
public record Highlights(Tone tone, String headline, String scope, List<Group> groups) {
    /** What the items of a group are. */
    public enum Topic {
        SOLUTIONS("Failed", Tone.BAD),
        MISSING("Missing", Tone.BAD),
        ERRORS("Errors", Tone.BAD),
        REGRESSIONS("Got worse", Tone.BAD),
        LIKELY_REGRESSIONS("Undecided, but probably worse", Tone.BAD),
        ACCEPTED("Got worse, as accepted", Tone.DOUBTFUL),
        REVIEW("To review", Tone.DOUBTFUL),
        INCONCLUSIVE("Inconclusive", Tone.DOUBTFUL),
        STEPS("Worsened trends", Tone.DOUBTFUL),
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
    public record Group(Topic topic, List<Item> items) {
        /** Folded findings count one by one, as in the headline. */
        public int count() {
            return items.stream()
                    .mapToInt(item -> item.source() instanceof FindingGroup same
                            ? same.findings().size()
                            : 1)
                    .sum();
        }
    }

    /**
     * One thing to look at.
     *
     * @param tag a verdict, a change or a share of a limit
     * @param source the {@link CaseResult}, {@link SolutionView}, {@link FindingGroup}, {@link Comparison} or {@link Trend}
     */
    public record Item(String tag, String subject, String text, Record source) {}

    public static Highlights of(ReportModel model) {
        List<Comparison> worse = new ArrayList<>(model.comparisons(Status.REGRESSION));
        worse.addAll(model.comparisons(Status.MISSING));
        List<Group> groups = Stream.of(
                        solutions(Topic.SOLUTIONS, model, one -> one.fails() && one.wasAttempted()),
                        solutions(Topic.MISSING, model, one -> one.summary().missing()),
                        findings(Topic.ERRORS, model.findings(Finding.Severity.ERROR)),
                        comparisons(Topic.REGRESSIONS, model, worse),
                        comparisons(Topic.LIKELY_REGRESSIONS, model, model.undecided(true)),
                        comparisons(Topic.ACCEPTED, model, model.comparisons(Status.ACCEPTED)),
                        toReview(model),
                        comparisons(Topic.IMPROVEMENTS, model, model.comparisons(Status.IMPROVEMENT)),
                        comparisons(Topic.INCONCLUSIVE, model, model.undecided(false)),
                        new Group(
                                Topic.STEPS,
                                model.worsenedTrends().stream()
                                        .map(Highlights::item)
                                        .toList()),
                        new Group(Topic.LIMITS, nearLimits(model)),
                        findings(Topic.WARNINGS, otherWarnings(model)))
                .filter(group -> !group.items().isEmpty())
                .toList();
        Tone tone = Headline.tone(model);
        for (Group group : groups) {
            // The headline has weighed the inconclusive comparisons.
            if (tone == Tone.GOOD && group.topic() != Topic.INCONCLUSIVE) {
                tone = group.topic().tone();
            }
        }
        return new Highlights(tone, Headline.of(model), Scope.of(model), groups);
    }

    private static Group solutions(Topic topic, ReportModel model, Predicate<SolutionView> belongs) {
        return new Group(
                topic,
                model.solutions().stream()
                        .filter(belongs)
                        .map(one -> item(model, one))
                        .toList());
    }

    /** The warnings that the cards of missing submissions and of marks to review do not already give. */
    private static List<Finding> otherWarnings(ReportModel model) {
        Set<Finding> shown = new HashSet<>();
        for (SolutionView one : model.solutions()) {
            for (Review review : one.summary().review()) {
                shown.add(review.warning(one.summary().suite(), one.name()));
                shown.add(review.warning(null, one.name()));
            }
        }
        boolean showsMissing =
                model.solutions().stream().anyMatch(one -> one.summary().missing());
        return model.findings(Finding.Severity.WARNING).stream()
                .filter(one -> !shown.contains(one) && !(showsMissing && one.is(FindingCode.ABSENT_HAND_IN)))
                .toList();
    }

    private static Group toReview(ReportModel model) {
        List<Item> items = new ArrayList<>();
        for (SolutionView one : model.solutions()) {
            List<String> reasons =
                    one.summary().review().stream().map(Review::reason).toList();
            if (!reasons.isEmpty()) {
                items.add(new Item(one.verdict().name(), model.nameOf(one), String.join("; ", reasons), one));
            }
        }
        return new Group(Topic.REVIEW, items);
    }

    private static Item item(ReportModel model, SolutionView solution) {
        return new Item(
                solution.verdict().name(),
                model.nameOf(solution),
                solution.failureSummary(),
                requireNonNullElse(solution.firstFailure(), solution));
    }

    private static Item item(Trend trend) {
        String text = trend.metric() + " " + trend.lossInWords()
                + (trend.paired() ? "" : "; not paired, so the cause may be the machine");
        return new Item(trend.change(trend.lost()), trend.name(), text, trend);
    }

    private static Group findings(Topic topic, List<Finding> findings) {
        return new Group(
                topic,
                FindingGroup.of(findings).stream()
                        .map(one -> new Item(one.first().code(), one.place(), Text.oneLine(one.message()), one))
                        .toList());
    }

    private static Group comparisons(Topic topic, ReportModel model, List<Comparison> comparisons) {
        List<Item> items = new ArrayList<>();
        for (Comparison one : comparisons) {
            ComparisonView view = new ComparisonView(one);
            // The note of an inconclusive comparison says what would decide it.
            String note = one.status() == Status.INCONCLUSIVE && one.note() != null ? "; " + one.note() : "";
            String status = one.likelyRegression() ? view.status() + ": " : "";
            items.add(new Item(
                    view.changeOrStatus(), model.shortNames().of(one.name()), status + view.describe() + note, one));
        }
        return new Group(topic, items);
    }

    /** For each solution and limit, the case that came closest to it. The closest of all comes first. */
    private static List<Item> nearLimits(ReportModel model) {
        record NearLimit(double share, Item item) {}
        List<NearLimit> found = new ArrayList<>();
        for (SuiteView suite : model.suites()) {
            for (SolutionView solution : suite.solutions()) {
                for (CaseResult.Mark mark :
                        List.of(CaseResult.Mark.NEAR_TIME_LIMIT, CaseResult.Mark.NEAR_MEMORY_LIMIT)) {
                    boolean time = mark == CaseResult.Mark.NEAR_TIME_LIMIT;
                    List<CaseResult> near = solution.results().stream()
                            .filter(result ->
                                    !solution.mayFail() && result.marks().contains(mark))
                            .sorted(Comparator.comparingDouble(result -> -used(result, time)))
                            .toList();
                    if (near.isEmpty()) {
                        continue;
                    }
                    CaseResult closest = near.get(0);
                    double limit = time
                            ? suite.timeLimitSeconds(solution, closest.caseName())
                            : (double) suite.memoryLimitBytes(closest.caseName());
                    if (limit > 0) {
                        double share = used(closest, time) / limit;
                        String text = "case " + closest.caseName() + ": " + amount(used(closest, time), time)
                                + " of " + amount(limit, time)
                                + (near.size() == 1
                                        ? ""
                                        : " (and " + Numbers.count(near.size() - 1, "more case") + ")");
                        found.add(new NearLimit(
                                share, new Item(Numbers.percent(share), model.nameOf(solution), text, closest)));
                    }
                }
            }
        }
        found.sort(Comparator.comparingDouble(one -> -one.share()));
        return found.stream().map(NearLimit::item).toList();
    }

    private static String amount(double value, boolean time) {
        return time ? Numbers.time(value) : Numbers.size(Math.round(value));
    }

    private static double used(CaseResult result, boolean time) {
        return time
                ? requireNonNullElse(result.cpuSeconds(), 0.0)
                : (double) requireNonNullElse(result.peakMemoryBytes(), 0L);
    }
}
