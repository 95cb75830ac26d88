package dev.assay.grader.timing.importers;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Direction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** Reads figures that are just a name, a unit and a value: a JSON list, a table with a header, or plain lines. */
final class SimpleFile implements HarnessImporter {
    private static final List<String> COLUMNS = List.of("name", "unit", "value");
    private static final Pattern TOTAL = Pattern.compile("(?i)(?:grand |sub-?)?totals?:?|sum:?");
    private static final Pattern DIGIT = Pattern.compile("\\d");
    private static final Pattern SEPARATED_NUMBER = Pattern.compile("[\\d.]++[,'_]\\d[\\d,.'_]*+");
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]++");

    static final String PLAIN_LINE_FIX = "write each figure like \"sort 4.2 ms\", with one word for its name;"
            + " among other output, put higher or lower after a unit that is not a time";

    private record Header(char delimiter, List<String> columns) {}

    private record Row(String name, String unit, String value, String better) {
        /** Whether it cannot be a message such as "loading 3 files". */
        boolean isCertain() {
            return !better.isEmpty() || ReportedUnit.isKnown(unit);
        }
    }

    @Override
    public String name() {
        return "a list of name, unit and value";
    }

    @Override
    public String tool() {
        return "custom";
    }

    @Override
    public String writtenBy() {
        return "a script, in lines like \"sort 4.2 ms\"";
    }

    @Override
    public boolean recognises(SavedFile file) throws IOException {
        return file.startsAsJsonList()
                && file.json()
                        .filter(json -> json.isListOf(
                                entry -> COLUMNS.stream().filter(entry::has).count() >= 2))
                        .isPresent();
    }

    @Override
    public void readJson(JsonValue json, MeasurementCollector figures) {
        for (JsonValue entry : json.items()) {
            JsonValue better = entry.get("better");
            Direction stated = direction(better.textOr("")).orElseThrow(() -> better.wrong("\"higher\" or \"lower\""));
            JsonValue value = entry.get("value");
            Map<String, String> fields = new TreeMap<>();
            entry.fields().forEach((key, field) -> fields.put(key, field.isScalar() ? field.text() : ""));
            figures.from(origin(fields));
            figures.addOwnUnit(
                    entry.get("name").text(),
                    entry.get("unit").text().strip(),
                    stated,
                    // Shell scripts often put the number in quotes.
                    value.isNumber()
                            ? value.number()
                            : PrintedNumber.parse(value.isAbsent() ? "" : value.text())
                                    .orElseThrow(() -> value.wrong("a number")));
        }
        figures.checkRepetitions();
    }

    /** Further fields or columns, such as a size, tell apart the rows that share a name. */
    private static Origin origin(Map<String, String> fields) {
        Origin origin = Origin.UNKNOWN;
        for (Map.Entry<String, String> field : fields.entrySet()) {
            String key = field.getKey();
            if (!COLUMNS.contains(key) && !key.equals("better") && !Origin.isIncidental(key)) {
                origin = origin.withSetting(key, field.getValue());
            }
        }
        return origin;
    }

    private static Optional<Direction> direction(String word) {
        return switch (word.strip().toLowerCase(Locale.ROOT)) {
            case "" -> Optional.of(Direction.UNKNOWN);
            case "higher" -> Optional.of(Direction.HIGHER);
            case "lower" -> Optional.of(Direction.LOWER);
            default -> Optional.empty();
        };
    }

    /** A line such as "loading 3 files" has the form of a figure, so one such line in a log is not enough. */
    @Override
    public boolean recognisesText(SavedFile file) throws IOException {
        List<String> lines = file.lines().stream().filter(SimpleFile::isContent).toList();
        if (lines.stream().anyMatch(line -> header(line).isPresent())) {
            return true;
        }
        List<Row> rows = lines.stream().flatMap(line -> plainRow(line).stream()).toList();
        return 2 * rows.size() > lines.size() || rows.stream().anyMatch(Row::isCertain);
    }

    @Override
    public boolean isLastResort() {
        return true;
    }

    @Override
    public void nameUnreadLines(SavedFile file, MeasurementCollector figures) throws IOException {
        file.lines().stream()
                .filter(line -> isContent(line)
                        && (header(line).isPresent()
                                || plainRow(line).filter(Row::isCertain).isPresent()))
                .forEach(figures::ignored);
    }

    private static boolean isContent(String line) {
        return !line.isEmpty() && !line.startsWith("#");
    }

    @Override
    public void readText(SavedFile file, MeasurementCollector figures) throws IOException {
        List<String> lines = file.lines();
        if (lines.stream().anyMatch(line -> header(line).isPresent())) {
            readTable(file, figures);
        } else {
            readPlainLines(file, figures);
        }
        figures.checkRepetitions();
    }

    /** Among other output, only the lines that are certain to be figures count. */
    private static void readPlainLines(SavedFile file, MeasurementCollector figures) throws IOException {
        List<String> lines = file.lines();
        boolean amongOthers = lines.stream()
                        .anyMatch(line -> isContent(line) && plainRow(line).isEmpty())
                && lines.stream()
                        .anyMatch(line -> isContent(line)
                                && plainRow(line).filter(Row::isCertain).isPresent());

        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (!isContent(line)) {
                continue;
            }
            Optional<Row> row = plainRow(line).filter(found -> !amongOthers || found.isCertain());
            if (row.isPresent()) {
                add(row.get(), file.at(index), figures);
            } else if (!amongOthers) {
                throw new InputException(
                        file.at(index), Text.quote(line) + " is not a name, a value and a unit", PLAIN_LINE_FIX);
            } else if (DIGIT.matcher(line).find()) {
                figures.ignored(line);
            }
        }
    }

    /** The value may stand before or after the unit. */
    private static Optional<Row> plainRow(String line) {
        List<String> words = List.of(SPACE.split(line, 5));
        String better = words.size() == 4 ? words.get(3) : "";
        if (words.size() < 3 || words.size() > 4 || direction(better).isEmpty()) {
            return Optional.empty();
        }
        boolean valueFirst = isValue(words.get(1));
        return valueFirst == isValue(words.get(2))
                ? Optional.empty()
                : Optional.of(
                        new Row(words.get(0), words.get(valueFirst ? 2 : 1), words.get(valueFirst ? 1 : 2), better));
    }

    /** A number such as 4,2 counts, so that its line is refused and not taken for a message. */
    private static boolean isValue(String word) {
        return PrintedNumber.parse(word).isPresent()
                || SEPARATED_NUMBER.matcher(word).matches();
    }

    /** Lines before the header, and lines without the delimiter, are other output. Each header starts another run. */
    private static void readTable(SavedFile file, MeasurementCollector figures) throws IOException {
        List<String> lines = file.lines();
        Header header = null;
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            Optional<Header> next = header(line);
            if (next.isPresent()) {
                header = next.get();
                figures.startProcess();
            } else if (header != null && isContent(line) && line.indexOf(header.delimiter()) >= 0) {
                List<String> cells = cells(line, header.delimiter());
                if (isTotal(header.columns(), cells)) {
                    figures.ignored(line);
                } else if (cells.isEmpty() || !cells.stream().allMatch(String::isEmpty)) {
                    Row row = tableRow(header.columns(), cells, line, file.at(index));
                    Map<String, String> fields = new TreeMap<>();
                    for (int i = 0; i < Math.min(cells.size(), header.columns().size()); i++) {
                        fields.put(header.columns().get(i), cells.get(i));
                    }
                    figures.from(origin(fields));
                    add(row, file.at(index), figures);
                }
            } else if (isContent(line) && DIGIT.matcher(line).find()) {
                figures.ignored(line);
            }
        }
    }

    /** A spreadsheet's last row. With a unit, it is a figure like any other. */
    private static boolean isTotal(List<String> columns, List<String> cells) {
        int name = columns.indexOf("name");
        int unit = columns.indexOf("unit");
        return name < cells.size()
                && TOTAL.matcher(cells.get(name)).matches()
                && (unit >= cells.size() || cells.get(unit).isEmpty());
    }

    private static Row tableRow(List<String> columns, List<String> cells, String line, String where) {
        boolean openQuote = line.chars().filter(c -> c == '"').count() % 2 == 1;
        if (openQuote
                || COLUMNS.stream().anyMatch(column -> columns.indexOf(column) >= cells.size())
                || cells.stream().skip(columns.size()).anyMatch(cell -> !cell.isEmpty())
                || cells.get(columns.indexOf("name")).isEmpty()) {
            throw new InputException(
                    where,
                    Text.quote(line) + " does not fit the header " + Text.quote(String.join(",", columns)),
                    "give each row a name, a unit and a value on one line, and put a name that holds the delimiter in double quotes");
        }
        int better = columns.indexOf("better");
        return new Row(
                cells.get(columns.indexOf("name")),
                cells.get(columns.indexOf("unit")),
                cells.get(columns.indexOf("value")),
                better >= 0 && better < cells.size() ? cells.get(better) : "");
    }

    private static Optional<Header> header(String line) {
        String lower = line.toLowerCase(Locale.ROOT);
        if (isContent(line) && COLUMNS.stream().allMatch(lower::contains)) {
            for (char delimiter : new char[] {',', ';', '\t'}) {
                List<String> cells = cells(lower, delimiter);
                if (cells.containsAll(COLUMNS)) {
                    return Optional.of(new Header(delimiter, cells));
                }
            }
        }
        return Optional.empty();
    }

    /** None if the quotes are broken. */
    private static List<String> cells(String line, char delimiter) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setTrim(true)
                .get();
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.getRecords().get(0).toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }

    private static void add(Row row, String where, MeasurementCollector figures) {
        double value = PrintedNumber.parse(row.value())
                .orElseThrow(() -> new InputException(
                        where,
                        "the value " + Text.quote(row.value()) + " is not a number",
                        "write it like 1234.5, with a decimal point and no separators"));
        Direction stated = direction(row.better())
                .orElseThrow(() -> new InputException(
                        where, Text.quote(row.better()) + " is not a direction", "write higher or lower"));
        figures.addOwnUnit(row.name(), row.unit(), stated, value);
    }
}
