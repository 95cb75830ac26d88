package dev.assay.grader.timing.importers;

import dev.assay.grader.model.json.JsonErrors;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Direction;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
            Pattern.compile("(?:^|(?<=\\s))bench:\\s++(\\d[\\d,]*+(?:\\.\\d++)?) (\\S++) \\(\\+/- ");

    /** Cargo's line before each bench target: the name of its program, and a hash that changes with the build. */
    private static final Pattern RUNNING =
            Pattern.compile("Running .*[/\\\\]([\\w-]+)-(\\p{XDigit}{16})(?:\\.exe)?(?:[ )`].*)?");

    /** Criterion cuts a title at 100 characters, and numbers those that are then alike, in the order in which they ran. */
    private static final Pattern NUMBER_OF_CUT_TITLE = Pattern.compile("(?<=\\.\\.\\.) #\\d++$");

    private static final Pattern LIKE_A_RESULT = Pattern.compile("(?:^|\\s)(?:bench:\\s*+\\d|time:\\s++\\[[^%]*+$)");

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
    public void readJson(JsonValue json, MeasurementCollector figures) {
        JsonValue typical = json.get("typical");
        figures.fromUnknownProgram();
        figures.ran(json.get("id").text());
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
    public void readText(SavedFile file, MeasurementCollector figures) throws IOException {
        List<String> lines = file.lines();
        Targets targets = new Targets(figures);
        String test = "";
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            Matcher started = TEST.matcher(line);
            test = started.lookingAt() ? started.group(1) : test;
            Matcher time = TIME.matcher(line);
            Matcher bencher = BENCHER.matcher(line);
            Matcher running = RUNNING.matcher(line);
            if (running.matches()) {
                targets.start(running.group(1), running.group(2));
            } else if (time.find()) {
                // A long name has a line of its own.
                String name = time.start() > 0 ? line.substring(0, time.start()).strip() : nameAbove(file, index);
                String where = file.at(index);
                double value = PrintedNumber.parse(time.group(1))
                        .orElseThrow(() -> JsonErrors.damaged(
                                where, "the time " + Text.quote(time.group(1)) + " is not a number"));
                figures.add(targets.ran(name), ReportedUnit.of(time.group(2), Direction.LOWER), value);
            } else if (!test.isEmpty() && bencher.find()) {
                addBencherLine(targets.ran(test), bencher.group(1).replace(",", ""), bencher.group(2), figures);
                test = "";
            } else if (line.startsWith("error: bench failed")) {
                figures.failed("cargo bench", "");
            } else if (!test.isEmpty() && line.endsWith("... FAILED")) {
                figures.failed(test, "");
            } else if (LIKE_A_RESULT.matcher(line).find()) {
                figures.ignored(line);
            }
        }
    }

    /** Whatever is spent in an iteration is a cost. */
    private static void addBencherLine(String name, String value, String unit, MeasurementCollector figures) {
        String spent = unit.replaceFirst("/iter$", "");
        if (spent.equals(unit)) {
            figures.addOwnUnit(name, unit, Direction.UNKNOWN, Double.parseDouble(value));
        } else {
            figures.add(name, ReportedUnit.of(spent, Direction.LOWER).roundedLike(value), Double.parseDouble(value));
        }
    }

    static String withoutNumber(String title) {
        return NUMBER_OF_CUT_TITLE.matcher(title).replaceFirst("");
    }

    private static String nameAbove(SavedFile file, int index) throws IOException {
        for (int above = index - 1; above >= 0; above--) {
            if (!file.lines().get(above).isEmpty()) {
                return file.lines().get(above);
            }
        }
        throw JsonErrors.damaged(file.at(index), "no benchmark is named before this time");
    }

    /** Follows which bench target the lines are from. */
    private static final class Targets {
        private final MeasurementCollector figures;
        private final Set<String> seen = new HashSet<>();

        /** By program and benchmark. Two crates of a workspace can have programs that differ only in this. */
        private final Map<List<String>, String> hashes = new HashMap<>();

        private String program = "";
        private String hash = "";

        Targets(MeasurementCollector figures) {
            this.figures = figures;
            figures.fromUnknownProgram();
        }

        void start(String nextProgram, String nextHash) {
            program = nextProgram;
            hash = nextHash;
            figures.startProcess();
            figures.from(Origin.ofProgram(program));
        }

        /** Returns the benchmark's name. */
        String ran(String title) {
            String name = withoutNumber(title);
            // Without cargo's lines, only a title that comes again shows that another process has started.
            if (program.isEmpty() && !seen.add(title)) {
                figures.startProcess();
            }
            figures.ran(name);
            if (!hashes.computeIfAbsent(List.of(program, name), key -> hash).equals(hash)) {
                figures.ambiguous(name);
            }
            return name;
        }
    }
}
