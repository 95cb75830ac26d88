package dev.assay.grader.judge.compare;

import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One of DMOJ's standard checkers. It rewrites both texts so that an ordinary comparison gives its verdict. */
public final class DmojChecker {
    private static final Pattern TOKEN = Pattern.compile("\\S+");

    private final List<String> words;
    private final String name;

    /** @param words as {@link dev.assay.grader.suite.CheckerConfig#DMOJ} describes them */
    public DmojChecker(List<String> words) {
        this.words = words.isEmpty() ? List.of("standard") : words;
        this.name = this.words.get(0);
    }

    /** The rules for the rewritten texts. */
    public CompareRules rules() {
        Tolerance tolerance = null;
        if (name.equals("floats")) {
            BigDecimal error = BigDecimal.ONE.movePointLeft(Integer.parseInt(words.get(1)));
            tolerance = new Tolerance(
                    words.get(2).equals("relative") ? BigDecimal.ZERO : error,
                    words.get(2).equals("absolute") ? BigDecimal.ZERO : error,
                    false);
        }
        Spacing spacing = name.equals("identical") || name.equals("rstripped") ? Spacing.EXACT : Spacing.LINES;
        return new CompareRules(CompareRules.Origin.DMOJ, spacing, false, tolerance, false, null);
    }

    public String describe() {
        return "DMOJ " + String.join(" ", words);
    }

    public Optional<Mismatch> compare(OutputComparator comparator, ByteSource output, ByteSource answer)
            throws IOException {
        if (name.equals("identical")) {
            return comparator.compare(output, answer, rules());
        }
        String actual = text(output);
        String expected = text(answer);
        if (actual.equals(expected)) {
            return Optional.empty();
        }
        boolean sorts = name.equals("sorted") || name.equals("unordered");
        // An output with more parts than its answer is wrong, whatever they are, and need not be held in full.
        long most = sorts ? parts(expected).count() + 1 : Long.MAX_VALUE;
        String remark = sorts ? "with both sorted, " : "";
        return comparator
                .compare(rewritten(actual, sorts, most), rewritten(expected, sorts, most), rules())
                .map(found -> new Mismatch(remark + found.studentMessage(), "", found.difference()));
    }

    private static String text(ByteSource source) throws IOException {
        try (InputStream in = source.open()) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }

    private ByteSource rewritten(String text, boolean sorts, long most) {
        StringBuilder lines = new StringBuilder();
        (sorts ? parts(text).limit(most).sorted() : parts(text))
                .forEachOrdered(part -> lines.append(part).append('\n'));
        return ByteSource.of(lines.toString().getBytes(StandardCharsets.ISO_8859_1));
    }

    /** The lines or tokens that count. A carriage return ends a line too. */
    private Stream<String> parts(String text) {
        String plain = text.replace('\r', '\n');
        return switch (name) {
            case "unordered" -> tokens(plain);
            case "sorted" -> marked(plain).map(line -> tokens(line).collect(Collectors.joining(" ")));
            case "floats" -> marked(plain);
            case "rstripped" ->
                (words.size() > 1 ? plain.lines().filter(line -> !line.isEmpty()) : (plain + "\n").lines())
                        .map(DmojChecker::withoutTrailingSpace);
            default -> plain.lines().filter(line -> !withoutTrailingSpace(line).isEmpty());
        };
    }

    /** The lines that are not empty. One of only spaces counts, so it gets a token that shows it. */
    private static Stream<String> marked(String text) {
        return text.lines()
                .filter(line -> !line.isEmpty())
                .map(line -> withoutTrailingSpace(line).isEmpty() ? "(spaces)" : line);
    }

    private static Stream<String> tokens(String text) {
        return TOKEN.matcher(text).results().map(MatchResult::group);
    }

    private static String withoutTrailingSpace(String line) {
        int end = line.length();
        while (end > 0 && Spacing.isSpace(line.charAt(end - 1))) {
            end--;
        }
        return line.substring(0, end);
    }
}
