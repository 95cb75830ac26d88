package dev.assay.grader.judge;

import dev.assay.grader.judge.compare.Mismatch;
import dev.assay.grader.judge.compare.OutputComparator;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Stop;
import dev.assay.grader.process.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Builder;
import dev.assay.grader.program.Language;
import dev.assay.grader.program.Program;
import dev.assay.grader.results.ExitCode;
import dev.assay.grader.results.Finding;
import dev.assay.grader.results.Verdict;
import dev.assay.grader.suite.Judging;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.Tool;
import dev.assay.grader.support.ByteSource;
import dev.assay.grader.support.Digest;
import dev.assay.grader.support.FileTrees;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs programs on one suite's cases, and judges them by its rules. Thread-safe. */
public final class Referee {
    private static final ThreadLocal<OutputComparator> COMPARATOR = ThreadLocal.withInitial(OutputComparator::new);

    private final Settings settings;
    private final Judging judging;
    private final Comparisons comparisons;
    private final Feeding feeding;
    private final @Nullable Panel panel;
    private final @Nullable Finding obstacle;

    private Referee(Suite suite, Judging judging, @Nullable Panel panel, @Nullable Finding obstacle) {
        this.settings = suite.settings();
        this.judging = judging;
        this.comparisons = new Comparisons(suite, judging);
        this.feeding = new Feeding(settings);
        this.panel = panel;
        this.obstacle = obstacle != null ? obstacle : comparisons.fault();
    }

    /** A referee with the suite's checkers and interactor built, if it has any. See {@link #obstacle}. */
    public static Referee of(Suite suite, Builder builder, Worker worker) {
        Judging judging = suite.judging();
        if (!judging.hasTools()) {
            return new Referee(suite, judging, null, null);
        }
        List<BuiltTool> built = new ArrayList<>();
        for (Tool tool : judging.tools()) {
            Build build = builder.build(BuiltTool.sourceOf(tool, suite), worker);
            if (build instanceof Build.Failed failed) {
                return new Referee(suite, judging, null, unbuilt(suite, tool, failed));
            }
            built.add(BuiltTool.of(tool, ((Build.Ready) build).program(), suite));
        }
        BuiltTool interactor = judging.interactor() == null ? null : built.remove(0);
        Protocols protocols = new Protocols(judging.points(), suite.rules().scoring());
        return new Referee(suite, judging, new Panel(built, interactor, protocols), null);
    }

    private static Finding unbuilt(Suite suite, Tool tool, Build.Failed failed) {
        String role = tool.equals(suite.judging().interactor()) ? "interactor" : "checker";
        return failed.verdict() == Verdict.SKIPPED && failed.language() != null
                ? Finding.warning(
                        "not-checked",
                        suite.name(),
                        tool.name(),
                        "no solution was judged, since the " + role + " cannot run: " + failed.message(),
                        "install what it needs")
                : Finding.error(
                        ExitCode.CHECKER_FAILED,
                        suite.name(),
                        tool.name(),
                        "the " + role + " cannot run: " + failed.message(),
                        "mend the " + role);
    }

    /** The same judging under the limits of {@code suite}, which is this one's with other settings. */
    public Referee under(Suite suite) {
        return new Referee(suite, judging, panel, obstacle);
    }

    /** Why nothing can be judged: an error if the suite is at fault, a warning if this machine lacks a language. */
    public Optional<Finding> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    /** The suite's limits for a program, with its language's time factor. */
    public Limits limits(@Nullable Language language) {
        double factor = language == null ? 1 : language.timeFactor(settings.timeFactors());
        return Limits.of(
                Units.scale(settings.timeLimit(), factor), settings.memoryLimitBytes(), settings.outputLimitBytes());
    }

    /** How outputs are judged, in words. */
    public String describe() {
        List<String> parts = new ArrayList<>();
        for (Tool tool : judging.tools()) {
            parts.add((tool.equals(judging.interactor()) ? "interactor " : "checker ") + tool.name());
        }
        if (judging.passes() > 1) {
            parts.add("up to " + judging.passes() + " passes");
        }
        return parts.isEmpty() ? comparisons.describe() : String.join(", ", parts);
    }

