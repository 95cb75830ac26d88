package dev.assay.grader.contest.stress;

import dev.assay.grader.contest.generate.BuiltGenerator;
import dev.assay.grader.contest.generate.ProgramFailure;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Program;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** Makes one failing input smaller. Each step is valid, is answered by the reference, and fails in the same way. */
public final class Shrinker {
    private static final long LARGEST_EDITED = 4 * Units.MIB;

    /** How many seeds are tried for a smaller size. Without a validator, that is the only way to shrink. */
    private static final int SEEDS = 8;

    private static final int SEEDS_WITHOUT_VALIDATOR = 200;

    private final Inputs inputs;
    private final ReferenceJudge judge;
    private final Program program;
    private final Launch launch;
    private final Worker worker;
    private final Deadline deadline;
    private final Deque<Failure> steps = new ArrayDeque<>();
    private final Set<Long> generated = new HashSet<>();

    /** {@code launch} is one of the program's. Shorter limits than the suite's make the search quicker. */
    public Shrinker(
            Inputs inputs, ReferenceJudge judge, Program program, Launch launch, Worker worker, Deadline deadline) {
        this.inputs = inputs;
        this.judge = judge;
        this.program = program;
        this.launch = launch;
        this.worker = worker;
        this.deadline = deadline;
    }

    /** Returns the smallest failure that {@link ReferenceJudge#confirm} confirms, or else {@code confirmed} itself. */
    public Failure shrink(Failure confirmed) throws IOException {
        steps.clear();
        generated.clear();
        steps.push(confirmed);
        lowerSize();
        if (inputs.hasValidator() && Files.size(best().file()) <= LARGEST_EDITED) {
            try {
                TextShrinker.shrink(best().text(), inputs.validation().grammars(), this::failsOn, deadline::hasPassed);
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
        // A failure that depends on chance or on time may not repeat. Then half of the steps are taken back.
        while (steps.size() > 1 && !judge.confirm(program, steps.element(), worker)) {
            for (int left = steps.size() / 2; left > 0; left--) {
                steps.pop().trial().discard();
            }
        }
        return steps.element();
    }

    private Input best() {
        return steps.element().trial().input();
    }

    private void lowerSize() throws IOException {
        Input first = best();
        BuiltGenerator generator = first.generator();
        if (generator == null) {
            return;
        }
        SplittableRandom random = inputs.randomAt(-1 - first.index());
        // A few seeds for every size come first, so that the time is not all spent on sizes that are too small.
        for (int seeds : inputs.hasValidator() ? List.of(SEEDS) : List.of(SEEDS, SEEDS_WITHOUT_VALIDATOR)) {
            for (int size = 1;
                    size < best().size() && !deadline.hasPassed();
                    size += 1 + size / (seeds == SEEDS ? 2 : 8)) {
                trySeeds(generator, random, size, seeds);
            }
        }
    }

    /** Gives up when a whole batch of seeds only repeats earlier inputs, as small sizes soon do. */
    private void trySeeds(BuiltGenerator generator, SplittableRandom random, int size, int seeds) throws IOException {
        for (int tried = 0, known = -1;
                tried < seeds && size < best().size() && generated.size() > known;
                tried += SEEDS) {
            known = generated.size();
            long largest = Files.size(best().file());
            Predicate<String> wanted = text -> generated.add(Input.hash(text)) && text.length() <= largest;
            List<Input> batch = new ArrayList<>();
            for (int i = 0; i < SEEDS && !deadline.hasPassed(); i++) {
                try {
                    Input input = inputs.generators().run(generator, random, size, best().index(), worker, wanted);
                    if (input != null) {
                        batch.add(input);
                    }
                } catch (ProgramFailure e) {
                    return; // The generator need not support every size.
                }
            }
            failsOnAny(batch);
        }
    }

    private boolean failsOn(String text) {
        try {
            Input input = inputs.validation().fromText(text, best().index(), best().origin(), best().size(), worker);
            input = steps.getLast().trial().input().generator() == null
                    ? inputs.validation().withinBounds(input, worker)
                    : input;
            return input != null && failsOnAny(List.of(input));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean failsOnAny(List<Input> batch) throws IOException {
        ReferenceJudge.Answered answered = judge.answer(batch, worker, deadline);
        if (answered.failure() != null) {
            answered.failure().trial().discard();
        }
        Failure failure = judge.firstFailure(program, launch, answered.trials(), worker, deadline)
                .filter(steps.element()::isLike)
                .orElse(null);
        for (Trial trial : answered.trials()) {
            if (failure != null && trial.equals(failure.trial())) {
                steps.push(failure);
            } else {
                trial.discard();
            }
        }
        return failure != null;
    }
}
