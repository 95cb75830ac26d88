package dev.assay.grader.model.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads records from JSON. It skips fields that it does not know, and fills in those that may be absent. */
final class RecordReader {
    /** Names and messages repeat from row to row and from file to file; longer texts seldom do. */
    private static final int LONGEST_SHARED = 200;

    private final JsonParser json;

    RecordReader(JsonParser json) {
        this.json = json;
    }

    /** Valid JSON that is not what the model holds there. */
    static final class WrongValue extends JsonParseException {
        WrongValue(JsonParser json, String problem) {
            super(json, problem, json.currentTokenLocation());
        }
    }

    /** Reads the value whose first token is the current one, as the field {@code name} of a record. */
    void field(RecordSchema schema, String name, @Nullable Object[] values) throws IOException {
        RecordSchema.Field field = schema.fields.get(name);
        if (field == null) {
            json.skipChildren();
        } else {
            values[field.index()] = value(field.schema());
        }
    }

    /** The record with the fields that were read. */
    Object finish(RecordSchema schema, @Nullable Object[] values) throws IOException {
        for (RecordSchema.Field field : schema.fields.values()) {
            if (values[field.index()] == null && !field.nullable()) {
                values[field.index()] = absent(field);
            }
        }
        try {
            return schema.create(values);
        } catch (ReflectiveOperationException e) {
            throw wrong("has values that do not fit together");
        }
    }

    private Object absent(RecordSchema.Field field) throws IOException {
        return switch (field.schema().kind) {
            case FLAG -> false;
            case INT -> 0;
            case LONG -> 0L;
            case DOUBLE -> 0.0;
            case LIST -> List.of();
            case SET -> Set.of();
            case MAP -> Map.of();
            case RECORD ->
                finish(field.schema(), new Object[field.schema().fields.size()]);
            case TEXT, ENUM -> throw wrong("has no \"" + field.name() + "\"");
        };
    }

    @Nullable
    Object value(RecordSchema schema) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return null;
        }
        return switch (schema.kind) {
            case TEXT -> text();
            case FLAG -> {
                expect(token.isBoolean(), "true or false");
                yield token == JsonToken.VALUE_TRUE;
            }
            case INT -> (int) whole(Integer.MAX_VALUE);
            case LONG -> whole(Long.MAX_VALUE);
            case DOUBLE -> number();
            case ENUM -> constant(schema);
            case LIST -> list(schema.element());
            case SET -> set(schema.element());
            case MAP -> map(schema.element());
            case RECORD -> record(schema);
        };
    }

    private String text() throws IOException {
        expect(json.hasToken(JsonToken.VALUE_STRING), "a string");
        String text = json.getText();
        return text.length() <= LONGEST_SHARED ? text.intern() : text;
    }

    private double number() throws IOException {
        expect(json.currentToken().isNumeric() && Double.isFinite(json.getDoubleValue()), "a number");
        return json.getDoubleValue();
    }

    private long whole(long max) throws IOException {
        double value = number();
        expect(value == Math.rint(value) && Math.abs(value) <= (double) max, "a whole number");
        return (long) value;
    }

    private Object constant(RecordSchema schema) throws IOException {
        Object constant = schema.constants.get(json.getText());
        if (constant == null) {
            throw unexpected("one of " + String.join(", ", schema.constants.keySet()));
        }
        return constant;
    }

    private List<Object> list(RecordSchema element) throws IOException {
        expect(json.hasToken(JsonToken.START_ARRAY), "a list");
        List<Object> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            Object item = value(element);
            if (item != null) {
                items.add(item);
            } else if (element.kind != RecordSchema.Kind.DOUBLE) {
                throw wrong("is null");
            }
        }
        return List.copyOf(items);
    }

    /** A later release may know more labels of a set than this one, so unknown ones are left out. */
    private Set<Object> set(RecordSchema element) throws IOException {
        expect(json.hasToken(JsonToken.START_ARRAY), "a list");
        Set<Object> items = new TreeSet<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            Object item = element.kind == RecordSchema.Kind.ENUM ? element.constants.get(text()) : value(element);
            if (item != null) {
                items.add(item);
            }
        }
        return items.size() < 2 ? Set.copyOf(items) : items;
    }

    private Map<String, Object> map(RecordSchema element) throws IOException {
        expect(json.hasToken(JsonToken.START_OBJECT), "an object");
        Map<String, Object> map = new LinkedHashMap<>();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            json.nextToken();
            Object value = value(element);
            if (value != null) {
                map.put(key, value);
            }
        }
        return map.isEmpty() ? Map.of() : map;
    }

    private Object record(RecordSchema schema) throws IOException {
        expect(json.hasToken(JsonToken.START_OBJECT), "an object");
        @Nullable Object[] values = new Object[schema.fields.size()];
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            field(schema, name, values);
        }
        return finish(schema, values);
    }

    private void expect(boolean holds, String what) throws IOException {
        if (!holds) {
            throw unexpected(what);
        }
    }

    private WrongValue unexpected(String what) throws IOException {
        return wrong("should be " + what + ", but is " + Text.quote(json.getText()));
    }

    private WrongValue wrong(String problem) {
        return new WrongValue(json, json.getParsingContext().pathAsPointer() + " " + problem);
    }
}
