package dev.assay.grader.contest.mutate;

import dev.assay.grader.contest.mutate.source.SourceParser;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Mutates the solutions of one suite. Running mutants on the suite and searching for proofs take turns, so that neither
 * uses the whole budget.
 */
public final class MutationRun {
    /** The accepted solutions are compared on so many inputs even if no mutant survives. */
    private static final int COMPARED_INPUTS = 200;

    private static final long SHORTEST_TURN_NANOS = 1_000_000_000L;
    private static final long LONGEST_REDUCTION_NANOS = 2_000_000_000L;

    private final MutationContext context;
    private final List<Source> accepted;
    private final long seed;
    private final Progress progress;
    private final SuiteRunner suite;
    private final MutantCompiler builder;
    private final Map<Source, List<MutantState>> mutants = new LinkedHashMap<>();
    private final Map<Source, MutantState.QuickBuild> originals = new HashMap<>();
    private final List<InputException> refusals = new ArrayList<>();
    private @Nullable Search search;

    /** The parts that need the accepted solutions, which are built when the first mutant survives. */
    private record Search(AcceptedSolutions accepted, Prover prover, ProofSearch inputs) {}

    /** {@code accepted} are all solutions that must agree on a proof. They include those that will be mutated. */
    public MutationRun(MutationContext context, List<Source> accepted, long seed, Progress progress) {
        this.context = context;
        this.accepted = accepted;
        this.seed = seed;
        this.progress = progress;
        this.suite = new SuiteRunner(context);
        this.builder = new MutantCompiler(context, suite);
    }

    /** Runs until the deadline, or until nothing is left to try. */
    public void run(List<Source> solutions) throws IOException {
        for (Source solution : solutions) {
            try {
                List<MutantState> own = new ArrayList<>();
                for (SourceFile file : SourceFile.of(solution, context.session().languages())) {
                    SourceParser.mutations(solution.name(), file.text(), file.syntax())
                            .forEach(mutation -> own.add(new MutantState(file, mutation)));
                }
                if (own.isEmpty()) {
                    throw new InputException(
                            solution.name(),
                            "it has no comparison, number or statement to change",
                            "mutate another solution");
                }
                mutants.put(solution, own);
            } catch (InputException e) {
                refusals.add(e);
            }
        }
        progress.begin("Mutating", all().size());
        Deadline end = context.deadline();
        while (!end.hasPassed() && (hasWaiting() || hasOpenSurvivor())) {
            Deadline turn = end.within(Math.max(SHORTEST_TURN_NANOS, end.nanosLeft() / 2));
            screen(() -> turn.hasPassed() && hasOpenSurvivor());
            // The last moments are for moving the proofs to few inputs.
            long reserve = Math.min(LONGEST_REDUCTION_NANOS, end.nanosLeft() / 10);
            boolean isLast = !hasWaiting() || end.nanosLeft() < 4 * SHORTEST_TURN_NANOS;
            searchUntil(isLast ? end.within(end.nanosLeft() - reserve) : end.firstOf(2), isLast);
            if (isLast && (hasOpenSurvivor() || !hasWaiting())) {
                break;
            }
        }
        finish();
        warnOfUntried();
        warnOfChecker();
    }

    private void screen(BooleanSupplier turnIsOver) throws IOException {
        for (Source solution : List.copyOf(mutants.keySet())) {
            if (!originals.containsKey(solution) && !turnIsOver.getAsBoolean() && !context.isOver()) {
                prepare(solution);
            }
            screenSome(waiting().stream().filter(mutant -> mutant.quick != null).toList(), turnIsOver);
        }
        screenSome(
                waiting().stream()
                        .filter(mutant -> originals.containsKey(mutant.file.solution()))
                        .toList(),
                turnIsOver);
    }

