package dev.assay.grader.measure.importers;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.assay.grader.model.json.JsonErrors;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A value in another tool's JSON file, with its place. Asking for the wrong shape throws an {@link InputException} that
 * names the place. Jackson's own tree would add a quarter of a second to the start.
 */
public final class JsonValue {
    static final int MAX_DEPTH = 50;

    /** A token takes up to about 70 bytes in the tree, and the results that are made of it need room too. */
    private static final int HEAP_BYTES_PER_TOKEN = 128;

    private static final long MAX_TOKENS = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_TOKEN;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxTokenCount(MAX_TOKENS)
                    .build())
            .build();

    private final String file;
    private final String place;
    private final @Nullable Object value;

    private JsonValue(String file, String place, @Nullable Object value) {
        this.file = file;
        this.place = place;
        this.value = value;
    }

    static JsonParser parser(ByteSource source) throws IOException {
        return FACTORY.createParser(CleanText.open(source));
    }

    static JsonParser parser(char[] text, int from) throws IOException {
        return FACTORY.createParser(text, from, text.length - from);
    }

    public static JsonValue parse(String file, ByteSource source) throws IOException {
        return parse(file, parser(source));
    }

    /** Closes the parser. */
    static JsonValue parse(String file, JsonParser json) throws IOException {
        try (json) {
            try {
                json.nextToken();
                Object value = tree(json);
                if (json.nextToken() != null) {
                    throw JsonErrors.moreFollows(file, json);
                }
                return new JsonValue(file, "", value);
            } catch (JsonProcessingException e) {
                requireWithinLimit(file, json);
                throw JsonErrors.explain(file, json, e);
            }
        }
    }

    /** For a parser that has failed: refuses the file if its size was the cause, so that nothing else tries to read it. */
    static void requireWithinLimit(String file, JsonParser json) {
        if (json.currentTokenCount() > MAX_TOKENS) {
            throw new InputException(
                    file,
                    "the file holds over " + MAX_TOKENS
                            + " JSON tokens (names, values and brackets), which is the limit for a Java heap of "
                            + Units.size(Runtime.getRuntime().maxMemory()),
                    "split the benchmarks over several files, or give Java more memory with -Xmx");
        }
    }

    private static @Nullable Object tree(JsonParser json) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> items = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                items.add(tree(json));
            }
            return items;
        }
        if (token == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                fields.put(name, tree(json));
            }
            return fields;
        }
        if (token == null || token == JsonToken.VALUE_NULL) {
            return null;
        }
        return token.isNumeric() ? (Object) json.getDoubleValue() : json.getText();
    }

    boolean isAbsent() {
        return value == null;
    }

    boolean isNumber() {
        return value instanceof Double;
    }

    boolean isText(String text) {
        return text.equals(value);
    }

    boolean isTrue() {
        return isText("true");
    }

    /** The text, or {@code fallback} if it is absent. */
    String textOr(String fallback) {
        return isAbsent() ? fallback : text();
    }

    /** Whether it is a list that is empty, or whose first item passes the test. */
    boolean isListOf(Predicate<JsonValue> test) {
        return value instanceof List<?> list
                && (list.isEmpty() || test.test(new JsonValue(file, place + "[0]", list.get(0))));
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

    /** An absent value has no items. Each item is wrapped only when it is asked for, to save memory. */
    public List<JsonValue> items() {
        if (value == null) {
            return List.of();
        }
        if (!(value instanceof List<?> list)) {
            throw wrong("a list");
        }
        return new AbstractList<>() {
            @Override
            public JsonValue get(int index) {
                return new JsonValue(file, place + "[" + index + "]", list.get(index));
            }

            @Override
            public int size() {
                return list.size();
            }
        };
    }

    /** Whether it is a text, a number, true or false. */
    boolean isScalar() {
        return value instanceof String || (value instanceof Double number && Double.isFinite(number));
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

    /** Any number. JMH writes NaN and the infinities as texts, because JSON does not have them. */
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
        return JsonErrors.damaged(file, place + " should be " + expected + ", and is " + found);
    }
}
