package dev.assay.grader.suite;

import java.nio.file.Path;
import java.util.List;

/**
 * A solution that comes with a suite.
 *
 * @param name unique in its suite
 * @param path absolute
 * @param expect the name of the folder that it lies in or would lie in, such as {@code accepted} or {@code wrong_answer}
 */
public record Example(String name, Path path, List<String> args, String expect) {
    public boolean isAccepted() {
        return expect.equals("accepted");
    }
}
