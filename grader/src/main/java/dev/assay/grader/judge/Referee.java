package dev.assay.grader.judge;

import dev.assay.grader.judge.compare.CompareRules;
import dev.assay.grader.judge.compare.Mismatch;
import dev.assay.grader.judge.compare.OutputComparator;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Stop;
import dev.assay.grader.process.Worker;
import dev.assay.grader.program.Language;
import dev.assay.grader.program.Program;
import dev.assay.grader.results.Verdict;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.ByteSource;
import dev.assay.grader.support.FileTrees;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs programs on one suite's cases, and judges them by its rules. Thread-safe. */
public final class Referee {
    private static final ThreadLocal<OutputComparator> COMPARATOR = ThreadLocal.withInitial(OutputComparator::new);

    private final Settings settings;
    private final CompareRules rules;
    private final Feeding feeding;

    public Referee(Suite suite) {
        this.settings = suite.settings();
        this.rules = CompareRules.of(settings);
        this.feeding = new Feeding(settings);
    }

    /** The suite's limits for a program, with its language's time factor. */
    public Limits limits(@Nullable Language language) {
        double factor = language == null ? 1 : language.timeFactor(settings.timeFactors());
        return Limits.of(
                Units.scale(settings.timeLimit(), factor), settings.memoryLimitBytes(), settings.outputLimitBytes());
    }

    /** How outputs are judged, in words. */
    public String describe() {
        return rules.describe();
    }

    /** Changes when anything but the program, the case and the limits could change a verdict. */
    public String identity() {
        return rules.describe() + "; " + feeding.describe();
    }

    /** {@code base} is one of {@code program}'s launches. Our own failures come back as JE. */
    public Judgement judge(Worker worker, Program program, Launch base, TestCase test) {
        Outcome outcome = null;
        try {
            Launch launch = feeding.prepare(base, test, worker);
            outcome = worker.run(launch);
            Optional<Judgement> ending = Endings.judge(outcome, launch.limits(), program);
            Judgement judgement =
                    ending.isPresent() ? ending.get() : judgeOutput(worker, program, launch, test, outcome);
            return judgement.verdict() == Verdict.WA || judgement.verdict() == Verdict.RTE
                    ? feeding.withInputHint(judgement, test)
                    : judgement;
        } catch (IOException e) {
            String reason = FileTrees.reason(e);
            return Judgement.of(
                    Verdict.JE, Text.visible(reason), outcome != null ? outcome : Outcome.without(Stop.FAULT, reason));
        }
    }

    private Judgement judgeOutput(Worker worker, Program program, Launch launch, TestCase test, Outcome outcome)
            throws IOException {
        ByteSource output = outcome.output();
        String name = feeding.outputFile();
        if (name != null) {
            Path file = worker.scratchOf(launch).resolve(name);
            // A link could lead to the answer.
            if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !Files.isReadable(file)) {
                return Judgement.of(
                        Verdict.WA,
                        "it wrote no file " + Text.quote(name)
                                + (outcome.usage().outputBytes() > 0 ? ", but printed to standard output" : ""),
                        outcome);
            }
            if (launch.limits().outputBytes() > 0
                    && Files.size(file) > launch.limits().outputBytes()) {
                return Endings.tooMuchOutput(outcome, launch.limits());
            }
            output = ByteSource.of(file);
        }
        Mismatch mismatch = COMPARATOR
                .get()
                .compare(output, ByteSource.of(test.answer()), rules)
                .orElse(null);
        if (mismatch == null) {
            return Judgement.of(Verdict.AC, null, outcome);
        }
        // A thread that dies for lack of heap leaves the exit code at 0.
        return Endings.outOfMemory(outcome, launch.limits(), program)
                .orElse(new Judgement(Verdict.WA, mismatch.message(), null, outcome, mismatch.difference(), null));
    }
}
