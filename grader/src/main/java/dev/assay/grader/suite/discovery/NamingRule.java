package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.support.InputException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells inputs from answers by their paths. */
interface NamingRule {
    /** Fills in a file's role, and returns the key that it shares with its partner; null if it is no part of a case. */
    @Nullable
    String classify(DataFile file);

    /** What the file's own name adds to the name of its case. It may be empty. */
    String stem(DataFile input);

    /** Whether a folder only separates inputs from answers, and so is not part of a case's name. */
    boolean isRoleFolder(Folder folder);

    static NamingRule of(Settings settings, String where) {
        Optional<String> input = settings.get(Setting.INPUT_PATTERN);
        Optional<String> answer = settings.get(Setting.ANSWER_PATTERN);
        if (input.isEmpty() && answer.isEmpty()) {
            return new KeywordNamingRule();
        }
        if (input.isEmpty()
                || answer.isEmpty()
                || input.equals(answer)
                || input.get().contains("*") != answer.get().contains("*")) {
            throw new InputException(
                    where,
                    "input-pattern and answer-pattern do not make a pair",
                    "give both, different, and with a * in both or in neither, like 'q*.txt' and 'r*.txt'");
        }
        return new PatternRule(input.get(), answer.get());
    }
}
