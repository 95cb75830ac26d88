package dev.assay.grader.program;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The file that a program starts from, and any doubt about it.
 *
 * @param file relative to the program's folder, as it was submitted
 * @param rivals other files that may have been meant
 * @param missingMain the file that the suite's {@code main} asks for, if the program lacks it
 */
public record EntryPoint(
        String file, List<String> rivals, @Nullable String missingMain) {}
