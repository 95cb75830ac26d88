package dev.assay.grader.contest.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A small suite or package, written for a test. Its programs are shell scripts, and its task is to double a number. */
public final class Problem {
    public static final String RIGHT = "read n; echo $((2 * n))";

    /** It ends by itself after some seconds, should no limit stop it. */
    public static final String SPIN = "while ((SECONDS < 20)); do :; done";

    private final Assay assay;
    private final String name;

    public Problem(Assay assay, String name) {
        this.assay = assay;
        this.name = name;
    }

    /** A solution that does something else on one input. */
    public static String except(int input, String instead) {
        return "read n; if ((n == " + input + ")); then " + instead + "; else echo $((2 * n)); fi";
    }

    public Path root() {
        return assay.path(name);
    }

    public Problem file(String place, String... lines) {
        assay.write(name + "/" + place, String.join("\n", lines) + "\n");
        return this;
    }

    /** Cases that are named after their inputs. */
    public Problem cases(String prefix, int... inputs) {
        for (int input : inputs) {
            file(prefix + input + ".in", "" + input).file(prefix + input + ".ans", "" + 2 * input);
        }
        return this;
    }

    public Assay.Run validate(Object... flags) {
        return assay.saving("validate", root(), List.of(flags));
    }

    /** Grades one script. */
    public Assay.Run grade(String script, Object... flags) {
        return assay.saving("grade", root(), "-s", assay.write("hand-in/solve.sh", script + "\n"), List.of(flags));
    }

    /** Each error and warning about a suite, as "code path". */
    public static List<String> problems(Assay.Run run) {
        return run.results().findings().stream()
                .filter(finding -> finding.severity() != Finding.Severity.NOTE && finding.suite() != null)
                .map(finding -> finding.code() + (finding.path() == null ? "" : " " + finding.path()))
                .toList();
    }

    public static Finding finding(Assay.Run run, String code) {
        List<Finding> found = run.results().findings().stream()
                .filter(finding -> finding.code().equals(code))
                .toList();
        assertThat(found).as(run.out()).hasSize(1);
        return found.get(0);
    }

    /** One solution's verdicts, in the cases' order. */
    public static String verdicts(Assay.Run run, String solution) {
        return run.results().results().stream()
                .filter(result -> result.solution().endsWith(solution))
                .map(result -> result.verdict() == Verdict.SKIPPED
                        ? "-"
                        : result.verdict().name())
                .collect(Collectors.joining(" "));
    }
}
