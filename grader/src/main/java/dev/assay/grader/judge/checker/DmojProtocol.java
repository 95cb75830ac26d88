package dev.assay.grader.judge.checker;

import dev.assay.grader.process.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The default protocol of DMOJ: {@code checker INPUT OUTPUT ANSWER}, or {@code interactor INPUT ANSWER}. It exits with 0
 * to accept, and with 1 to reject.
 */
final class DmojProtocol implements CheckerProtocol {
    @Override
    public List<String> arguments(Call call) {
        return call.isInteractor()
                ? List.of(call.input(), call.answer())
                : List.of(call.input(), call.output().toString(), call.answer());
    }

    @Override
    public @Nullable Path stdin(Call call) {
        return null;
    }

    /** For its two exit codes, it agrees with testlib. */
    @Override
    public @Nullable CheckResult read(Call call, Outcome outcome, ScoreRules rules)
            throws IOException, InvalidReplyException {
        return outcome.exitedWith(0) || outcome.exitedWith(1) ? new TestlibProtocol().read(call, outcome, rules) : null;
    }

    @Override
    public String advice(Outcome outcome) {
        return "; the DMOJ protocol expects exit code 0 or 1";
    }

    @Override
    public boolean surelyRejects(Outcome outcome) {
        return outcome.exitedWith(1);
    }

    @Override
    public int successCode() {
        return 0;
    }
}
