package dev.assay.grader.contest.generate;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.judge.CaseRunner;
import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.judge.ReuseRule;
import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.AcceptedSources;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Writes answers with the main solution, and has the other accepted solutions confirm them. Thread-safe. */
final class AnswerMaker {
    /** Making data does not test speed, so solutions get this many times a stated time limit. */
    private static final int TIME_FACTOR = 5;

    private final Suite suite;
    private final Staging staging;
    private final ProgramMaker builder;

    private final CaseJudge judge;

    private final AcceptedSources sources;
    private final List<Source> accepted;
    private final @Nullable Source chosen;
    private final Set<String> authors = ConcurrentHashMap.newKeySet();
    private final Set<String> confirmers = ConcurrentHashMap.newKeySet();

    /** The solutions that ran out of time. Asking them about every other case could take hours. */
    private final Set<String> tooSlow = ConcurrentHashMap.newKeySet();

    /** {@code chosen} writes every answer; if it is null, the plan or else the suite says which solution does. */
    AnswerMaker(Suite suite, Staging staging, ProgramMaker builder, CaseJudge judge, @Nullable Source chosen) {

        this.suite = suite;
        this.staging = staging;
        this.builder = builder;

        this.judge = judge;

        this.sources = new AcceptedSources(suite);
        this.accepted = sources.mainFirst();
        this.chosen = chosen == null ? null : sources.acceptedAt(chosen.path()).orElseGet(() -> sources.named(chosen));
    }

    /** Which solutions did the work so far, in words; empty if none did. */
    String describe() {
        return (authors.isEmpty() ? "" : "; the answers are from " + Text.some(new TreeSet<>(authors), 4))
                + (confirmers.isEmpty() ? "" : "; confirmed by " + Text.some(new TreeSet<>(confirmers), 4));
    }

    /** Stages the case's answer if it awaits one, and confirms it. */
    void complete(Draft draft, TestCase test, Worker worker) throws IOException {
        Source author = null;
        if (draft.awaitsAnswer) {
            author = authorOf(draft.planned, worker);
            if (author == null) {
                if (!hasCommittedAnswer(draft.planned)) {
                    draft.error(
                            FindingCode.NO_ACCEPTED_SOLUTION,
                            "there is no accepted solution to write the answer",
                            "name one with -s, or " + suite.advice().addAcceptedSolution());
                }
                return;
            }
            write(draft, author, test, worker);
        }
        for (Source source : accepted) {
            if (!source.equals(author) && !draft.hasFailed() && !tooSlow.contains(source.name())) {
                confirm(draft, source, author, test, worker);
            }
        }
    }

    boolean hasCommittedAnswer(PlannedCase planned) throws IOException {
        return Files.isRegularFile(staging.committed(planned.answer())) && staging.isCommitted(planned.input());
    }

    /** Where nothing names one, it is the first accepted solution whose language is installed. */
    private @Nullable Source authorOf(PlannedCase planned, Worker worker) {
        Path named = planned.solution();
        if (chosen != null) {
            return chosen;
        }
        if (named != null) {
            String name = suite.root().relativize(named).toString();
            return sources.acceptedAt(named)
                    .orElseGet(() ->
                            BuiltJuryProgram.sourceOf(JuryProgram.at(name, named, JuryProgram.Protocol.KATTIS), suite));
        }
        return accepted.stream()
                .filter(source -> !(builder.build(source, worker) instanceof Build.Failed failed
                        && failed.verdict() == Verdict.SKIPPED))
                .findFirst()
                .orElse(accepted.isEmpty() ? null : accepted.get(0));
    }

    private CaseRunner runnerOf(Program program) {
        Limits usual = judge.limits(program.language());
        Duration time = suite.settings().get(Setting.TIME_LIMIT).isPresent()
                ? Duration.ofNanos(usual.cpuNanos()).multipliedBy(TIME_FACTOR)
                : BuiltGenerator.USUAL_TIME_LIMIT;
        return CaseRunner.of(judge, program).under(Limits.of(time, usual.memoryBytes(), usual.outputBytes()));
    }

    private void write(Draft draft, Source author, TestCase test, Worker worker) throws IOException {
        Path answer = staging.vacate(draft.planned.answer());
        try {
            Program program = ProgramFailure.build(author, builder, worker);
            JudgedRun run = runnerOf(program).writeOrReuseAnswer(worker, test, answer);
            if (run.verdict() != Verdict.AC) {
                throw ProgramFailure.of(author.name(), run);
            }
        } catch (ProgramFailure e) {
            draft.error(
                    FindingCode.ACCEPTED_SOLUTION_FAILS,
                    "no answer was made: " + e.getMessage(),
                    "correct the solution or the input, or name another solution with -s");
            return;
        }
        authors.add(author.name());
        draft.kinds.add(PlannedCase.ANSWER);
        if (draft.planned.solution() == null) {
            keepEquivalentAnswer(draft, test, worker);
        }
    }

    /** Another solution may have written the committed answer. It stands if the suite would accept the new one against it. */
    private void keepEquivalentAnswer(Draft draft, TestCase test, Worker worker) throws IOException {
        String name = draft.planned.answer();
        if (hasCommittedAnswer(draft.planned)
                && !staging.isCommitted(name)
                && judge.obstacle().isEmpty()) {
            TestCase old = test.withAnswer(staging.committed(name));
            if (judge.check(worker, old, ByteSource.of(staging.staged(name))).verdict() == Verdict.AC) {
                Files.copy(old.answer(), staging.vacate(name));
            }
        }
    }

    private void confirm(Draft draft, Source source, @Nullable Source author, TestCase test, Worker worker)
            throws IOException {
        if (judge.obstacle().isPresent()) {
            return;
        }
        Program program;
        try {
            program = ProgramFailure.build(source, builder, worker);
        } catch (ProgramFailure e) {
            draft.warning(
                    FindingCode.ANSWER_NOT_CONFIRMED,
                    e.getMessage(),
                    "make the solution compile, or install its language");
            return;
        }
        CaseRunner runner = runnerOf(program);
        JudgedRun run = runner.runOrReuse(worker, test, runner.launchFor(test), ReuseRule.ONLY_ACCEPTED);
        if (run.verdict() != Verdict.AC) {
            if (run.verdict() == Verdict.TLE) {
                tooSlow.add(source.name());
            }
            report(draft, ProgramFailure.of(source.name(), run), author);
            return;
        }

        confirmers.add(source.name());
    }

    private static void report(Draft draft, ProgramFailure failure, @Nullable Source author) {
        String message = (author == null ? "the given answer" : "the answer of " + author.name())
                + " is not confirmed: " + failure.getMessage();
        if (failure.verdict() == Verdict.WA) {
            draft.error(
                    FindingCode.ANSWER_NOT_CONFIRMED,
                    message,
                    "correct the one that is wrong; if several answers are right, add a checker");
        } else if (failure.verdict() == Verdict.JE) {
            draft.error(FindingCode.CHECKER_FAILED, message, "make the checker give a verdict on this output");
        } else {
            draft.warning(
                    FindingCode.ANSWER_NOT_CONFIRMED,
                    message + (failure.verdict() == Verdict.TLE ? "; it was not run on the later cases" : ""),
                    "make the solution pass this case, or do not list it as accepted");
        }
    }
}
