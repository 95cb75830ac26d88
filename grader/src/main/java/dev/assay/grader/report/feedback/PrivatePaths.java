package dev.assay.grader.report.feedback;

import java.util.regex.Pattern;

/** Removes the folders from the absolute paths in a compiler's, a checker's or a program's messages. */
final class PrivatePaths {
    /** A folder's name may hold spaces, but does not end in one. The bounds keep the search linear. */
    private static final Pattern FOLDERS =
            Pattern.compile("(?<![\\w.)\\]/<*])(?:file:/{0,2})?/(?![\\s/*])(?:[^/\\n\":]{1,255}+(?<!\\s)/){1,100}+");

    private PrivatePaths() {}

    static String removeFrom(String text) {
        // A text that was cut at its start may begin inside a path.
        String whole = text.startsWith("…") ? text.replaceFirst("^…[^\\n]*/", "…") : text;
        return FOLDERS.matcher(whole).replaceAll("");
    }
}
