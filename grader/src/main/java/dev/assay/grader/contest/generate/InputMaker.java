package dev.assay.grader.contest.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.store.NotStored;
import dev.assay.grader.process.store.RunStore;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** Stages the files of a case that come from its generator or from its plan. Thread-safe. */
final class InputMaker {
    private static final long SEEDS = 1L << 31;

    private final Suite suite;
    private final Staging staging;
    private final ProgramMaker builder;
    private final Duration timeLimit;

    /** Whether generators can read only their own files. Any other may read files that no key covers, so it always runs. */
    private final boolean isConfined;

    InputMaker(Suite suite, Staging staging, ProgramMaker builder, Duration timeLimit, boolean isConfined) {
        this.isConfined = isConfined;
        this.suite = suite;
        this.staging = staging;
        this.builder = builder;
        this.timeLimit = timeLimit;
    }

    void make(Draft draft, Worker worker) throws IOException {
        PlannedCase planned = draft.planned;
        PlannedCase.Call call = planned.call();
        try {
            if (call != null) {
                generate(draft, call, worker);
            }
        } catch (ProgramFailure e) {
            draft.error(
                    FindingCode.GENERATOR_FAILED,
                    e.getMessage(),
                    e.verdict() == Verdict.TLE
                            ? "make the generator faster, or raise --generator-time-limit"
                            : e.verdict() == Verdict.SKIPPED
                                    ? "install its language"
                                    : "run the generator by hand, and correct its code or its arguments");
        }
        if (draft.hasFailed()) {
            return;
        }
        for (Map.Entry<String, PlannedCase.Given> entry : planned.given().entrySet()) {
            stage(planned, entry.getKey(), entry.getValue());
            draft.kinds.add(entry.getKey());
        }
        if (draft.kinds.isEmpty() && !Files.isRegularFile(staging.committed(planned.input()))) {
            draft.error(
                    FindingCode.MISSING_INPUT, "this input is absent, and no generator makes it", "restore the file");
        } else if (draft.kinds.isEmpty() || draft.kinds.contains(PlannedCase.INPUT)) {
            prepareAnswer(draft);
        }
    }

    private void stage(PlannedCase planned, String kind, PlannedCase.Given given) throws IOException {
        if (given.linkTo() != null) {
            staging.link(planned.path(kind), planned.path(given.linkTo()));
        } else if (given.copyOf() != null) {
            Files.copy(given.copyOf(), staging.vacate(planned.path(kind)));
        } else {
            Files.write(
                    staging.vacate(planned.path(kind)),
                    requireNonNull(given.text()).getBytes(UTF_8));
        }
    }

    private void prepareAnswer(Draft draft) throws IOException {
        PlannedCase.Answering answering = draft.planned.answering();
        if (draft.kinds.contains(PlannedCase.ANSWER) || answering == PlannedCase.Answering.NONE) {
            return;
        }
        if (answering == PlannedCase.Answering.REQUIRED) {
            draft.error(
                    FindingCode.MISSING_ANSWER,
                    "nothing makes the answer to this input",
                    "give the case an answer, or a solution");
            return;
        }
        Path answer = staging.vacate(draft.planned.answer());
        Path committed = staging.committed(draft.planned.answer());
        draft.awaitsAnswer = answering != PlannedCase.Answering.EMPTY;
        if (draft.awaitsAnswer && Files.isRegularFile(committed)) {
            // If no solution replaces it, this is what linked cases and patterns must see.
            Files.createSymbolicLink(answer, committed);
        } else {
            Files.createFile(answer);
        }
        if (!draft.awaitsAnswer) {
            draft.kinds.add(PlannedCase.ANSWER);
        }
    }

