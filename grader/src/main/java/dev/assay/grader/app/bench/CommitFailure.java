package dev.assay.grader.app.bench;

import dev.assay.grader.measure.Budget;
import dev.assay.grader.measure.sides.Sides;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why a commit could not be timed, for the commands that then go on with other commits. */
final class CommitFailure {
    private CommitFailure() {}

    /** The first failure of a program in a run, if there is one. */
    static Optional<String> of(Results run) {
        Stream<String> cases = run.results().stream()
                .filter(row -> row.verdict().isFailure())
                .map(row -> row.solution() + " got " + row.verdict() + ": " + row.message());
        Stream<String> solutions = run.solutions().stream()
                .filter(ExitCode::fails)
                .map(row -> row.solution() + " got " + row.verdict() + ": " + row.message());
        Stream<String> errors = run.findings().stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .map(Finding::message);
        return Stream.concat(cases, Stream.concat(solutions, errors)).findFirst();
    }

    /**
     * Why a run was refused, as when an old commit lacks a suite or a program.
     *
     * @throws InputException the same one, if the budget is too small or the versions do not run their own code: it is so for every commit
     */
    static String of(InputException refusal) {
        Diagnostic first = refusal.diagnostics().get(0);
        if (refusal instanceof Budget.TooSmall || refusal instanceof Sides.ForeignCode) {
            throw refusal;
        }
        return first.where() + ": " + first.problem();
    }
}
