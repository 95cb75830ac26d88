package dev.assay.grader.suite;

import dev.assay.grader.support.Buildable;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The teacher's side of a suite of unit tests. A place is a relative path in the directory where the tests run.
 *
 * @param files the tests and what supports them, by place; they replace a submission's files
 * @param data other files, by place, where no reference solution shows whether students write them; a submission's
 *     own come first
 * @param testFiles the places of the files that hold tests
 * @param words every name that the code in {@code files} uses
 * @param starter the places of the sources that no submission gets, where no reference solution shows whether students
 *     write them
 * @param module the place for a submission that is one Python file under a name that the tests do not use
 * @param compiled by place, the runner's own form of a test file, which saves it work once the tests are listed
 * @param digest of the content of all these files
 * @param stubsMissingCode whether what the tests miss is replaced by stubs, so that they can be listed with no solution
 */
@Buildable
public record UnitTests(
        Framework framework,
        SortedMap<String, Path> files,
        SortedMap<String, Path> data,
        List<String> testFiles,
        Set<String> words,
        List<String> starter,
        @Nullable String module,
        Map<String, String> compiled,
        String digest,
        boolean stubsMissingCode)
        implements UnitTestsBuilder.With {
    private static final Pattern PYTHON_TEST = Pattern.compile("(?s)(.*/)?(test_[^/]*|[^/]*_test)\\.py");
    private static final Pattern IN_TEST_FOLDER = Pattern.compile("(?s)(.*/)?tests?/.*");

    /** What runs the tests. */
    public enum Framework {
        JUNIT("java", ".java"),
        PYTEST("python", ".py"),
        UNITTEST("python", ".py");

        private final String language;
        private final String extension;

        Framework(String language, String extension) {
            this.language = language;
            this.extension = extension;
        }

        public String label() {
            return this == JUNIT ? "JUnit" : name().toLowerCase(Locale.ROOT);
        }

        /** The id of its language. */
        public String language() {
            return language;
        }

        public boolean isSource(String place) {
            return place.endsWith(extension);
        }
    }

    /**
     * The test that a case stands for.
     *
     * @param id the framework's own name for it
     * @param file its place; empty if that is not known
     * @param firstLine where its own source starts, if no other test needs that; else 0
     * @param secrets what its process must not get
     */
    public record Test(UnitTests tests, String id, String file, int firstLine, int lastLine, Secrets secrets) {
        public Test(UnitTests tests, String id, String file, int firstLine, int lastLine) {
            this(tests, id, file, firstLine, lastLine, Secrets.NONE);
        }

        public Test without(Secrets withheld) {
            return new Test(tests, id, file, firstLine, lastLine, withheld);
        }
    }

    /**
     * What only hidden tests need.
     *
     * @param places of whole files
     * @param abridged by place, a source with its hidden tests blanked, with a character for each byte
     */
    public record Secrets(Set<String> places, Map<String, String> abridged) {
        public static final Secrets NONE = new Secrets(Set.of(), Map.of());
    }

    public static boolean isPythonTest(String place) {
        return PYTHON_TEST.matcher(place).matches();
    }

    public static boolean isInTestFolder(String place) {
        return IN_TEST_FOLDER.matcher(place).matches();
    }

    /** The file's name without its folders and its extension. A nested class's file gives the outermost class. */
    public static String stem(String place) {
        return place.substring(place.lastIndexOf('/') + 1).split("[.$]", 2)[0];
    }
}
