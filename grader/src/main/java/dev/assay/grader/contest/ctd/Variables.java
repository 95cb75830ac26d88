package dev.assay.grader.contest.ctd;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values of a grammar's variables. A plain variable is an array with one element, which has no indices. */
final class Variables {
    private static final int MAX_VALUES = 20_000_000;

    private final Map<String, Array> arrays = new HashMap<>();
    private int size;

    /** The elements under the indices 0, 1, 2 and so on are in a list, since a map would take five times the memory. */
    private static final class Array {
        private final List<Value> dense = new ArrayList<>();
        private final Map<Key, Value> sparse = new HashMap<>();
        private @Nullable Value plain;

        /** How often each value occurs. It is kept from the first INARRAY on. */
        private @Nullable Map<Value, Integer> counts;

        @Nullable
        Value get(List<Value> indices) {
            if (indices.isEmpty()) {
                return plain;
            }
            long at = position(indices);
            return at >= 0 && at < dense.size() ? dense.get((int) at) : sparse.get(new Key(indices));
        }

        /** Returns the value that it replaces. */
        @Nullable
        Value put(List<Value> indices, Value value) {
            if (indices.isEmpty()) {
                Value old = plain;
                plain = value;
                return old;
            }
            long at = position(indices);
            if (at == dense.size()) {
                dense.add(value);
                return sparse.isEmpty() ? null : sparse.remove(new Key(indices));
            }
            return at >= 0 && at < dense.size() ? dense.set((int) at, value) : sparse.put(new Key(indices), value);
        }

        private static long position(List<Value> indices) {
            return indices.size() == 1 && indices.get(0) instanceof Value.Int index ? index.value() : -1;
        }

        int size() {
            return dense.size() + sparse.size() + (plain == null ? 0 : 1);
        }

        List<List<Value>> indices() {
            List<List<Value>> all = new ArrayList<>(size());
            for (int i = 0; i < dense.size(); i++) {
                all.add(List.of(new Value.Int(i)));
            }
            sparse.keySet().forEach(key -> all.add(key.values()));
            if (plain != null) {
                all.add(List.of());
            }
            return all;
        }
    }

    /** A list's own hash code is the same for many pairs of small numbers, such as the cells of a grid. */
    private record Key(List<Value> values) {
        @Override
        public int hashCode() {
            int hash = 0;
            for (Value value : values) {
                hash = hash * 0x9E3779B1 + value.hashCode();
            }
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && values.equals(key.values);
        }
    }

    @Nullable
    Value get(String name, List<Value> indices) {
        Array array = arrays.get(name);
        return array == null ? null : array.get(indices);
    }

    void set(String name, List<Value> indices, Value value) {
        Array array = arrays.computeIfAbsent(name, unused -> new Array());
        Value old = array.put(indices, value);
        if (old == null && ++size > MAX_VALUES) {
            throw new GrammarException("the variables may hold at most " + MAX_VALUES + " values");
        }
        if (array.counts != null) {
            array.counts.merge(canonical(value), 1, Integer::sum);
            if (old != null) {
                array.counts.computeIfPresent(canonical(old), (unused, count) -> count == 1 ? null : count - 1);
            }
        }
    }

    void unset(String name) {
        Array array = arrays.remove(name);
        size -= array == null ? 0 : array.size();
    }

    boolean contains(String name, Value value) {
        Array array = arrays.get(name);
        if (array == null) {
            return false;
        }
        if (array.counts == null) {
            Map<Value, Integer> counts = new HashMap<>();
            for (List<Value> indices : array.indices()) {
                counts.merge(canonical(requireNonNull(array.get(indices))), 1, Integer::sum);
            }
            array.counts = counts;
        }
        return array.counts.containsKey(canonical(value));
    }

    /** Whether the arrays have the same indices, and no two indices give the same tuple of values. */
    boolean areUnique(List<String> names) {
        List<Array> columns = names.stream()
                .map(name -> arrays.getOrDefault(name, new Array()))
                .toList();
        if (columns.stream().anyMatch(column -> column.size() != columns.get(0).size())) {
            return false;
        }
        Set<Key> seen = new HashSet<>(2 * columns.get(0).size());
        for (List<Value> indices : columns.get(0).indices()) {
            Value[] tuple = new Value[columns.size()];
            for (int i = 0; i < tuple.length; i++) {
                Value value = columns.get(i).get(indices);
                if (value == null) {
                    return false;
                }
                tuple[i] = canonical(value);
            }
            if (!seen.add(new Key(List.of(tuple)))) {
                return false;
            }
        }
        return true;
    }

    /** One form for all numbers that are equal, such as 2, 2.0 and 2.00. */
    private static Value canonical(Value value) {
        if (!(value instanceof Value.Real)) {
            return value;
        }
        BigDecimal number = value.decimal().stripTrailingZeros();
        return number.scale() <= 0 && number.scale() > -Arithmetic.MAX_FLOAT_LENGTH
                ? Value.of(number.toBigInteger())
                : new Value.Real(number);
    }
}
