package dev.assay.grader.contest.mutate;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.contest.mutate.source.Mutation;
import dev.assay.grader.contest.mutate.source.SwitchedSource;
import dev.assay.grader.contest.mutate.source.Syntax;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.suite.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds mutants: many in one build where that is possible, and else each alone. */
final class MutantCompiler {
    /** A larger build is slow to compile, and its choices slow every run. */
    private static final int MAX_SHARED = 600;

    /** A group of fewer mutants is not worth a build of its own that may fail again. */
    private static final int MIN_SHARED = 3;

    private static final int MAX_FAILED_BUILDS = 12;
    private static final Pattern ERROR_LINE =
            Pattern.compile("(?m)^[^:\\n]*+:(\\d{1,9}):(?:\\d++:)? ++(?:error|required from here)");

    private final MutationContext context;
    private final SuiteRunner suite;

    MutantCompiler(MutationContext context, SuiteRunner suite) {
        this.context = context;
        this.suite = suite;
    }

    /** The mutant as {@code grade} would build it. Null if it does not build, which the mutant then records. */
    @Nullable
    Program alone(MutantState mutant, Worker worker) throws IOException {
        if (mutant.alone == null) {
            Build build = build(mutant.file, mutant.text(), worker);
            if (build instanceof Build.Ready ready) {
                mutant.alone = ready.program();
            } else if (!context.session().runners().isCancelled()) {
                mutant.notBuilt(((Build.Failed) build).headline());
            }
        }
        return mutant.alone;
    }

    private Build build(SourceFile file, String text, Worker worker) throws IOException {
        Path directory = context.session().work().newDirectory();
        Build build = context.builder().build(file.at(file.write(directory, text)), worker);
        if (build instanceof Build.Failed failed
                && failed.verdict() == Verdict.JE
                && !context.session().runners().isCancelled()) {
            throw new IOException("a mutant of " + file.solution().name() + ": " + failed.headline());
        }
        return build;
    }

    /** Gives a quick build to those of a file's mutants that can share one. */
    void share(SourceFile file, List<MutantState> mutants, MutantState.QuickBuild original, Worker worker)
            throws IOException {
        if (file.syntax() != Syntax.PYTHON) {
            shareCompiled(
                    file,
                    mutants.stream()
                            .filter(mutant -> mutant.mutation.site() != null)
                            .toList(),
                    worker);
        } else if (file.isWholeSolution() && context.suite().unitTests() == null) {
            shareInterpreter(file, mutants, original, worker);
        }
    }

    /** A script needs no build: the original's command runs another file. */
    private void shareInterpreter(
            SourceFile file, List<MutantState> mutants, MutantState.QuickBuild original, Worker worker)
            throws IOException {
        Path directory = context.session().work().newDirectory().toRealPath();
        Path unchanged = file.write(directory.resolve("0"), file.text());
        Program host = null;
        CaseTimes times = null;
        for (Program interpreter : interpreters(file.solution(), original.program(), worker)) {
            if (times != null && times.totalNanos() < original.times().totalNanos()) {
                break;
            }
            CaseTimes own = suite.runAll(
                            interpreter.withMain(unchanged, directory),
                            worker,
                            times == null ? 2 * original.times().totalNanos() + 1_000_000_000L : times.totalNanos())
                    .times();
            if (own != null && (times == null || own.totalNanos() < times.totalNanos())) {
                host = interpreter;
                times = own;
            }
        }
        for (int i = 0; i < mutants.size() && host != null && times != null; i++) {
            Path script = file.write(
                    directory.resolve(Integer.toString(i + 1)), mutants.get(i).text());
            mutants.get(i).quick = new MutantState.QuickBuild(host.withMain(script, directory), times);
        }
    }

    /** A package's judge may use PyPy, which starts much more slowly than CPython. Proofs always use the judge's. */
    private List<Program> interpreters(Source solution, Program original, Worker worker) {
        if (original.language() == null || !original.language().id().startsWith("pypy")) {
            return List.of(original);
        }
        Source.Recipe own = solution.recipe();
        String language = Dialect.code(requireNonNull(original.language()).id(), Dialect.PLAIN);
        Source.Recipe plain = own.withTrusted(false).withLanguage(language);
        return context.builder().build(solution.withCommand(null).withRecipe(plain), worker)
                        instanceof Build.Ready ready
                ? List.of(ready.program(), original)
                : List.of(original);
    }

    /** After a failed build, the mutants on the lines that the compiler names are left out. If it names none, the group is halved. */
    private void shareCompiled(SourceFile file, List<MutantState> mutants, Worker worker) throws IOException {
        Deque<List<MutantState>> groups = new ArrayDeque<>();
        for (int from = 0; from < mutants.size(); from += MAX_SHARED) {
            groups.add(mutants.subList(from, Math.min(mutants.size(), from + MAX_SHARED)));
        }
        for (int failures = 0; !groups.isEmpty() && failures < MAX_FAILED_BUILDS && !context.isOver(); ) {
            List<MutantState> group = groups.remove();
            if (group.size() < MIN_SHARED) {
                continue;
            }
            SwitchedSource source = new SwitchedSource(
                    file.text(),
                    file.syntax(),
                    group.stream().map(mutant -> mutant.mutation).toList());
            Build build = build(file, source.text(), worker);
            if (build instanceof Build.Ready ready) {
                assign(ready.program(), group, worker);
                continue;
            }
            failures++;
            List<Mutation> blamed = source.onLines(errorLines(((Build.Failed) build).message()));
            if (blamed.isEmpty()) {
                groups.add(group.subList(0, group.size() / 2));
                groups.add(group.subList(group.size() / 2, group.size()));
            } else {
                groups.add(group.stream()
                        .filter(mutant -> !blamed.contains(mutant.mutation))
                        .toList());
            }
        }
    }

    /** A shared build is used only if the original in it passes the suite. */
    private void assign(Program shared, List<MutantState> group, Worker worker) throws IOException {
        CaseTimes times = suite.runAll(shared.withVariable(SwitchedSource.VARIABLE, "0"), worker, Long.MAX_VALUE)
                .times();
        for (int i = 0; i < group.size() && times != null; i++) {
            group.get(i).quick = new MutantState.QuickBuild(
                    shared.withVariable(SwitchedSource.VARIABLE, Integer.toString(i + 1)), times);
        }
    }

    private static Set<Integer> errorLines(String messages) {
        Set<Integer> lines = new HashSet<>();
        for (Matcher error = ERROR_LINE.matcher(messages); error.find(); ) {
            lines.add(Integer.parseInt(error.group(1)));
        }
        return lines;
    }
}
