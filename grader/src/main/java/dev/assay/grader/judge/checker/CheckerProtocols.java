package dev.assay.grader.judge.checker;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what a checker or an interactor decided, from its exit code, its messages and its feedback files. */
public final class CheckerProtocols {
    static final String CHECKER = "checker";
    static final String INTERACTOR = "interactor";

    private static final int KATTIS_ACCEPTS = 42;
    private static final int KATTIS_REJECTS = 43;
    private static final int TESTLIB_POINTS = 7;
    private static final int TESTSYS_PARTIAL = 50;
    private static final int KEPT_BYTES = 4096;
    private static final double SLACK = 1e-9;
    private static final Pattern PARTIAL = Pattern.compile("^partially correct \\((\\d{1,9})\\)", Pattern.MULTILINE);
    private static final Pattern POINTS = Pattern.compile("^points (\\S+)", Pattern.MULTILINE);

    /** Python, Java, Node.js, Ruby, Go and the shells end with the code of a wrong answer when they die. */
    private static final Pattern DEATH = Pattern.compile(
            "^(Traceback \\(most recent call last\\):|Exception in thread |Node\\.js v|\\S+:\\d+:in [`']"
                    + "|goroutine \\d+ \\[running]|\\S+: (line )?\\d+: [Ss]yntax error(:| near))",
            Pattern.MULTILINE);

    private final CheckerConfig.Points points;
    private final Set<String> worthlessGroups = new HashSet<>();
    private final Set<String> passFailGroups = new HashSet<>();

    public CheckerProtocols(CheckerConfig.Points points, @Nullable Scoring scoring) {
        this.points = points;
        for (Scoring.Group group : scoring == null ? List.<Scoring.Group>of() : scoring.groups()) {
            if (group.aggregation() == Scoring.Aggregation.PASS_FAIL) {
                (requireNonNullElse(group.maxScore(), 0.0) == 0 ? worthlessGroups : passFailGroups).add(group.name());
            }
        }
    }

    /** {@code role} is what messages call the tool. */
    CheckResult read(BuiltJuryProgram tool, String role, Outcome outcome, Path feedback, TestCase test)
            throws IOException {
        if (outcome.stop() == StopReason.CANCELLED) {
            return new CheckResult(Verdict.SKIPPED, "interrupted", null, null);
        }
        boolean kattis = tool.tool().protocol() == JuryProgram.Protocol.KATTIS;
        boolean kattisCode = outcome.exitedWith(KATTIS_ACCEPTS) || outcome.exitedWith(KATTIS_REJECTS);
        try {
            CheckResult checkResult = kattis
                    ? (kattisCode ? kattis(outcome, feedback, test) : null)
                    : testlib(outcome, role.equals(CHECKER), test);
            String hint = kattis
                    ? outcome.exitedWith(0) ? "; the Kattis protocol wants 42 or 43" : ""
                    : kattisCode ? "; for the Kattis protocol, give --checker-protocol kattis" : "";
            return checkResult != null
                    ? checkResult
                    : CheckResult.fault("the " + role + " " + tool.ending(outcome) + hint);
        } catch (BadScore e) {
            return CheckResult.fault("the " + role + " " + e.getMessage());
        }
    }

    /** Whether the exit alone shows that the tool did not accept. */
    static boolean surelyFails(BuiltJuryProgram tool, Outcome outcome) {
        return tool.tool().protocol() == JuryProgram.Protocol.KATTIS
                ? !outcome.exitedWith(KATTIS_ACCEPTS)
                : outcome.exitedWith(1) || outcome.exitedWith(2) || outcome.exitedWith(3);
    }

    /** A score that the problem's rules do not allow. */
    private static final class BadScore extends Exception {
        BadScore(String message) {
            super(message);
        }
    }

    private CheckResult kattis(Outcome outcome, Path feedback, TestCase test) throws IOException, BadScore {
        boolean accepted = outcome.exitedWith(KATTIS_ACCEPTS);
        String said = requireNonNullElse(text(feedback, "judgemessage.txt"), "");
        if (said.isBlank() && !accepted) {
            said = requireNonNullElse(
                    text(feedback, "teammessage.txt"), outcome.stderr().text());
        }
        String message =
                !said.isBlank() ? BuiltJuryProgram.oneLine(said) : accepted ? null : "the checker gave no reason";
        Path next = feedback.resolve("nextpass.in");
        if (Files.exists(next)) {
            if (!accepted) {
                throw new BadScore("rejected the output, yet asked for another pass");
            }
            return new CheckResult(Verdict.AC, message, null, next);
        }
        String absolute = text(feedback, "score.txt");
        String multiplier = text(feedback, "score_multiplier.txt");
        // A score of 0, unlike none, keeps the run from standing in for a linked case that has a worth.
        Double score = !earnsNothing(test)
                ? kattisScore(absolute, multiplier, accepted, test)
                : absolute == null && multiplier == null ? null : Double.valueOf(0);
        return new CheckResult(accepted ? Verdict.AC : Verdict.WA, message, score, null);
    }

    /** True for samples and the checker's own examples, which it cannot tell from the cases that it must score. */
    private boolean earnsNothing(TestCase test) {
        String group = test.caseConfig().group();
        return points == CheckerConfig.Points.ABSOLUTE && (group == null || worthlessGroups.contains(group));
    }

