package dev.assay.grader.contest.validate;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.contest.validators.Validator.Refusal;
import dev.assay.grader.contest.validators.Validators;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.batch.BatchRunner;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the checks of one suite share: the suite, its judge, the workers and the findings so far. */
final class CheckContext {
    final Suite suite;
    final CaseJudge caseJudge;
    final ProgramMaker builder;
    final List<Finding> findings = new ArrayList<>();

    private final BatchRunner batch;

    /** A check of one item. */
    @FunctionalInterface
    interface Check<T, R> {
        R apply(T item, Worker worker) throws IOException;
    }

    /** The command was interrupted, so the checks' results are not reliable. */
    static final class Interrupted extends IOException {}

    CheckContext(Suite suite, CaseJudge caseJudge, BatchRunner batch) {
        this.suite = suite;
        this.caseJudge = caseJudge;
        this.builder = batch.builder();
        this.batch = batch;
    }

    /** Checks the items on all workers, and returns the results in the items' order. */
    <T, R> List<R> each(String phase, List<T> items, Check<T, R> check) throws IOException {
        return eachUntil(phase, items, check, result -> false);
    }

    /**
     * As {@link #each}, up to and including the first result that {@code isLast}, so that a program which hangs is
     * waited for only once.
     */
    <T, R> List<R> eachUntil(String phase, List<T> items, Check<T, R> check, Predicate<R> isLast) throws IOException {
        Map<Integer, R> results = new ConcurrentHashMap<>();
        AtomicInteger last = new AtomicInteger(items.size());
        batch.parallel()
                .forEach(
                        phase,
                        suite.name(),
                        IntStream.range(0, items.size()).boxed().toList(),
                        (index, worker) -> {
                            if (index < last.get()) {
                                R result = worker.storing(
                                        batch.session().store(), () -> check.apply(items.get(index), worker));
                                results.put(index, result);
                                if (isLast.test(result)) {
                                    last.accumulateAndGet(index, Math::min);
                                }
                            }
                        });
        if (batch.session().runners().isCancelled()) {
            throw new Interrupted();
        }
        return List.copyOf(new TreeMap<>(results).headMap(last.get(), true).values());
    }

    /** Builds validators, and reports those that cannot run. */
    Validators build(List<JuryProgram> programs) throws IOException {
        String phase =
                "Building " + Text.some(programs.stream().map(JuryProgram::name).toList(), 2) + " of " + suite.name();
        Validators validators = each(
                        phase, List.of(programs), (all, worker) -> Validators.of(all, suite, builder, worker))
                .get(0);
        findings.addAll(validators.obstacles());
        return validators;
    }

    /** One validator's verdict on a file of each case; empty, after an error is reported, if it fails to give one. */
    Optional<List<Optional<Refusal>>> validateEach(
            String phase, List<TestCase> tests, Function<TestCase, Path> file, Check<TestCase, Optional<Refusal>> check)
            throws IOException {
        List<Optional<Refusal>> refusals = eachUntil(
                phase,
                tests,
                (test, worker) -> worker.expecting(Optional::isEmpty, () -> check.apply(test, worker)),
                CheckContext::isFault);
        int last = refusals.size() - 1;
        if (last < 0 || !isFault(refusals.get(last))) {
            return Optional.of(refusals);
        }
        Refusal fault = refusals.get(last).orElseThrow();
        error(
                FindingCode.VALIDATOR_FAILED,
                fault.validator(),
                "this validator gives no verdict on " + name(file.apply(tests.get(last)))
                        + ", and was not run on the remaining files: " + fault.reason(),
                "run the validator on that file by hand, and remove the cause of its failure");
        return Optional.empty();
    }

    static boolean isFault(Optional<Refusal> verdict) {
        return verdict.filter(Refusal::isFault).isPresent();
    }

    /** A file's path in the suite. */
    String name(Path file) {
        return file.startsWith(suite.root()) ? suite.root().relativize(file).toString() : FileNames.name(file);
    }

    /** The cases, without those that are links to the files of an earlier case. */
    List<TestCase> distinctCases() {
        return suite.cases().stream()
                .filter(test -> requireNonNullElse(test.caseConfig().shared(), test.name())
                        .equals(test.name()))
                .toList();
    }

    void error(FindingCode code, @Nullable String path, String message, String fix) {
        findings.add(Finding.error(code, suite.name(), path, message, fix));
    }

    void warning(FindingCode code, @Nullable String path, String message, String fix) {
        findings.add(Finding.warning(code, suite.name(), path, message, fix));
    }

    void note(FindingCode code, @Nullable String path, String message, @Nullable String fix) {
        findings.add(new Finding(Finding.Severity.NOTE, code, suite.name(), path, message, fix));
    }
}
