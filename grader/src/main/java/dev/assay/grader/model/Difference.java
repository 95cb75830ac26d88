package dev.assay.grader.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where an output first leaves its answer, with the lines around that place. The text is not escaped, except that bytes
 * which are not UTF-8 are written as {@code \xNN}; reports make controls and white space visible.
 *
 * @param ofValues true if the sides are values that a unit test compared; null if they are output
 */
public record Difference(
        Excerpt expected, Excerpt actual, @Nullable Boolean ofValues) {
    public Difference(Excerpt expected, Excerpt actual) {
        this(expected, actual, null);
    }

    /**
     * A few short lines of one side. A long line is cut to the part around the difference, with an ellipsis at each cut.
     *
     * @param firstLine the number of {@code lines[0]}, from 1
     * @param lines without their line feeds; empty for an empty file
     * @param markedLine the index in {@code lines} of the difference; {@code lines.size()} at the end of the file
     * @param markFrom the index of the first differing char in that line
     * @param markTo the index after the last
     */
    public record Excerpt(long firstLine, List<String> lines, int markedLine, int markFrom, int markTo) {}
}
