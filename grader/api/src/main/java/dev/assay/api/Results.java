package dev.assay.api;

import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.report.HiddenCases;
import dev.assay.grader.report.ReportFormat;
import dev.assay.grader.report.Reports;
import dev.assay.grader.report.view.Headline;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.support.InputException;
import java.nio.file.Path;
import java.util.List;

/** All that one run found. Immutable. */
public final class Results {
    private final dev.assay.grader.model.Results results;
    private final Invocation invocation;
    private final List<SolutionResult> solutions;
    private final String summary;

    Results(dev.assay.grader.model.Results results, Invocation invocation) {
        this.results = results;
        this.invocation = invocation;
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
     * What may go into a log or a report. In a CI job, which the request's environment tells, that is these results
     * without the data of hidden cases. Elsewhere it is all of them.
     */
    public Results forPublishing() {
        return HiddenCases.isCiJob(invocation.environment())
                ? new Results(HiddenCases.withhold(results), invocation)
                : this;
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

    /** Like {@link #writeJson}, for the report page. It shows what {@link #forPublishing} gives. */
    public void writeHtml(Path file) {
        forPublishing().write(ReportFormat.HTML, file);
    }

    private void write(ReportFormat format, Path file) {
        try {
            Reports.writeFile(format, results, invocation.resolve(Arguments.onDisk(file)));
        } catch (InputException e) {
            throw new AssayException(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public String toString() {
        return summary;
    }
}
