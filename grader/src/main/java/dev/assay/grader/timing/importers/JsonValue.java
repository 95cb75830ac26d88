package dev.assay.grader.timing.importers;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.grader.model.json.JsonErrors;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A value in another tool's JSON file, with its place. Asking for the wrong shape throws an {@link InputException} that
 * names the place, which Jackson's nodes do not know.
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

    private static final JsonMapper MAPPER = new JsonMapper();

    private final String file;
    private final String place;
    private final JsonNode value;

    private JsonValue(String file, String place, JsonNode value) {
        this.file = file;
        this.place = place;
        this.value = value;
    }

    static JsonValue of(String file, JsonNode value) {
        return new JsonValue(file, "", value);
    }

    static JsonParser parser(ByteSource source) throws IOException {
        return FACTORY.createParser(source.open());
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
                JsonNode value = json.nextToken() == null ? MissingNode.getInstance() : MAPPER.readTree(json);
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

    boolean isAbsent() {
        return value.isMissingNode() || value.isNull();
    }

    boolean isNumber() {
        return value.isNumber();
    }

    boolean isText(String text) {
        return isScalar() && text.equals(value.asText());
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
        return value.isArray() && (value.isEmpty() || test.test(items().get(0)));
    }

    boolean has(String key) {
        return value.hasNonNull(key);
    }

    /** An absent value has no fields. */
    Map<String, JsonValue> fields() {
        Map<String, JsonValue> fields = new LinkedHashMap<>();
        object().fieldNames().forEachRemaining(key -> fields.put(key, get(key)));
        return fields;
    }

    public JsonValue get(String key) {
        return new JsonValue(file, place.isEmpty() ? key : place + "." + key, object().path(key));
    }

    private JsonNode object() {
        if (!value.isObject() && !isAbsent()) {
            throw wrong("an object");
        }
        return value;
    }

    /** An absent value has no items. Each item is wrapped only when it is asked for, to save memory. */
    public List<JsonValue> items() {
        if (!value.isArray() && !isAbsent()) {
            throw wrong("a list");
        }
        return new AbstractList<>() {
            @Override
            public JsonValue get(int index) {
                return new JsonValue(file, place + "[" + index + "]", value.path(index));
            }

            @Override
            public int size() {
                return value.size();
            }
        };
    }

    /** Whether it is a text, a finite number, true or false. */
    boolean isScalar() {
        return value.isValueNode() && !isAbsent() && Double.isFinite(value.doubleValue());
    }

    public String text() {
        if (!isScalar()) {
            throw wrong("a text");
        }
        return isNumber()
                ? BigDecimal.valueOf(value.doubleValue()).stripTrailingZeros().toPlainString()
                : value.asText();
    }

    /** The fields' texts, by name. */
    Map<String, String> texts() {
        Map<String, String> texts = new TreeMap<>();
        fields().forEach((name, field) -> texts.put(name, field.text()));
        return texts;
    }

    /** Any number. JMH writes NaN and the infinities as texts, because JSON does not have them. */
    double number() {
        if (isNumber()) {
            return value.doubleValue();
        }
        return switch (value.asText()) {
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
        String found = isAbsent()
                ? "absent"
                : value.isObject() ? "an object" : value.isArray() ? "a list" : Text.quote(value.asText());
        return JsonErrors.damaged(file, place + " should be " + expected + ", and is " + found);
    }
}
