package dev.assay.grader.judge;

import dev.assay.grader.judge.compare.CompareRules;
import dev.assay.grader.judge.compare.DmojChecker;
import dev.assay.grader.judge.compare.Mismatch;
import dev.assay.grader.judge.compare.OutputComparator;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The built-in comparison for each of a suite's cases. In a Kattis or DMOJ package it can differ from case to case. */
final class CompareRuleSelector {
    private final Map<List<String>, CompareRules> byFlags = new LinkedHashMap<>();
    private final CompareRules defaultRules;
    private final Map<List<String>, DmojChecker> dmojCheckers = new LinkedHashMap<>();
    private @Nullable Finding fault;

    CompareRuleSelector(Suite suite, CheckerConfig judging) {
        String builtIn = judging.builtIn();
        CompareRules rules = CompareRules.of(suite.settings());
        if (CheckerConfig.KATTIS.equals(builtIn)) {
            suite.cases().forEach(test -> add(suite, test));
            suite.config().selfTests().stream()
                    .filter(selfTest -> selfTest.output() != null)
                    .forEach(selfTest -> add(suite, selfTest.test()));
            rules = byFlags.values().stream().findFirst().orElse(rules);
        } else if (CheckerConfig.DMOJ.equals(builtIn)) {
            suite.cases()
                    .forEach(test ->
                            dmojCheckers.computeIfAbsent(test.caseConfig().checkerArgs(), DmojChecker::new));
            rules = firstDmojChecker().rules();
        } else if (builtIn != null) {
            rules = CompareRules.testlib(builtIn).orElseThrow();
        }
        defaultRules = rules;
    }

    private void add(Suite suite, TestCase test) {
        try {
            byFlags.computeIfAbsent(test.caseConfig().checkerArgs(), CompareRules::kattis);
        } catch (BadValueException e) {
            Diagnostic bad = e.at("");
            fault = fault != null
                    ? fault
                    : Finding.error(
                            FindingCode.BAD_VALIDATOR_FLAGS,
                            suite.name(),
                            suite.advice().settingsFile(),
                            "nothing can be judged: for " + test.name() + ", " + bad.problem(),
                            bad.fix());
        }
    }

    /** The error in the suite's validator flags, if there is one. */
    @Nullable
    Finding fault() {
        return fault;
    }

    CompareRules of(TestCase test) {
        CaseCommand command = test.caseConfig().command();
        if (command != null && command.match() != null) {
            return defaultRules.withMatch(command.match());
        }
        return variesByCase() ? byFlags.getOrDefault(test.caseConfig().checkerArgs(), defaultRules) : defaultRules;
    }

    private DmojChecker firstDmojChecker() {
        return dmojCheckers.values().stream().findFirst().orElseGet(() -> new DmojChecker(List.of()));
    }

    /** The first difference between an output and its case's answer that the case's rules do not allow. */
    Optional<Mismatch> compare(OutputComparator comparator, TestCase test, ByteSource output) throws IOException {
        ByteSource answer = ByteSource.of(test.answer());
        return dmojCheckers.isEmpty()
                ? comparator.compare(output, answer, of(test))
                : dmojCheckers
                        .getOrDefault(test.caseConfig().checkerArgs(), firstDmojChecker())
                        .compare(comparator, output, answer);
    }

    /** The rules of the first case. */
    CompareRules defaultRules() {
        return defaultRules;
    }

    boolean variesByCase() {
        return byFlags.size() > 1 || dmojCheckers.size() > 1;
    }

    String describe() {
        return (dmojCheckers.isEmpty()
                        ? defaultRules.describe()
                        : firstDmojChecker().describe())
                + (variesByCase() ? " (other rules for some cases)" : "");
    }
}
