package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The user's own two patterns. Each matches the end of a path, and its {@code *} is the text that partners share. */
final class PatternRule implements NamingRule {
    private final String input;
    private final String answer;

    PatternRule(String input, String answer) {
        this.input = input;
        this.answer = answer;
    }

    @Override
    public @Nullable String classify(DataFile file) {
        String asInput = key(input, file);
        String asAnswer = key(answer, file);
        boolean isInput = asAnswer == null || (asInput != null && input.length() > answer.length());
        file.role = isInput ? DataFile.Role.INPUT : DataFile.Role.ANSWER;
        if ((isInput ? input : answer).endsWith("*") && IgnoredFiles.includes(file.name.toLowerCase(Locale.ROOT))) {
            file.likeness = DataFile.Likeness.FAINT;
        }
        return isInput ? asInput : asAnswer;
    }

    /** The folders before the match, then what the star stands for. */
    private static @Nullable String key(String pattern, DataFile file) {
        String path = "/" + file.relative();
        int start = path.lastIndexOf('/');
        for (int slash = pattern.indexOf('/'); slash >= 0 && start >= 0; slash = pattern.indexOf('/', slash + 1)) {
            start = path.lastIndexOf('/', start - 1);
        }
        if (start < 0) {
            return null;
        }
        String shared = starText(pattern, path.substring(start + 1));
        return shared == null ? null : path.substring(0, start + 1) + shared;
    }

    private static @Nullable String starText(String pattern, String text) {
        int star = pattern.indexOf('*');
        if (star < 0) {
            return pattern.equals(text) ? "" : null;
        }
        int after = pattern.length() - star - 1;
        boolean matches = text.length() >= star + after
                && text.regionMatches(0, pattern, 0, star)
                && text.regionMatches(text.length() - after, pattern, star + 1, after);
        return matches ? text.substring(star, text.length() - after) : null;
    }

    @Override
    public String stem(DataFile file) {
        String pattern = file.role == DataFile.Role.INPUT ? input : answer;
        return requireNonNullElse(starText(pattern.substring(pattern.lastIndexOf('/') + 1), file.name), "");
    }

    @Override
    public boolean isRoleFolder(Folder folder) {
        String name = "/" + folder.name + "/";
        return ("/" + input).contains(name) || ("/" + answer).contains(name);
    }
}
