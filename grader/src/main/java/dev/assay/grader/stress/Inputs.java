package dev.assay.grader.stress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.generate.BuiltGenerator;
import dev.assay.grader.generate.ProgramFailure;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.session.Session;
import dev.assay.grader.stress.grammar.GrammarInputs;
import dev.assay.grader.suite.Generator;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.validate.Validator;
import dev.assay.grader.validate.Validators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A suite's endless stream of valid inputs. What stands at an index depends only on the seed. Early inputs are small,
 * and later ones may be larger. Thread-safe.
 */
public final class Inputs {
    private static final int MAX_BYTES = (int) (64 * Units.MIB);

    /** The stream ends after this many indexes in a row without a new valid input. */
    private static final int MAX_MISSES = 3000;

    private final Suite suite;
    private final SearchOptions options;
    private final Validators validators;
    private final TestCase.CaseConfig caseConfig;
    private final Path directory;
    private final List<GrammarInputs> grammars;
    private final List<InputSources.Origin> origins = new ArrayList<>();
    private final List<Finding> findings = new CopyOnWriteArrayList<>();
    private final Set<String> failedOrigins = ConcurrentHashMap.newKeySet();
    private final Map<Long, Long> firstIndexes = new ConcurrentHashMap<>();
    private final AtomicLong files = new AtomicLong();
    private final AtomicLong refused = new AtomicLong();
    private final AtomicInteger misses = new AtomicInteger();
    private final AtomicInteger sizeLimit;
    private final AtomicReference<Validator.@Nullable Refusal> firstRefusal = new AtomicReference<>();
    private final AtomicReference<Validator.@Nullable Refusal> firstFault = new AtomicReference<>();

    private Inputs(Suite suite, SearchOptions options, Validators validators, Path directory) {
        this.suite = suite;
        this.options = options;
        this.validators = validators;
        this.directory = directory;
        this.grammars = validators.grammars().stream().map(GrammarInputs::new).toList();
        this.sizeLimit = new AtomicInteger(options.maxSize());
        this.caseConfig = chooseCaseConfig();
    }

    /**
     * Builds the generators and validators.
     *
     * @throws InputException if nothing can make inputs, or if a validator or a named generator cannot run
     */
    public static Inputs of(Suite suite, SearchOptions options, ProgramBuilder builder, Session session)
            throws IOException {
        Worker worker = session.worker(0);
        Validators validators = options.validator() == null
                ? Validators.of(suite, builder, worker)
                : Validators.ofFile(options.validator(), suite, builder, worker);
        if (!validators.obstacles().isEmpty()) {
            Finding obstacle = validators.obstacles().get(0);
            throw new InputException(
                    suite.name() + ": " + obstacle.path(),
                    obstacle.message(),
                    obstacle.fix() + "; or name another with --validator");
        }
        Inputs inputs = new Inputs(suite, options, validators, session.work().newDirectory());
        inputs.findOrigins(builder, worker);
        return inputs;
    }

    private void findOrigins(ProgramBuilder builder, Worker worker) throws IOException {
        origins.addAll(InputSources.named(options.generators(), suite, builder, worker));
        for (Generator generator : options.generators()) {
            if (!generator.uses(Generator.SEED)) {
                findings.add(Finding.note(
                        FindingCode.INPUTS_TRIED,
                        suite.name(),
                        generator.program().name(),
                        "its command has no {seed}, so --seed cannot repeat its random choices"));
            }
        }
        if (origins.isEmpty()) {
            origins.addAll(InputSources.seeded(suite, builder, worker, findings));
            origins.addAll(hasValidator() ? InputSources.derived(suite, grammars) : List.of());
        }
        if (origins.isEmpty()) {
            throw new InputException(
                    suite.name(),
                    hasValidator()
                            ? "there is no generator, no grammar, and no case of at most 256 KiB to make inputs from"
                            : "there is no generator to make inputs, and no validator to tell which inputs are valid",
                    "add --generator 'gen.py {seed} {size}', or describe the input in a .ctd file and add --validator FILE");
        }
        if (!hasValidator()) {
            findings.add(new Finding(
                    Finding.Severity.NOTE,
                    FindingCode.NO_INPUT_VALIDATOR,
                    suite.name(),
                    null,
                    "there is no validator, so only a generator's own output counts as valid, and only a smaller {size} can shrink it",
                    "add --validator with a .ctd file or a program"));
        }
    }

    static boolean needsOnlyInput(TestCase test) {
        TestCase.CaseConfig config = test.caseConfig();
        return config.args().isEmpty() && config.files() == null && config.exitCode() == 0;
    }

