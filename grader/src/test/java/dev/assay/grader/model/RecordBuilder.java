package dev.assay.grader.model;

import dev.assay.grader.model.json.RecordSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds a record of the model by its components' names, so that a new component breaks no test. */
public final class RecordBuilder<T extends Record> {
    private final Class<T> type;
    private final Map<String, Object> values = new LinkedHashMap<>();

    private RecordBuilder(Class<T> type) {
        this.type = type;
    }

    /** A record whose components are null, empty or 0 until they are set. */
    public static <T extends Record> RecordBuilder<T> of(Class<T> type) {
        RecordBuilder<T> draft = new RecordBuilder<>(type);
        for (RecordSchema.Field field : RecordSchema.of(type).fields.values()) {
            draft.values.put(field.accessor().getName(), field.nullable() ? null : empty(field.schema()));
        }
        return draft;
    }

    @SuppressWarnings("unchecked")
    public static <T extends Record> RecordBuilder<T> from(T record) {
        RecordBuilder<T> draft = new RecordBuilder<>((Class<T>) record.getClass());
        for (RecordSchema.Field field : RecordSchema.of(draft.type).fields.values()) {
            draft.values.put(field.accessor().getName(), field.of(record));
        }
        return draft;
    }

    private static Object empty(RecordSchema shape) {
        return switch (shape.kind) {
            case TEXT -> "";
            case FLAG -> false;
            case INT -> 0;
            case LONG -> 0L;
            case DOUBLE -> 0.0;
            case ENUM -> shape.type.getEnumConstants()[0];
            case LIST -> List.of();
            case SET -> Set.of();
            case MAP -> Map.of();
            case RECORD -> of(shape.type.asSubclass(Record.class)).build();
        };
    }

    public RecordBuilder<T> set(String name, Object value) {
        if (!values.containsKey(name)) {
            throw new AssertionError(type + " has no " + name);
        }
        values.put(name, value);
        return this;
    }

    /** Sets names and values in turn. */
    public RecordBuilder<T> setAll(Object... fields) {
        for (int i = 0; i < fields.length; i += 2) {
            set((String) fields[i], fields[i + 1]);
        }
        return this;
    }

    public T build() {
        try {
            return type.cast(RecordSchema.of(type).create(values.values().toArray()));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
