package dev.assay.grader.report.html;

import dev.assay.grader.model.Explanation;
import dev.assay.grader.report.view.CausesView;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Text;
import java.util.List;

/**
 * One profile's causes and flame graph, which flame.js draws.
 *
 * @param alone whether these are the hotspots of one program, whose frames have no old cost
 * @param method empty if nothing was profiled
 */
record CausesData(
        boolean alone,
        String subject,
        String metrics,
        String method,
        List<String> notes,
        List<CausesView.Row> rows,
        List<Frame> frames) {
    /** Assay itself writes far fewer. */
    private static final int MAX_FRAMES = 2000;

    /** An {@link Explanation.Frame}. */
    record Frame(String name, int depth, double before, double after) {}

    static List<CausesData> of(ReportModel model) {
        return CausesView.of(model).stream().map(CausesData::of).toList();
    }

    private static CausesData of(CausesView view) {
        return new CausesData(
                view.kind() == CausesView.Kind.HOTSPOTS,
                Text.visible(view.subject()),
                Text.visible(view.metrics()),
                Text.visible(view.method()),
                view.explanation().notes().stream().map(Text::visible).toList(),
                view.rows().stream()
                        .map(row -> new CausesView.Row(
                                Text.visible(row.function()),
                                row.change(),
                                row.noise(),
                                row.oldShare(),
                                Text.visible(row.through())))
                        .toList(),
                view.explanation().frames().stream()
                        .limit(MAX_FRAMES)
                        .map(frame -> new Frame(
                                Text.visible(frame.function()), frame.depth(), frame.oldShare(), frame.newShare()))
                        .toList());
    }
}
