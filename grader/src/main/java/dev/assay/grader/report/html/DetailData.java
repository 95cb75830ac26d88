package dev.assay.grader.report.html;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Difference;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A failure's detail, as the page shows it. */
record DetailData(
        @Nullable Side expected,
        @Nullable Side actual,
        @Nullable String stderr,
        @Nullable String transcript,
        @Nullable String stdout) {
    /**
     * One side of a difference.
     *
     * @param lines each in one part, but the marked one in three: before, within and after the mark
     */
    record Side(long firstLine, int markedLine, List<List<String>> lines) {
        static Side of(Difference.Excerpt excerpt) {
            List<List<String>> lines = new ArrayList<>();
            for (String line : excerpt.lines()) {
                int from = Math.min(Math.max(0, excerpt.markFrom()), line.length());
                int to = Math.min(Math.max(from, excerpt.markTo()), line.length());
                Stream<String> parts = lines.size() == excerpt.markedLine()
                        ? Stream.of(line.substring(0, from), line.substring(from, to), line.substring(to))
                        : Stream.of(line);
                lines.add(parts.map(Text::visibleLines).toList());
            }
            return new Side(excerpt.firstLine(), excerpt.markedLine(), lines);
        }
    }

    static DetailData of(CaseResult.Detail detail) {
        Difference difference = detail.difference();
        String stdout = detail.unshownStdout();
        return new DetailData(
                difference == null ? null : Side.of(difference.expected()),
                difference == null ? null : Side.of(difference.actual()),
                detail.stderr() == null ? null : Text.visibleLines(detail.stderr()),
                detail.transcript() == null ? null : Text.visibleLines(detail.transcript()),
                stdout == null ? null : Text.visibleLines(stdout));
    }

    long bytes() {
        long excerpts = Stream.of(expected, actual)
                .filter(Objects::nonNull)
                .flatMap(side -> side.lines().stream().flatMap(List::stream))
                .mapToLong(SizeBudget::bytes)
                .sum();
        return 150 + excerpts + SizeBudget.bytes(stderr) + SizeBudget.bytes(transcript) + SizeBudget.bytes(stdout);
    }
}
