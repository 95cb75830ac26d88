package dev.assay.grader.report.feedback;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.assay.grader.model.Difference;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.FailureText;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One submission's {@code results.json} for Gradescope. It says no more than the student's page does. */
public final class GradescopeReport {
    private GradescopeReport() {}

    /** Why these results give no such file. Gradescope shows a missing file as a failure of the autograder. */
    public static Optional<Diagnostic> obstacle(Results results) {
        Map<String, List<FeedbackPage.Part>> students = FeedbackDirectory.partsByStudent(results);
        if (students.size() != 1) {
            return refusal(
                    "these results have " + Text.count(students.size(), "submission"),
                    "grade one submission, with --solution");
        }
        if (results.suites().stream().anyMatch(suite -> Boolean.TRUE.equals(suite.partial()))) {
            return refusal(
                    "--cases left out some cases, so the score is not the whole mark",
                    "drop --cases, or choose the cases that count with \"cases\" in assay.yaml");
        }
        return !results.complete()
                        || results.shard() != null
                        || students.values().iterator().next().stream().anyMatch(FeedbackPage.Part::lacksMark)
                ? refusal(
                        "the submission has no score, since not every case was judged",
                        "remove the cause, and grade it again")
                : Optional.empty();
    }

    private static Optional<Diagnostic> refusal(String reason, String fix) {
        return Optional.of(new Diagnostic("--gradescope", "the file was not written: " + reason, fix));
    }

    /** Leaves the stream open. */
    public static void write(Results results, OutputStream out) throws IOException {
        Diagnostic obstacle = obstacle(results).orElse(null);
        if (obstacle != null) {
            throw new IOException(obstacle.problem());
        }
        List<FeedbackPage.Part> parts =
                FeedbackDirectory.partsByStudent(results).values().iterator().next();
        try (JsonGenerator json = new JsonFactory()
                .createGenerator(out)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeNumberField(
                    "score",
                    parts.stream()
                            .mapToDouble(
                                    part -> requireNonNullElse(part.summary().score(), 0.0))
                            .sum());
            json.writeStringField("output", summary(parts));
            json.writeStringField("output_format", "text");
            json.writeStringField("test_output_format", "text");
            json.writeStringField("test_name_format", "text");
            // Assay's terminal report is for the teacher.
            json.writeStringField("stdout_visibility", "hidden");
            json.writeArrayFieldStart("tests");
            for (FeedbackPage.Part part : parts) {
                for (CaseFeedback test : part.cases()) {
                    test(json, parts.size() == 1 ? "" : part.suite() + ": ", test);
                }
            }
            json.writeEndArray();
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private static String summary(List<FeedbackPage.Part> parts) {
        StringBuilder text = new StringBuilder();
        for (FeedbackPage.Part part : parts) {
            SolutionResult summary = part.summary();
            ReviewNotes.of(summary).forEach(note -> text.append(note).append('\n'));
            if (summary.verdict() == Verdict.CE || summary.verdict() == Verdict.SKIPPED) {
                FailureText.block(
                        text,
                        "No case of " + part.suite() + " was run",
                        PrivatePaths.removeFrom(requireNonNullElse(
                                summary.studentMessage(), requireNonNullElse(summary.message(), ""))));
            }
        }
        return text.toString();
    }

    private static void test(JsonGenerator json, String prefix, CaseFeedback test) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", prefix + test.name());
        json.writeStringField("status", test.verdict() == Verdict.AC ? "passed" : "failed");
        CaseFeedback.Points points = test.points();
        if (points != null) {
            json.writeNumberField("score", requireNonNullElse(points.earned(), 0.0));
            json.writeNumberField("max_score", points.most());
        }
        json.writeStringField("visibility", test.hidden() ? "after_published" : "visible");
        StringBuilder text = new StringBuilder(test.verdict().description()).append('\n');
        CaseFeedback.Details details = test.details();
        if (details != null) {
            text.append(details.message()).append('\n');
            FailureText.block(text, "arguments", Shell.join(details.args()));
            FailureText.block(text, details.inputIsCut() ? "start of the input" : "input", details.input());
            Difference difference = details.difference();
            if (difference != null) {
                FailureText.excerpt(text, "expected", difference.expected());
                FailureText.excerpt(text, "got", difference.actual());
            }
            FailureText.block(text, "dialogue", details.transcript());
            FailureText.block(text, "stdout", details.stdout());
            FailureText.block(text, "stderr", details.stderr());
        }
        json.writeStringField("output", text.toString());
        json.writeEndObject();
    }
}
