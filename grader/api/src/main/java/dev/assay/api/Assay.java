package dev.assay.api;

import dev.assay.grader.app.Grade;
import dev.assay.grader.app.Validate;
import dev.assay.grader.grade.BatchRequest;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;

/**
 * Does what {@code assay grade} and {@code assay validate} do.
 *
 * <pre>{@code
 * Results results = Assay.grade(Request.of(Path.of("tests")).solution(Solution.file(Path.of("sum.cpp"))));
 * }</pre>
 *
 * <p>A call prints nothing, never exits the JVM, and changes no global state. Several calls may run at once. A solution
 * that fails is an ordinary result, and not an exception. If the calling thread is interrupted, the call stops its
 * programs and returns the results that it has, which are then not {@linkplain Results#isComplete complete}.
 */
public final class Assay {
    private static final Listener SILENT = new Listener() {};

    private Assay() {}

    /**
     * Runs the request's solutions on its suites. If it names none, each suite's accepted solutions run.
     *
     * @throws AssayException if the request is wrong, or its files cannot be read
     */
    public static Results grade(Request request) {
        return grade(request, SILENT);
    }

    /** Like {@link #grade(Request)}, and tells the listener each result as it comes. */
    public static Results grade(Request request, Listener listener) {
        if (request.strict) {
            throw new AssayException("Request.strict applies only to validate; leave it out");
        }
        return run(() -> {
            try (SolutionSources sources = new SolutionSources()) {
                Grade.Request grading = new Grade.Request(
                        batch(request).withPrograms(sources.select(request.solutions, request.submissions)), List.of());
                return new Results(Grade.run(grading, request.invocation(), forward(listener)), request.invocation());
            }
        });
    }

    /**
     * Checks the data, validators, checker, reference solutions and time limit of the request's suites.
     *
     * @throws AssayException if the request is wrong or names solutions, or its files cannot be read
     */
    public static Results validate(Request request) {
        return validate(request, SILENT);
    }

    /** Like {@link #validate(Request)}, and tells the listener each result as it comes. */
    public static Results validate(Request request, Listener listener) {
        if (!request.solutions.isEmpty() || !request.submissions.isEmpty()) {
            throw new AssayException("validate runs each suite's own solutions; use grade to run others");
        }
        return run(() -> {
            Validate.Request validation = new Validate.Request(batch(request), request.strict, false, false);
            return new Results(Validate.run(validation, request.invocation(), forward(listener)), request.invocation());
        });
    }

    private static BatchRequest batch(Request request) {
        return BatchRequest.of(request.suiteSelection())
                .withSession(request.session)
                .withDescribeInputs(true);
    }

    private interface Call {
        Results run() throws IOException;
    }

    private static Results run(Call call) {
        try {
            return call.run();
        } catch (InputException e) {
            throw new AssayException(String.valueOf(e.getMessage()));
        } catch (InvalidPathException e) {
            throw new AssayException(Text.quote(e.getInput()) + " is not a path: " + e.getReason(), e);
        } catch (IOException | UncheckedIOException e) {
            throw new AssayException("Assay could not read or write a file: " + e.getMessage(), e);
        }
    }

    private static RunListener forward(Listener listener) {
        return new RunListener() {
            @Override
            public void warnings(List<dev.assay.grader.model.Finding> findings) {
                findings.forEach(finding -> listener.findingMade(new Finding(finding)));
            }

            @Override
            public void caseFinished(dev.assay.grader.model.CaseResult result) {
                listener.caseFinished(new CaseResult(result));
            }
        };
    }
}
