package dev.assay.grader.measure.importers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.json.JsonErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds harnesses' results among other lines: JSON values, or else the rows that they print for people. */
final class PrintedResults {
    /** An object or a list of objects that starts a line. pytest starts its object at the end of a line of progress. */
    private static final Pattern JSON_START =
            Pattern.compile("(?m)^(?:\\[\\s{0,99}+)?\\{\\s{0,99}+\"|\\{\\s{0,99}+\"machine_info\"");

    /** How the harnesses' own objects start. Broken JSON of any other kind is just a line of the program's. */
    private static final Pattern HARNESS_START = Pattern.compile(
            "\\{\\s*+\"(?:context\": \\{\\s*+\"date|machine_info|Title|reason\":\"benchmark-complete)\"");

    private PrintedResults() {}

    /** Empty if no harness recognises any part. Each JSON value counts as a process of its own. */
    static Optional<Results> read(SavedFile file, List<HarnessImporter> harnesses) throws IOException {
        Figures figures = null;
        for (SavedFile value : jsonValues(file)) {
            for (HarnessImporter harness : harnesses) {
                if (harness.recognises(value)) {
                    figures = figures == null ? new Figures(file.name(), harness.tool()) : figures;
                    figures.startProcess();
                    harness.readJson(value.json().orElseThrow(), figures);
                    break;
                }
            }
        }
        // Beside JSON, the rows would be the same figures with fewer digits.
        if (figures == null) {
            for (HarnessImporter harness : harnesses) {
                if ((figures == null || !harness.isLastResort()) && harness.recognisesText(file)) {
                    figures = figures == null ? new Figures(file.name(), harness.tool()) : figures;
                    figures.startProcess();
                    harness.readText(file, figures);
                }
            }
        }
        return Optional.ofNullable(figures).map(Figures::results);
    }

    private static List<SavedFile> jsonValues(SavedFile file) throws IOException {
        String text = file.text();
        char[] chars = text.toCharArray();
        List<SavedFile> values = new ArrayList<>();
        Matcher start = JSON_START.matcher(text);
        for (int from = 0; from < chars.length && start.find(from); ) {
            try (JsonParser parser = JsonValue.parser(chars, start.start())) {
                try {
                    parser.nextToken();
                    parser.skipChildren();
                    values.add(SavedFile.ofJson(file.name(), text.substring(start.start(), end(start, parser))));
                } catch (JsonProcessingException e) {
                    if (HARNESS_START
                            .matcher(text)
                            .region(start.start(), chars.length)
                            .lookingAt()) {
                        long line = text.substring(0, start.start() + 1).lines().count();
                        throw JsonErrors.damaged(
                                file.name() + ":" + line,
                                "the JSON that starts here is cut short, or is not valid, at line "
                                        + (line + parser.currentLocation().getLineNr() - 1)
                                        + "; other output may be mixed into it");
                    }
                }
                from = Math.max(start.end(), end(start, parser) - 1);
            }
        }
        return values;
    }

    private static int end(Matcher start, JsonParser parser) {
        return start.start() + (int) parser.currentLocation().getCharOffset();
    }
}
