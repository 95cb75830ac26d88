package dev.assay.grader.suite;

import dev.assay.grader.support.Units;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The values that were given for some {@link Setting}s. Immutable. */
public final class Settings {
    public static final Settings NONE = new Settings(Map.of(), Map.of());

    private final Map<Setting<?>, Object> values;

    /** How the user wrote the values that were given as text. */
    private final Map<Setting<?>, String> texts;

    private Settings(Map<Setting<?>, Object> values, Map<Setting<?>, String> texts) {
        this.values = values;
        this.texts = texts;
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    /** Whether the value was written as a number without a unit. */
    boolean isBareNumber(Setting<?> setting) {
        String text = texts.getOrDefault(setting, "").strip();
        return !text.isEmpty() && !Character.isLetter(text.charAt(text.length() - 1));
    }

    @SuppressWarnings("unchecked") // with() stores only a T under a Setting<T>.
    public <T> Optional<T> get(Setting<T> setting) {
        return Optional.ofNullable((T) values.get(setting));
    }

    public boolean isOn(Setting<Boolean> setting) {
        return get(setting).orElse(false);
    }

    public <T> Settings with(Setting<T> setting, T value) {
        return with(setting, value, "");
    }

    public Settings without(Setting<?> setting) {
        Map<Setting<?>, Object> rest = new HashMap<>(values);
        rest.remove(setting);
        return new Settings(rest, texts);
    }

    private <T> Settings with(Setting<T> setting, T value, String text) {
        Map<Setting<?>, Object> changed = new HashMap<>(values);
        changed.put(setting, value);
        Map<Setting<?>, String> written = new HashMap<>(texts);
        written.put(setting, text);
        return new Settings(changed, written);
    }

    /**
     * Adds a value as the user wrote it. A repeatable setting keeps its earlier values.
     *
     * @param base the directory that a relative path starts from
     * @throws BadValueException if the text is no such value
     */
    public <T> Settings withText(Setting<T> setting, String text, Path base) {
        T value = setting.parse(text, base);
        return with(
                setting,
                get(setting).map(earlier -> setting.combine(earlier, value)).orElse(value),
                text);
    }

    /** These values, with those of {@code weaker} for the settings that are not given here. Time factors merge language by language. */
    public Settings over(Settings weaker) {
        Map<Setting<?>, Object> merged = new HashMap<>(weaker.values);
        merged.putAll(values);
        merged.put(Setting.TIME_FACTOR, SettingValues.union(weaker.timeFactors(), timeFactors()));
        Map<Setting<?>, String> written = new HashMap<>(weaker.texts);
        written.putAll(texts);
        return new Settings(merged, written);
    }

    public Map<String, Double> timeFactors() {
        return get(Setting.TIME_FACTOR).orElse(Map.of());
    }

    public Duration timeLimit() {
        return get(Setting.TIME_LIMIT).orElse(Duration.ofSeconds(2));
    }

    public long memoryLimitBytes() {
        return get(Setting.MEMORY_LIMIT).orElse(512 * Units.MIB);
    }

    public long outputLimitBytes() {
        return get(Setting.OUTPUT_LIMIT).orElse(64 * Units.MIB);
    }

    public CompareMode compareMode() {
        return get(Setting.COMPARE).orElse(CompareMode.TOKENS);
    }
}
