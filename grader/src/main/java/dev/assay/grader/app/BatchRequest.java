package dev.assay.grader.app;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every request to judge solutions on suites has. Only the suites are required; the rest is set by chained calls. A run
 * never changes its request, and the caller must not change it while the run lasts.
 *
 * @param <R> the request's own type, which the chained calls return
 */
public abstract class BatchRequest<R extends BatchRequest<R>> {
    final SuiteSelection suites;
    SessionOptions session = SessionOptions.DEFAULT;
    Distribution distribution = Distribution.LOCAL;
    boolean describeInputs;

    @Nullable
    List<String> rerunFlags;

    /** Set by a {@link Watch}. */
    @Nullable
    Watch<?> watch;

    BatchRequest(SuiteSelection suites) {
        this.suites = suites;
    }

    abstract R self();

    /** The programs that the request names, beside the suites' own. */
    ProgramSelection programs() {
        return ProgramSelection.NONE;
    }

    public R session(SessionOptions options) {
        session = options;
        return self();
    }

    public R distribution(Distribution choice) {
        distribution = choice;
        return self();
    }

    /** Whether the results should describe each case's input, which only report files show. */
    public R describeInputs(boolean wanted) {
        describeInputs = wanted;
        return self();
    }

    /** The flags that repeat this request's settings and session. Without them, the results suggest no rerun command. */
    public R rerunFlags(List<String> flags) {
        rerunFlags = List.copyOf(flags);
        return self();
    }
}
