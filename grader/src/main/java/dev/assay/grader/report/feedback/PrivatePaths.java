package dev.assay.grader.report.feedback;

import java.util.regex.Pattern;

/** Removes the folders from the absolute paths in a compiler's, a checker's or a program's messages. */
final class PrivatePaths {
    private static final String PARTS = "(?:(?!\\s)[^/\\n\":]{1,255}+(?<!\\s)/){1,100}+";

    /**
     * A folder's name may hold spaces, but does not start or end with one. Text with slashes counts as a path only if it
     * starts in a well-known folder, or ends in a file name with an extension. The bounds keep the search linear.
     */
    private static final Pattern FOLDERS = Pattern.compile(
            "(?<![\\w.)\\]/<*])(?:file:/{0,2})?/(?![/*])(?:(?=(?:home|Users|root|tmp|var|srv|mnt|media|opt|usr|private)/)"
                    + PARTS + "|" + PARTS + "(?=[^\\s/]{1,255}\\.[A-Za-z]))");

    private PrivatePaths() {}

    static String removeFrom(String text) {
        // A text that was cut at its start may begin inside a path.
        String whole = text.startsWith("…") ? text.replaceFirst("^…[^\\n]*/", "…") : text;
        return FOLDERS.matcher(whole).replaceAll("");
    }
}