    private void generate(Draft draft, PlannedCase.Call call, Worker worker) throws IOException, ProgramFailure {
        BuiltGenerator generator = BuiltGenerator.of(call.generator(), suite, builder, worker, timeLimit);
        RunStore store = worker.store();
        String key = !store.isOn()
                ? null
                : store.key("input")
                        .add(generator.identity(worker))
                        .addAll(call.generator().arguments(call.seed(), call.size()))
                        .add(call.attempts() + " " + call.file() + " " + isConfined + " " + timeLimit)
                        .hex();
        String known = key == null ? null : store.findFact(key);
        boolean isReused = known != null && isConfined && restore(draft, known, store);
        worker.countRun(isReused);
        if (isReused) {
            return;
        }
        long seed = firstRun(draft, generator, call, worker);
        String made = key == null ? "" : keep(draft, store);
        if (made.equals(known)) {
            return;
        }
        if (!isStaged(draft, generator.runCold(worker, seed, call.size(), call.file()), worker)) {
            draft.error(
                    FindingCode.GENERATOR_NOT_REPEATABLE,
                    call.generator().describe(seed, call.size()) + " gave two different outputs in two runs",
                    "seed its random numbers from its arguments, and do not use the time or the order of a hash table");
            return;
        }
        if (key != null) {
            store.put(key, made);
        }
    }

    /** Puts the staged files into the store, and returns a line with the digest and the kind of each. */
    private String keep(Draft draft, RunStore store) throws IOException {
        StringBuilder listing = new StringBuilder();
        for (String kind : draft.kinds) {
            Path file = staging.staged(draft.planned.path(kind));
            listing.append(store.keep(ByteSource.of(file)) + " " + kind + "\n");
        }
        return listing.toString();
    }

    /** Stages the files that {@link #keep} listed; false if one is gone. The suite may still have one that the store lacks. */
    private boolean restore(Draft draft, String listing, RunStore store) throws IOException {
        Map<String, ByteSource> files = new TreeMap<>();
        for (String line : listing.lines().toList()) {
            String[] words = line.split(" ", 2);
            Path committed = staging.committed(draft.planned.path(words[1]));
            boolean isCommitted = Files.isRegularFile(committed)
                    && Files.isReadable(committed)
                    && store.digest(committed).equals(words[0]);
            files.put(words[1], isCommitted ? ByteSource.of(committed) : store.output(words[0]));
        }
        try {
            stage(draft, files);
            return true;
        } catch (NotStored e) {
            draft.kinds.clear();
            return false;
        }
    }

    /** Stages the files of the first seed with which the generator succeeds, and returns that seed. */
    private long firstRun(Draft draft, BuiltGenerator generator, PlannedCase.Call call, Worker worker)
            throws IOException, ProgramFailure {
        for (int attempt = 0; ; attempt++) {
            long seed = (call.seed() + attempt) % SEEDS;
            try {
                stage(draft, generator.run(worker, seed, call.size(), call.file()));
                return seed;
            } catch (ProgramFailure e) {
                if (attempt + 1 == call.attempts() || e.verdict() == Verdict.TLE || e.verdict() == Verdict.SKIPPED) {
                    throw e;
                }
            }
        }
    }

    private void stage(Draft draft, Map<String, ByteSource> files) throws IOException {
        for (Map.Entry<String, ByteSource> file : files.entrySet()) {
            try (InputStream in = file.getValue().open()) {
                Files.copy(in, staging.vacate(draft.planned.path(file.getKey())));
            }
            draft.kinds.add(file.getKey());
        }
    }

    /** Pictures are left out, since many hold the time at which they were drawn. */
    private boolean isStaged(Draft draft, Map<String, ByteSource> files, Worker worker) throws IOException {
        Path copy = worker.privateFile("second-run");
        boolean same = files.keySet().equals(draft.kinds);
        for (Map.Entry<String, ByteSource> file : files.entrySet()) {
            if (same && PlannedCase.TEXT_KINDS.contains(file.getKey())) {
                try (InputStream in = file.getValue().open()) {
                    Files.copy(in, copy, StandardCopyOption.REPLACE_EXISTING);
                }
                same = Files.mismatch(copy, staging.staged(draft.planned.path(file.getKey()))) < 0;
            }
        }
        return same;
    }
}
