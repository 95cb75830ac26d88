package dev.assay.grader.timing.bisect;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.timing.Budget;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Set;

/** What a search needs from the project. Commits are named by their full ids. */
public interface CommitTimer {
    /** A commit cannot be timed. The message says why, as in "it does not build". */
    final class Untimeable extends Exception {
        private static final long serialVersionUID = 1;

        public Untimeable(String reason) {
            super(reason);
        }
    }

    /**
     * Times two commits in paired rounds. The comparisons may include others than those asked for.
     *
     * @throws InterruptedIOException if the user has asked to stop
     */
    List<Comparison> time(String old, String now, Set<Series> series, Budget budget) throws IOException, Untimeable;

    /**
     * The branches that a commit merges into {@code parent}; empty if it is no merge. Each starts with the commit from
     * which it was forked, and goes on from parent to child.
     */
    List<List<String>> mergedBranches(String commit, String parent) throws IOException;

    /** Whether the message of {@code later} says that it reverts {@code commit}. */
    boolean reverts(String later, String commit);

    /** Whether the commit is in the bad commit's history, and not in the good one's. */
    boolean isInRange(String commit);

    /** What sentences call a commit. */
    String name(String commit);

    /** A step has been decided. */
    default void decided(Bisection.Step step) {}
}
