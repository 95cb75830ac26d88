package dev.assay.grader.contest.validate;

import dev.assay.grader.support.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Outputs that have the shape of an answer, so that a checker reads on, and values that it may not expect. Any of them
 * may be right, so all that a checker owes them is a verdict.
 */
final class ExtremeOutputs {
    private static final Pattern NUMBER = Pattern.compile("(?<!\\S)-?[0-9]+(\\.[0-9]+)?(?!\\S)");
    private static final List<String> EXTREMES =
            List.of("2147483647", "-2147483648", "-1", "0", "9223372036854775807", "9".repeat(400));

    private ExtremeOutputs() {}

    /** The outputs by their descriptions. Strings have one {@code char} for each byte. */
    static Map<String, String> of(String answer) {
        Map<String, String> outputs = new LinkedHashMap<>();
        List<MatchResult> numbers = NUMBER.matcher(answer).results().toList();
        for (String extreme : EXTREMES) {
            String shown = extreme.length() > 20 ? "a number of " + Text.count(extreme.length(), "digit") : extreme;
            if (numbers.isEmpty()) {
                outputs.put("the output " + shown, extreme + "\n");
                continue;
            }
            outputs.put(
                    "the answer with " + shown + " for " + (numbers.size() == 1 ? "its" : "each") + " number",
                    NUMBER.matcher(answer).replaceAll(extreme));
            if (numbers.size() > 1) {
                MatchResult last = numbers.get(numbers.size() - 1);
                outputs.put(
                        "the answer with " + shown + " for its last number",
                        answer.substring(0, last.start()) + extreme + answer.substring(last.end()));
            }
        }
        outputs.put("the answer followed by binary bytes", answer + "\0\1\177\u00ff\n");
        return outputs;
    }

    /** The answer with {@code nan} for each number that has decimals. Every comparison with it is false. */
    static String withNan(String answer) {
        return NUMBER.matcher(answer).replaceAll(number -> number.group(1) == null ? number.group() : "nan");
    }
}
