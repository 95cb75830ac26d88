package dev.assay.grader.suite.formats.polygon;

import dev.assay.grader.suite.Dialect;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Polygon's names for languages, such as {@code cpp.g++17} and {@code python.pypy3}. */
final class PolygonLanguages {
    private static final Pattern CPP = Pattern.compile("cpp\\..*(?:\\+\\+|ms20)(11|14|17|20|23|26)(?!\\d).*");
    private static final Pattern JAVA = Pattern.compile("java\\.?(\\d{1,2})");
    private static final int OLDEST_JAVA = 8;

    private PolygonLanguages() {}

    /** The language and the dialect of a source's type; null if its extension says as much. */
    static @Nullable String of(String type) {
        Matcher cpp = CPP.matcher(type);
        if (cpp.matches()) {
            return Dialect.code("cpp", cpp.group(1));
        }
        Matcher java = JAVA.matcher(type);
        if (java.matches()) {
            return Dialect.code("java", Integer.toString(Math.max(OLDEST_JAVA, Integer.parseInt(java.group(1)))));
        }
        if (type.startsWith("python.pypy")) {
            return Dialect.code(type.startsWith("python.pypy2") ? "python2" : "python", Dialect.PYPY);
        }
        return type.equals("python.2") ? "python2" : type.equals("c.gcc") ? Dialect.code("c", "11") : null;
    }
}
