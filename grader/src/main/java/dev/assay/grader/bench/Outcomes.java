package dev.assay.grader.bench;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.batch.Entry;
import dev.assay.grader.batch.SuiteFacts;
import dev.assay.grader.judge.Referee;
import dev.assay.grader.judge.Summary;
import dev.assay.grader.results.CaseResult;
import dev.assay.grader.results.Comparison;
import dev.assay.grader.results.Environment;
import dev.assay.grader.results.Finding;
import dev.assay.grader.results.Measurement;
import dev.assay.grader.results.Results;
import dev.assay.grader.results.SolutionResult;
import dev.assay.grader.results.SuiteInfo;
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
final class Outcomes {
    private final Plan plan;
    private final Map<String, Referee> referees;
    private final List<Entrant> entrants;
    private final List<Contest> contests;
    private final List<SuiteInfo> suites = new ArrayList<>();
    private final List<CaseResult> rows = new ArrayList<>();
    private final List<SolutionResult> solutions = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    Outcomes(Plan plan, Map<String, Referee> referees, List<Entrant> entrants, List<Contest> contests) {
        this.plan = plan;
        this.referees = referees;
        this.entrants = entrants;
        this.contests = contests;
    }

    /** {@code comparisons} is the number that share the run's risk. */
    Results results(
            Environment environment, boolean complete, List<Finding> known, List<Metric> metrics, int comparisons) {
        findings.addAll(known);
        plan.suites().forEach(this::addVerdicts);
        List<Measurement> measurements = new ArrayList<>();
        for (Entrant entrant : entrants) {
            measurements.addAll(entrant.measurements(plan, metrics));
        }
        List<Comparison> concluded = new ArrayList<>();
        for (Contest contest : contests) {
            concluded.addAll(contest.conclude(comparisons));
        }
        return new Results(
                "bench",
                complete,
                withSchedule(environment),
                suites,
                rows,
                solutions,
                findings,
                concluded,
                measurements);
    }

    /** Without a suite, only failures get rows. An old version's failure is no fault of the change, and gets a warning. */
    private void addVerdicts(Suite suite) {
        Map<Entrant, List<CaseResult>> judged = new LinkedHashMap<>();
        int from = rows.size();
        for (Entrant entrant : entrants) {
            if (!entrant.entry.suite().name().equals(suite.name())) {
                continue;
            }
            if (isOldVersion(entrant.entry)) {
                warnOfFailure(entrant);
            } else if (!plan.bare() || entrant.hasFailed()) {
                judged.put(entrant, entrant.results());
                rows.addAll(judged.get(entrant));
            }
        }
        SuiteInfo info = SuiteFacts.of(
                suite,
                requireNonNull(referees.get(suite.name())),
                rows.subList(from, rows.size()),
                plan.withInputs() && !plan.bare());
        if (!plan.bare()) {
            suites.add(info);
        }
        judged.forEach((entrant, own) -> solutions.add(Summary.of(info, entrant.planned(plan.bare()), own)));
    }

    @SuppressWarnings("ReferenceEquality") // Comparing entries would compare all their cases.
    private boolean isOldVersion(Entry entry) {
        return plan.versions() && plan.matches().stream().anyMatch(match -> match.baseline() == entry);
    }

    private void warnOfFailure(Entrant entrant) {
        List<CaseResult> failed = entrant.results().stream()
                .filter(row -> row.verdict().isFailure())
                .toList();
        if (!failed.isEmpty()) {
            CaseResult first = failed.get(0);
            findings.add(Finding.warning(
                    "baseline-failed",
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
        for (Contest contest : contests) {
            for (Bout bout : contest.bouts) {
                if (!bout.hasFailed() && bout.now.hasRun()) {
                    counts.merge(describe(contest, bout), 1, Integer::sum);
                    Optional.ofNullable(bout.isDuet() ? bout.objection() : null).ifPresent(hidden::add);
                }
            }
        }
        if (!hidden.isEmpty()) {
            findings.add(Finding.warning(
                    "duet-does-not-fit",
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

    private String describe(Contest contest, Bout bout) {
        if (plan.schedule() != Schedule.AUTO) {
            return plan.schedule().label() + ", as asked";
        }
        return bout.isDuet()
                ? "duet on one core, since both sides are single-threaded and CPU-bound"
                : "interleaved, since " + requireNonNullElse(contest.reason(bout), "programs cannot be pinned here");
    }
}
