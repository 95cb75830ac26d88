package dev.assay.grader.judge.checker;

import dev.assay.grader.process.Outcome;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The protocol of CMS: {@code checker INPUT ANSWER OUTPUT}. It exits with 0 whatever the verdict. The first line of its
 * output is a score from 0 to 1, and its standard error is the message. A {@link CmsManager manager} replies alike.
 */
final class CmsProtocol implements CheckerProtocol {
    /** The first line that a program printed. */
    static String firstLine(Outcome outcome) throws IOException {
        return firstLine(outcome.output());
    }

    private static String firstLine(ByteSource output) throws IOException {
        byte[] printed = output.head(KEPT_BYTES);
        return Text.decode(printed, 0, printed.length)
                .lines()
                .findFirst()
                .orElse("")
                .strip();
    }

    @Override
    public List<String> arguments(Call call) {
        return call.isInteractor()
                ? List.of()
                : List.of(call.input(), call.answer(), call.output().toString());
    }

    @Override
    public @Nullable Path stdin(Call call) {
        return null;
    }

    @Override
    public @Nullable CheckResult read(Call call, Outcome outcome, ScoreRules rules)
            throws IOException, InvalidReplyException {

        if (!outcome.exitedWith(0)) {
            return null;
        }
        String reply = outcome.stderr().text();
        String message = reply.isBlank() ? null : BuiltJuryProgram.oneLine(reply);
        String score = firstLine(call.isInteractor() ? ByteSource.of(call.output()) : outcome.output());
        return TestlibProtocol.ofShare(rules.share(score, 1), message, rules.maxScore(call.test()));
    }

    @Override
    public String advice(Outcome outcome) {
        return "; the CMS protocol expects exit code 0";
    }

    @Override
    public boolean surelyRejects(Outcome outcome) {
        return !outcome.exitedWith(0);
    }

    @Override
    public int successCode() {
        return 0;
    }
}