    private @Nullable Double kattisScore(
            @Nullable String absolute, @Nullable String multiplier, boolean accepted, TestCase test) throws BadScore {

        boolean allowed = points != CheckerConfig.Points.FORBIDDEN
                && !passFailGroups.contains(test.caseConfig().group());
        Double worth = points == CheckerConfig.Points.SHARE
                ? Double.valueOf(1)
                : test.caseConfig().points();
        if (absolute == null && multiplier == null) {
            if (accepted && allowed && worth == null) {
                throw new BadScore("accepted the output, but wrote no score.txt");
            }
            return null;
        }
        if (!allowed || (absolute != null && multiplier != null)) {
            throw new BadScore(
                    allowed
                            ? "wrote both score.txt and score_multiplier.txt"
                            : "wrote a score for a case that can only pass or fail");
        }
        if (!accepted) {
            if (points == CheckerConfig.Points.ABSOLUTE) {
                throw new BadScore("wrote a score for an output that it rejected");
            }
            return null;
        }
        if (absolute != null) {
            return absoluteScore(absolute, worth);
        }
        if (worth == null) {
            throw new BadScore("wrote score_multiplier.txt for a case with no maximum score");
        }
        return worth * number(requireNonNull(multiplier), 0, 1);
    }

    private double absoluteScore(String text, @Nullable Double worth) throws BadScore {
        return points == CheckerConfig.Points.SHARE
                ? share(number(text, 0, 100))
                : number(
                        text,
                        points == CheckerConfig.Points.REQUIRED ? -Double.MAX_VALUE : 0,
                        requireNonNullElse(worth, Double.MAX_VALUE));
    }

    /** Null if it gave no verdict. */
    private @Nullable CheckResult testlib(Outcome outcome, boolean ownsStdout, TestCase test)
            throws IOException, BadScore {
        if (outcome.stop() != StopReason.ENDED || outcome.signal() != 0) {
            return null;
        }
        String said = outcome.stderr().text();
        if (said.isBlank() && ownsStdout) {
            byte[] printed = outcome.output().head(KEPT_BYTES);
            said = Text.decode(printed, 0, printed.length);
        }
        String message = said.isBlank() ? null : BuiltJuryProgram.oneLine(said);
        double worth = points == CheckerConfig.Points.SHARE
                ? 1
                : requireNonNullElse(test.caseConfig().points(), points == CheckerConfig.Points.FORBIDDEN ? 1.0 : 0.0);
        // This kind of partial score exits with its own number, which can be any of the other codes.
        Matcher partial = PARTIAL.matcher(said);
        if (partial.find() && isPartialCode(outcome.exitCode(), Integer.parseInt(partial.group(1)))) {
            double share = Math.min(1, Integer.parseInt(partial.group(1)) / 100.0);
            return new CheckResult(share == 1 ? Verdict.AC : Verdict.WA, message, worth * share, null);
        }
        if (outcome.exitCode() == TESTLIB_POINTS) {
            return testlibPoints(
                    said,
                    message,
                    worth,
                    passFailGroups.contains(test.caseConfig().group()));
        }
        return switch (outcome.exitCode()) {
            case 0 -> new CheckResult(Verdict.AC, message, null, null);
            case 1, 2, 4, 8 ->
                diedOfException(said)
                        ? null
                        : new CheckResult(
                                Verdict.WA, requireNonNullElse(message, "the checker gave no reason"), null, null);
            default -> null;
        };
    }

    /** With any other code, those words may be the solution's, quoted in a rejection. */
    private static boolean isPartialCode(int code, int percent) {
        return code == 0 || code == percent || code == TESTSYS_PARTIAL + percent;
    }

    /** A rejection in testlib's words may quote anything. */
    private static boolean diedOfException(String said) {
        return !said.startsWith("wrong ") && DEATH.matcher(said).find();
    }

    private CheckResult testlibPoints(String said, @Nullable String message, double worth, boolean groupPays)
            throws BadScore {
        Matcher given = POINTS.matcher(said);
        if (!given.find()) {
            throw new BadScore("exited with the code for points, but printed no line like \"points 0.5\"");
        }
        if (points == CheckerConfig.Points.ABSOLUTE) {
            double score = number(given.group(1), 0, Double.MAX_VALUE);
            // Where the group holds the points, its tests may be worth 0 each, and earning that is no pass.
            boolean passes = score >= worth - SLACK && (score > 0 || !groupPays);
            return new CheckResult(passes ? Verdict.AC : Verdict.WA, message, score, null);
        }
        double value = number(given.group(1), 0, 100);
        double share = points == CheckerConfig.Points.PERCENT ? value / 100 : share(value);
        return new CheckResult(share >= 1 - SLACK ? Verdict.AC : Verdict.WA, message, worth * share, null);
    }

    private static double share(double value) {
        return value <= 1 ? value : value / 100;
    }

    private static double number(String text, double low, double high) throws BadScore {
        double value;
        try {
            value = new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException e) {
            throw new BadScore("gave the score " + Text.quote(text.strip()) + ", which is not a number");
        }
        if (value < low || value > high + SLACK) {
            throw new BadScore("gave the score " + Text.quote(text.strip()) + ", which is "
                    + (value < low ? "below " + Units.decimal(low, 6) : "above the case's " + Units.decimal(high, 6)));
        }
        return value;
    }

    private static @Nullable String text(Path feedback, String name) throws IOException {
        Path file = feedback.resolve(name);
        if (!Files.isRegularFile(file)) {
            return null;
        }
        byte[] bytes = ByteSource.of(file).head(KEPT_BYTES);
        return Text.decode(bytes, 0, bytes.length);
    }
}
