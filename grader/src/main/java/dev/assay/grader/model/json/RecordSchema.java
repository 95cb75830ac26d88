package dev.assay.grader.model.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a Java type looks in JSON. Records map component by component, so a derived method never leaks into a file, and
 * {@code @Nullable} decides what a file may leave out. Jackson's own data binding knows neither, and adds about 0.2 s
 * to the start of a command.
 */
public final class RecordSchema {
    public enum Kind {
        TEXT,
        FLAG,
        INT,
        LONG,
        DOUBLE,
        ENUM,
        LIST,
        SET,
        MAP,
        RECORD
    }

    /** One component of a record. */
    public record Field(int index, String name, RecordSchema schema, boolean nullable, Method accessor) {
        public @Nullable Object of(Object record) {
            return invoke(accessor, record);
        }
    }

    private static final Map<Type, RecordSchema> KNOWN = new HashMap<>();

    public final Kind kind;
    public final Class<?> type;

    /** A record's components by their JSON names, in order. */
    public final Map<String, Field> fields = new LinkedHashMap<>();

    final Map<String, Object> constants = new LinkedHashMap<>();
    final IdentityHashMap<Object, String> labels = new IdentityHashMap<>();
    private @Nullable RecordSchema element;
    private @Nullable Constructor<?> constructor;

    private RecordSchema(Class<?> type) {
        this.type = type;
        this.kind = kindOf(type);
    }

    public static synchronized RecordSchema of(Type type) {
        RecordSchema schema = KNOWN.get(type);
        if (schema != null) {
            return schema;
        }
        schema = new RecordSchema((Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type));
        // Known before it is filled in, so that a record can hold more of its own kind.
        KNOWN.put(type, schema);
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            schema.element = of(arguments[arguments.length - 1]);
        } else if (schema.kind == Kind.RECORD) {
            schema.findFields();
        } else if (schema.kind == Kind.ENUM) {
            schema.findLabels();
        }
        return schema;
    }

    /** What a list, set or map holds. */
    RecordSchema element() {
        return requireNonNull(element);
    }

    /** A record with these components. */
    public Object create(@Nullable Object[] values) throws ReflectiveOperationException {
        return requireNonNull(constructor).newInstance(values);
    }

    private void findFields() {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        for (int i = 0; i < components.length; i++) {
            RecordComponent component = components[i];
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            JsonProperty renamed = accessor.getAnnotation(JsonProperty.class);
            String name = renamed == null ? component.getName() : renamed.value();
            boolean nullable = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
            fields.put(name, new Field(i, name, of(component.getGenericType()), nullable, accessor));
            types[i] = component.getType();
        }
        try {
            constructor = type.getDeclaredConstructor(types);
            constructor.setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    private void findLabels() {
        Method labeller = null;
        for (Method method : type.getDeclaredMethods()) {
            labeller = method.isAnnotationPresent(JsonValue.class) ? method : labeller;
        }
        for (Object constant : type.getEnumConstants()) {
            String label = labeller == null ? ((Enum<?>) constant).name() : String.valueOf(invoke(labeller, constant));
            constants.put(label, constant);
            labels.put(constant, label);
        }
    }

    private static @Nullable Object invoke(Method method, Object target) {
        try {
            return method.invoke(target);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Kind kindOf(Class<?> type) {
        if (type.isEnum() || type.isRecord()) {
            return type.isEnum() ? Kind.ENUM : Kind.RECORD;
        }
        return switch (type.getSimpleName()) {
            case "String" -> Kind.TEXT;
            case "boolean", "Boolean" -> Kind.FLAG;
            case "int", "Integer" -> Kind.INT;
            case "long", "Long" -> Kind.LONG;
            case "double", "Double" -> Kind.DOUBLE;
            case "List" -> Kind.LIST;
            case "Set" -> Kind.SET;
            case "Map" -> Kind.MAP;
            default -> throw new IllegalArgumentException(type + " has no JSON form");
        };
    }
}
