package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.model.Finding;
import dev.assay.grader.report.view.FindingGroup;
import dev.assay.grader.report.view.Highlights;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.Tone;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Puts a run's results on the pages of a GitHub Actions job. */
final class GitHubActions {
    static final String SUMMARY_VARIABLE = "GITHUB_STEP_SUMMARY";

    /** GitHub drops a step's whole summary if it is larger. */
    private static final long MAX_SUMMARY_BYTES = Units.MIB;

    /** GitHub shows this many annotations of each level for a step. */
    private static final int MAX_ANNOTATIONS = 10;

    private GitHubActions() {}

    static void appendSummary(ReportModel model, Path file) throws IOException {
        byte[] summary = ("\n" + MarkdownReport.render(model)).getBytes(UTF_8);
        if (Files.exists(file) && Files.size(file) + summary.length > MAX_SUMMARY_BYTES) {
            throw new IOException("it would pass GitHub's limit of 1 MiB for a step");
        }
        Files.write(file, summary, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** @param workspace the value of {@code GITHUB_WORKSPACE}; empty if it is not set */
    static void annotate(ReportModel model, String workspace, PrintStream out) {
        List<Highlights.Group> groups = Highlights.of(model).groups();
        annotate(model, groups, Tone.BAD, "error", workspace, out);
        annotate(model, groups, Tone.DOUBTFUL, "warning", workspace, out);
        out.flush();
    }

    private static void annotate(
            ReportModel model,
            List<Highlights.Group> groups,
            Tone tone,
            String level,
            String workspace,
            PrintStream out) {
        List<Highlights.Item> items = groups.stream()
                .filter(group -> group.topic().tone() == tone)
                .flatMap(group -> group.items().stream())
                .toList();
        int shown = items.size() > MAX_ANNOTATIONS ? MAX_ANNOTATIONS - 1 : items.size();
        for (Highlights.Item item : items.subList(0, shown)) {
            String title = (item.tag() + " " + item.subject()).strip();
            String properties = "title=" + property(Text.shorten(title, 200));
            // The log shows only the message, so that names the subject too.
            String message = data(Text.shorten(title + ": " + item.text(), 1000));
            if (item.source() instanceof FindingGroup same) {
                Finding finding = same.first();
                String file = model.fileOf(finding);
                properties = (file == null ? "" : "file=" + property(inRepository(file, workspace)) + ",") + properties;
                message += finding.fix() == null ? "" : "%0Afix: " + data(finding.fix());
            }
            out.print("::" + level + " " + properties + "::" + message + "\n");
        }
        if (shown < items.size()) {
            out.print("::" + level + " title=Assay::" + (items.size() - shown) + " more; see the job summary\n");
        }
    }

    /** GitHub reads a path from the top of the repository, which is the workspace or a checkout inside it. */
    private static String inRepository(String file, String workspace) {
        Path path =
                FileTrees.real(FileNames.path("")).resolve(FileNames.path(file)).normalize();
        Path outer = FileTrees.real(FileNames.path(workspace));
        if (workspace.isEmpty() || !path.startsWith(outer)) {
            return file;
        }
        Path top = outer;
        for (Path above = path; above != null && above.startsWith(outer); above = above.getParent()) {
            top = Files.exists(above.resolve(".git")) ? above : top;
        }
        return top.relativize(path).toString();
    }

    /** Line breaks are spelt out with the other controls, so only the percent sign is left to encode. */
    private static String data(String text) {
        return Text.visible(text).replace("%", "%25");
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
