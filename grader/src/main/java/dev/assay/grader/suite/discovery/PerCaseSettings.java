package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.CaseSelection;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies the {@code per-case} entries of {@code assay.yaml} to a suite's cases. */
final class PerCaseSettings {
    private static final double DEFAULT_POINTS = 1;
    private static final PerCaseEntry NOTHING = new PerCaseEntry("", "", Settings.NONE, null, null, null, null);

    private final Suite suite;
    private final Settings flags;
    private final List<PerCaseEntry> entries;
    private final List<Glob> globs = new ArrayList<>();

    private PerCaseSettings(Suite suite, List<PerCaseEntry> entries, Settings flags) {
        this.suite = suite;
        this.entries = entries;
        this.flags = flags;
    }

    /**
     * The suite with its cases changed. A limit among the flags holds for every case.
     *
     * @param ownExitCodes the names of the cases whose own file gives the exit code
     * @throws InputException if an entry matches no case, or contradicts the suite's package
     */
    static Suite apply(Suite suite, List<PerCaseEntry> entries, Settings flags, Set<String> ownExitCodes) {
        PerCaseSettings settings = new PerCaseSettings(suite, entries, flags);
        settings.resolvePatterns();
        return settings.apply(ownExitCodes);
    }

    private void resolvePatterns() {
        List<String> names =
                new ArrayList<>(suite.cases().stream().map(TestCase::name).toList());
        names.addAll(MissingData.pendingCases(suite));
        List<Diagnostic> faults = new ArrayList<>();
        for (PerCaseEntry entry : entries) {
            try {
                globs.add(CaseSelection.resolve(entry.match(), names));
                checkFitsPackage(entry);
            } catch (BadValueException e) {
                faults.add(e.at(entry.where()));
            }
        }
        if (!faults.isEmpty()) {
            throw new InputException(faults);
        }
    }

    private void checkFitsPackage(PerCaseEntry entry) {
        if (entry.points() != null && suite.config().isPackage()) {
            throw new BadValueException(
                    "a package gives its own points",
                    "set them in " + suite.advice().settingsFile());
        }
        if (entry.limits().get(Setting.TIME_LIMIT).isPresent() && suite.infersTimeLimit()) {
            throw new BadValueException(
                    "a case has a time limit, but its package has none", "also set time-limit for the whole suite");
        }
    }

    private Suite apply(Set<String> ownExitCodes) {
        boolean scored = entries.stream().anyMatch(entry -> entry.points() != null);
        List<TestCase> cases = new ArrayList<>();
        List<String> withoutPoints = new ArrayList<>();
        for (TestCase test : suite.cases()) {
            PerCaseEntry entry = entryFor(test.name());
            TestCase.CaseConfig own = test.caseConfig();
            TestCase.CaseConfig config = own.withHidden(requireNonNullElse(entry.hidden(), own.hidden()))
                    .withRun(
                            own.args().isEmpty() ? requireNonNullElse(entry.args(), List.of()) : own.args(),
                            own.files(),
                            ownExitCodes.contains(test.name())
                                    ? own.exitCode()
                                    : requireNonNullElse(entry.exitCode(), own.exitCode()),
                            limitsOf(entry));
            Double points = entry.points() == null && (own.unitTest() != null || own.command() != null)
                    ? own.points()
                    : entry.points();
            if (scored && points == null) {
                withoutPoints.add(test.name());
            }
            cases.add(test.with(scored ? config.worth(null, requireNonNullElse(points, DEFAULT_POINTS)) : config));
        }
        List<Finding> findings = new ArrayList<>(suite.findings());
        if (!withoutPoints.isEmpty()) {
            findings.add(Finding.error(
                    FindingCode.DEFAULT_POINTS,
                    null,
                    SuiteFile.NAME,
                    "no entry gives points to " + Text.some(withoutPoints, 4) + ", so each would be worth 1",
                    "start per-case with {match: \"**\", points: 1}"));
        }
        Suite changed = suite.with(
                suite.config().isPackage() ? TestCase.markShared(cases) : cases, suite.referenceSolutions(), findings);

        return scored ? changed.withConfig(suite.config().withScoring(Scoring.sumOfCases())) : changed;
    }

    private PerCaseEntry entryFor(String name) {
        PerCaseEntry merged = NOTHING;
        for (int i = 0; i < entries.size(); i++) {
            merged = globs.get(i).matches(name) ? merged.then(entries.get(i)) : merged;
        }
        return merged;
    }

    private CaseLimits limitsOf(PerCaseEntry entry) {
        Duration time = limit(entry, Setting.TIME_LIMIT);
        return new CaseLimits(
                time == null
                        ? null
                        : Units.seconds(time) / Units.seconds(suite.settings().timeLimit()),
                limit(entry, Setting.MEMORY_LIMIT),
                limit(entry, Setting.OUTPUT_LIMIT));
    }

    private <T> @Nullable T limit(PerCaseEntry entry, Setting<T> setting) {
        return flags.get(setting).isPresent()
                ? null
                : entry.limits().get(setting).orElse(null);
    }
}
