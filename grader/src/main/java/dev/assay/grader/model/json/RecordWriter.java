package dev.assay.grader.model.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes records as JSON. Equal records give equal bytes, on every JDK. */
public final class RecordWriter {
    /** A result always has these fields. It has the others only when they say something, as there may be millions. */
    private static final Set<String> ALWAYS_IN_A_RESULT =
            Set.of("suite", "solution", "case", "verdict", "cpuSeconds", "wallSeconds", "peakMemoryBytes", "message");

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private final JsonGenerator json;

    private RecordWriter(JsonGenerator json) {
        this.json = json;
    }

    /** Writes a record on one line, and leaves the stream open. */
    public static void write(Record record, OutputStream out) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            new RecordWriter(json).value(RecordSchema.of(record.getClass()), record);
        }
    }

    static void writeFile(Results results, OutputStream out) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            json.setPrettyPrinter(new RowPerLine());
            json.writeStartObject();
            json.writeStringField("format", ResultsFile.FORMAT);
            json.writeNumberField("formatVersion", ResultsFile.VERSION);
            new RecordWriter(json).fields(RecordSchema.of(Results.class), results);
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private void fields(RecordSchema schema, Object record) throws IOException {
        for (RecordSchema.Field field : schema.fields.values()) {
            Object value = field.of(record);
            boolean empty = value == null || (value instanceof Collection<?> items && items.isEmpty());
            if (!empty || schema.type != CaseResult.class || ALWAYS_IN_A_RESULT.contains(field.name())) {
                json.writeFieldName(field.name());
                value(field.schema(), value);
            }
        }
    }

    private void value(RecordSchema schema, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
            return;
        }
        switch (schema.kind) {
            case TEXT -> json.writeString((String) value);
            case FLAG -> json.writeBoolean((Boolean) value);
            case INT, LONG -> json.writeNumber(((Number) value).longValue());
            case DOUBLE -> number((Double) value);
            case ENUM -> json.writeString(schema.labels.get(value));
            case LIST -> array(schema.element(), (List<?>) value);
            case SET -> array(schema.element(), new TreeSet<>((Set<?>) value));
            case MAP -> map(schema.element(), (Map<?, ?>) value);
            case RECORD -> {
                json.writeStartObject();
                fields(schema, value);
                json.writeEndObject();
            }
        }
    }

    /** JSON has no infinity, so an infinite value is null. */
    private void number(double value) throws IOException {
        if (!Double.isFinite(value)) {
            json.writeNull();
        } else if (value == Math.rint(value) && Math.abs(value) < 1e15) {
            json.writeNumber((long) value);
        } else {
            json.writeNumber(value);
        }
    }

    private void array(RecordSchema element, Collection<?> items) throws IOException {
        json.writeStartArray();
        for (Object item : items) {
            value(element, item);
        }
        json.writeEndArray();
    }

    private void map(RecordSchema element, Map<?, ?> map) throws IOException {
        // Map.of changes its order from run to run.
        boolean ordered = map instanceof LinkedHashMap || map instanceof SortedMap;
        json.writeStartObject();
        for (Map.Entry<?, ?> entry : (ordered ? map : new TreeMap<>(map)).entrySet()) {
            json.writeFieldName((String) entry.getKey());
            value(element, entry.getValue());
        }
        json.writeEndObject();
    }

    /** A line for each field of the file and for each row of its lists, which suits grep and diff. */
    private static final class RowPerLine extends MinimalPrettyPrinter {
        @Override
        public void beforeObjectEntries(JsonGenerator json) throws IOException {
            breakAt(json, 1, "\n  ");
        }

        @Override
        public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
            json.writeRaw(',');
            beforeObjectEntries(json);
        }

        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(':');
            breakAt(json, 1, " ");
        }

        @Override
        public void writeEndObject(JsonGenerator json, int entries) throws IOException {
            breakAt(json, 1, "\n");
            json.writeRaw('}');
        }

        @Override
        public void beforeArrayValues(JsonGenerator json) throws IOException {
            breakAt(json, 2, "\n    ");
        }

        @Override
        public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(',');
            beforeArrayValues(json);
        }

        @Override
        public void writeEndArray(JsonGenerator json, int values) throws IOException {
            breakAt(json, 2, values == 0 ? "" : "\n  ");
            json.writeRaw(']');
        }

        private static void breakAt(JsonGenerator json, int depth, String space) throws IOException {
            if (json.getOutputContext().getNestingDepth() == depth) {
                json.writeRaw(space);
            }
        }
    }
}
