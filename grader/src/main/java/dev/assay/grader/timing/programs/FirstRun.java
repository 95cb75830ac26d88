package dev.assay.grader.timing.programs;

import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.FileTrace;
import dev.assay.grader.process.Launch;
import dev.assay.grader.run.Session;
import dev.assay.grader.timing.sides.SideCheck;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Function;

/** Traces the first run of a version's command on a case, which is a warm-up, and has the files that it read checked. */
record FirstRun(Session session, SideCheck check, String command, String caseName, Path directory) {
    JudgedRun run(Launch launch, Function<Launch, JudgedRun> runner) {
        Path log = session.work().newPath("trace");
        JudgedRun run = runner.apply(launch.wrappedIn(session.runners().tracer(log)));
        if (run.isCancelled()) {
            return run;
        }
        try {
            FileTrace trace = FileTrace.take(log);
            check.checkRun(command, caseName, directory, trace);
            boolean mayBeTheTracer = trace.isDisturbed() || (trace.isKnown() && run.verdict() == Verdict.TLE);
            return run.verdict() != Verdict.AC && mayBeTheTracer ? runner.apply(launch) : run;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
