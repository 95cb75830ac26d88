package dev.assay.grader.judge.checker;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The protocol of a legacy Kattis grader: {@code grader FLAGS... < RESULTS}. It reads a line such as {@code AC 2.5} for
 * each member of a group, and prints one such line for the group.
 */
public final class GraderProtocol {
    private static final List<String> VERDICTS = List.of("AC", "WA", "TLE", "RTE", "MLE", "OLE");

    private GraderProtocol() {}

    /** The group's verdict and score, or JE and the reason. */
    public static CheckResult ask(BuiltJuryProgram grader, List<String> flags, String members, Worker worker)
            throws IOException {
        Path input = Files.writeString(worker.privateFile("grader-input"), members);
        Outcome outcome = worker.run(grader.launch().withArguments(flags).withInput(input));
        if (!outcome.exitedWith(0)) {
            return CheckResult.fault("the grader " + grader.describeExit(outcome));
        }
        byte[] printed = outcome.output().head(CheckerProtocol.KEPT_BYTES);
        String reply = Text.decode(printed, 0, printed.length).strip();
        String[] words = reply.split("\\s+", -1);
        if (words.length != 2 || !VERDICTS.contains(words[0])) {
            return CheckResult.fault(
                    "the grader printed " + Text.quote(reply) + ", and not a verdict and a score like \"AC 10\"");
        }
        try {
            return new CheckResult(
                    Verdict.valueOf(words[0]),
                    null,
                    ScoreRules.parse(words[1], -Double.MAX_VALUE, Double.MAX_VALUE),
                    null);
        } catch (InvalidReplyException e) {
            return CheckResult.fault("the grader " + e.getMessage());
        }
    }
}
