package dev.assay.grader.measure.programs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.batch.ResultsBuilder;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** Turns what was measured into the results model. */
final class BenchResults {
    private final BenchPlan plan;
    private final Map<String, CaseJudge> caseJudges;
    private final List<TimedProgram> timedPrograms;
    private final List<SuitePair> suitePairs;
    private final ResultsBuilder builder;

    BenchResults(
            BenchPlan plan,
            Map<String, CaseJudge> caseJudges,
            List<TimedProgram> timedPrograms,
            List<SuitePair> suitePairs) {
        this.plan = plan;
        this.builder = new ResultsBuilder(plan.withInputs());
        this.caseJudges = caseJudges;
        this.timedPrograms = timedPrograms;
        this.suitePairs = suitePairs;
    }

    /** {@code comparisons} is the number that share the run's risk. */
    Results results(
            Environment environment, boolean complete, List<Finding> known, List<Metric> metrics, int comparisons) {
        builder.addFindings(known);
        plan.suites().forEach(this::addVerdicts);
        List<Measurement> measurements = new ArrayList<>();
        for (TimedProgram timedProgram : timedPrograms) {
            measurements.addAll(timedProgram.measurements(plan, metrics));
        }
        List<Comparison> concluded = new ArrayList<>();
        for (SuitePair suitePair : suitePairs) {
            concluded.addAll(suitePair.conclude(comparisons));
        }
        return builder.build("bench", complete, withSchedule(environment), concluded, measurements);
    }

    /** Without a suite, only failures get rows. An old version's failure is no fault of the change, and gets a warning. */
    private void addVerdicts(Suite suite) {
        List<ResultsBuilder.Solution> judged = new ArrayList<>();
        for (TimedProgram timedProgram : timedPrograms) {
            if (!timedProgram.entry.suite().name().equals(suite.name())) {
                continue;
            }
            if (isOldVersion(timedProgram.entry)) {
                warnOfFailure(timedProgram);
            } else if (!plan.bare() || timedProgram.hasFailed()) {
                judged.add(new ResultsBuilder.Solution(timedProgram.planned(plan.bare()), timedProgram.results()));
            }
        }
        CaseJudge caseJudge = requireNonNull(caseJudges.get(suite.name()));
        if (plan.bare()) {
            builder.addSolutionsOnly(suite, caseJudge, judged);
        } else {
            builder.addSuite(suite, caseJudge, judged);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Comparing entries would compare all their cases.
    private boolean isOldVersion(GradingJob entry) {
        return plan.versions() && plan.matches().stream().anyMatch(match -> match.baseline() == entry);
    }

    private void warnOfFailure(TimedProgram timedProgram) {
        List<CaseResult> failed = timedProgram.results().stream()
                .filter(row -> row.verdict().isFailure())
                .toList();
        if (!failed.isEmpty()) {
            CaseResult first = failed.get(0);
            builder.addFinding(Finding.warning(
                    FindingCode.BASELINE_FAILED,
                    plan.bare() ? null : first.suite(),
                    null,
                    first.solution() + " failed on " + Text.count(failed.size(), "case")
                            + ", so no slowdown can be seen there; " + first.caseName() + " got " + first.verdict()
                            + ": " + first.message(),
                    "nothing, if the change adds or mends these cases"));
        }
    }

    /** Says which schedule was used, and why. */
    private Environment withSchedule(Environment environment) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        Set<String> hidden = new LinkedHashSet<>();
        for (SuitePair suitePair : suitePairs) {
            for (CasePair casePair : suitePair.casePairs) {
                if (!casePair.hasFailed() && casePair.now.hasRun()) {
                    counts.merge(describe(suitePair, casePair), 1, Integer::sum);
                    Optional.ofNullable(casePair.isDuet() ? casePair.objection() : null)
                            .ifPresent(hidden::add);
                }
            }
        }
        if (!hidden.isEmpty()) {
            builder.addFinding(Finding.warning(
                    FindingCode.DUET_DOES_NOT_FIT,
                    null,
                    null,
                    "a duet compares CPU time only, and hides that " + Text.some(hidden, 3),
                    "leave --schedule out, or use --schedule interleaved"));
        }
        StringJoiner text = new StringJoiner("; ");
        counts.forEach(
                (how, count) -> text.add(counts.size() == 1 ? how : how + " (" + Text.count(count, "case") + ")"));
        return counts.isEmpty() ? environment : environment.withMethod("schedule", text.toString());
    }

    private String describe(SuitePair suitePair, CasePair casePair) {
        if (plan.schedule() != PairingMode.AUTO) {
            return plan.schedule().label() + ", as asked";
        }
        return casePair.isDuet()
                ? "duet on one core, since both sides are single-threaded and CPU-bound"
                : "interleaved, since "
                        + requireNonNullElse(suitePair.reason(casePair), "programs cannot be pinned here");
    }
}
