package dev.assay.grader.cli;

import dev.assay.grader.app.Report;
import java.io.IOException;
import java.util.List;

/** {@code assay report}. */
final class ReportCommand implements Command {
    @Override
    public Syntax syntax() {
        return new Syntax(
                "Show saved results again in any format, merge shards, or plot trends.",
                "RESULTS.json...",
                List.of(ReportOptions.GROUP, ReportOptions.SIDES, ReportOptions.FEEDBACK),
                List.of(
                        "Shards of one run are merged, and so are runs that judged different things. Of other files, the",
                        "latest is shown and the earlier ones give trends. A folder means all its .json files.",
                        "The exit code is the same as that of the run which produced the results.",
                        "",
                        "  assay report shard-*.json --html report.html --junit junit.xml"),
                false);
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        Report.Request request = new Report.Request(arguments.operandPaths());
        ReportOptions reports = new ReportOptions(arguments, context);
        return reports.publish(Report.run(request, context.invocation(), new TerminalListener(context, reports)));
    }
}
