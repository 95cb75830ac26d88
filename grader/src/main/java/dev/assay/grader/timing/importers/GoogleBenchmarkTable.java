package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.json.JsonErrors;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the table that Google Benchmark prints on the console. */
final class GoogleBenchmarkTable {
    private static final Pattern HEADER = Pattern.compile("Benchmark\\s++Time\\s++CPU\\s++Iterations(.*)");

    /** A name may hold spaces, so a row is known by what follows it: two times, and the iterations. */
    private static final Pattern TIMES =
            Pattern.compile("(?<=\\S)\\s++(\\S++) (ns|us|ms|s)\\s++(\\S++) \\2\\s++\\d++(?=\\s|$)");

    private static final Pattern NOT_RUN = Pattern.compile("(?<=\\S)\\s++(ERROR OCCURRED|SKIPPED): '(.*?)'?$");
    private static final Pattern CONTEXT = Pattern.compile("Run on \\((\\d{1,6}) X .*");
    private static final String RUNNING = "Running ";
    private static final Pattern LIKE_A_ROW = Pattern.compile("\\d (?:ns|us|ms|s)\\s++[\\d.]++ (?:ns|us|ms|s)\\b");
    private static final Pattern COUNTER = Pattern.compile("\\G\\s++([^=]++)=(\\S++)");
    private static final Pattern COUNT = Pattern.compile("(.*?)(?:([kKMGTPE])(i?)|([munpfa]))?(?:/s|s)?");
    private static final Pattern SPACE = Pattern.compile("\\s++");

    /** The least width of a counter's column, with the space before it. */
    private static final int COLUMN = 11;

    private GoogleBenchmarkTable() {}

    static boolean isHeader(String line) {
        return HEADER.matcher(line).matches();
    }

    static void read(SavedFile file, MeasurementCollector figures) throws IOException {
        GoogleBenchmarkRows rows = new GoogleBenchmarkRows(figures);
        rows.startProcess("", Map.of());
        String header = "";
        List<String> columns = List.of();
        List<String> lines = file.lines();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            Matcher title = HEADER.matcher(line);
            Matcher context = CONTEXT.matcher(line);
            Matcher notRun = NOT_RUN.matcher(line);
            Matcher times = TIMES.matcher(line);
            if (context.matches()) {
                figures.cores(Integer.parseInt(context.group(1)));
                rows.endProcess();
                String above = index == 0 ? "" : lines.get(index - 1);
                rows.startProcess(above.startsWith(RUNNING) ? above.substring(RUNNING.length()) : "", Map.of());
                header = "";
            } else if (title.matches()) {
                // One process prints a header again only when its columns change.
                if (line.equals(header)) {
                    rows.endProcess();
                }
                header = line;
                columns = columns(title.group(1));
            } else if (!header.isEmpty() && notRun.find()) {
                String name = line.substring(0, notRun.start());
                if (notRun.group(1).equals("SKIPPED")) {
                    figures.skipped(name, notRun.group(2));
                } else {
                    figures.failed(name, notRun.group(2));
                }
            } else if (!header.isEmpty() && times.find()) {
                String name = line.substring(0, times.start());
                String rest = line.substring(times.end());
                ReportedUnit unit = ReportedUnit.time(times.group(2)).orElseThrow();
                rows.add(new GoogleBenchmarkRows.Row(
                        name,
                        "",
                        null,
                        unit.roundedLike(times.group(3)),
                        time(times.group(1), file.at(index)),
                        time(times.group(3), file.at(index)),
                        columns.isEmpty() ? namedCounters(rest) : tabularCounters(columns, rest, figures)));
            } else if (!header.isEmpty() && LIKE_A_ROW.matcher(line).find()) {
                figures.ignored(line);
            }
        }
        rows.endProcess();
    }

    private static double time(String text, String where) {
        return PrintedNumber.parse(text)
                .orElseThrow(() -> JsonErrors.damaged(where, "the time " + Text.quote(text) + " is not a number"));
    }

    /** The counters' names in a header. A name may hold spaces, and each is padded on its left to the column's width. */
    private static List<String> columns(String text) {
        if (text.isBlank() || text.strip().equals("UserCounters...")) {
            return List.of();
        }
        return Pattern.compile(".{" + COLUMN + "}\\S*+")
                .matcher(text)
                .results()
                .map(column -> column.group().strip())
                .toList();
    }

    private static Map<String, Double> namedCounters(String text) {
        Map<String, Double> counters = new LinkedHashMap<>();
        Matcher counter = COUNTER.matcher(text);
        while (counter.find()) {
            count(counter.group(1), counter.group(2)).ifPresent(value -> counters.put(counter.group(1), value));
        }
        return counters;
    }

    private static Map<String, Double> tabularCounters(
            List<String> columns, String text, MeasurementCollector figures) {
        Map<String, Double> counters = new LinkedHashMap<>();
        List<String> cells = List.of(SPACE.split(text.strip()));
        for (int i = 0; i < columns.size(); i++) {
            OptionalDouble value = i < cells.size() ? count(columns.get(i), cells.get(i)) : OptionalDouble.empty();
            if (value.isEmpty()) {
                figures.finding(Finding.warning(
                        FindingCode.NO_SCORE,
                        null,
                        null,
                        "the columns " + Text.quote(String.join(" ", columns))
                                + " do not fit their rows, so those counters count as not measured",
                        "run Google Benchmark with --benchmark_format=json"));
                return Map.of();
            }
            counters.put(columns.get(i), value.getAsDouble());
        }
        return counters;
    }

    /** A value such as {@code 12.3k}, {@code 2.5m} or {@code 11.9Gi/s}. Empty for any other word, such as a label's. */
    private static OptionalDouble count(String name, String text) {
        OptionalDouble plain = PrintedNumber.parse(text.replaceFirst("/?s$", ""));
        Matcher parts = COUNT.matcher(text);
        if (plain.isPresent() || !parts.matches()) {
            return plain;
        }
        // Old versions leave out the "i" of a power of 1024.
        double base = "i".equals(parts.group(3)) || name.equals("bytes_per_second") ? 1024 : 1000;
        int power = Optional.ofNullable(parts.group(2))
                        .map(prefix -> "kMGTPE".indexOf(prefix.replace('K', 'k')) + 1)
                        .orElse(0)
                - Optional.ofNullable(parts.group(4))
                        .map(prefix -> "munpfa".indexOf(prefix) + 1)
                        .orElse(0);
        return PrintedNumber.parse(parts.group(1)).stream()
                .map(value -> value * Math.pow(base, power))
                .findFirst();
    }
}
