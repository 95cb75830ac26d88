package dev.assay.grader.run.batch;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.suite.TestCase;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets one solution run once on cases that are links to the same files. Thread-safe. */
final class DuplicateRunCache {
    private final Map<String, Slot> slots = new ConcurrentHashMap<>();

    private static final class Slot {
        private @Nullable CaseResult result;
        private @Nullable Double points;
    }

    /**
     * The result of an earlier run of the same files, or else that of {@code run}. A second caller waits for the first.
     */
    @Nullable
    CaseResult get(TestCase test, Supplier<@Nullable CaseResult> run) {
        Slot slot = slots.computeIfAbsent(requireNonNull(test.caseConfig().shared()), key -> new Slot());
        synchronized (slot) {
            CaseResult earlier = slot.result;
            // A checker's score is relative to the case's points.
            if (earlier != null
                    && (earlier.score() == null
                            || Objects.equals(slot.points, test.caseConfig().points()))) {
                return earlier.sharedWith(test.name());
            }
            slot.result = run.get();
            slot.points = test.caseConfig().points();
            return slot.result;
        }
    }
}
