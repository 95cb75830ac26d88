package dev.assay.grader.report.view;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a trend calls a run or a commit. {@link Trend.Point} explains the parts. */
record RunName(String label, String tick, String subject) {
    static RunName ofCommit(String id, String subject) {
        String label = Text.visible(Numbers.commit(id));
        return new RunName(label, label, Text.visible(Text.shorten(subject, 200)));
    }

    /** A run is named by its commit, or else by its start. Runs of one commit, or of one day, also get their numbers. */
    static List<RunName> of(List<Results> runs) {
        List<RunName> plain = IntStream.range(0, runs.size())
                .mapToObj(i -> of(runs.get(i).environment(), i))
                .toList();
        List<String> ticks = plain.stream().map(RunName::tick).toList();
        List<RunName> names = new ArrayList<>();
        for (RunName name : plain) {
            String number = "run " + (names.size() + 1);
            boolean numbered = Collections.frequency(ticks, name.tick()) > 1;
            names.add(numbered ? new RunName(number + ", " + name.label(), number, "") : name);
        }
        return names;
    }

    private static RunName of(Environment environment, int index) {
        String commit = environment.commit();
        if (commit != null) {
            return ofCommit(commit, "");
        }
        String started = environment.startedAt();
        String label = started == null ? "run " + (index + 1) : Text.visible(Numbers.minute(started));
        return new RunName(label, started == null ? label : Text.visible(Numbers.day(started)), "");
    }

    Trend.Point point(double value, @Nullable Double low, @Nullable Double high) {
        return new Trend.Point(label, tick, subject, value, low, high);
    }
}