    /** The drastic ones first, and else in random order, so that a short budget still reaches every part of a solution. */
    private List<MutantState> waiting() {
        List<MutantState> waiting =
                new ArrayList<>(all().stream().filter(MutantState::isWaiting).toList());
        Collections.shuffle(waiting, new Random(seed));
        waiting.sort(Comparator.comparing(mutant -> !mutant.mutation.kind().isDrastic()));
        return waiting;
    }

    private void screenSome(List<MutantState> some, BooleanSupplier turnIsOver) throws IOException {
        context.forEach(some, (mutant, worker) -> {
            if (turnIsOver.getAsBoolean()) {
                return;
            }
            MutantState.QuickBuild original = originals.get(mutant.file.solution());
            Program alone = mutant.quick == null ? builder.alone(mutant, worker) : null;
            if (alone != null && original != null) {
                mutant.quick = new MutantState.QuickBuild(alone, original.times());
            }
            if (mutant.quick != null) {
                suite.screen(mutant, mutant.quick, worker);
            }
            if (mutant.mayNotBuild) {
                builder.alone(mutant, worker);
            }
            progress.advance(mutant.file.place() + ":" + mutant.line, false);
        });
    }

    /** Checks that the original passes the suite, and makes the builds that its mutants share. */
    private void prepare(Source solution) throws IOException {
        Worker worker = context.session().worker(0);
        Build build = context.builder().build(solution, worker);
        if (build instanceof Build.Failed failed) {
            refuse(solution, failed.headline(), "make it compile, or install its language");
            return;
        }
        Program program = ((Build.Ready) build).program();
        SuiteRunner.Pass pass = suite.runAll(program, worker, Long.MAX_VALUE);
        SuiteRunner.Catch failure = pass.failure();
        if (failure != null) {
            refuse(
                    solution,
                    "it does not pass the suite: " + failure.run().verdict() + " on "
                            + failure.test().name() + " (" + failure.run().message() + ")",
                    "mutate a solution that is accepted; assay grade shows the details");
        } else if (pass.times() != null) {
            MutantState.QuickBuild original = new MutantState.QuickBuild(program, pass.times());
            originals.put(solution, original);
            mutants.getOrDefault(solution, List.of()).forEach(mutant -> mutant.original = program);
            Map<SourceFile, List<MutantState>> byFile = new LinkedHashMap<>();
            mutants.getOrDefault(solution, List.of())
                    .forEach(mutant -> byFile.computeIfAbsent(mutant.file, file -> new ArrayList<>())
                            .add(mutant));
            context.forEach(
                    List.copyOf(byFile.entrySet()),
                    (file, own) -> builder.share(file.getKey(), file.getValue(), original, own));
        }
    }

    private void refuse(Source solution, String problem, String fix) {
        if (!context.session().runners().isCancelled()) {
            mutants.remove(solution);
            refusals.add(new InputException(solution.name(), problem, fix));
        }
    }

    private boolean hasOpenSurvivor() {
        Search started = search;
        return started == null
                ? context.searches() && hasAny(Mutant.Status.SURVIVED)
                : all().stream().anyMatch(started.inputs()::isOpen);
    }

    private @Nullable Search startSearch() throws IOException {
        AcceptedSolutions solutions = search == null ? AcceptedSolutions.of(context, accepted) : null;
        if (solutions != null) {
            Prover prover = new Prover(context, suite, builder, solutions);
            search = new Search(solutions, prover, new ProofSearch(context, solutions, prover));
        }
        return search;
    }

    private void searchUntil(Deadline end, boolean isLast) throws IOException {
        Search started = hasOpenSurvivor() ? startSearch() : null;
        long seconds = isLast && started != null ? end.nanosLeft() / 1_000_000_000L : 0;
        if (seconds > 0) {
            progress.begin("Searching", seconds);
        }
        while (started != null && !end.hasPassed() && hasOpenSurvivor()) {
            started.inputs().round(all(), end);
            for (; seconds > end.nanosLeft() / 1_000_000_000L; seconds--) {
                progress.advance(with(Mutant.Status.PROVEN_WRONG).size() + " proven wrong", false);
            }
        }
    }

