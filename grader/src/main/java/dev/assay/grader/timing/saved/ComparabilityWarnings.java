package dev.assay.grader.timing.saved;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Warns of what limits a comparison of saved runs: failures, different machines, and the lack of pairing. */
final class ComparabilityWarnings {
    private ComparabilityWarnings() {}

    static List<Finding> about(EarlierRuns history, SavedRun now, double noise) {
        List<Finding> findings = new ArrayList<>();
        for (String failure : now.failures()) {
            findings.add(Finding.error(
                    FindingCode.FAILED_RUNS, null, now.name(), failure, "repeat the run when nothing fails"));
        }
        List<SavedRun> sides = new ArrayList<>(List.of(now));
        if (!history.baselines().isEmpty()) {
            SavedRun old = history.baselines().get(0);
            sides.add(old);
            for (String failure : old.failures()) {
                findings.add(Finding.warning(
                        FindingCode.BASELINE_FAILED, null, old.name(), failure, "use a baseline that passed"));
            }
            findings.addAll(differences(old, now));
        }
        for (SavedRun run : sides) {
            run.results().findings().stream()
                    .filter(finding -> finding.is(FindingCode.NO_SCORE)
                            || finding.is(FindingCode.NOT_STEADY)
                            || finding.is(FindingCode.LINES_IGNORED)
                            || (run.equals(now) && finding.is(FindingCode.BETTER_DIRECTION)))
                    .forEach(finding -> findings.add(finding.withSuite(null).withPath(run.name())));
        }
        findings.addAll(history.findings());
        findings.add(Finding.note(
                FindingCode.UNPAIRED,
                null,
                null,
                "these runs were not paired, so they can prove only a large change. The intervals allow for a drift between runs "
                        + (history.runs().size() > 2 ? "as the history shows it, or else " : "") + "of "
                        + percent(noise)
                        + " (--noise). assay bench and assay gate find much smaller changes."));
        return findings;
    }

    static String percent(double fraction) {
        return Units.decimal(100 * fraction, 2) + "%";
    }

    static List<Finding> differences(SavedRun old, SavedRun now) {
        Map<String, Function<Environment, @Nullable Object>> facts = new LinkedHashMap<>();
        facts.put("processors", Environment::processor);
        facts.put("numbers of cores", Environment::cores);
        facts.put("JDKs", Environment::java);
        facts.put(
                "JVM compiler settings",
                environment -> environment.method().containsKey("compilation") ? "-Xbatch" : "the default");
        for (String language : now.results().environment().toolchains().keySet()) {
            facts.put(
                    language + " toolchains",
                    environment -> environment.toolchains().get(language));
        }
        List<Finding> findings = new ArrayList<>();
        facts.forEach((what, fact) -> {
            Object before = fact.apply(old.results().environment());
            Object after = fact.apply(now.results().environment());
            if (before != null && after != null && !before.equals(after)) {
                findings.add(Finding.warning(
                        FindingCode.ENVIRONMENT_DIFFERS,
                        null,
                        null,
                        "the runs had different " + what + ": " + before + " in " + old.name() + ", and " + after
                                + " in " + now.name(),
                        "measure both versions on one machine, as assay gate does"));
            }
        });
        return findings;
    }
}
