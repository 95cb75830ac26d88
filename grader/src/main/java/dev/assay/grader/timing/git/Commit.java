package dev.assay.grader.timing.git;

import java.util.List;
import java.util.Locale;

/**
 * One commit of the user's repository.
 *
 * @param parents their ids, the first parent first
 * @param date when it was committed, in ISO 8601
 * @param subject the first paragraph of its message, on one line; this is the user's text
 */
public record Commit(String id, List<String> parents, String date, String subject) {
    private static final int SHORT_ID = 7;

    public String shortId() {
        return id.substring(0, SHORT_ID);
    }

    /** Whether its subject says that it reverts the other, as that of {@code git revert} does. */
    public boolean reverts(Commit other) {
        return subject.toLowerCase(Locale.ROOT).startsWith("revert") && subject.contains(other.subject);
    }

    public boolean isMerge() {
        return parents.size() > 1;
    }
}
