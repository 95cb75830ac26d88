package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.report.JunitTests.Entry;
import dev.assay.grader.report.JunitTests.Granularity;
import dev.assay.grader.report.JunitTests.Outcome;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.output.NullOutputStream;
import org.apache.commons.io.output.ThresholdingOutputStream;
import org.jspecify.annotations.Nullable;

/** JUnit XML that both Jenkins and GitLab read in full. */
final class JunitReport {
    /** GitLab ignores a file of 30 MB or more. */
    private static final int MAX_BYTES = 28_000_000;

    private final XmlWriter xml;
    private final Map<String, Integer> timesNamed = new HashMap<>();

    private JunitReport(XmlWriter xml) {
        this.xml = xml;
    }

    static void write(ReportModel model, OutputStream out) throws IOException {
        write(model, out, MAX_BYTES);
    }

    /** Writes the most detailed report that fits in {@code maxBytes}, or the least detailed one if none fits. */
    static void write(ReportModel model, OutputStream out, int maxBytes) throws IOException {
        // No test takes under 40 bytes, so a huge run need not be tried case by case.
        boolean mayFit = model.results().results().size() < maxBytes / 40;
        for (Granularity granularity : mayFit
                ? List.of(Granularity.EVERY_CASE, Granularity.FAILED_CASES)
                : List.of(Granularity.FAILED_CASES)) {
            ByteArrayOutputStream kept = new ByteArrayOutputStream();
            // Past the threshold the bytes are only counted, so that a huge report does not fill the heap.
            ThresholdingOutputStream attempt = new ThresholdingOutputStream(
                    maxBytes, null, stream -> stream.isThresholdExceeded() ? NullOutputStream.INSTANCE : kept);
            write(JunitTests.of(model, granularity), attempt);
            if (!attempt.isThresholdExceeded()) {
                kept.writeTo(out);
                return;
            }
        }
        write(JunitTests.of(model, Granularity.SOLUTIONS), out);
    }

    private static void write(Map<String, List<Entry>> suites, OutputStream out) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        text.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        JunitReport report = new JunitReport(new XmlWriter(text));
        report.openTotals(
                "testsuites",
                "assay",
                suites.values().stream().flatMap(List::stream).toList());
        for (Map.Entry<String, List<Entry>> suite : suites.entrySet()) {
            report.openTotals("testsuite", suite.getKey(), suite.getValue());
            for (Entry entry : suite.getValue()) {
                report.test(suite.getKey(), entry);
            }
            report.xml.close().line();
        }
        report.xml.close().line().flush();
    }

    private void openTotals(String element, String name, List<Entry> entries) throws IOException {
        double seconds = entries.stream()
                .mapToDouble(entry -> requireNonNullElse(entry.seconds(), 0.0))
                .sum();
        xml.open(
                        element,
                        "name",
                        name,
                        "tests",
                        Integer.toString(entries.size()),
                        "failures",
                        count(entries, Outcome.FAILURE),
                        "errors",
                        count(entries, Outcome.ERROR),
                        "skipped",
                        count(entries, Outcome.SKIPPED),
                        "time",
                        time(seconds))
                .line();
    }

    private static String count(List<Entry> entries, Outcome outcome) {
        return Long.toString(
                entries.stream().filter(entry -> entry.outcome() == outcome).count());
    }

    private void test(String suite, Entry entry) throws IOException {
        // Jenkins splits a class name at its last dot, which must not be the one in "greedy.cpp".
        String className = suite + "." + entry.owner().replace('.', '_');
        String[] attributes = {
            "classname",
            className,
            "name",
            unique(className, entry.name()),
            "time",
            time(entry.seconds()),
            "file",
            entry.file()
        };
        xml.text("  ");
        if (entry.message().isEmpty()) {
            xml.empty("testcase", attributes).line();
            return;
        }
        // GitLab shows only the text, and Jenkins puts the attribute first.
        String text = (entry.message() + "\n" + entry.detail()).stripTrailing();
        xml.open("testcase", attributes);
        switch (entry.outcome()) {
            case PASSED -> xml.leaf("system-out", text);
            case SKIPPED -> xml.leaf("skipped", text, "message", entry.message());
            case FAILURE -> xml.leaf("failure", text, "message", entry.message(), "type", entry.type());
            case ERROR -> xml.leaf("error", text, "message", entry.message(), "type", entry.type());
        }
        xml.close().line();
    }

    /** GitLab drops a test whose name it has seen. */
    private String unique(String className, String name) {
        int times = timesNamed.merge(Text.visible(className) + "\n" + Text.visible(name), 1, Integer::sum);
        return times == 1 ? name : unique(className, name + " (" + times + ")");
    }

    private static String time(@Nullable Double seconds) {
        return seconds == null || !Double.isFinite(seconds) ? "0" : Units.decimal(seconds, 6);
    }
}
