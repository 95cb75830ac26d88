package dev.assay.grader.support;

/**
 * One fault in what the user gave us.
 *
 * @param where a flag, a path, or {@code path:line}
 * @param problem what is wrong, quoting the offending value
 * @param fix what to do about it
 */
public record Diagnostic(String where, String problem, String fix) {
    public String render() {
        return Text.visible(where) + ": " + Text.visibleLines(problem) + "\n  fix: " + Text.visibleLines(fix);
    }
}