    private void finish() throws IOException {
        Search started = context.searches() && accepted.size() > 1 && !mutants.isEmpty() && !context.isOver()
                ? startSearch()
                : search;
        if (started == null) {
            return;
        }
        started.prover()
                .reduce(
                        with(Mutant.Status.PROVEN_WRONG),
                        context.deadline(),
                        context.session().worker(0));
        if (started.accepted().members().size() > 1) {
            started.inputs().compareOn(COMPARED_INPUTS, context.deadline());
        }
        List<String> names = started.accepted().members().stream()
                .map(AcceptedSolutions.Member::name)
                .toList();
        context.findings()
                .accept(Finding.note(
                        FindingCode.INPUTS_TRIED,
                        context.suite().name(),
                        null,
                        "tried " + Text.count(started.inputs().inputCount(), "input") + " "
                                + context.inputs().describe()
                                + (names.size() == 1
                                        ? "; the answers rest on " + names.get(0)
                                                + " alone, as there is no other accepted solution"
                                        : "; a proof needs the agreement of " + Text.some(names, 5))));
    }

    /** A survivor that was tried on no input must not look harmless. */
    private void warnOfUntried() {
        long untried = with(Mutant.Status.SURVIVED).stream()
                .filter(mutant -> mutant.triedInputs == 0)
                .count();
        if (untried > 0 && !context.searches()) {
            context.findings()
                    .accept(
                            Finding.note(
                                    FindingCode.INPUTS_TRIED,
                                    context.suite().name(),
                                    null,
                                    "unit tests take no input, so none was tried: read each survivor, and add a test for those that are wrong"));
        } else if (untried > 0 && !context.session().runners().isCancelled()) {
            context.findings()
                    .accept(Finding.warning(
                            FindingCode.NOT_MUTATED,
                            context.suite().name(),
                            null,
                            "no new input was tried on " + Text.count(untried, "survivor"),
                            context.inputs().hasEnded()
                                    ? "give a --generator whose inputs the validators accept"
                                    : "give a longer --budget"));
        }
    }

    private void warnOfChecker() {
        List<MutantState> unjudged =
                all().stream().filter(mutant -> mutant.checkerFault != null).toList();
        if (!unjudged.isEmpty()) {
            context.findings()
                    .accept(Finding.warning(
                            FindingCode.NOT_MUTATED,
                            context.suite().name(),
                            null,
                            "the checker failed on the output of " + Text.count(unjudged.size(), "mutant")
                                    + ", for example on " + unjudged.get(0).checkerFault,
                            "make the checker reject any wrong output without failing"));
        }
    }

    private boolean hasWaiting() {
        return all().stream().anyMatch(MutantState::isWaiting);
    }

    private List<MutantState> all() {
        return mutants.values().stream().flatMap(List::stream).toList();
    }

    private List<MutantState> with(Mutant.Status status) {
        return all().stream().filter(mutant -> mutant.status == status).toList();
    }

    private boolean hasAny(Mutant.Status status) {
        return !with(status).isEmpty();
    }

    /** Why each solution that has no mutants in the results was left out. */
    public List<InputException> refusals() {
        return refusals;
    }

    /** The inputs on which accepted solutions disagree. */
    public List<Counterexample> disagreements() {
        return search == null ? List.of() : search.accepted().disagreements();
    }

    /** Every mutant, in the order of the sources. The proven ones are saved first. */
    public List<Mutant> results(ProofSaver saver) throws IOException {
        List<Mutant> results = new ArrayList<>();
        for (MutantState mutant : all()) {
            results.add(mutant.toResult(
                    context.suite().name(),
                    saver.saveCase(mutant, context.session().worker(0)),
                    saver.saveSource(mutant)));
        }
        return results;
    }
}
