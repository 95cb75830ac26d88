package dev.assay.grader.program.build;

import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the header that a C++ source includes before anything else. Only comments and blank lines may precede it. */
final class FirstInclude {
    private static final int MAX_SCANNED = 1 << 14;
    private static final Pattern INCLUDE = Pattern.compile("#[ \\t]*+include[ \\t]*+[<\"]([\\w/+.]++)[>\"]");

    private FirstInclude() {}

    static String of(Path source) throws IOException {
        return in(CleanText.head(source, MAX_SCANNED));
    }

    /** The header's name; empty if the text starts in any other way. */
    static String in(String text) {
        // The compiler ends a comment at a lone CR too.
        int at = CodeScanner.codeStart(text.replace('\r', '\n'), CodeScanner.Style.SLASHES);
        // A backslash or its trigraph joins a line to the next, which can move the end of a comment.
        boolean joinsLines = text.substring(0, at)
                .lines()
                .map(String::stripTrailing)
                .anyMatch(line -> line.endsWith("\\") || line.endsWith("??/"));
        Matcher include = INCLUDE.matcher(text).region(at, text.length());
        return !joinsLines && include.lookingAt() ? include.group(1) : "";
    }
}
