package dev.assay.grader.timing;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.Text;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** The sentence in the results that says which schedules a run used, and why. */
public final class ScheduleSummary {
    private final PairingMode requested;
    private final String noun;
    private final Map<String, Integer> counts = new LinkedHashMap<>();

    /** @param noun what is counted, such as "case" */
    public ScheduleSummary(PairingMode requested, String noun) {
        this.requested = requested;
        this.noun = noun;
    }

    /** Counts one benchmark. {@code reason} is shown unless the user asked for the schedule that was used. */
    public void add(PairingMode used, String reason) {
        String schedule = used == PairingMode.DUET ? "duet on one core" : used.label();
        counts.merge(schedule + (used == requested ? ", as asked" : ", since " + reason), 1, Integer::sum);
    }

    public Environment addTo(Environment environment) {
        StringJoiner text = new StringJoiner("; ");
        counts.forEach((how, count) -> text.add(counts.size() == 1 ? how : how + " (" + Text.count(count, noun) + ")"));
        return counts.isEmpty() ? environment : environment.withMethod("schedule", text.toString());
    }

    /** The warning for a duet that the user asked for, although it can hide a change. */
    public static Finding unsuitableDuet(String message) {
        return Finding.warning(
                FindingCode.DUET_DOES_NOT_FIT,
                null,
                null,
                message,
                "leave --schedule out, or use --schedule interleaved");
    }
}
