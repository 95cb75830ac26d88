package dev.assay.grader.contest.stress;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.contest.generate.BuiltGenerator;
import dev.assay.grader.contest.generate.ProgramFailure;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Session;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A suite's endless stream of valid inputs. What stands at an index depends only on the seed. Early inputs are small,
 * and later ones may be larger. Thread-safe.
 */
public final class Inputs {
    /** The stream ends after this many indexes in a row without a new valid input. */
    private static final int MAX_MISSES = 3000;

    private final SearchOptions options;
    private final List<InputSources.Origin> origins;
    private final InputValidation validation;
    private final GeneratorRunner generators;
    private final InputFindings findings;
    private final Set<String> failedOrigins = ConcurrentHashMap.newKeySet();
    private final Map<Long, Long> firstIndexes = new ConcurrentHashMap<>();
    private final AtomicInteger misses = new AtomicInteger();
    private final AtomicInteger sizeLimit;

    private Inputs(
            SearchOptions options,
            List<InputSources.Origin> origins,
            InputValidation validation,
            InputFindings findings) {
        this.options = options;
        this.origins = origins;
        this.validation = validation;
        this.generators = new GeneratorRunner(validation);
        this.findings = findings;
        this.sizeLimit = new AtomicInteger(options.maxSize());
    }

    /**
     * Builds the generators and validators.
     *
     * @throws InputException if nothing can make inputs, or if a validator or a named generator cannot run
     */
    public static Inputs of(Suite suite, SearchOptions options, ProgramMaker builder, Session session)
            throws IOException {
        Worker worker = session.worker(0);
        InputFindings findings = new InputFindings(suite.name(), options);
        InputValidation validation = new InputValidation(
                InputValidation.buildValidators(suite, options, builder, worker),
                suite,
                options,
                session.work().newDirectory(),
                findings);
        List<InputSources.Origin> origins =
                InputSources.find(options.generators(), suite, validation, builder, worker, findings);
        if (!validation.hasValidator()) {
            findings.noValidator();
        }
        return new Inputs(options, origins, validation, findings);
    }

    /** The new valid inputs at the indexes from {@code from} up to {@code to}. There may be none. */
    public List<Input> take(long from, long to, Worker worker, Deadline deadline) throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (long index = from; index < to && !hasEnded() && !deadline.hasPassed(); index++) {
            Input input = make(index, worker);
            if (input == null) {
                misses.incrementAndGet();
            } else {
                misses.set(0);
                inputs.add(input);
            }
        }
        return inputs;
    }

    /** The generator of random numbers for one index. */
    SplittableRandom randomAt(long index) {
        return new SplittableRandom(new SplittableRandom(options.seed()).nextLong() + index).split();
    }

    /** The largest size doubles ever more slowly: it is 6 at index 16, and 1000 at index 500. Most sizes stay small. */
    static int sizeAt(long index, int maxSize, SplittableRandom random) {
        double largest = Math.min(maxSize, Math.pow(2, 1 + Math.sqrt((double) index) / 2.5));
        double share = random.nextInt(20) == 0 ? 1 : Math.pow(random.nextDouble(), 1.3);
        return (int) Math.round(Math.pow(largest, share));
    }

    private @Nullable Input make(long index, Worker worker) throws IOException {
        SplittableRandom random = randomAt(index);
        int size = sizeAt(index, options.maxSize(), random);
        size = size > sizeLimit.get() ? 1 + size % sizeLimit.get() : size;
        InputSources.Origin origin = choose(random);
        if (failedOrigins.contains(origin.name())) {
            return null;
        }
        BuiltGenerator generator = origin.generator();
        if (generator == null) {
            String text = requireNonNull(origin.texts()).make(random, size).orElse(null);
            return text == null || !isFirst(text, index)
                    ? null
                    : validation.withinBounds(validation.fromText(text, index, origin.name(), size, worker), worker);
        }
        try {
            return generators.run(generator, random, size, index, worker, text -> isFirst(text, index));
        } catch (ProgramFailure e) {
            generatorFailed(origin.name(), e, GeneratorRunner.sizeGiven(generator, size));
            return null;
        }
    }

    /** The lowest index keeps a text, even if another worker reached it sooner. Otherwise a seed would not repeat. */
    private boolean isFirst(String text, long index) {
        return firstIndexes.merge(Input.hash(text), index, Math::min) == index;
    }

    private InputSources.Origin choose(SplittableRandom random) {
        double left = random.nextDouble()
                * origins.stream().mapToDouble(InputSources.Origin::weight).sum();
        for (InputSources.Origin origin : origins) {
            left -= origin.weight();
            if (left < 0) {
                return origin;
            }
        }
        return origins.get(0);
    }

    private void generatorFailed(String name, ProgramFailure failure, int size) {
        if (failure.verdict() == Verdict.SKIPPED || (ReferenceJudge.isLimit(failure.verdict()) && limitSize(size))) {
            return;
        }
        if (failedOrigins.add(name)) {
            findings.generatorFailed(name, failure, size, !options.generators().isEmpty() || hasEnded());
        }
    }

    /** Keeps later inputs well below a size that was too much for a program. False if no smaller size exists. */
    public boolean limitSize(int tooLarge) {
        if (tooLarge > 1) {
            sizeLimit.accumulateAndGet(Math.max(1, tooLarge * 2 / 3), Math::min);
        }
        return tooLarge > 1;
    }

    /** Whether no more inputs will come: a generator failed, or nothing new and valid was found for long. */
    public boolean hasEnded() {
        return misses.get() >= MAX_MISSES
                || (!failedOrigins.isEmpty()
                        && (!options.generators().isEmpty()
                                || origins.stream().allMatch(origin -> failedOrigins.contains(origin.name()))));
    }

    public boolean hasValidator() {
        return validation.hasValidator();
    }

    /** The settings with which every new input is validated and judged. */
    public TestCase.CaseConfig caseConfig() {
        return validation.caseConfig();
    }

    InputValidation validation() {
        return validation;
    }

    GeneratorRunner generators() {
        return generators;
    }

    /** What the user should know about the generators and validators, so far. */
    public List<Finding> findings() {
        return findings.all();
    }

    /** Where the inputs came from and what became of them so far, as the end of a sentence about their number. */
    public String describe() {
        return findings.describe(origins, sizeLimit.get(), misses.get() >= MAX_MISSES);
    }
}
