package dev.assay.grader.contest.validate;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.Source;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.UniqueNames;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Narrows a validation to the solutions that were named, and says in each suite what is left out. */
public final class ValidationScope {
    private ValidationScope() {}

    /**
     * A solution is named by its path, or by its name in the suite. A path that no suite lists is expected to be accepted.
     *
     * @throws InputException if one is neither
     */
    public static List<Suite> apply(List<Suite> suites, ProgramSelection solutions, boolean someCases, Path directory) {
        if (solutions.isEmpty() && !someCases) {
            return suites;
        }
        ProgramSelection foreign = solutions.withPrograms(solutions.programs().stream()
                .filter(choice -> suites.stream()
                        .flatMap(suite -> suite.referenceSolutions().stream())
                        .noneMatch(reference -> names(choice, reference, directory)))
                .toList());
        foreign.checkReadable(directory);
        List<Suite> narrowed = new ArrayList<>();
        for (Suite suite : suites) {
            List<ReferenceSolution> kept = new ArrayList<>(suite.referenceSolutions());
            Predicate<ReferenceSolution> isChosen = reference -> solutions.isEmpty()
                    || solutions.programs().stream().anyMatch(choice -> names(choice, reference, directory));
            if (!solutions.isEmpty() && foreign.isEmpty() && kept.stream().noneMatch(isChosen)) {
                continue;
            }
            boolean addsAccepted = suite.infersTimeLimit()
                    && kept.stream().anyMatch(isChosen.negate().and(ReferenceSolution::isAccepted));
            kept.removeIf(reference -> !isChosen.test(reference) && !(addsAccepted && reference.isAccepted()));
            Set<String> taken =
                    kept.stream().map(ReferenceSolution::name).collect(Collectors.toCollection(HashSet::new));
            for (Source source : foreign.sources(directory)) {
                kept.add(new ReferenceSolution(
                        UniqueNames.claim(source.name(), taken), source.path(), List.of(), "accepted"));
            }
            List<Finding> findings = new ArrayList<>(suite.findings());
            findings.add(Finding.note(
                    FindingCode.PARTIAL_VALIDATION,
                    suite.name(),
                    someCases ? "--cases" : null,
                    "only the chosen "
                            + (solutions.isEmpty() ? "cases" : someCases ? "cases and solutions" : "solutions") + " ran"
                            + (addsAccepted
                                    ? ", with the accepted solutions, from which the time limit is inferred"
                                    : "")));
            narrowed.add(suite.with(suite.cases(), kept, findings));
        }
        return narrowed;
    }

    private static boolean names(ProgramSelection.Choice choice, ReferenceSolution reference, Path directory) {
        return reference.name().equals(choice.text())
                || FileTrees.real(directory.resolve(choice.path())).equals(FileTrees.real(reference.path()));
    }
}
