package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.model.Results;
import dev.assay.grader.report.view.ReportModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Renders a report into a string. */
final class Rendered {
    private Rendered() {}

    static String as(ReportFormat format, Results results) {
        return as(format, results, List.of());
    }

    static String as(ReportFormat format, Results results, List<Results> history) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            format.write(ReportModel.of(results, history), out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(UTF_8);
    }
}
