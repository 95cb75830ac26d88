package dev.assay.grader.timing.settings;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.merge.TimedShards;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which changes matter, and which results fail a run.
 *
 * @param threshold the smallest change that matters, as a fraction; null for the settings file's, or else each metric's default
 * @param settingsFile null for the nearest {@code assay-bench.yaml}
 * @param allowEmpty whether a run passes although the baseline gave nothing to compare with, for some benchmarks or for all
 * @param allowUntraced whether a run passes although it could not check which files each version's commands read
 */
public record ThresholdPolicy(
        @Nullable Double threshold,
        @Nullable Path settingsFile,
        boolean failOnInconclusive,
        boolean allowEmpty,
        boolean allowUntraced) {
    public static final ThresholdPolicy DEFAULT = new ThresholdPolicy(null, null, false, false, false);

    /** The warnings of a baseline that should have had a benchmark, unlike one that is simply older than it. */
    private static final List<FindingCode> LOST_BASELINE =
            List.of(FindingCode.BASELINE_FAILED, FindingCode.BASELINE_ABSENT, FindingCode.BASELINE_UNREADABLE);

    private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,4}(?:\\.\\d{0,6})?|\\.\\d{1,6})\\h*%");

    /** Reads a text such as {@code 5%} as a fraction. A bare number could be either of the two, so it is refused. */
    public static double parsePercentage(String text) {
        Matcher number = PERCENTAGE.matcher(text.strip());
        if (!number.matches()) {
            throw new BadValueException(
                    Text.quote(text) + " is not a percentage from 0% to 9999%",
                    "write it with a % sign, like 5% or 2.5%");
        }
        return new BigDecimal(number.group(1)).movePointLeft(2).doubleValue();
    }

    /** Reads the settings file, and returns each benchmark's threshold. */
    public BenchRules load(Invocation invocation) {
        return rules(BenchSettings.find(settingsFile, invocation), false);
    }

    public BenchRules rules(BenchSettings settings, boolean onlyListed) {
        return new BenchRules(settings, Optional.ofNullable(threshold).or(() -> settings.threshold), onlyListed);
    }

    /** Adds an error finding for what was not compared or not decided, so that the saved results fail as the run did. */
    public Results apply(Results results) {
        return TimedShards.withOpenQuestions(check(results));
    }

    private Results check(Results results) {
        if (results.complete() && ComparisonCounts.comparesNothing(results.comparisons())) {
            String problem = "nothing was compared: no benchmark ran on both sides, so a slowdown cannot show";
            String fix = "make each benchmark work on both sides";
            // A missing benchmark fails the run in any case, so --allow-empty would be wrong advice.
            boolean missing = results.comparisons().stream().anyMatch(row -> row.status() == Comparison.Status.MISSING);
            return withFirst(
                    results,
                    missing
                            ? Finding.error(FindingCode.NOTHING_COMPARED, null, null, problem, fix)
                            : unchecked(
                                    FindingCode.NOTHING_COMPARED, problem, fix + "; if the change adds the first one"));
        }
        return withInconclusive(allowEmpty ? results : results.plusFindings(lostBaseline(results)));
    }

    /** Like {@link #apply}. A gate also fails if its comparisons could not have shown a slowdown. */
    public Results applyToGate(Results results) {
        Results checked = apply(requireSound(results));
        if (!results.complete() || !hasNoInterval(results.comparisons())) {
            return checked;
        }
        return TimedShards.withOpenQuestions(withFirst(
                checked,
                unchecked(
                        FindingCode.NOTHING_COMPARED,
                        "no benchmark ran often enough to bound its change, so a slowdown cannot show",
                        "leave out --runs, or give at least 5; to check only that the benchmarks run")));
    }

    /** Makes an error of each warning that {@link #isUnsound}. */
    public Results requireSound(Results results) {
        return results.withFindings(results.findings().stream()
                .map(one -> isUnsound(one) ? asError(one) : one)
                .toList());
    }

    /** Whether it warns that two versions may not have had the same data, or their own code, and the user does not allow that. */
    public boolean isUnsound(Finding finding) {
        return finding.severity() == Finding.Severity.WARNING
                && ((finding.is(FindingCode.INPUT_DIFFERS) && !allowEmpty)
                        || (finding.is(FindingCode.NOT_TRACED) && !allowUntraced));
    }

    private static Finding asError(Finding warning) {
        String flag = warning.is(FindingCode.NOT_TRACED) ? "--allow-untraced" : "--allow-empty";
        return warning.withSeverity(Finding.Severity.ERROR)
                .withFix(warning.fix() + "; to accept the result as it is, give " + flag);
    }

    /** Memory does not count, since it says nothing about a slowdown. */
    private static boolean hasNoInterval(List<Comparison> comparisons) {
        List<Comparison> compared = comparisons.stream()
                .filter(row -> row.oldValue() != null
                        && row.newValue() != null
                        && !row.metric().equals(Metric.MEMORY.label()))
                .toList();
        return !compared.isEmpty()
                && compared.stream()
                        .allMatch(row -> row.status() == Comparison.Status.INCONCLUSIVE
                                && !row.likelyRegression()
                                && row.high() == null);
    }

    /** An error, unless the user allows it. {@code fix} ends with the case in which to allow it. */
    public Finding unchecked(FindingCode code, String problem, String fix) {
        return allowEmpty
                ? Finding.warning(code, null, null, problem, "nothing, since --allow-empty is given")
                : Finding.error(code, null, null, problem, fix + ", give --allow-empty");
    }

    /** A baseline's failure fails the run only if it cost a comparison. */
    private List<Finding> lostBaseline(Results results) {
        List<String> names = results.comparisons().stream()
                .filter(row -> row.oldValue() == null && !row.isSameCode() && row.status() != Comparison.Status.MISSING)
                .map(Comparison::name)
                .distinct()
                .toList();
        return LOST_BASELINE.stream()
                .filter(code -> !names.isEmpty()
                        && results.findings().stream()
                                .anyMatch(one -> one.is(code) && one.severity() == Finding.Severity.WARNING))
                .limit(1)
                .map(code -> unchecked(
                        code,
                        "the baseline gave no value for " + Text.some(names, 3) + ", so a slowdown cannot show there",
                        "make the baseline work, or ignore these benchmarks; if the change adds or repairs them"))
                .toList();
    }

    private Results withInconclusive(Results results) {
        long inconclusive = results.comparisons().stream()
                .filter(comparison -> comparison.status() == Comparison.Status.INCONCLUSIVE)
                .count();
        if (!failOnInconclusive || inconclusive == 0) {
            return results;
        }
        return results.plusFindings(List.of(Finding.error(
                FindingCode.INCONCLUSIVE,
                null,
                null,
                Text.count(inconclusive, "comparison") + " stayed inconclusive, and --fail-on counts that as a failure",
                "measure for longer, or raise --threshold")));
    }

    /** Reports list findings in their order. */
    private static Results withFirst(Results results, Finding first) {
        return results.withFindings(
                Stream.concat(Stream.of(first), results.findings().stream()).toList());
    }
}
