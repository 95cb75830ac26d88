package dev.assay.api;

import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.report.ReportFormat;
import dev.assay.grader.report.Reports;
import dev.assay.grader.report.view.Headline;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.InputException;
import java.nio.file.Path;
import java.util.List;

/** All that one run found. Immutable. */
public final class Results {
    private final dev.assay.grader.model.Results results;
    private final Path directory;
    private final List<SolutionResult> solutions;
    private final String summary;

    Results(dev.assay.grader.model.Results results, Path directory) {
        this.results = results;
        this.directory = directory;
        ReportModel model = ReportModel.of(results, List.of());
        solutions = model.solutions().stream().map(SolutionResult::new).toList();
        summary = Headline.of(model);
    }

    /** Whether the command would have exited with 0. */
    public boolean passed() {
        return ExitCode.of(results) == ExitCode.OK;
    }

    /** False if the run was interrupted. */
    public boolean isComplete() {
        return results.complete();
    }

    /** One line that sums the run up, for people. Its wording may change. */
    public String summary() {
        return summary;
    }

    /** One entry for each solution on each suite. */
    public List<SolutionResult> solutions() {
        return solutions;
    }

    /** What is wrong with, or worth knowing about, the suites and the run. */
    public List<Finding> findings() {
        return results.findings().stream().map(Finding::new).toList();
    }

    /**
     * Saves the results file, from which {@code assay report} makes every other report. A relative path starts at the
     * request's directory.
     *
     * @throws AssayException if the file cannot be written
     */
    public void writeJson(Path file) {
        write(ReportFormat.JSON, file);
    }

    /** Like {@link #writeJson}, for the report page. */
    public void writeHtml(Path file) {
        write(ReportFormat.HTML, file);
    }

    private void write(ReportFormat format, Path file) {
        try {
            Reports.writeFile(format, results, directory.resolve(file));
        } catch (InputException e) {
            throw new AssayException(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public String toString() {
        return summary;
    }
}
