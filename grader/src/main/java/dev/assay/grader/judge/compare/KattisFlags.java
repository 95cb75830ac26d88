package dev.assay.grader.judge.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the arguments of the Kattis default output validator ask for. */
record KattisFlags(
        Spacing spacing, boolean ignoresCase, @Nullable Tolerance tolerance) {

    static KattisFlags parse(List<String> flags) {
        Spacing spacing = Spacing.TOKENS;
        boolean ignoresCase = true;
        BigDecimal absolute = null;
        BigDecimal relative = null;
        for (Iterator<String> words = flags.iterator(); words.hasNext(); ) {
            String flag = words.next();
            switch (flag) {
                case "case_sensitive" -> ignoresCase = false;
                case "space_change_sensitive" -> spacing = Spacing.EXACT;
                case "float_absolute_tolerance" -> absolute = once(absolute, flag, number(flag, words));
                case "float_relative_tolerance" -> relative = once(relative, flag, number(flag, words));
                case "float_tolerance" -> {
                    absolute = once(absolute, flag, number(flag, words));
                    relative = once(relative, flag, absolute);
                }
                default ->
                    throw new BadValueException(
                            Text.quote(flag) + " is not a flag of the default output validator",
                            "use case_sensitive, space_change_sensitive, float_tolerance E, float_absolute_tolerance E or float_relative_tolerance E");
            }
        }
        if (absolute == null && relative == null) {
            return new KattisFlags(spacing, ignoresCase, null);
        }
        return new KattisFlags(
                spacing,
                ignoresCase,
                new Tolerance(
                        Objects.requireNonNullElse(absolute, BigDecimal.ZERO),
                        Objects.requireNonNullElse(relative, BigDecimal.ZERO),
                        false));
    }

    private static BigDecimal number(String flag, Iterator<String> words) {
        String fix = "follow it with a number of 0 or more, like " + flag + " 1e-6";
        if (!words.hasNext()) {
            throw new BadValueException(flag + " has no value", fix);
        }
        String word = words.next();
        byte[] bytes = word.getBytes(UTF_8);
        Decimal number = new Decimal();
        if (!number.parse(bytes, 0, bytes.length)
                || number.end() < bytes.length
                || number.exact().signum() < 0) {
            throw new BadValueException(Text.quote(word) + " is not a value for " + flag, fix);
        }
        return number.exact();
    }

    private static BigDecimal once(@Nullable BigDecimal earlier, String flag, BigDecimal value) {
        if (earlier != null) {
            throw new BadValueException(
                    flag + " sets a tolerance that is already set",
                    "give float_tolerance alone, or each of float_absolute_tolerance and float_relative_tolerance at most once");
        }
        return value;
    }
}
