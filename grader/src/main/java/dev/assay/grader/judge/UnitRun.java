package dev.assay.grader.judge;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs unit tests against one program. Tests share a process until one of them ends it; the rest then get a new one.
 * Hidden tests never share a process with visible ones, whose output students see. Thread-safe.
 */
public final class UnitRun {
    /** For starting the framework, importing the submission, and setting up a class. */
    private static final long LOADING_NANOS = 10_000_000_000L;

    private final CaseRunner runner;
    private final String mode;
    private final Map<String, TestCase> waiting = new LinkedHashMap<>();
    private final Map<String, JudgedRun> results = new HashMap<>();

    /** {@code tests} are those that may share processes, in their order unless {@code isReversed}. */
    public UnitRun(CaseRunner runner, List<TestCase> tests, boolean isReversed) {
        this.runner = runner;
        this.mode = isReversed ? "reversed" : "run";
        tests.forEach(test -> waiting.put(unit(test).id(), test));
    }

    /** The test's verdict. Each is handed out once: a test that is asked for again runs again. */
    public synchronized JudgedRun take(Worker worker, TestCase test) {
        String id = unit(test).id();
        if (!results.containsKey(id)) {
            waiting.putIfAbsent(id, test);
        }
        try {
            while (!results.containsKey(id)) {
                run(
                        worker,
                        waiting.values().stream()
                                .filter(other -> mayShare(test, other))
                                .toList(),
                        false);
            }
        } catch (Stopped e) {
            return e.run;
        } catch (IOException e) {
            String reason = FileTrees.reason(e);
            return JudgedRun.of(Verdict.JE, Text.visible(reason), Outcome.without(StopReason.FAULT, reason));
        }
        return requireNonNull(results.remove(id));
    }

    /** The process was interrupted, or Assay failed. */
    private static final class Stopped extends IOException {
        final transient JudgedRun run;

        Stopped(JudgedRun run) {
            this.run = run;
        }
    }

    private boolean mayShare(TestCase one, TestCase other) {
        return one.caseConfig().hidden() == other.caseConfig().hidden()
                && limits(one).memoryBytes() == limits(other).memoryBytes()
                && limits(one).outputBytes() == limits(other).outputBytes();
    }

    /** Gives at least one of the tests a result. */
    private void run(Worker worker, List<TestCase> tests, boolean isRetry) throws IOException {
        Map<String, String> tokens = new HashMap<>();
        List<List<String>> lines = new ArrayList<>();
        Limits first = limits(tests.get(0));
        long loading = Math.max(LOADING_NANOS, first.wallNanos());
        long cpu = 2 * loading;
        long wall = 3 * cpu;
        for (TestCase test : tests) {
            Limits own = limits(test);
            String token = UnitExchange.secret();
            tokens.put(unit(test).id(), token);
            lines.add(List.of(unit(test).id(), unit(test).file(), token, "" + own.cpuNanos(), "" + own.wallNanos()));
            cpu += own.cpuNanos();
            wall += own.wallNanos();
        }
        Limits all = first.cpuNanos() == 0 ? first : first.withCpuNanos(cpu).withWallNanos(wall);
        List<String> files =
                tests.stream().map(test -> unit(test).file()).distinct().toList();
        UnitExchange exchange = UnitExchange.run(
                worker,
                runner.program().launch(all),
                unit(tests.get(0)).tests(),
                new UnitExchange.Request(
                        mode, loading, files, lines, unit(tests.get(0)).secrets()));
        Outcome outcome = exchange.outcome();
        if (outcome.stop() == StopReason.CANCELLED || outcome.stop() == StopReason.FAULT) {
            throw new Stopped(ExitVerdicts.judge(outcome, all, runner.program()).orElseThrow());
        }
        int before = waiting.size();
        TestCase running = null;
        for (UnitExchange.Entry entry : exchange.entries()) {
            String token = tokens.get(entry.field(1));
            TestCase test = waiting.get(entry.field(1));
            if (test != null && token != null && entry.is("start")) {
                running = test;
            } else if (test != null && token != null && entry.is("end")) {
                running = null;
                settle(worker, test, UnitVerdicts.reported(entry, token, test, limits(test), outcome), false, isRetry);
            }
        }
        if (running != null) {
            JudgedRun lost = UnitVerdicts.lost(exchange, true, limits(running), all, runner.program());
            settle(worker, running, lost, waiting.size() < before && lost.verdict() != Verdict.TLE, isRetry);
        } else if (waiting.size() == before && files.size() > 1) {
            // Loading one file ended the process. The others may be sound.
            run(
                    worker,
                    tests.stream()
                            .filter(test -> unit(test).file().equals(files.get(0)))
                            .toList(),
                    false);
        } else if (waiting.size() == before) {
            tests.forEach(test -> keep(test, UnitVerdicts.lost(exchange, false, limits(test), all, runner.program())));
        }
    }

    /** A test that ended its process through no clear fault of its own runs once more, in a process to itself. */
    private void settle(Worker worker, TestCase test, JudgedRun run, boolean followsOthers, boolean isRetry)
            throws IOException {
        if (!isRetry && (followsOthers || UnitVerdicts.isDoubtful(run, limits(test)))) {
            run(worker, List.of(test), true);
        } else {
            keep(test, run);
        }
    }

    private void keep(TestCase test, JudgedRun run) {
        waiting.remove(unit(test).id());
        results.put(unit(test).id(), run);
    }

    private Limits limits(TestCase test) {
        return runner.launchFor(test).limits();
    }

    private static UnitTests.Test unit(TestCase test) {
        return requireNonNull(test.caseConfig().unitTest());
    }
}
