package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.json.JsonErrors;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Direction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads Go's benchmark data format, which {@code go test -bench} prints. The repetitions of {@code -count} share a process. */
final class GoBenchmarkFile implements HarnessImporter {
    private static final Pattern NAME = Pattern.compile("Benchmark(?!\\p{Ll})\\S*+");
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]++");
    private static final Pattern ITERATIONS = Pattern.compile("\\d++");
    private static final Pattern PROCESSORS = Pattern.compile("-([2-9]|[1-9]\\d{1,3})$");
    private static final Pattern OUTCOME = Pattern.compile("--- (FAIL|SKIP): (\\S++)");
    private static final Pattern PACKAGE_FAILED = Pattern.compile("FAIL\\s++(\\S++)\\s*+(?:\\[(.*)])?.*");
    private static final Pattern PROCESS_EDGE = Pattern.compile("goos: .*|PASS|FAIL|(?:ok|FAIL)\\s.*");
    private static final Pattern CONFIGURATION = Pattern.compile("(\\p{Ll}[^\\s\\p{Lu}:]*+):\\s++(.++)");

    /** Messages of Go's own tools have the form of a configuration line. */
    private static final Set<String> MESSAGES = Set.of("go", "testing", "panic", "warning");

    /** A sub-benchmark whose only trailing number may be its own, such as {@code BenchmarkSort/size-10}. */
    private static final Pattern OWN_NUMBER = Pattern.compile("Benchmark[^/]*+/.*(?<!\\d)-\\d++$");

    private static final String TOOL = "go";
    private static final String TIME = "ns/op";

    /** @param pairs values and units, in turn */
    private record Row(int process, Map<String, String> configuration, String name, List<String> pairs) {}

    @Override
    public String name() {
        return "Go";
    }

    @Override
    public String tool() {
        return TOOL;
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
    public void readText(SavedFile file, MeasurementCollector figures) throws IOException {
        Scanner scanner = new Scanner(figures);
        for (int index = 0; index < file.lines().size(); index++) {
            scanner.read(file.lines().get(index), file.at(index));
        }
        scanner.stopWaiting();
        List<Row> rows = scanner.rows;
        Map<String, Direction> directions = directions(file.lines());
        String suffix = sharedSuffix(rows);
        if (!suffix.isEmpty()) {
            int processors = Integer.parseInt(suffix.substring(1));
            figures.cores(processors);
            boolean ofThisMachine =
                    file.isOneRound() && processors == Runtime.getRuntime().availableProcessors();
            suffix = mayBeOwnNumber(rows) && !ofThisMachine ? "" : suffix;
        }
        // A key that only some rows of a name have is more likely a line of a log.
        Map<String, Set<String>> keys = new HashMap<>();
        rows.forEach(row -> keys.computeIfAbsent(
                        row.name(), name -> new TreeSet<>(row.configuration().keySet()))
                .retainAll(row.configuration().keySet()));
        int process = 0;
        for (Row row : rows) {
            if (row.process() != process) {
                process = row.process();
                figures.startProcess();
            }
            Origin origin = Origin.UNKNOWN;
            for (String key : keys.getOrDefault(row.name(), Set.of())) {
                origin = origin.withSetting(key, row.configuration().getOrDefault(key, ""));
            }
            figures.from(origin);
            String name = row.name().substring(0, row.name().length() - suffix.length());
            for (int i = 0; i < row.pairs().size(); i += 2) {
                String symbol = row.pairs().get(i + 1);
                ReportedUnit unit = ReportedUnit.of(symbol, directions.getOrDefault(symbol, Direction.UNKNOWN));
                boolean bytes = unit.equals(ReportedUnit.ALLOCATED_BYTES);
                figures.add(
                        bytes || symbol.equals(TIME) ? name : MeasurementCollector.subName(name, symbol),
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

    /** Go adds no number on one processor. With no second name to go by, the number may then be the benchmark's own. */
    private static boolean mayBeOwnNumber(List<Row> rows) {
        return rows.stream().map(Row::name).distinct().count() == 1
                && OWN_NUMBER.matcher(rows.get(0).name()).find();
    }

    /**
     * A lone name keeps a number that several names lose. So where two runs had the same number, and differ only in whether
     * it was kept, the new run's benchmark gets the earlier name.
     */
    static Results withNamesOf(List<Results> earlier, Results now) {
        Integer processors = now.environment().cores();
        if (!now.command().equals(TOOL) || processors == null) {
            return now;
        }
        Pattern number = Pattern.compile("-" + processors + "(?=:|$)");
        Map<String, String> earlierNames = new HashMap<>();
        earlier.stream()
                .filter(run -> run.command().equals(TOOL)
                        && processors.equals(run.environment().cores()))
                .flatMap(run -> run.measurements().stream())
                .forEach(one ->
                        earlierNames.putIfAbsent(number.matcher(one.name()).replaceFirst(""), one.name()));
        Set<String> own = now.measurements().stream().map(Measurement::name).collect(Collectors.toSet());
        return now.withMeasurements(now.measurements().stream()
                .map(one -> {
                    String name =
                            earlierNames.getOrDefault(number.matcher(one.name()).replaceFirst(""), one.name());
                    return own.contains(name) ? one : one.identifiedBy(name, one.origin());
                })
                .toList());
    }

    /** Collects the result lines. Failures and facts about the machine go straight to the figures. */
    private static final class Scanner {
        final List<Row> rows = new ArrayList<>();
        private final MeasurementCollector figures;
        private String prefix = "";
        private int process;
        private boolean failureNamed;

        /** Go prints a name before it runs the benchmark. What the benchmark prints then comes before the figures. */
        private String waiting = "";

        /** The line that gave {@link #waiting}. */
        private String waitingLine = "";

        private Map<String, String> configuration = Map.of();

        /** Whether only configuration lines have come since a blank line, as in a file that a script put together. */
        private boolean afterBlankLine;

        Scanner(MeasurementCollector figures) {
            this.figures = figures;
        }

        void read(String line, String where) {
            List<String> fields = List.of(SPACE.split(line, -1));
            Matcher outcome = OUTCOME.matcher(line);
            configure(line);
            if (isResult(fields)) {
                stopWaiting();
                rows.add(new Row(process, configuration, prefix + fields.get(0), fields.subList(2, fields.size())));
            } else if (!waiting.isEmpty() && areFigures(fields) && fields.contains(TIME)) {
                rows.add(new Row(process, configuration, prefix + waiting, fields.subList(1, fields.size())));
                waiting = "";
            } else if (outcome.find()) {
                ended(outcome.group(2), outcome.group(1).equals("FAIL"));
            } else if (NAME.matcher(fields.get(0)).matches()) {
                if (fields.contains(TIME)) {
                    throw JsonErrors.damaged(
                            where, Text.quote(line) + " should be a name, a count, and pairs of a number and a unit");
                }
                stopWaiting();
                waiting = fields.get(0);
                waitingLine = line;
            } else if (line.startsWith("pkg: ")) {
                prefix = fields.get(1) + ".";
            } else if (line.startsWith("cpu: ")) {
                figures.processor(line.substring("cpu: ".length()).strip());
            } else if (PROCESS_EDGE.matcher(line).matches()) {
                processEdge(line);
            }
        }

        /** Once a process has started its benchmarks, such a line is their own output. */
        private void configure(String line) {
            Matcher setting = CONFIGURATION.matcher(line);
            boolean started = !waiting.isEmpty()
                    || (!rows.isEmpty() && rows.get(rows.size() - 1).process() == process);
            if (setting.matches()
                    && (!started || setting.group(1).equals("goos") || afterBlankLine)
                    && !MESSAGES.contains(setting.group(1))
                    && !Origin.isIncidental(setting.group(1))) {
                configuration = new HashMap<>(configuration);
                configuration.put(setting.group(1), setting.group(2));
            } else {
                afterBlankLine = line.isEmpty();
            }
        }

        /** A name with a number on its line, and no figures after it, may have been a result. With -v, a name stands alone. */
        void stopWaiting() {
            if (!waiting.isEmpty() && waitingLine.chars().skip(waiting.length()).anyMatch(Character::isDigit)) {
                figures.ignored(waitingLine);
            }
            waiting = "";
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
            stopWaiting();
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
