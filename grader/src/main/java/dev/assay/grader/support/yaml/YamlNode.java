package dev.assay.grader.support.yaml;

import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A value in a YAML file, with its place. Scalars stay text as written: {@code 010} and {@code no} are not converted.
 * Asking for the wrong shape throws an {@link InputException} that names the place.
 */
public final class YamlNode {
    private final String where;
    private final int line;
    private final boolean isPlain;
    private final @Nullable String text;
    private final @Nullable List<YamlNode> list;
    private final @Nullable Map<String, YamlNode> map;

    /** At most one of the values is given; none makes a null. */
    YamlNode(
            String file,
            int line,
            @Nullable String text,
            @Nullable List<YamlNode> list,
            @Nullable Map<String, YamlNode> map,
            boolean isPlain) {
        this.isPlain = isPlain;
        this.where = file + ":" + line;
        this.line = line;
        this.text = text;
        this.list = list;
        this.map = map;
    }

    /** {@code file:line}. The value of a key has the key's line. */
    public String where() {
        return where;
    }

    /** The line of {@link #where}, from 1. */
    public int line() {
        return line;
    }

    /** Whether it is a scalar without quotes, which YAML may take for a number. */
    public boolean isPlain() {
        return isPlain;
    }

    public boolean isMap() {
        return map != null;
    }

    public boolean isList() {
        return list != null;
    }

    public boolean isScalar() {
        return text != null;
    }

    /** Whether it is an empty file, a key with no value, {@code ~} or {@code null}. */
    public boolean isNull() {
        return !isMap() && !isList() && !isScalar();
    }

    /** The entries in the file's order; none for a null. */
    public Map<String, YamlNode> map() {
        if (map == null && !isNull()) {
            throw expected("keys and values", "write \"key: value\" on each line, with a space after the colon");
        }
        return map == null ? Map.of() : map;
    }

    /** The items; none for a null. */
    public List<YamlNode> list() {
        if (list == null && !isNull()) {
            throw expected("a list", "write it like [a, b], or start each item's line with \"- \"");
        }
        return list == null ? List.of() : list;
    }

    public String text() {
        if (text == null) {
            throw expected("a single value", "write one value, in quotes if it holds any of { } [ ] : #");
        }
        return text;
    }

    /** A scalar, or a list of scalars; none for a null. */
    public List<String> texts() {
        if (text != null) {
            return List.of(text);
        }
        List<String> texts = new ArrayList<>();
        for (YamlNode item : list()) {
            texts.add(item.text());
        }
        return List.copyOf(texts);
    }

    /** The value of a key. It is present, and a null, for a key that is written with no value. */
    public Optional<YamlNode> get(String key) {
        return Optional.ofNullable(map().get(key));
    }

    /** Reports all unknown keys together, each with the key that was probably meant. */
    public void allowOnly(Collection<String> keys) {
        List<Diagnostic> faults = new ArrayList<>();
        for (Map.Entry<String, YamlNode> entry : map().entrySet()) {
            if (!keys.contains(entry.getKey())) {
                String fix = Spelling.closest(entry.getKey(), keys)
                        .map(key -> "did you mean " + Text.quote(key) + "?")
                        .orElseGet(() -> "use one of " + String.join(", ", new TreeSet<>(keys)));
                faults.add(new Diagnostic(entry.getValue().where, "unknown key " + Text.quote(entry.getKey()), fix));
            }
        }
        if (!faults.isEmpty()) {
            throw new InputException(faults);
        }
    }

    private InputException expected(String shape, String fix) {
        String found = text != null ? Text.quote(text) : isList() ? "a list" : isMap() ? "keys and values" : "nothing";
        return new InputException(where, "expected " + shape + ", found " + found, fix);
    }
}
