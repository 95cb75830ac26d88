package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.ComparisonBuilder;
import dev.assay.grader.model.Unit;
import org.jspecify.annotations.Nullable;

/** Why a figure has no ratio, and which status its row then gets. {@link Status#MISSING} fails the run. */
public record Incomparable(Status status, String note) {
    /** Measuring stopped before the first round. */
    public static final Incomparable NOT_RUN = new Incomparable(Status.INCONCLUSIVE, "it was not run");

    /**
     * Decides whether a figure is missing, new or flaky. Null if both sides have it.
     *
     * @param versions whether the baseline is an old version, so that a benchmark which it never passed counts as new
     */
    public static @Nullable Incomparable of(Presence baseline, Presence candidate, boolean versions) {
        if (candidate.state() == Presence.State.NOT_RUN) {
            return NOT_RUN;
        }
        if (candidate.state() != Presence.State.MEASURED) {
            return new Incomparable(Status.MISSING, "the candidate " + candidate.account());
        }
        String note = "the baseline " + baseline.account();
        return switch (baseline.state()) {
            case MEASURED -> null;
            case NOT_RUN -> NOT_RUN;
            case ABSENT -> new Incomparable(Status.NEW, note);
            case FAILED -> new Incomparable(versions ? Status.NEW : Status.MISSING, note);
            case FLAKY -> new Incomparable(versions ? Status.INCONCLUSIVE : Status.MISSING, note);
            case BROKEN -> new Incomparable(Status.MISSING, note);
        };
    }

    /** Null if the old unit converts to the new one. */
    public static @Nullable Incomparable of(Unit old, Unit now) {
        return old.convertsTo(now)
                ? null
                : new Incomparable(Status.MISSING, "its unit changed from " + old.symbol() + " to " + now.symbol());
    }

    /** Completes a row with this status and note. */
    public Comparison into(ComparisonBuilder row) {
        return row.status(status).note(note).build();
    }
}
