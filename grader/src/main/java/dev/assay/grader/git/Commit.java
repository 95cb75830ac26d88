package dev.assay.grader.git;

import java.util.List;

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

    public boolean isMerge() {
        return parents.size() > 1;
    }
}
