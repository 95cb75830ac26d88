package dev.assay.grader.measure.importers;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A value in another tool's JSON file, with its place. Asking for the wrong shape throws an {@link InputException} that
 * names the place. Jackson's own tree would add a quarter of a second to the start.
 */
public final class JsonValue {
    public static final String FORMATS =
            "name a file from assay --json, from JMH's -rf json, or from hyperfine --export-json";
    static final int MAX_DEPTH = 50;
    static final int MAX_VALUES = 20_000_000;
    private static final int MAX_PIPED_BYTES = 256 << 20;
    private static final String MAKE_AGAIN = "copy the file again, or repeat the run that wrote it";
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();

    private final String file;
    private final String place;
    private final @Nullable Object value;

    /** What a file looks like from the outside. */
    enum Outline {
        ASSAY,
        ARRAY,
        /** An object with {@code results} and no {@code format}. */
        COMMANDS
    }

    private JsonValue(String file, String place, @Nullable Object value) {
        this.file = file;
        this.place = place;
        this.value = value;
    }

    /** Keeps what a pipe gives, since it can be read only once. */
    static ByteSource drain(Path pipe) throws IOException {
        if (Files.isDirectory(pipe)) {
            throw new InputException(pipe.toString(), "this is a folder", FORMATS);
        }
        byte[] bytes;
        // Asked for many bytes at once, a bare file stream seeks, which a pipe refuses.
        try (InputStream in = new BufferedInputStream(ByteSource.of(pipe).open())) {
            bytes = in.readNBytes(MAX_PIPED_BYTES + 1);
        }
        if (bytes.length > MAX_PIPED_BYTES) {
            throw new InputException(
                    pipe.toString(), "a pipe may give up to " + Units.size(MAX_PIPED_BYTES), "save it in a file first");
        }
        return ByteSource.of(bytes);
    }

    static Outline glance(String file, ByteSource source) throws IOException {
        try (JsonParser json = FACTORY.createParser(CleanText.open(source))) {
            JsonToken first = json.nextToken();
            if (first == null) {
                throw new InputException(file, "the file is empty", MAKE_AGAIN);
            }
            if (first == JsonToken.START_ARRAY) {
                return Outline.ARRAY;
            }
            boolean hasResults = false;
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                if (name.equals("format")) {
                    return Outline.ASSAY;
                }
                hasResults |= name.equals("results");
                json.nextToken();
                json.skipChildren();
            }
            if (!hasResults) {
                throw foreign(file);
            }
            return Outline.COMMANDS;
        } catch (JsonProcessingException e) {
            throw explain(file, e);
        }
    }

    public static JsonValue parse(String file, ByteSource source) throws IOException {
        try (JsonParser json = FACTORY.createParser(CleanText.open(source))) {
            json.nextToken();
            Object value = tree(file, json, new int[1]);
            if (json.nextToken() != null) {
                throw new InputException(
                        file + ":" + json.currentLocation().getLineNr(),
                        "more JSON follows the results",
                        "keep each run in a file of its own");
            }
            return new JsonValue(file, "", value);
        } catch (JsonProcessingException e) {
            throw explain(file, e);
        }
    }

    private static @Nullable Object tree(String file, JsonParser json, int[] count) throws IOException {
        if (++count[0] > MAX_VALUES) {
            throw new InputException(
                    file, "the file holds over " + MAX_VALUES + " values", "split the benchmarks over several runs");
        }
        JsonToken token = json.currentToken();
        if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> items = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                items.add(tree(file, json, count));
            }
            return items;
        }
        if (token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                fields.put(name, tree(file, json, count));
            }
            return fields;
        }
        if (token == null || token == JsonToken.VALUE_NULL) {
            return null;
        }
        return token.isNumeric() ? (Object) json.getDoubleValue() : json.getText();
    }

    private static InputException explain(String file, JsonProcessingException e) {
        if (e instanceof StreamConstraintsException) {
            return new InputException(
                    file, "it is nested over " + MAX_DEPTH + " deep, or a value is too long", FORMATS);
        }
        String where =
                e.getLocation() == null ? file : file + ":" + e.getLocation().getLineNr();
        return e.getOriginalMessage().contains("end-of-input")
                ? new InputException(where, "the file is cut short", MAKE_AGAIN)
                : new InputException(where, "this is not valid JSON", FORMATS);
    }

    private static InputException foreign(String file) {
        return new InputException(file, "these are not the results of Assay, JMH or hyperfine", FORMATS);
    }

    /** The refusal of a file that turns out to be some other tool's. */
    InputException foreign() {
        return foreign(file);
    }

    boolean isAbsent() {
        return value == null;
    }

    boolean has(String key) {
        return value instanceof Map<?, ?> map && map.get(key) != null;
    }

    /** An absent value has no fields. */
    Map<String, JsonValue> fields() {
        Map<String, JsonValue> fields = new LinkedHashMap<>();
        for (Object key : map().keySet()) {
            fields.put(key.toString(), get(key.toString()));
        }
        return fields;
    }

    public JsonValue get(String key) {
        return new JsonValue(file, place.isEmpty() ? key : place + "." + key, map().get(key));
    }

    private Map<?, ?> map() {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        if (value != null) {
            throw wrong("an object");
        }
        return Map.of();
    }

    /** An absent value has no items. */
    public List<JsonValue> items() {
        List<JsonValue> items = new ArrayList<>();
        if (value instanceof List<?> list) {
            for (Object item : list) {
                items.add(new JsonValue(file, place + "[" + items.size() + "]", item));
            }
        } else if (value != null) {
            throw wrong("a list");
        }
        return items;
    }

    public String text() {
        if (value instanceof Double number && Double.isFinite(number)) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        if (!(value instanceof String text)) {
            throw wrong("a text");
        }
        return text;
    }

    /** The fields' texts, by name. */
    Map<String, String> texts() {
        Map<String, String> texts = new TreeMap<>();
        fields().forEach((name, field) -> texts.put(name, field.text()));
        return texts;
    }

    /** Any number, with JMH's texts for those that JSON lacks. */
    double number() {
        if (value instanceof Double number) {
            return number;
        }
        return switch (String.valueOf(value)) {
            case "NaN" -> Double.NaN;
            case "+INF" -> Double.POSITIVE_INFINITY;
            case "-INF" -> Double.NEGATIVE_INFINITY;
            default -> throw wrong("a number");
        };
    }

    /** A finite number that is not negative. */
    public double amount() {
        if (!Double.isFinite(number()) || number() < 0) {
            throw wrong("a number from 0 up");
        }
        return number();
    }

    List<Double> amounts() {
        return items().stream().map(JsonValue::amount).toList();
    }

    public InputException wrong(String expected) {
        String found = value == null
                ? "absent"
                : value instanceof Map ? "an object" : value instanceof List ? "a list" : Text.quote(value.toString());
        return new InputException(
                file, "the file is damaged: " + place + " should be " + expected + ", and is " + found, MAKE_AGAIN);
    }
}
