package dev.assay.grader.judge.compare;

import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the least change of flags under which a rejected output would pass as a whole. */
final class FlagSuggester {
    /** The tolerances worth suggesting, tightest first. Beyond the last, a number is wrong rather than rounded. */
    private static final List<String> TOLERANCES = List.of("1e-6", "1e-5", "1e-4", "1e-3", "1e-2");

    private final StreamingComparison comparison;
    private final ByteSource output;
    private final ByteSource answer;

    FlagSuggester(StreamingComparison comparison, ByteSource output, ByteSource answer) {
        this.comparison = comparison;
        this.output = output;
        this.answer = answer;
    }

    /**
     * Loosens every rule, then tightens each as far as the output still passes. A plainly wrong output costs one pass.
     *
     * @return the flags; empty if none helps
     */
    String suggest(CompareRules given) throws IOException {
        Tolerance tolerance = given.tolerance();
        Tolerance widest = tolerance(TOLERANCES.get(TOLERANCES.size() - 1));
        if (tolerance != null && !tolerance.isTighterThan(widest)) {
            widest = tolerance;
        }
        if (!given.followsFlags() || !passes(Spacing.TOKENS, true, widest)) {
            return "";
        }
        List<String> flags = new ArrayList<>();
        Spacing spacing = given.spacing();
        while (spacing != Spacing.TOKENS && !passes(spacing, true, widest)) {
            spacing = spacing == Spacing.EXACT ? Spacing.LINES : Spacing.TOKENS;
        }
        if (spacing != given.spacing()) {
            flags.add("--compare " + spacing.label());
        }
        boolean ignoresCase = given.ignoresCase() || !passes(spacing, false, widest);
        if (ignoresCase != given.ignoresCase()) {
            flags.add("--ignore-case");
        }
        if (flags.isEmpty() || !passes(spacing, ignoresCase, tolerance)) {
            flags.add("--float-tolerance " + tightestTolerance(spacing, ignoresCase));
        }
        return String.join(" ", flags);
    }

    /** The caller has checked that the widest tolerance accepts the output. */
    private String tightestTolerance(Spacing spacing, boolean ignoresCase) throws IOException {
        int step = 0;
        while (step < TOLERANCES.size() - 1 && !passes(spacing, ignoresCase, tolerance(TOLERANCES.get(step)))) {
            step++;
        }
        return TOLERANCES.get(step);
    }

    private static Tolerance tolerance(String text) {
        return Tolerance.of(Double.parseDouble(text));
    }

    private boolean passes(Spacing spacing, boolean ignoresCase, @Nullable Tolerance tolerance) throws IOException {
        return comparison.run(output, answer, CompareRules.of(spacing, ignoresCase, tolerance)) == null;
    }
}
