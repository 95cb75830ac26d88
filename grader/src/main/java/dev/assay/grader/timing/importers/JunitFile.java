package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.XmlElement;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the time of each test in JUnit XML. A test ran once, perhaps beside others, so it has the noise floor of a graded case. */
final class JunitFile implements ResultImporter {
    private static final ReportedUnit SECONDS =
            new ReportedUnit(Metric.WALL, Unit.SECONDS, 1, Metric.GRADED_NOISE_FLOOR_SECONDS);
    private static final Pattern START = Pattern.compile("(?s)\\s*+(?:<[?!].{0,2000}?>\\s*+){0,5}<testsuites?[\\s>/]");

    /** Surefire groups thousands with commas, and some other tools write a decimal comma. */
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?");

    @Override
    public String name() {
        return "JUnit XML";
    }

    @Override
    public String writtenBy() {
        return "a test runner as JUnit XML";
    }

    @Override
    public boolean recognises(SavedFile file) throws IOException {
        return START.matcher(file.start()).lookingAt();
    }

    @Override
    public RunPart read(SavedFile file) throws IOException {
        MeasurementCollector figures = new MeasurementCollector(file.name(), "junit", file.isOneRound());
        readSuite(
                XmlElement.parse(file.text(), file.name(), "give the whole file, as the test runner wrote it"),
                figures);
        return figures.part();
    }

    private static void readSuite(XmlElement suite, MeasurementCollector figures) {
        figures.from(Origin.ofProgram(suite.attribute("name")));
        for (XmlElement test : suite.all("testcase")) {
            String type = test.attribute("classname");
            String name = (type.isEmpty() ? "" : type + ".") + test.attribute("name");
            List<XmlElement> failures = test.all(test.all("failure").isEmpty() ? "error" : "failure");
            if (!failures.isEmpty()) {
                figures.failed(name, failures.get(0).attribute("message"));
            } else if (!test.all("skipped").isEmpty()) {
                figures.skipped(name, test.all("skipped").get(0).attribute("message"));
            } else if (test.attribute("time").isEmpty()) {
                figures.notMeasured(name, "has no time", "make the test runner record times");
            } else {
                figures.ran(name);
                figures.add(
                        name,
                        SECONDS,
                        seconds(
                                figures.source() + ": " + name,
                                test.attribute("time").strip()));
            }
        }
        suite.all("testsuite").forEach(inner -> readSuite(inner, figures));
    }

    private static double seconds(String where, String time) {
        boolean isGrouped = GROUPED.matcher(time).matches();
        if (isGrouped && !time.contains(".")) {
            throw new InputException(
                    where,
                    "the comma in the time " + Text.quote(time) + " may mark decimals or thousands",
                    "write the times with a decimal point");
        }
        return PrintedNumber.parse(time.replace(",", isGrouped ? "" : "."))
                .orElseThrow(() -> new InputException(
                        where,
                        "the time " + Text.quote(time) + " is not a number",
                        "give it in seconds, such as 1.25"));
    }
}
