package dev.assay.grader.contest.mutate;

import dev.assay.grader.contest.stress.Failure;
import dev.assay.grader.contest.stress.Input;
import dev.assay.grader.contest.stress.ReferenceJudge;
import dev.assay.grader.contest.stress.Shrinker;
import dev.assay.grader.contest.stress.Trial;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.AcceptedSources;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The accepted solutions: one answers new inputs, and the others must agree. Thread-safe. */
final class AcceptedSolutions {
    private static final long SHRINKING_NANOS = 3_000_000_000L;

    private final MutationContext context;
    private final List<Member> members;
    private final ReferenceJudge judge;
    private final Map<Trial, Boolean> agreed = new ConcurrentHashMap<>();
    private final Set<String> reported = ConcurrentHashMap.newKeySet();
    private final List<Counterexample> disagreements = new CopyOnWriteArrayList<>();

    /** A solution that is built. */
    record Member(String name, Program program) {}

    private AcceptedSolutions(MutationContext context, List<Member> members) {
        this.context = context;
        this.members = members;
        this.judge = judgeWith(members.get(0));
    }

    /** Null if the time ends before they are built.  */
    static @Nullable AcceptedSolutions of(MutationContext context, List<Source> solutions) throws IOException {
        context.forEach(solutions, context.builder()::build);
        List<Member> members = new ArrayList<>();
        for (Source solution : new AcceptedSources(context.suite()).forNewInputs(solutions)) {
            if (context.isOver()) {
                return null;
            }
            Build build = context.builder().build(solution, context.session().worker(0));
            if (build instanceof Build.Ready ready) {
                members.add(new Member(solution.name(), ready.program()));
            } else {
                context.findings()
                        .accept(Finding.warning(
                                FindingCode.NOT_CHECKED,
                                context.suite().name(),
                                solution.name(),
                                "this accepted solution has no say in the proofs, since "
                                        + ((Build.Failed) build).headline(),
                                "make it compile, or install its language"));
            }
        }
        return members.isEmpty() ? null : new AcceptedSolutions(context, members);
    }

    private ReferenceJudge judgeWith(Member reference) {
        return new ReferenceJudge(
                context.suite(),
                context.judge(),
                reference.program(),
                context.inputs().caseConfig());
    }

    ReferenceJudge judge() {
        return judge;
    }

    /** The reference comes first. */
    List<Member> members() {
        return members;
    }

    List<Counterexample> disagreements() {
        return disagreements;
    }

    /** The inputs that the reference could answer. */
    List<Trial> answer(List<Input> inputs, Worker worker) throws IOException {
        ReferenceJudge.Answered answered = judge.answer(inputs, worker, context.deadline());
        Failure failure = answered.failure();
        if (failure != null && ReferenceJudge.isLimit(failure.verdict())) {
            context.inputs().limitSize(failure.trial().input().size());
        } else if (failure != null && !reported.contains(members.get(0).name())) {
            referenceFailed(failure, worker);
        }
        return answered.trials();
    }

    private void referenceFailed(Failure failure, Worker worker) throws IOException {
        Member reference = members.get(0);
        for (Member other : members.subList(1, members.size())) {
            ReferenceJudge second = judgeWith(other);
            for (Trial trial : second.answer(List.of(failure.trial().input()), worker, context.deadline())
                    .trials()) {
                Failure again =
                        second.failure(reference.program(), trial, worker).orElse(null);
                if (again != null) {
                    report(reference, other, again, worker);
                }
                return;
            }
        }
        if (!context.isOver() && reported.add(reference.name())) {
            context.findings()
                    .accept(Finding.warning(
                            FindingCode.REFERENCE_FAILED,
                            context.suite().name(),
                            reference.name(),
                            "no accepted solution could answer the valid input "
                                    + Text.quote(Failure.startOf(ByteSource.of(
                                            failure.trial().input().file()))) + ": " + failure.verdict() + " ("
                                    + failure.run().message() + ")",
                            "make the solutions handle this input; if it is not allowed, make a validator refuse it"));
        }
    }

    /** Whether every accepted solution passes the trial. One that fails it is reported. */
    boolean agreeOn(Trial trial, Worker worker) throws IOException {
        for (Member member : agreed.containsKey(trial) ? List.<Member>of() : members) {
            compare(member, List.of(trial), worker);
        }
        return !context.isOver() && agreed.computeIfAbsent(trial, unused -> true);
    }

    boolean isDisputed(Trial trial) {
        return !agreed.getOrDefault(trial, true);
    }

    /** Runs one solution on the trials, and remembers those that it fails. */
    void compare(Member member, List<Trial> trials, Worker worker) throws IOException {
        Failure failure = judge.firstFailure(
                        member.program(), judge.launchOf(member.program()), trials, worker, context.deadline())
                .orElse(null);
        if (failure != null) {
            agreed.put(failure.trial(), false);
            // A solution may be too slow for a large input and still be right.
            if (!ReferenceJudge.isLimit(failure.verdict())) {
                report(member, members.get(0), failure, worker);
            }
        }
    }

    boolean isReported(Member member) {
        return reported.contains(member.name());
    }

    private void report(Member failing, Member reference, Failure failure, Worker worker) throws IOException {
        ReferenceJudge second = judgeWith(reference);
        if (isReported(failing)
                || !second.confirm(failing.program(), failure, worker)
                || !reported.add(failing.name())) {
            return;
        }
        Failure shrunk = new Shrinker(
                        context.inputs(),
                        second,
                        failing.program(),
                        second.launchOf(failing.program()),
                        worker,
                        context.deadline().within(SHRINKING_NANOS))
                .shrink(failure);
        String input = Failure.startOf(ByteSource.of(shrunk.trial().test().input()));
        disagreements.add(new Counterexample(
                context.suite().name(),
                failing.name(),
                shrunk.verdict(),
                input,
                Failure.startOf(ByteSource.of(shrunk.trial().test().answer())),
                shrunk.output(),
                shrunk.run().message(),
                null,
                reference.name(),
                failure.trial().input().origin(),
                Files.size(shrunk.trial().test().input()),
                Files.size(failure.trial().test().input()),
                null,
                null));
        context.findings()
                .accept(Finding.error(
                        FindingCode.SOLUTIONS_DISAGREE,
                        context.suite().name(),
                        failing.name(),
                        "it disagrees with " + reference.name() + " on the valid input " + Text.quote(input)
                                + ", though both are accepted",
                        "find out which is wrong, and add the input as a case; if the input is not allowed, make a validator refuse it"
                                + (shrunk.verdict() == Verdict.WA
                                        ? "; if both answers are right, add a checker"
                                        : "")));
    }
}