    /** Changes when anything but the program, the case and the limits could change a verdict. */
    public String identity() throws IOException {
        String rules =
                comparisons.describe() + "; " + feeding.describe() + "; " + judging.passes() + " " + judging.points();
        return panel == null
                ? rules
                : panel.addTo(new Digest().add(rules).add("" + panel.isInteractive()))
                        .hex();
    }

    /** Changes when anything about a case but its name, its input and its answer could change its result. */
    public static String identity(TestCase test) throws IOException {
        TestCase.Terms terms = test.terms();
        if (terms.equals(TestCase.Terms.NONE)) {
            return "";
        }
        Digest digest = new Digest()
                .addAll(terms.args())
                .add(terms.args().size() + " " + terms.group() + " " + terms.points())
                .addAll(terms.checkerArgs());
        for (Map.Entry<Path, Path> file : Feeding.filesOf(test).entrySet()) {
            digest.add(file.getKey().toString()).addContent(file.getValue());
        }
        return digest.hex();
    }

    /** A launch that reads a case's input as solutions get it. */
    public Launch fed(Launch base, TestCase test, Worker worker) throws IOException {
        return base.reading(feeding.input(test, worker));
    }

    /** Judges a text as if a solution had printed it. The suite must not be interactive. */
    public Ruling check(Worker worker, TestCase test, ByteSource output) throws IOException {
        if (panel != null) {
            panel.beginCase(worker);
            return panel.check(worker, test, output);
        }
        Mismatch mismatch = compare(test, output);
        return mismatch == null ? Ruling.ACCEPTED : new Ruling(Verdict.WA, mismatch.message(), null, null);
    }

    /** {@code base} is one of {@code program}'s launches. Our own failures come back as JE. */
    public Judgement judge(Worker worker, Program program, Launch base, TestCase test) {
        try {
            if (obstacle != null) {
                throw new IOException(obstacle.message().lines().findFirst().orElse(""));
            }
            Judgement judgement = panel == null
                    ? pass(worker, program, base, test).judgement()
                    : passes(panel, worker, program, base, test);
            return judgement.verdict() == Verdict.WA || judgement.verdict() == Verdict.RTE
                    ? feeding.withInputHint(judgement, test)
                    : judgement;
        } catch (IOException e) {
            String reason = FileTrees.reason(e);
            return Judgement.of(Verdict.JE, Text.visible(reason), Outcome.without(Stop.FAULT, reason));
        }
    }

    /** One run of the solution, and the input of the next if the checker asks for one. */
    private record Pass(Judgement judgement, @Nullable Path nextInput) {}

    /** An accepted case reports its slowest pass. */
    private Judgement passes(Panel tools, Worker worker, Program program, Launch base, TestCase test)
            throws IOException {
        tools.beginCase(worker);
        TestCase current = test;
        Outcome slowest = null;
        for (int number = 1; ; number++) {
            Pass pass = pass(worker, program, base, current);
            Judgement judgement = pass.judgement();
            if (judgement.verdict() != Verdict.AC) {
                return number == 1 ? judgement : judgement.withMessage("pass " + number + ": " + judgement.message());
            }
            if (slowest == null
                    || judgement.outcome().usage().cpuNanos() > slowest.usage().cpuNanos()) {
                slowest = judgement.outcome();
            }
            Path next = pass.nextInput();
            if (next == null) {
                return new Judgement(Verdict.AC, judgement.message(), judgement.score(), slowest, null, null);
            }
            if (number >= judging.passes()) {
                return Judgement.of(
                        Verdict.JE,
                        "the checker asked for pass " + (number + 1) + ", but the problem allows " + judging.passes(),
                        slowest);
            }
            Path input = Files.move(next, worker.privateFile("next-pass.in"), StandardCopyOption.REPLACE_EXISTING);
            current = new TestCase(test.name(), input, test.hasAnswer() ? test.answer() : input, test.terms());
        }
    }

