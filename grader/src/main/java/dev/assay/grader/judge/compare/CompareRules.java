package dev.assay.grader.judge.compare;

import dev.assay.grader.suite.CompareMode;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.TextMatch;
import dev.assay.grader.support.Buildable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What counts as the same output.
 *
 * @param allowsExtraText whether the output may have other tokens before and after the answer's
 * @param match compares whole texts, in place of the spacing and the tolerance; null to compare tokens or bytes
 */
@Buildable
public record CompareRules(
        Origin origin,
        Spacing spacing,
        boolean ignoresCase,
        @Nullable Tolerance tolerance,
        boolean allowsExtraText,
        @Nullable TextMatch match)
        implements CompareRulesBuilder.With {
    /** Which tool defines the rules. */
    public enum Origin {
        ASSAY,
        KATTIS,
        TESTLIB,
        DMOJ
    }

    private static final BigDecimal TESTLIB_MARGIN = new BigDecimal("1e-15");

    /** The rules that {@code compare}, {@code ignore-case} and {@code float-tolerance} ask for. */
    public static CompareRules of(Settings settings) {
        CompareMode mode = settings.compareMode();
        Spacing spacing =
                mode == CompareMode.EXACT ? Spacing.EXACT : mode == CompareMode.LINES ? Spacing.LINES : Spacing.TOKENS;
        Optional<Double> error = settings.get(Setting.FLOAT_TOLERANCE);
        return new CompareRules(
                Origin.ASSAY,
                spacing,
                settings.isOn(Setting.IGNORE_CASE),
                error.isPresent() ? Tolerance.of(error.get()) : null,
                mode == CompareMode.CONTAINS,
                mode == CompareMode.SUBSTRING
                        ? TextMatch.SUBSTRING
                        : mode == CompareMode.REGEX ? TextMatch.REGEX : null);
    }

    static CompareRules of(Spacing spacing, boolean ignoresCase, @Nullable Tolerance tolerance) {
        return new CompareRules(Origin.ASSAY, spacing, ignoresCase, tolerance, false, null);
    }

    /**
     * The rules of the Kattis default output validator.
     *
     * @param flags its arguments, one word each
     * @throws BadValueException if a flag is unknown, or a tolerance is absent, malformed or given twice
     */
    public static CompareRules kattis(List<String> flags) {
        KattisFlags parsed = KattisFlags.parse(flags);
        return new CompareRules(Origin.KATTIS, parsed.spacing(), parsed.ignoresCase(), parsed.tolerance(), false, null);
    }

    /**
     * The rules of a stock testlib checker, for an answer that the checker itself would pass as an output. The integer
     * checkers admit one spelling of each value, so they come down to comparing tokens.
     *
     * @param stockName such as {@code wcmp}, {@code wcmp.cpp} or Polygon's {@code std::wcmp.cpp}
     * @return empty if the checker is not built in
     */
    public static Optional<CompareRules> testlib(String stockName) {
        String name = stockName.startsWith("std::") ? stockName.substring("std::".length()) : stockName;
        return Optional.ofNullable(
                switch (name.endsWith(".cpp") ? name.substring(0, name.lastIndexOf('.')) : name) {
                    case "wcmp", "ncmp", "icmp", "hcmp" ->
                        new CompareRules(Origin.TESTLIB, Spacing.TOKENS, false, null, false, null);
                    case "yesno", "nyesno" -> new CompareRules(Origin.TESTLIB, Spacing.TOKENS, true, null, false, null);
                    case "lcmp" -> new CompareRules(Origin.TESTLIB, Spacing.LINES, false, null, false, null);
                    case "fcmp" -> new CompareRules(Origin.TESTLIB, Spacing.WHOLE_LINES, false, null, false, null);
                    case "rcmp4" -> testlibNumbers("1e-4", true);
                    case "rcmp6", "dcmp" -> testlibNumbers("1e-6", true);
                    case "rcmp9" -> testlibNumbers("1e-9", true);
                    case "acmp" -> testlibNumbers("1.5e-6", false);
                    case "rncmp" -> testlibNumbers("1.5e-5", false);
                    default -> null;
                });
    }

    /** testlib widens each bound by 1e-15. */
    private static CompareRules testlibNumbers(String error, boolean orRelative) {
        BigDecimal bound = new BigDecimal(error).add(TESTLIB_MARGIN);
        return new CompareRules(
                Origin.TESTLIB,
                Spacing.TOKENS,
                false,
                new Tolerance(bound, orRelative ? bound : BigDecimal.ZERO, false),
                false,
                null);
    }

    /** Such as {@code tokens, ignoring case, tolerance 1e-6}, for people to read. */
    public String describe() {
        return switch (origin) {
                    case ASSAY -> "";
                    case KATTIS -> "Kattis ";
                    case TESTLIB -> "testlib ";
                    case DMOJ -> "DMOJ ";
                }
                + (match != null
                        ? match.name().toLowerCase(Locale.ROOT)
                        : allowsExtraText ? "contains" : spacing.label())
                + (ignoresCase ? ", ignoring case" : "")
                + (tolerance == null
                        ? ""
                        : ", " + (origin == Origin.TESTLIB ? tolerance.minus(TESTLIB_MARGIN) : tolerance).describe());
    }

    /** Whether a BOM, UTF-16 or a final Ctrl-Z in the answer is ignored. */
    boolean cleansAnswer() {
        return origin != Origin.KATTIS && spacing != Spacing.EXACT;
    }

    /** Whether a UTF-8 byte-order mark at the start of the output is ignored. */
    boolean skipsOutputBom() {
        return origin == Origin.TESTLIB;
    }

    /** Whether Assay's flags can change these rules. */
    boolean followsFlags() {
        return origin == Origin.ASSAY;
    }
}
