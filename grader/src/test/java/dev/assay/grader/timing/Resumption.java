package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import java.util.List;

/** Lets a simulation in another package resume a comparison, as the scheduler does. */
public final class Resumption {
    private Resumption() {}

    public static void resume(SequentialTest test, List<Comparison> earlier) {
        test.resume(earlier);
    }
}
