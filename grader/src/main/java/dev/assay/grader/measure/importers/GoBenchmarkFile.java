package dev.assay.grader.measure.importers;

import dev.assay.grader.measure.Direction;
import dev.assay.grader.model.json.JsonErrors;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Go's benchmark data format, which {@code go test -bench} prints. The repetitions of {@code -count} share a process. */
final class GoBenchmarkFile implements HarnessImporter {
    private static final Pattern NAME = Pattern.compile("Benchmark(?!\\p{Ll})\\S*+");
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]++");
    private static final Pattern ITERATIONS = Pattern.compile("\\d++");
    private static final Pattern PROCESSORS = Pattern.compile("-([2-9]|[1-9]\\d{1,3})$");
    private static final Pattern OUTCOME = Pattern.compile("--- (FAIL|SKIP): (\\S++)");
    private static final Pattern PACKAGE_FAILED = Pattern.compile("FAIL\\s++(\\S++)\\s*+(?:\\[(.*)])?.*");
    private static final Pattern PROCESS_EDGE = Pattern.compile("goos: .*|PASS|FAIL|(?:ok|FAIL)\\s.*");
    private static final String TIME = "ns/op";

    /** @param pairs values and units, in turn */
    private record Row(int process, String name, List<String> pairs) {}

    @Override
    public String name() {
        return "Go";
    }

    @Override
    public String tool() {
        return "go";
    }

    @Override
    public String writtenBy() {
        return "go test -bench";
    }

    @Override
    public boolean recognisesText(SavedFile file) throws IOException {
        return file.lines().stream()
                .anyMatch(line -> line.startsWith("goos: ")
                        || line.startsWith("--- FAIL: Benchmark")
                        || (line.startsWith("Benchmark") && isResult(List.of(SPACE.split(line)))));
    }

    private static boolean isResult(List<String> fields) {
        return NAME.matcher(fields.get(0)).matches() && areFigures(fields.subList(1, fields.size()));
    }

    /** Whether the fields are a number of iterations, and then pairs of a value and a unit. */
    private static boolean areFigures(List<String> fields) {
        if (fields.size() < 3
                || fields.size() % 2 == 0
                || !ITERATIONS.matcher(fields.get(0)).matches()) {
            return false;
        }
        for (int i = 1; i < fields.size(); i += 2) {
            if (PrintedNumber.parse(fields.get(i)).isEmpty()
                    || PrintedNumber.parse(fields.get(i + 1)).isPresent()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void readText(SavedFile file, Figures figures) throws IOException {
        Scanner scanner = new Scanner(figures);
        for (int index = 0; index < file.lines().size(); index++) {
            scanner.read(file.lines().get(index), file.at(index));
        }
        List<Row> rows = scanner.rows;
        Map<String, Direction> directions = directions(file.lines());
        String suffix = sharedSuffix(rows);
        if (!suffix.isEmpty()) {
            figures.cores(Integer.parseInt(suffix.substring(1)));
        }
        int process = 0;
        for (Row row : rows) {
            if (row.process() != process) {
                process = row.process();
                figures.startProcess();
            }
            String name = row.name().substring(0, row.name().length() - suffix.length());
            for (int i = 0; i < row.pairs().size(); i += 2) {
                String symbol = row.pairs().get(i + 1);
                ReportedUnit unit = ReportedUnit.of(symbol, directions.getOrDefault(symbol, Direction.UNKNOWN));
                boolean bytes = unit.equals(ReportedUnit.ALLOCATED_BYTES);
                figures.add(
                        bytes || symbol.equals(TIME) ? name : Figures.subName(name, symbol),
                        bytes ? unit.wholeNumbers() : unit,
                        PrintedNumber.parse(row.pairs().get(i)).orElseThrow());
            }
        }
    }

    /** From lines such as {@code Unit hits/op better=higher}, which hold for the whole file. */
    private static Map<String, Direction> directions(List<String> lines) {
        Map<String, Direction> directions = new HashMap<>();
        for (String line : lines) {
            List<String> fields = line.startsWith("Unit") ? List.of(SPACE.split(line)) : List.of();
            if (fields.size() > 2 && fields.get(0).equals("Unit")) {
                if (fields.contains("better=higher")) {
                    directions.put(fields.get(1), Direction.HIGHER);
                } else if (fields.contains("better=lower")) {
                    directions.put(fields.get(1), Direction.LOWER);
                }
            }
        }
        return directions;
    }

    /**
     * The {@code -8} that Go adds for GOMAXPROCS, if every name has the same one. Otherwise it tells the runs of {@code -cpu}
     * apart, or is a part of the names, and the result is empty.
     */
    private static String sharedSuffix(List<Row> rows) {
        Matcher first = PROCESSORS.matcher(rows.isEmpty() ? "" : rows.get(0).name());
        String suffix = first.find() ? first.group() : "";
        return rows.stream().allMatch(row -> row.name().endsWith(suffix)) ? suffix : "";
    }

    /** Collects the result lines. Failures and facts about the machine go straight to the figures. */
    private static final class Scanner {
        final List<Row> rows = new ArrayList<>();
        private final Figures figures;
        private String prefix = "";
        private int process;
        private boolean failureNamed;

        /** Go prints a name before it runs the benchmark. What the benchmark prints then comes before the figures. */
        private String waiting = "";

        Scanner(Figures figures) {
            this.figures = figures;
        }

        void read(String line, String where) {
            List<String> fields = List.of(SPACE.split(line, -1));
            Matcher outcome = OUTCOME.matcher(line);
            if (isResult(fields)) {
                rows.add(new Row(process, prefix + fields.get(0), fields.subList(2, fields.size())));
                waiting = "";
            } else if (!waiting.isEmpty() && areFigures(fields) && fields.contains(TIME)) {
                rows.add(new Row(process, prefix + waiting, fields.subList(1, fields.size())));
                waiting = "";
            } else if (outcome.find()) {
                ended(outcome.group(2), outcome.group(1).equals("FAIL"));
            } else if (NAME.matcher(fields.get(0)).matches()) {
                if (fields.contains(TIME)) {
                    throw JsonErrors.damaged(
                            where, Text.quote(line) + " should be a name, a count, and pairs of a number and a unit");
                }
                waiting = fields.get(0);
            } else if (line.startsWith("pkg: ")) {
                prefix = fields.get(1) + ".";
            } else if (line.startsWith("cpu: ")) {
                figures.processor(line.substring("cpu: ".length()).strip());
            } else if (PROCESS_EDGE.matcher(line).matches()) {
                processEdge(line);
            }
        }

        private void ended(String name, boolean failed) {
            if (failed) {
                figures.failed(prefix + name, "");
                failureNamed = true;
            } else if (NAME.matcher(name).matches()) {
                figures.skipped(prefix + name, "");
            }
            waiting = "";
        }

        private void processEdge(String line) {
            process++;
            waiting = "";
            Matcher failed = PACKAGE_FAILED.matcher(line);
            if (failed.matches() && !failureNamed) {
                figures.failed(
                        failed.group(1), Optional.ofNullable(failed.group(2)).orElse(""));
            }
            // The next package's first benchmark can fail before that package is named.
            if (failed.matches() || line.startsWith("ok")) {
                prefix = "";
                failureNamed = false;
            }
        }
    }
}
