package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.SettingValues;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code per-case} in {@code assay.yaml}. What it does not set is null.
 *
 * @param where its file and line
 */
record PerCaseEntry(
        String where,
        String match,
        Settings limits,
        @Nullable Double points,
        @Nullable List<String> args,
        @Nullable Integer exitCode,
        @Nullable Boolean hidden) {
    private static final List<Setting<?>> LIMITS =
            List.of(Setting.TIME_LIMIT, Setting.MEMORY_LIMIT, Setting.OUTPUT_LIMIT);
    private static final List<String> KEYS =
            List.of("match", "points", "args", "exit-code", "hidden", "time-limit", "memory-limit", "output-limit");

    /**
     * Parses an entry.
     *
     * @throws InputException if it has an unknown key, or a value of the wrong shape
     * @throws BadValueException if a value cannot be parsed
     */
    static PerCaseEntry read(YamlNode entry, Path root) {
        entry.allowOnly(KEYS);
        String match = entry.get("match")
                .orElseThrow(() -> new BadValueException(
                        "this entry does not say which cases it is for", "add a pattern, like match: \"secret/**\""))
                .text();
        Settings limits = Settings.NONE;
        for (Setting<?> setting : LIMITS) {
            YamlNode value = entry.get(setting.name()).orElse(null);
            limits = value == null ? limits : limits.withText(setting, value.text(), root);
        }
        return new PerCaseEntry(
                entry.where(),
                match,
                limits,
                entry.get("points")
                        .map(value -> CaseValues.points(value.text()))
                        .orElse(null),
                entry.get("args")
                        .map(value -> value.isScalar()
                                ? CaseValues.arguments(value.text())
                                : CaseValues.checked(value.texts()))
                        .orElse(null),
                entry.get("exit-code")
                        .map(value -> CaseValues.exitCode(value.text()))
                        .orElse(null),
                entry.get("hidden")
                        .map(value -> SettingValues.toggle(value.text()))
                        .orElse(null));
    }

    /** This entry, with what a later one sets in place of its own values. */
    PerCaseEntry then(PerCaseEntry later) {
        return new PerCaseEntry(
                later.where,
                later.match,
                later.limits.over(limits),
                later.points != null ? later.points : points,
                later.args != null ? later.args : args,
                later.exitCode != null ? later.exitCode : exitCode,
                later.hidden != null ? later.hidden : hidden);
    }
}
