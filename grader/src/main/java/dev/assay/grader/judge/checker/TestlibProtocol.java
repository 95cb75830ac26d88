package dev.assay.grader.judge.checker;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The protocol of testlib and Polygon: {@code checker INPUT OUTPUT ANSWER}. The exit code is the verdict. */
final class TestlibProtocol implements CheckerProtocol {
    private static final int TESTLIB_POINTS = 7;
    private static final int TESTSYS_PARTIAL = 50;
    private static final List<String> OPTIONS = List.of("--testset", "--group");
    private static final Pattern PARTIAL = Pattern.compile("^partially correct \\((\\d{1,9})\\)", Pattern.MULTILINE);
    private static final Pattern POINTS = Pattern.compile("^points (\\S+)", Pattern.MULTILINE);

    /** Python, Java, Node.js, Ruby, Go and the shells exit with the code of a wrong answer when they crash. */
    private static final Pattern CRASH = Pattern.compile(
            "^(Traceback \\(most recent call last\\):|Exception in thread |Node\\.js v|\\S+:\\d+:in [`']"
                    + "|goroutine \\d+ \\[running]|\\S+: (line )?\\d+: [Ss]yntax error(:| near))",
            Pattern.MULTILINE);

    /**
     * Of a case's checker arguments, only testlib's own options are passed, and never to an interactor. It would read any
     * other word as the name of its report file.
     */
    @Override
    public List<String> arguments(Call call) {
        List<String> words = new ArrayList<>(List.of(call.input(), call.output().toString(), call.answer()));
        List<String> own = call.test().caseConfig().checkerArgs();
        if (!call.isInteractor() && !own.isEmpty() && OPTIONS.contains(own.get(0))) {
            words.addAll(own);
        }
        return words;
    }

    @Override
    public @Nullable Path stdin(Call call) {
        return null;
    }

    @Override
    public String advice(Outcome outcome) {
        return KattisProtocol.isVerdict(outcome) ? "; for the Kattis protocol, give --checker-protocol kattis" : "";
    }

    @Override
    public boolean surelyRejects(Outcome outcome) {
        return outcome.exitedWith(1) || outcome.exitedWith(2) || outcome.exitedWith(3);
    }

    @Override
    public int successCode() {
        return 0;
    }

    @Override
    public @Nullable CheckResult read(Call call, Outcome outcome, ScoreRules rules)
            throws IOException, InvalidReplyException {
        TestCase test = call.test();
        if (outcome.stop() != StopReason.ENDED || outcome.signal() != 0) {
            return null;
        }
        String reply = outcome.stderr().text();
        if (reply.isBlank() && !call.isInteractor()) {
            byte[] printed = outcome.output().head(KEPT_BYTES);
            reply = Text.decode(printed, 0, printed.length);
        }
        String message = reply.isBlank() ? null : BuiltJuryProgram.oneLine(reply);
        // A partial score is also the exit code, so it can equal any other code and must be checked first.
        Matcher partial = PARTIAL.matcher(reply);
        if (partial.find() && isPartialCode(outcome.exitCode(), Integer.parseInt(partial.group(1)))) {
            return ofShare(rules.share(partial.group(1), 100), message, rules.maxScore(test));
        }
        if (outcome.exitCode() == TESTLIB_POINTS) {
            return readPoints(reply, message, rules, test);
        }
        return switch (outcome.exitCode()) {
            case 0 -> new CheckResult(Verdict.AC, message, null, null);
            case 1, 2, 4, 8 ->
                crashed(reply) ? null : new CheckResult(Verdict.WA, requireNonNullElse(message, NO_REASON), null, null);
            default -> null;
        };
    }

    /** With any other code, "partially correct" may be the solution's output, quoted in a rejection. */
    private static boolean isPartialCode(int code, int percent) {
        return code == 0 || code == percent || code == TESTSYS_PARTIAL + percent;
    }

    /** A message that starts like a testlib rejection may quote any output, even a stack trace. */
    private static boolean crashed(String reply) {
        return !reply.startsWith("wrong ") && CRASH.matcher(reply).find();
    }

    private static CheckResult readPoints(String reply, @Nullable String message, ScoreRules rules, TestCase test)
            throws InvalidReplyException {
        Matcher given = POINTS.matcher(reply);
        if (!given.find()) {
            throw new InvalidReplyException("exited with the code for points, but printed no line like \"points 0.5\"");
        }
        Double maxScore = rules.maxScore(test);
        if (rules.isRelative()) {
            return ofShare(rules.share(given.group(1)), message, maxScore);
        }
        if (maxScore != null && maxScore > 0 && !rules.isPassFail(test)) {
            double earned = ScoreRules.atMost(given.group(1), maxScore);
            return new CheckResult(
                    earned >= maxScore - ScoreRules.TOLERANCE ? Verdict.AC : Verdict.WA, message, earned, null);
        }
        double score = ScoreRules.parse(given.group(1), 0, Double.MAX_VALUE);
        if (maxScore == null) {
            return new CheckResult(score > 0 ? Verdict.AC : Verdict.WA, message, score, null);
        }
        // The case is a sample, or its group earns its points as a whole. In such a group, a score of 0 is a failure.
        boolean passes = score >= maxScore - ScoreRules.TOLERANCE && (score > 0 || !rules.isPassFail(test));
        return new CheckResult(passes ? Verdict.AC : Verdict.WA, message, Math.min(score, maxScore), null);
    }

    static CheckResult ofShare(double share, @Nullable String message, @Nullable Double maxScore) {
        return new CheckResult(
                share >= 1 - ScoreRules.TOLERANCE ? Verdict.AC : Verdict.WA,
                message,
                share * requireNonNullElse(maxScore, 1.0),
                null);
    }
}
