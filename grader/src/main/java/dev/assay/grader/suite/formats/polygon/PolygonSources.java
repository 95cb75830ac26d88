package dev.assay.grader.suite.formats.polygon;

import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What the text of a checker or an interactor shows, and {@code problem.xml} does not say. */
final class PolygonSources {
    private static final int READ_BYTES = 1 << 20;
    private static final String TESTLIB = "testlib.h";

    private PolygonSources() {}

    /**
     * Whether a checker can use {@code --testset} and {@code --group}. Others do not get them: an old {@code testlib.h}
     * refuses them, and so may a checker that counts its arguments.
     */
    static boolean readsGroup(JuryProgram checker) throws IOException {
        for (Path resource : checker.resources()) {
            String header = resource.endsWith(TESTLIB) ? text(resource) : "";
            if (header.contains("registerTestlibCmd") && !header.contains("checker.setGroup")) {
                return false;
            }
        }
        return mentions(checker, "(?i)group|testset");
    }

    /** Whether a program gives points. If the tests have a {@code points} attribute, the word alone is enough. */
    static boolean givesPoints(JuryProgram program, boolean pointsAreEnabled) throws IOException {
        return mentions(program, pointsAreEnabled ? "quitp|points" : "\\bquitp\\s*\\(");
    }

    private static boolean mentions(JuryProgram program, String regex) throws IOException {
        List<Path> files = new ArrayList<>(program.resources());
        files.add(program.path());
        for (Path file : files) {
            if (!file.endsWith(TESTLIB)
                    && Pattern.compile(regex).matcher(text(file)).find()) {
                return true;
            }
        }
        return false;
    }

    private static String text(Path file) throws IOException {
        return Files.isRegularFile(file) && Files.isReadable(file) ? CleanText.head(file, READ_BYTES) : "";
    }
}