    private Pass pass(Worker worker, Program program, Launch base, TestCase test) throws IOException {
        if (panel != null && panel.isInteractive()) {
            return converse(panel, worker, program, feeding.withoutInput(base, test), test);
        }
        Launch launch = feeding.prepare(base, test, worker);
        Outcome outcome = worker.run(launch);
        Optional<Judgement> ending = Endings.judge(outcome, launch.limits(), program);
        if (ending.isPresent()) {
            return new Pass(ending.get(), null);
        }
        ByteSource output = outcome.output();
        String name = feeding.outputFile();
        if (name != null) {
            Path file = worker.scratchOf(launch).resolve(name);
            Judgement refusal = refusal(file, name, outcome, launch.limits());
            if (refusal != null) {
                return new Pass(refusal, null);
            }
            output = ByteSource.of(file);
        }
        Ruling ruling = panel == null ? null : panel.check(worker, test, output);
        Judgement judgement = ruling != null ? ruling.on(outcome) : compared(test, output, outcome);
        // A thread that dies for lack of heap leaves the exit code at 0.
        return judgement.verdict() == Verdict.WA
                ? new Pass(
                        Endings.outOfMemory(outcome, launch.limits(), program).orElse(judgement), null)
                : new Pass(judgement, ruling == null ? null : ruling.nextInput());
    }

    /** Why the file that a solution had to write cannot be judged. */
    private static @Nullable Judgement refusal(Path file, String name, Outcome outcome, Limits limits)
            throws IOException {
        // A link could lead to the answer.
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !Files.isReadable(file)) {
            return Judgement.of(
                    Verdict.WA,
                    "it wrote no file " + Text.quote(name)
                            + (outcome.usage().outputBytes() > 0 ? ", but printed to standard output" : ""),
                    outcome);
        }
        return limits.outputBytes() > 0 && Files.size(file) > limits.outputBytes()
                ? Endings.tooMuchOutput(outcome, limits)
                : null;
    }

    /** An interactor that fails, or that rejects before the solution ends, decides; then how the solution ended. */
    private Pass converse(Panel tools, Worker worker, Program program, Launch launch, TestCase test)
            throws IOException {
        Panel.Talk talk = tools.converse(worker, test, launch);
        Outcome outcome = talk.dialogue().solution();
        Ruling ruling = talk.ruling();
        boolean interactorDecides = ruling.verdict() == Verdict.JE
                || (ruling.verdict() == Verdict.WA && talk.dialogue().interactorEndedFirst());
        Judgement judgement = interactorDecides
                ? null
                : Endings.judge(outcome, launch.limits(), program).orElse(null);
        Path result = talk.result();
        if (judgement == null && ruling.verdict() == Verdict.AC) {
            if (tools.hasCheckers()) {
                ruling = tools.check(worker, test, result == null ? ByteSource.of(new byte[0]) : ByteSource.of(result));
            } else if (result != null && judging.builtIn() != null && test.hasAnswer()) {
                judgement = compared(test, ByteSource.of(result), outcome);
            }
        }
        judgement = judgement == null ? ruling.on(outcome) : judgement;
        return new Pass(judgement.withTranscript(talk.dialogue().transcript()), ruling.nextInput());
    }

    private Judgement compared(TestCase test, ByteSource output, Outcome outcome) throws IOException {
        Mismatch mismatch = compare(test, output);
        return mismatch == null
                ? Judgement.of(Verdict.AC, null, outcome)
                : new Judgement(Verdict.WA, mismatch.message(), null, outcome, mismatch.difference(), null);
    }

    private @Nullable Mismatch compare(TestCase test, ByteSource output) throws IOException {
        return COMPARATOR
                .get()
                .compare(output, ByteSource.of(test.answer()), comparisons.of(test))
                .orElse(null);
    }
}
