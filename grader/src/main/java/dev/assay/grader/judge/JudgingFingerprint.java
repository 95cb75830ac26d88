package dev.assay.grader.judge;

import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.judge.checker.CheckerRunner;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.Digest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Identifies the rules that a case is judged by. A resumed run reuses a result, and shards merge, only if these agree.
 *
 * <p>Resume directories store digests of these texts, so a text must never change for rules that a release could
 * already express. To add a rule, append {@code name=value} only where the rule is set: old keys then stay valid. No
 * text here may come from wording for people.
 */
public final class JudgingFingerprint {
    private JudgingFingerprint() {}

    /** Identifies a checker or an interactor: by its build for a resumed run, and by its sources across machines. */
    @FunctionalInterface
    public interface ProgramIdentity {
        String of(JuryProgram program) throws IOException;
    }

    /** Changes when anything but the solution, the case and the limits could change a case's result. */
    public static String ofSuite(Suite suite, ProgramIdentity programs) throws IOException {
        CheckerConfig judging = suite.checkerConfig();
        String rules = new CompareRuleSelector(suite, judging).fingerprint() + "; "
                + new CaseInput(suite.settings()).fingerprint() + "; " + judging.passes() + " "
                + text(judging.points());
        if (!judging.hasJuryPrograms()) {
            return rules;
        }
        List<JuryProgram> all = new ArrayList<>(judging.checkers());
        if (judging.interactor() != null) {
            all.add(judging.interactor());
        }
        Digest digest = new Digest().add(rules).add(Boolean.toString(judging.interactor() != null));
        for (JuryProgram program : all) {
            digest.add(program.protocol().name() + " "
                            + BuiltJuryProgram.timeLimit(suite).toNanos())
                    .add(programs.of(program));
        }
        Double fullMarks = suite.settings().get(Setting.CHECKER_POINTS).orElse(null);
        if (fullMarks != null) {
            digest.add("checker-points=" + Double.doubleToLongBits(fullMarks));
        }
        for (String message : CheckerRunner.wantedMessages(suite)) {
            digest.add("message=" + message);
        }
        return digest.hex();
    }

    /** Changes when anything about a case but its name, its input and its answer could change its result. */
    public static String ofCase(TestCase test) throws IOException {
        TestCase.CaseConfig config = test.caseConfig();
        if (config.withHidden(false).equals(TestCase.CaseConfig.NONE)) {
            return "";
        }
        Digest digest = new Digest()
                .addAll(config.args())
                .add(config.args().size() + " " + config.group() + " " + config.points())
                .addAll(config.checkerArgs());
        if (config.exitCode() != 0) {
            digest.add("exit-code=" + config.exitCode());
        }
        CaseLimits limits = config.limits();
        if (!limits.isEmpty()) {
            // The text of a double differs between Java versions, and its bits do not.
            digest.add("limits=" + Double.doubleToLongBits(limits.scale(1)) + " " + limits.memoryBytes() + " "
                    + limits.outputBytes());
        }
        for (Map.Entry<Path, Path> file : CaseInput.filesOf(test).entrySet()) {
            digest.add(file.getKey().toString()).addContent(file.getValue());
        }
        return digest.hex();
    }

    private static String text(CheckerConfig.Points points) {
        return switch (points) {
            case FORBIDDEN -> "FORBIDDEN";
            case REQUIRED -> "REQUIRED";
            case ABSOLUTE -> "ABSOLUTE";
            case PERCENT -> "PERCENT";
            case SHARE -> "SHARE";
        };
    }
}
