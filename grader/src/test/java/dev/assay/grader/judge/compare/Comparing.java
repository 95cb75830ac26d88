package dev.assay.grader.judge.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Shorthands for the tests of this package. */
final class Comparing {
    static final String ACCEPTED = "accepted";

    /** A comparator reuses its buffers, and test classes run at the same time. */
    private static final ThreadLocal<OutputComparator> COMPARATOR = ThreadLocal.withInitial(OutputComparator::new);

    private Comparing() {}

    /** The rules for flags as a user writes them, such as {@code --compare lines --ignore-case}. */
    static CompareRules rules(String flags) {
        Settings settings = Settings.NONE;
        for (Iterator<String> words = List.of(flags.split(" ")).iterator(); words.hasNext(); ) {
            settings = switch (words.next()) {
                case "--compare" -> settings.withText(Setting.COMPARE, words.next(), Path.of(""));
                case "--float-tolerance" -> settings.withText(Setting.FLOAT_TOLERANCE, words.next(), Path.of(""));
                case "--ignore-case" -> settings.with(Setting.IGNORE_CASE, true);
                case "" -> settings;
                default -> throw new IllegalArgumentException(flags);
            };
        }
        return CompareRules.of(settings);
    }

    static Optional<Mismatch> compare(ByteSource output, ByteSource answer, CompareRules rules) {
        try {
            return COMPARATOR.get().compare(output, answer, rules);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ByteSource text(String text) {
        return ByteSource.of(text.getBytes(UTF_8));
    }

    /** The message, or {@link #ACCEPTED}. */
    static String judge(ByteSource output, ByteSource answer, CompareRules rules) {
        return compare(output, answer, rules).map(Mismatch::message).orElse(ACCEPTED);
    }

    static String judge(String output, String answer, CompareRules rules) {
        return judge(text(output), text(answer), rules);
    }

    static String judge(String output, String answer, String flags) {
        return judge(output, answer, rules(flags));
    }
}
