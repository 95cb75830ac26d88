package dev.assay.grader.judge.checker;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The protocol of the Kattis problem package format: {@code checker INPUT ANSWER FEEDBACK_DIR/ FLAGS... < OUTPUT}. Exit
 * code 42 accepts and 43 rejects. Messages and scores are files in the feedback directory.
 */
final class KattisProtocol implements CheckerProtocol {
    private static final int ACCEPTS = 42;
    private static final int REJECTS = 43;

    /** How much of a judge's message is searched. The format's usual limit on a validator's output is 8 MiB. */
    private static final int SEARCHED_BYTES = 8 << 20;

    static boolean isVerdict(Outcome outcome) {
        return outcome.exitedWith(ACCEPTS) || outcome.exitedWith(REJECTS);
    }

    @Override
    public List<String> arguments(Call call) {
        List<String> words = new ArrayList<>(List.of(call.input(), call.answer(), call.feedback() + "/"));
        words.addAll(call.test().caseConfig().checkerArgs());
        return words;
    }

    @Override
    public Path stdin(Call call) {
        return call.output();
    }

    @Override
    public String advice(Outcome outcome) {
        return outcome.exitedWith(0) ? "; the Kattis protocol expects exit code 42 or 43" : "";
    }

    @Override
    public boolean surelyRejects(Outcome outcome) {
        return !outcome.exitedWith(ACCEPTS);
    }

    @Override
    public int successCode() {
        return ACCEPTS;
    }

    @Override
    public @Nullable CheckResult read(Call call, Outcome outcome, ScoreRules rules)
            throws IOException, InvalidReplyException {
        if (!isVerdict(outcome)) {
            return null;
        }
        Path feedback = call.feedback();
        boolean accepted = outcome.exitedWith(ACCEPTS);
        String reply = requireNonNullElse(text(feedback, "judgemessage.txt"), "");
        // The format lets a team see this file, and nothing else that the checker writes.
        String forTeam = requireNonNullElse(text(feedback, "teammessage.txt"), "");
        if (reply.isBlank() && !accepted) {
            reply = forTeam.isBlank() ? outcome.stderr().text() : forTeam;
        }
        String message =
                !reply.isBlank() ? withWanted(BuiltJuryProgram.oneLine(reply), call) : accepted ? null : NO_REASON;
        Path next = feedback.resolve("nextpass.in");
        if (Files.exists(next)) {
            if (!accepted) {
                throw new InvalidReplyException("rejected the output, but asked for another pass");
            }
            return new CheckResult(Verdict.AC, message, null, next);
        }
        String absolute = text(feedback, "score.txt");
        String multiplier = text(feedback, "score_multiplier.txt");
        // A score of 0, unlike null, prevents this result from being shared with a linked case that earns points.
        Double score = !rules.earnsNothing(call.test())
                ? score(absolute, multiplier, accepted, call.test(), rules)
                : absolute == null && multiplier == null ? null : Double.valueOf(0);
        return new CheckResult(
                accepted ? Verdict.AC : Verdict.WA, message, score, null, BuiltJuryProgram.oneLine(forTeam));
    }

    /** Appends the wanted texts that are in the judge's message, but were lost when it was made into one short line. */
    private static String withWanted(String line, Call call) throws IOException {
        Path file = call.feedback().resolve("judgemessage.txt");
        if (call.wanted().isEmpty() || !Files.isRegularFile(file)) {
            return line;
        }
        String whole = new String(ByteSource.of(file).head(SEARCHED_BYTES), StandardCharsets.UTF_8);
        StringBuilder message = new StringBuilder(line);
        for (String wanted : call.wanted()) {
            if (whole.contains(wanted) && !line.contains(Text.visible(wanted))) {
                message.append(" | ").append(Text.visible(wanted));
            }
        }
        return message.toString();
    }

    private static @Nullable Double score(
            @Nullable String absolute, @Nullable String multiplier, boolean accepted, TestCase test, ScoreRules rules)
            throws InvalidReplyException {
        boolean allowed = rules.points() != CheckerConfig.Points.FORBIDDEN && !rules.isPassFail(test);
        Double maxScore = rules.maxScore(test);
        if (absolute == null && multiplier == null) {
            if (accepted && allowed && maxScore == null) {
                throw new InvalidReplyException("accepted the output, but wrote no score.txt");
            }
            return null;
        }
        if (!allowed || (absolute != null && multiplier != null)) {
            throw new InvalidReplyException(
                    allowed
                            ? "wrote both score.txt and score_multiplier.txt"
                            : "wrote a score for a case that can only pass or fail");
        }
        if (!accepted) {
            if (rules.points() == CheckerConfig.Points.ABSOLUTE) {
                throw new InvalidReplyException("wrote a score for an output that it rejected");
            }
            return null;
        }
        if (absolute != null) {
            return absoluteScore(absolute, maxScore, rules);
        }
        if (maxScore == null) {
            throw new InvalidReplyException("wrote score_multiplier.txt for a case with no maximum score");
        }
        return maxScore * ScoreRules.parse(requireNonNull(multiplier), 0, 1);
    }

    private static double absoluteScore(String text, @Nullable Double maxScore, ScoreRules rules)
            throws InvalidReplyException {
        return rules.isRelative()
                ? requireNonNullElse(maxScore, 1.0) * rules.share(text)
                : ScoreRules.parse(
                        text,
                        rules.points() == CheckerConfig.Points.REQUIRED ? -Double.MAX_VALUE : 0,
                        requireNonNullElse(maxScore, Double.MAX_VALUE));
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
