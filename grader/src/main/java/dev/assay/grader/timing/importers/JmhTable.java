package dev.assay.grader.timing.importers;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Reads the table that JMH prints, and its CSV, with the numbers of any locale. The rows are put into the shape of JMH's JSON,
 * so that {@link JmhFile} alone says what they mean. Neither form has the forks' own scores, so a table is one sample.
 */
final class JmhTable implements HarnessImporter {
    /** The field of an entry that gives the last printed digit's worth, which JMH's JSON does not need. */
    static final String ROUNDING = "scoreRounding";

    private static final String FIX = "give the file as JMH wrote it, or run JMH with -rf json";
    private static final Pattern TEXT_HEADER =
            Pattern.compile("Benchmark((?:\\s++\\(\\S++)*+)\\s++Mode\\s++Cnt\\s++Score\\s++Error\\s++Units");
    private static final Pattern CSV_HEADER =
            Pattern.compile("\"?Benchmark\"?([,;\\t])\"?Mode\"?\\1\"?Threads\"?\\1.*");
    private static final Pattern PARAMETER = Pattern.compile("\\((\\S+)\\)");

    /** The sign before the error is whatever the terminal's encoding made of ±, and {@code ≈ 10⁻⁴} may be {@code ? 10??}. */
    private static final Pattern ROW = Pattern.compile(
            "(?U)(?<name>\\S++)(?<params>.*)\\s(?<mode>thrpt|avgt|sample|ss)\\s++(?:\\d++\\s++(?=[\\d≈N]|\\? 10\\?))?"
                    + "(?<score>[≈?] \\S++|\\S++)(?:\\s++[^\\s\\d]{1,3}+\\s++(?<error>\\S++))?(?:\\s++(?<unit>\\S++))?");

    private static final Pattern ANNOUNCEMENT = Pattern.compile("# Benchmark: (\\S+)");

    private final JmhFile json;

    JmhTable(JmhFile json) {
        this.json = json;
    }

    @Override
    public String name() {
        return json.name();
    }

    @Override
    public String tool() {
        return json.tool();
    }

    @Override
    public String writtenBy() {
        return "JMH's table or CSV";
    }

    /** Beside JMH's JSON, the table has the same figures with fewer digits. */
    @Override
    public boolean recognisesText(SavedFile file) throws IOException {
        return !file.text().contains("\"primaryMetric\"")
                && file.lines().stream()
                        .anyMatch(line -> TEXT_HEADER.matcher(line).matches()
                                || CSV_HEADER.matcher(line).matches());
    }

