package dev.assay.grader.timing.importers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.assay.grader.model.json.JsonErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds harnesses' results among other lines: JSON values, and the rows that they print for people. */
final class PrintedResults {
    /** An object or a list of objects that starts a line. pytest starts its object at the end of a line of progress. */
    private static final Pattern JSON_START =
            Pattern.compile("(?m)^(?:\\[\\s{0,99}+)?\\{\\s{0,99}+\"|\\{\\s{0,99}+\"machine_info\"");

    /** How the harnesses' own objects start. Broken JSON of any other kind is just a line of the program's. */
    private static final Pattern HARNESS_START = Pattern.compile(
            "(?:\\[\\s*+)?\\{\\s*+\"(?:jmhVersion|context\": \\{\\s*+\"date|machine_info|Title|reason\":\"benchmark-complete)\"");

    private PrintedResults() {}

    /** Empty if no harness recognises any part. Each JSON value counts as a process of its own. */
    static Optional<RunPart> read(SavedFile file, List<HarnessImporter> harnesses) throws IOException {
        MeasurementCollector figures = null;
        for (SavedFile value : jsonValues(file)) {
            for (HarnessImporter harness : harnesses) {
                if (harness.recognises(value)) {
                    figures = next(figures, file, harness);
                    harness.readJson(value.json().orElseThrow(), figures);
                    break;
                }
            }
        }
        // Beside a benchmark's JSON, its row is the same figure with fewer digits.
        if (figures != null) {
            figures.closeNames();
        }
        for (HarnessImporter harness : harnesses) {
            if (figures != null && harness.isLastResort()) {
                harness.nameUnreadLines(file, figures);
            } else if (harness.recognisesText(file)) {
                figures = next(figures, file, harness);
                harness.readText(file, figures);
            }
        }
        return Optional.ofNullable(figures).map(MeasurementCollector::part);
    }

    /** The figures so far, or new ones, ready for another process. */
    private static MeasurementCollector next(
            @Nullable MeasurementCollector earlier, SavedFile file, HarnessImporter harness) {
        MeasurementCollector figures =
                earlier == null ? new MeasurementCollector(file.name(), harness.tool(), file.isOneRound()) : earlier;
        figures.startProcess();
        figures.from(Origin.UNKNOWN);
        return figures;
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
                    JsonValue.requireWithinLimit(file.name(), parser);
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
