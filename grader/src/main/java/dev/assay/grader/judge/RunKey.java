package dev.assay.grader.judge;

import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.judge.checker.CheckerRunner;
import dev.assay.grader.judge.compare.CompareRules;
import dev.assay.grader.judge.compare.Tolerance;
import dev.assay.grader.process.Limits;
import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.files.Digest;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a run by all that its result depends on. A result is reused, and shards merge, only if their keys agree.
 *
 * <p>Resume directories store these digests, so how a fact is spelt here is part of their format, and no other class
 * spells one. To add a fact, append {@code name=value} only where it is set: stored keys then stay valid.
 *
 * @param program the identity of the built solution
 * @param judging the result of {@link #ofSuite}
 * @param namedByCheckers digests of the files outside a checker that its source names
 * @param pythonPackages what the interpreter has installed; null for a program in another language
 */
public record RunKey(
        boolean hasSupervisor,
        boolean usesSandbox,
        String solution,
        String program,
        String judging,
        Limits limits,
        boolean hasJuryPrograms,
        List<String> namedByCheckers,
        @Nullable List<String> pythonPackages) {
    /** Raise this when a checker's or interactor's reply is read differently, so that no result of the old reading is reused. */
    private static final int REPLY_RULES = 2;

    /** Identifies a checker or an interactor: by its build for a resumed run, and by its sources across machines. */
    @FunctionalInterface
    public interface ProgramIdentity {
        String of(JuryProgram program) throws IOException;
    }

    /** What all runs of one solution on one suite share. */
    public String ofJob() {
        Digest digest = new Digest()
                .add((hasSupervisor ? "supervisor" : "plain-java") + (usesSandbox ? "" : " without the sandbox"))
                .add(solution)
                .add(program)
                .add(judging)
                .add(limits.cpuNanos() + " " + limits.memoryBytes() + " " + limits.outputBytes());
        if (hasJuryPrograms) {
            digest.add("replies=" + REPLY_RULES);
        }
        namedByCheckers.forEach(digest::add);
        if (pythonPackages != null) {
            digest.add("packages=" + pythonPackages);
        }
        return digest.hex();
    }

    /** The key of one run, from {@link #ofJob} and the digests of the case's input and answer. */
    public static String ofRun(String job, TestCase test, String input, String answer) throws IOException {
        return new Digest()
                .add(job)
                .add(test.name())
                .add(input)
                .add(answer)
                .add(ofCase(test))
                .hex();
    }

    /** The key of the same run in a sandbox that has no namespaces. */
    public static String withoutNamespaces(String run) {
        return new Digest().add(run).add("without namespaces").hex();
    }

    /** Changes when anything but the solution, the case and the limits could change a case's result. */
    public static String ofSuite(Suite suite, ProgramIdentity programs) throws IOException {
        CheckerConfig judging = suite.checkerConfig();
        CompareRuleSelector compare = new CompareRuleSelector(suite, judging);
        Settings settings = suite.settings();
        String rules = text(compare.defaultRules())
                // Each case's own flags are in ofCase.
                + (compare.variesByCase() ? " (other rules for some cases)" : "")
                + "; normalize " + settings.isOn(Setting.NORMALIZE_INPUT)
                + ", in " + settings.get(Setting.INPUT_FILE).orElse(null)
                + ", out " + settings.get(Setting.OUTPUT_FILE).orElse(null)
                + "; " + judging.passes() + " " + text(judging.points());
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
        UnitTests.Test unit = config.unitTest();
        if (unit != null) {
            digest.add("unit-test=" + unit.id()).add(unit.tests().digest());
            // What a test printed while it could read a file must not be shown once that file is hidden.
            digest.addAll(new TreeSet<>(unit.secrets().places()));
            new TreeMap<>(unit.secrets().abridged())
                    .forEach((place, text) -> digest.add(place).add(text));
        }
        CaseCommand command = config.command();
        if (command != null) {
            digest.add("command=" + command.script())
                    .add(command.setup())
                    .add(command.programs() + " " + command.match() + " " + command.buildsItself() + " "
                            + CaseInput.readsStdin(test));
            for (Map.Entry<String, Path> file : new TreeMap<>(command.defaults()).entrySet()) {
                digest.add("default=" + file.getKey()).addContent(file.getValue());
            }
            CaseCommand.Written written = command.written();
            if (written != null) {
                digest.add("written=" + written.place()).addContent(written.answer());
            }
        }
        if (config.errorAnswer() != null) {
            digest.add("stderr=" + config.errorAnswer().text());
        }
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

    private static String text(CompareRules rules) {
        String origin = switch (rules.origin()) {
            case ASSAY -> "";
            case KATTIS -> "Kattis ";
            case TESTLIB -> "testlib ";
            case DMOJ -> "DMOJ ";
        };
        String spacing = switch (rules.spacing()) {
            case EXACT -> "exact";
            case WHOLE_LINES -> "whole-lines";
            case LINES -> "lines";
            case TOKENS -> rules.allowsExtraText() ? "contains" : "tokens";
        };
        Tolerance tolerance = rules.tolerance();
        return origin
                + (rules.match() == null ? spacing : "match=" + rules.match())
                + (rules.ignoresCase() ? ", ignoring case" : "")
                + (tolerance == null ? "" : ", " + text(tolerance));
    }

    private static String text(Tolerance tolerance) {
        String absolute = text(tolerance.absolute());
        String relative = text(tolerance.relative());
        return (absolute.equals(relative)
                        ? "tolerance " + absolute
                        : "absolute tolerance " + absolute + ", relative tolerance " + relative)
                + (tolerance.hasExactIntegers() ? "" : ", also for integers");
    }

    private static String text(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        return Math.abs(exponent) < 3
                ? value.toPlainString()
                : value.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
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
