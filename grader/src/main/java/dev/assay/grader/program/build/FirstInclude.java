package dev.assay.grader.program.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the header that a C++ source includes before anything else. Only comments and blank lines may precede it. */
final class FirstInclude {
    private static final int MAX_SCANNED = 1 << 14;
    private static final Pattern INCLUDE = Pattern.compile("#[ \\t]*+include[ \\t]*+[<\"]([\\w/+.]++)[>\"]");

    private FirstInclude() {}

    static String of(Path source) throws IOException {
        try (InputStream in = CleanText.open(ByteSource.of(source))) {
            return in(new String(in.readNBytes(MAX_SCANNED), ISO_8859_1));
        }
    }

    /** The header's name; empty if the text starts in any other way. */
    static String in(String text) {
        int at = 0;
        while (at < text.length()) {
            if (" \t\r\n".indexOf(text.charAt(at)) >= 0) {
                at++;
            } else if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                at = end < 0 ? text.length() : end + 2;
            } else if (text.startsWith("//", at)) {
                while (at < text.length() && "\r\n".indexOf(text.charAt(at)) < 0) {
                    at++;
                }
            } else {
                break;
            }
        }
        // A backslash or its trigraph joins a line to the next, which can move the end of a comment.
        boolean joinsLines = text.substring(0, at)
                .lines()
                .map(String::stripTrailing)
                .anyMatch(line -> line.endsWith("\\") || line.endsWith("??/"));
        Matcher include = INCLUDE.matcher(text).region(at, text.length());
        return !joinsLines && include.lookingAt() ? include.group(1) : "";
    }
}