    /** The last case is taken, since the last group of a package usually has the widest constraints. */
    private TestCase.CaseConfig chooseCaseConfig() {
        List<TestCase> plain =
                suite.cases().stream().filter(Inputs::needsOnlyInput).toList();
        TestCase last = plain.isEmpty() ? null : plain.get(plain.size() - 1);
        TestCase.CaseConfig config = last == null ? TestCase.CaseConfig.NONE : last.caseConfig();
        if (suite.cases().stream()
                .map(TestCase::caseConfig)
                .anyMatch(other -> !other.runSettings().equals(config.runSettings())
                        || !other.validatorArgs().equals(config.validatorArgs()))) {
            findings.add(Finding.note(
                    FindingCode.INPUTS_TRIED,
                    suite.name(),
                    null,
                    last == null
                            ? "new inputs run without the arguments, files and exit codes of the suite's cases"
                            : "the cases differ in their settings; new inputs have those of " + last.name()));
        }
        return config;
    }

    /** The new valid inputs at the indexes from {@code from} up to {@code to}. There may be none. */
    public List<Input> take(long from, long to, Worker worker, BooleanSupplier stopped) throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (long index = from; index < to && !hasEnded() && !stopped.getAsBoolean(); index++) {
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
            return text == null || !isFirst(text, index) ? null : fromText(text, index, origin.name(), size, worker);
        }
        try {
            return generate(generator, random, size, index, worker, text -> isFirst(text, index));
        } catch (ProgramFailure e) {
            generatorFailed(origin.name(), e, generator.generator().uses(Generator.SIZE) ? size : 0);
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

    /** One run of a generator. Null unless its text is wanted and valid. Only a wanted text gets a file. */
    @Nullable
    Input generate(
            BuiltGenerator generator,
            SplittableRandom random,
            int size,
            long index,
            Worker worker,
            Predicate<String> wanted)
            throws IOException, ProgramFailure {
        int seed = random.nextInt(1, Integer.MAX_VALUE);
        byte[] bytes = generator.input(worker, seed, size).head(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES || !wanted.test(new String(bytes, ISO_8859_1))) {
            return null;
        }
        Input input = new Input(
                Files.write(newFile(), bytes),
                index,
                generator.generator().describe(seed, size),
                generator.generator().uses(Generator.SIZE) ? size : 0,
                generator);
        return keepIf(isValid(input, worker), input);
    }

    private void generatorFailed(String name, ProgramFailure failure, int size) {
        if (failure.verdict() == Verdict.SKIPPED || (ReferenceJudge.isLimit(failure.verdict()) && limitSize(size))) {
            return;
        }
        if (failedOrigins.add(name)) {
            boolean isFatal = !options.generators().isEmpty() || hasEnded();
            findings.add(new Finding(
                    isFatal ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                    FindingCode.GENERATOR_FAILED,
                    suite.name(),
                    name,
                    "the generator failed: " + failure.getMessage(),
                    "fix the generator" + (size > 1 ? ", or lower --max-size" : "")));
        }
    }

    /** Null unless every validator accepts the text. */
    @Nullable
    Input fromText(String text, long index, String origin, int size, Worker worker) throws IOException {
        Input input = new Input(Files.write(newFile(), text.getBytes(ISO_8859_1)), index, origin, size, null);
        return keepIf(hasValidator() && isValid(input, worker), input);
    }

    private static @Nullable Input keepIf(boolean wanted, Input input) throws IOException {
        if (!wanted) {
            Files.delete(input.file());
        }
        return wanted ? input : null;
    }

    private boolean isValid(Input input, Worker worker) throws IOException {
        Validator.Refusal refusal =
                validators.check(input.file(), caseConfig, worker).orElse(null);
        if (refusal != null) {
            refused.incrementAndGet();
            (refusal.isFault() ? firstFault : firstRefusal).compareAndSet(null, refusal);
        }
        return refusal == null;
    }

    private Path newFile() {
        return directory.resolve(files.incrementAndGet() + ".in");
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
        return !validators.ready().isEmpty();
    }

    /** The settings with which every new input is validated and judged. */
    public TestCase.CaseConfig caseConfig() {
        return caseConfig;
    }

    List<GrammarInputs> grammars() {
        return grammars;
    }

    /** What the user should know about the generators and validators, so far. */
    public List<Finding> findings() {
        List<Finding> all = new ArrayList<>(findings);
        Validator.Refusal fault = firstFault.get();
        if (fault != null) {
            all.add(Finding.warning(
                    FindingCode.VALIDATOR_FAILED,
                    suite.name(),
                    fault.validator(),
                    "it gave no verdict on some inputs, which were left out: " + fault.reason(),
                    "fix the validator"));
        }
        return all;
    }

    /** Where the inputs came from and what became of them so far, as the end of a sentence about their number. */
    public String describe() {
        Validator.Refusal refusal = firstRefusal.get();
        return "from "
                + Text.some(
                        origins.stream()
                                .map(InputSources.Origin::name)
                                .distinct()
                                .toList(),
                        5)
                + ", with --seed " + options.seed()
                + (sizeLimit.get() < options.maxSize()
                        ? "; sizes above " + sizeLimit.get() + " were too much for a program's limits"
                        : "")
                + (misses.get() >= MAX_MISSES ? "; no further valid input was found" : "")
                + (refusal == null
                        ? ""
                        : "; the validators refused " + refused.get() + " more, such as " + refusal.validator() + ": "
                                + Text.shorten(refusal.reason(), 120));
    }
}
