package dev.assay.grader.contest.mutate;

import dev.assay.grader.judge.CaseRunner;
import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.judge.ReuseRule;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs programs on the suite's own cases, up to the first that they fail. Thread-safe. */
final class SuiteRunner {
    private final MutationContext context;
    private final List<TestCase> cases;
    private final CaseOrder order;

    /** A case that a program fails. */
    record Catch(TestCase test, JudgedRun run) {}

    /**
     * A run on the whole suite. It has neither part if it was stopped.
     *
     * @param times if every case passed
     */
    record Pass(@Nullable CaseTimes times, @Nullable Catch failure) {}

    SuiteRunner(MutationContext context) {
        this.context = context;
        this.cases = context.suite().cases();
        this.order = new CaseOrder(cases.size());
    }

    /** Runs every case under the real limits. It gives up when the cases together took more than {@code maxCpuNanos}. */
    Pass runAll(Program program, Worker worker, long maxCpuNanos) throws IOException {
        CaseRunner runner = CaseRunner.of(context.judge(), program);
        List<Long> times = new ArrayList<>();
        long total = 0;
        for (TestCase test : cases) {
            if (context.isOver() || total > maxCpuNanos) {
                return new Pass(null, null);
            }
            JudgedRun run = run(runner, worker, test, runner.launchFor(test), ReuseRule.ONLY_ACCEPTED);
            if (run.verdict() != Verdict.AC) {
                return new Pass(null, run.isCancelled() ? null : new Catch(test, run));
            }
            long cpu = run.outcome().usage().cpuNanos();
            times.add(cpu < 0 ? Math.max(0, run.outcome().usage().wallNanos()) : cpu);
            total += times.get(times.size() - 1);
        }
        return new Pass(new CaseTimes(times), null);
    }

    /** Only runs on the suite's own cases are stored. A search's random inputs would push all else out. */
    private JudgedRun run(CaseRunner runner, Worker worker, TestCase test, Launch launch, ReuseRule rule)
            throws IOException {
        return worker.storing(context.session().store(), () -> runner.runOrReuse(worker, test, launch, rule))
                .requireNoFault();
    }

    /** Finds out whether a mutant is caught or survives, under short limits. If the time ends, it stays not run. */
    void screen(MutantState mutant, MutantState.QuickBuild build, Worker worker) throws IOException {
        CaseRunner runner = CaseRunner.of(context.judge(), build.program());
        String line = mutant.file.solution().name() + "/" + mutant.file.place() + ":" + mutant.line;
        // Unit tests run together in their own order, whichever is asked for first.
        List<Integer> indexes = context.suite().unitTests() != null
                ? IntStream.range(0, cases.size()).boxed().toList()
                : order.of(line, build.times());
        for (int i = 0; i < indexes.size(); i++) {
            TestCase test = cases.get(indexes.get(i));
            Launch launch = build.times().forCase(indexes.get(i), runner.launchFor(test));
            JudgedRun run = context.isOver() ? null : run(runner, worker, test, launch, ReuseRule.ANY_VERDICT);
            if (run == null || run.isCancelled()) {
                return;
            }
            if (run.verdict() != Verdict.AC) {
                order.learn(line, indexes.subList(0, i + 1));
                mutant.caught(new Catch(test, run));
                return;
            }
        }
        mutant.status = Mutant.Status.SURVIVED;
    }
}
