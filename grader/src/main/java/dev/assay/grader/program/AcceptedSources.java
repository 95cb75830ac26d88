package dev.assay.grader.program;

import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A suite's accepted solutions, and the order in which they are chosen as the reference, whose answers count. */
public record AcceptedSources(Suite suite) {
    /** In the suite's order. */
    public List<Source> all() {
        return suite.referenceSolutions().stream()
                .filter(ReferenceSolution::isAccepted)
                .map(solution -> Source.reference(solution, suite))
                .toList();
    }

    /** For the suite's own cases: the one that the suite calls its main solution, and then the rest in order. */
    public List<Source> mainFirst() {
        return all().stream().sorted(byMain()).toList();
    }

    /** For many new inputs: the main solution, then those in C or C++ since they answer soonest, then the rest. */
    public List<Source> forNewInputs(List<Source> sources) {
        return sources.stream()
                .sorted(byMain().thenComparing(
                                source -> !FileNames.name(source.path()).matches(".*\\.(c|cc|cpp)")))
                .toList();
    }

    private Comparator<Source> byMain() {
        return Comparator.comparing(source ->
                at(source.path()).filter(own -> own.expect().equals("main")).isEmpty());
    }

    /** The accepted solution in this file or folder. */
    public Optional<Source> acceptedAt(Path path) {
        return at(path).filter(ReferenceSolution::isAccepted).map(own -> Source.reference(own, suite));
    }

    /** A solution that the user named. If it is one of the suite's own, it is built as the suite says. */
    public Source named(Source given) {
        return at(given.path())
                .map(own -> new Source(
                        given.name(),
                        own.path(),
                        null,
                        own.args(),
                        Source.reference(own, suite).recipe()))
                .orElseGet(() -> given.in(suite));
    }

    private Optional<ReferenceSolution> at(Path path) {
        return suite.referenceSolutions().stream()
                .filter(own -> FileTrees.real(own.path()).equals(FileTrees.real(path)))
                .findFirst();
    }
}
