package dev.assay.grader.report;

import dev.assay.grader.report.chart.Chart;
import dev.assay.grader.report.chart.ChartWriter;
import dev.assay.grader.report.document.Address;
import dev.assay.grader.report.sections.ChangesChart;
import dev.assay.grader.report.sections.GroupCharts;
import dev.assay.grader.report.sections.GroupSection;
import dev.assay.grader.report.sections.TimingSummary;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The folder of {@code --svg}, which gets a file for each chart. Its other files are left alone. */
record ChartFiles(Path folder) {
    /** Makes the folder, and proves that it can be written. */
    void prepare() throws IOException {
        Destination.of(folder.resolve("changes.svg")).prepare();
    }

    static List<Chart> charts(ReportModel model) {
        List<Chart> charts = new ArrayList<>(ChangesChart.of(model));
        GroupSection.shown(model, true).forEach(group -> charts.addAll(GroupCharts.of(group)));
        return charts;
    }

    void write(ReportModel model) throws IOException {
        String method = TimingSummary.method(model);
        for (Chart chart : charts(model)) {
            String title = model.title() == null ? chart.title() : model.title() + " · " + chart.title();
            FileTrees.writeAtomically(
                    folder.resolve(chart.id() + ".svg"),
                    out -> ChartWriter.writeFile(chart, title, method.isEmpty() ? List.of() : List.of(method), out));
        }
    }

    /** The folder as a link from a Markdown file, ending in a slash unless it is empty. */
    String linkFrom(Path file) {
        Path way = FileTrees.real(FileTrees.parent(file)).relativize(FileTrees.real(folder));
        return way.toString().isEmpty() ? "" : Address.encoded(way.toString()) + "/";
    }
}
