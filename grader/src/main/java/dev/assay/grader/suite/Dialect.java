package dev.assay.grader.suite;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The version or implementation of a language that a package's judge uses. A dialect is one of these constants, or a
 * version number. It may follow a language's id after a colon, as in {@code cpp:17} or {@code python:pypy}.
 */
public final class Dialect {
    /** The language as its row of the table has it. */
    public static final String PLAIN = "plain";

    /** Python under PyPy, where that is installed. */
    public static final String PYPY = "pypy";

    /** C or C++, linked with the GMP library. */
    public static final String GMP = "gmp";

    /** C++ in the table's standard, or in the newest one if the program compiles only in that. */
    public static final String NEWEST = "newest";

    /** JavaScript that reads with {@code readline()} and writes with {@code print()}, as in SpiderMonkey's shell. */
    public static final String SPIDERMONKEY = "spidermonkey";

    /** Starts a macro of C or C++. Macros end a dialect, with a space before each, or are all of it. */
    public static final String MACRO = "-D";

    private Dialect() {}

    /** By language, the dialects of a judge that defines a macro. */
    public static Map<String, String> defining(String macro) {
        return Map.of("c", MACRO + macro, "cpp", MACRO + macro);
    }

    public static String code(String language, String dialect) {
        return language + ":" + dialect;
    }

    /** The dialect that a code names; null if it names none. */
    public static @Nullable String of(String code) {
        return code.contains(":") ? code.substring(code.indexOf(':') + 1) : null;
    }

    /** The language that a code names. */
    public static String languageOf(String code) {
        return code.contains(":") ? code.substring(0, code.indexOf(':')) : code;
    }
}
