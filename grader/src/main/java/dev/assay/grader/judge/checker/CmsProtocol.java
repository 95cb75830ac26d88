package dev.assay.grader.judge.checker;

import dev.assay.grader.process.Outcome;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The protocol of CMS: {@code checker INPUT ANSWER OUTPUT}. It exits with 0 whatever the verdict. The first line of its
 * output is a score from 0 to 1, and its standard error is the message.
 */
final class CmsProtocol implements CheckerProtocol {
    /** The first line that a program printed. */
    static String firstLine(Outcome outcome) throws IOException {
        byte[] printed = outcome.output().head(KEPT_BYTES);
        return Text.decode(printed, 0, printed.length)
                .lines()
                .findFirst()
                .orElse("")
                .strip();
    }

    @Override
    public List<String> arguments(Call call) {
        return List.of(call.input(), call.answer(), call.output().toString());
    }

    @Override
    public @Nullable Path stdin(Call call) {
        return null;
    }

    @Override
    public @Nullable CheckResult read(Call call, Outcome outcome, ScoreRules rules)
            throws IOException, InvalidReplyException {
        if (call.isInteractor()) {
            throw new InvalidReplyException("cannot use the protocol cms, which is for checkers only");
        }
        if (!outcome.exitedWith(0)) {
            return null;
        }
        String reply = outcome.stderr().text();
        String message = reply.isBlank() ? null : BuiltJuryProgram.oneLine(reply);
        return TestlibProtocol.ofShare(rules.share(firstLine(outcome), 1), message, rules.maxScore(call.test()));
    }

    @Override
    public String advice(Outcome outcome) {
        return "; the CMS protocol expects exit code 0";
    }

    @Override
    public boolean surelyRejects(Outcome outcome) {
        return true;
    }

    @Override
    public int successCode() {
        return 0;
    }
}