    @Override
    public void readText(SavedFile file, MeasurementCollector figures) throws IOException {
        List<String> lines = file.text().lines().toList();
        Entries entries = new Entries();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            Matcher announced = ANNOUNCEMENT.matcher(line);
            Matcher csv = CSV_HEADER.matcher(line);
            if (announced.matches()) {
                entries.announce(announced.group(1));
            } else if (TEXT_HEADER.matcher(line).matches()) {
                readTable(file, lines, i, entries, figures);
            } else if (csv.matches()) {
                readCsv(file, String.join("\n", lines.subList(i, lines.size())), i, csv.group(1), entries);
                break;
            }
        }
        json.readJson(JsonValue.of(file.name(), entries.all), figures);
    }

    /** Reads the rows below a header, up to the next header. Blank lines may stand between them. */
    private static void readTable(
            SavedFile file, List<String> lines, int header, Entries entries, MeasurementCollector figures) {
        List<MatchResult> columns =
                PARAMETER.matcher(lines.get(header).strip()).results().toList();
        for (int i = header + 1;
                i < lines.size() && !TEXT_HEADER.matcher(lines.get(i).strip()).matches();
                i++) {
            String line = Text.shorten(lines.get(i).strip(), 4096);
            Matcher row = ROW.matcher(line);
            if (row.matches() && !line.startsWith("#")) {
                entries.add(
                        file.at(i),
                        row.group("name"),
                        row.group("mode"),
                        parameters(file.at(i), row, columns),
                        "",
                        row.group("score"),
                        row.group("error") == null ? "" : row.group("error"),
                        row.group("unit") == null ? "" : row.group("unit"));
            } else if (line.matches("[^#].*\\s(thrpt|avgt|sample|ss)\\s.*")) {
                figures.ignored(line);
            }
        }
    }

    /** A value may hold spaces. It then ends where its column's title does, since JMH aligns both to the right. */
    private static Map<String, String> parameters(String where, Matcher row, List<MatchResult> columns) {
        String cells = row.group("params");
        List<String> values = new ArrayList<>(
                cells.isBlank() ? List.of() : List.of(cells.strip().split("\\s+")));
        if (values.size() != columns.size()) {
            values.clear();
            int from = 0;
            for (MatchResult column : columns) {
                int to = column.end() - row.start("params");
                if (to < from || to >= cells.length() || cells.charAt(to) != ' ') {
                    break;
                }
                values.add(cells.substring(from, to).strip());
                from = to;
            }
            if (values.size() != columns.size() || !cells.substring(from).isBlank()) {
                throw new InputException(where, "this row does not fit the parameters in the table's header", FIX);
            }
        }
        Map<String, String> params = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            if (!values.get(i).equals("N/A")) {
                params.put(columns.get(i).group(1), values.get(i));
            }
        }
        return params;
    }

    private static void readCsv(SavedFile file, String text, int firstLine, String delimiter, Entries entries)
            throws IOException {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setTrim(true)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            List<CSVRecord> records = parser.getRecords();
            List<String> header = records.get(0).toList();
            for (CSVRecord row : records) {
                String where = file.at(firstLine + (int) row.getRecordNumber() - 1);
                if (row.get(0).equals("Benchmark")) {
                    header = row.toList();
                } else if (row.stream().anyMatch(cell -> !cell.isEmpty())) {
                    addCsvRow(where, header, row.toList(), entries);
                }
            }
        } catch (UncheckedIOException e) {
            throw new InputException(file.name(), "this CSV cannot be read: " + e.getMessage(), FIX);
        }
    }

    private static void addCsvRow(String where, List<String> header, List<String> row, Entries entries) {
        if (header.size() < 7 || !header.get(6).equals("Unit") || row.size() != header.size()) {
            throw new InputException(where, "this row does not have the columns that JMH writes", FIX);
        }
        Map<String, String> params = new LinkedHashMap<>();
        for (int i = 7; i < row.size(); i++) {
            if (header.get(i).startsWith("Param: ") && !row.get(i).isEmpty()) {
                params.put(header.get(i).substring("Param: ".length()), row.get(i));
            }
        }
        entries.add(where, row.get(0), row.get(1), params, row.get(2), row.get(4), row.get(5), row.get(6));
    }

    /** The entries of JMH's JSON, as far as rows give them. */
    private static final class Entries {
        final ArrayNode all = JsonNodeFactory.instance.arrayNode();

        /** The full names that a log announced, by their class and method. */
        private final Map<String, Set<String>> fullNames = new HashMap<>();

        private final Map<List<Object>, ObjectNode> latest = new HashMap<>();

        void announce(String name) {
            fullNames
                    .computeIfAbsent(classAndMethod(name), key -> new TreeSet<>())
                    .add(name);
        }

        private static String classAndMethod(String name) {
            return name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1);
        }

        /** A row whose name has a colon is a secondary result of the benchmark above it. */
        void add(
                String where,
                String name,
                String mode,
                Map<String, String> params,
                String threads,
                String score,
                String error,
                String unit) {
            String[] parts = name.split(":", 2);
            List<Object> key = List.of(parts[0], mode, params);
            ObjectNode entry = latest.get(key);
            if (parts.length == 2 && entry != null) {
                // Percentiles are of calls, and are compared only where the JSON gives them for each fork.
                if (!parts[1].matches(".*p[01][.,]\\d+")) {
                    metric(where, entry.withObjectProperty("secondaryMetrics").putObject(parts[1]), score, error, unit);
                }
                return;
            }
            if (unit.isEmpty()) {
                throw new InputException(where, "this row has no unit", FIX);
            }
            Set<String> full = fullNames.getOrDefault(classAndMethod(name), Set.of());
            entry = all.addObject()
                    .put("benchmark", full.size() == 1 ? full.iterator().next() : name)
                    .put("mode", mode);
            if (!threads.isEmpty()) {
                entry.put("threads", (int) number(where, threads));
            }
            params.forEach(entry.putObject("params")::put);
            metric(where, entry.putObject("primaryMetric"), score, error, unit);
            latest.put(key, entry);
        }

        private static void metric(String where, ObjectNode metric, String score, String error, String unit) {
            // JMH prints only the order of magnitude of a score that would round to 0.
            boolean isTiny = score.matches("[≈?] .*");
            Matcher decimals = Pattern.compile("(?U)[.,\u066b](\\d+)$").matcher(score);
            metric.put("score", isTiny ? 0 : number(where, score))
                    .put("scoreUnit", unit)
                    .put(
                            ROUNDING,
                            Math.pow(10, decimals.find() ? -decimals.group(1).length() : isTiny ? -3 : 0));
            if (!error.isEmpty() && !error.equals("---")) {
                metric.put("scoreError", number(where, error));
            }
        }

        /** JMH never groups digits, so a comma is the decimal mark. */
        private static double number(String where, String printed) {
            StringBuilder plain = new StringBuilder();
            printed.codePoints()
                    .forEach(c -> plain.appendCodePoint(
                            Character.isDigit(c) ? '0' + Character.digit(c, 10) : c == ',' || c == '\u066b' ? '.' : c));
            return PrintedNumber.parse(plain.toString())
                    .orElseThrow(() ->
                            new InputException(where, Text.quote(printed) + " is not a number as JMH writes one", FIX));
        }
    }
}
