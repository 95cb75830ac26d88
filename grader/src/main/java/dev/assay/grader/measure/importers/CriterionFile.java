package dev.assay.grader.measure.importers;

import dev.assay.grader.measure.Direction;
import dev.assay.grader.model.json.JsonErrors;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what criterion prints, and cargo-criterion's JSON lines. {@link CriterionFolder} reads what it stores. A benchmark's
 * samples share a process, so its figure is criterion's own typical estimate.
 */
final class CriterionFile implements HarnessImporter {
    static final String TOOL = "criterion";

    /** The estimate stands between the ends of its interval. The lines about a change have no units, and do not match. */
    private static final Pattern TIME = Pattern.compile(
            "(?:^|(?<=\\s))time:\\s++\\[\\s*+\\S++ [^\\s\\d]\\S*+\\s++(\\S++) ([^\\s\\d]\\S*+)\\s++\\S++ \\S+]$");

    /** With {@code --output-format bencher}, which is also what Rust's own {@code #[bench]} prints. */
    private static final Pattern BENCHER =
            Pattern.compile("(?:^|(?<=\\s))bench:\\s++(\\d[\\d,]*+(\\.\\d++)?) (\\S+)/iter \\(\\+/- ");

    private static final Pattern TEST = Pattern.compile("test (.*?\\S)\\s++\\.\\.\\.(?=\\s|$)");

    @Override
    public String name() {
        return "criterion";
    }

    @Override
    public String tool() {
        return TOOL;
    }

    @Override
    public String writtenBy() {
        return "cargo bench";
    }

    /** A file of several lines is not one JSON value, and comes here line by line. */
    @Override
    public boolean recognises(SavedFile file) throws IOException {
        return file.hasJsonField("reason")
                && file.json()
                        .filter(json -> json.get("reason").isText("benchmark-complete"))
                        .isPresent();
    }

    @Override
    public void readJson(JsonValue json, Figures figures) {
        JsonValue typical = json.get("typical");
        figures.add(
                json.get("id").text(),
                ReportedUnit.of(typical.get("unit").text(), Direction.LOWER),
                typical.get("estimate").number());
    }

    @Override
    public boolean recognisesText(SavedFile file) throws IOException {
        return file.lines().stream()
                .anyMatch(line -> (line.contains("time:") && TIME.matcher(line).find())
                        || (line.contains("bench:") && BENCHER.matcher(line).find()));
    }

    @Override
    public void readText(SavedFile file, Figures figures) throws IOException {
        List<String> lines = file.lines();
        Set<String> seen = new HashSet<>();
        String test = "";
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            Matcher started = TEST.matcher(line);
            test = started.lookingAt() ? started.group(1) : test;
            Matcher time = TIME.matcher(line);
            Matcher bencher = BENCHER.matcher(line);
            if (time.find()) {
                // A long name has a line of its own.
                String name = time.start() > 0 ? line.substring(0, time.start()).strip() : nameAbove(file, index);
                String where = file.at(index);
                double value = PrintedNumber.parse(time.group(1))
                        .orElseThrow(() -> JsonErrors.damaged(
                                where, "the time " + Text.quote(time.group(1)) + " is not a number"));
                add(figures, seen, name, ReportedUnit.of(time.group(2), Direction.LOWER), value);
            } else if (!test.isEmpty() && bencher.find()) {
                ReportedUnit unit = ReportedUnit.of(bencher.group(3), Direction.LOWER);
                double value = Double.parseDouble(bencher.group(1).replace(",", ""));
                add(figures, seen, test, bencher.group(2) == null ? unit.wholeNumbers() : unit, value);
                test = "";
            } else if (line.startsWith("error: bench failed")) {
                figures.failed("cargo bench", "");
            }
        }
    }

    private static String nameAbove(SavedFile file, int index) throws IOException {
        for (int above = index - 1; above >= 0; above--) {
            if (!file.lines().get(above).isEmpty()) {
                return file.lines().get(above);
            }
        }
        throw JsonErrors.damaged(file.at(index), "no benchmark is named before this time");
    }

    /** A process runs each benchmark once. */
    private static void add(Figures figures, Set<String> seen, String name, ReportedUnit unit, double value) {
        if (!seen.add(name)) {
            figures.startProcess();
        }
        figures.add(name, unit, value);
    }
}
