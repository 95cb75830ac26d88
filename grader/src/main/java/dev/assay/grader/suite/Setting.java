package dev.assay.grader.suite;

import dev.assay.grader.support.Units;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A setting that is both a long flag and a key of {@code assay.yaml}, under one name and with one parser.
 *
 * @param <T> the type of its value
 */
public final class Setting<T> {
    public static final Setting<Duration> TIME_LIMIT = new Setting<>(
            "time-limit",
            "TIME",
            "CPU time for one case (default 2s). The wall limit is twice that, plus 1s.",
            (text, base) -> Units.parseTime(text));
    public static final Setting<Long> MEMORY_LIMIT = new Setting<>(
            "memory-limit", "SIZE", "Peak resident memory (default 512MiB).", (text, base) -> Units.parseSize(text));
    public static final Setting<Long> OUTPUT_LIMIT = new Setting<>(
            "output-limit", "SIZE", "Size of the output (default 64MiB).", (text, base) -> Units.parseSize(text));
    public static final Setting<Map<String, Double>> TIME_FACTOR = new Setting<>(
            "time-factor",
            "LANGUAGE=N",
            "Multiply a language's time limit, as in python=3. Repeatable.",
            (text, base) -> SettingValues.timeFactor(text),
            SettingValues::union);
    public static final Setting<CompareMode> COMPARE = new Setting<>(
            "compare",
            "MODE",
            "tokens (default), lines, exact, contains (which allows prompts around the answer), substring or regex.",
            (text, base) -> SettingValues.choice(text, CompareMode.values()));
    public static final Setting<Double> FLOAT_TOLERANCE = new Setting<>(
            "float-tolerance",
            "E",
            "Accept numbers within E * max(1, |answer|). Two integers must be equal.",
            (text, base) -> SettingValues.tolerance(text));
    public static final Setting<Boolean> IGNORE_CASE = toggle("ignore-case", "Accept ASCII letters in either case.");
    public static final Setting<Path> CHECKER = new Setting<>(
            "checker", "FILE", "A program that judges each output, in place of a comparison.", SettingValues::program);
    public static final Setting<Path> INTERACTOR = new Setting<>(
            "interactor", "FILE", "A program that talks to the solution, and judges it.", SettingValues::program);
    public static final Setting<JuryProgram.Protocol> CHECKER_PROTOCOL = new Setting<>(
            "checker-protocol",
            "NAME",
            "How --checker and --interactor are called: testlib (default), kattis, cms or dmoj.",
            (text, base) -> SettingValues.choice(text, JuryProgram.Protocol.values()));
    public static final Setting<Double> CHECKER_POINTS = new Setting<>(
            "checker-points",
            "N",
            "The score that a checker gives for full marks, such as 100 (default 1, or as the package says).",
            (text, base) -> SettingValues.fullMarks(text));
    public static final Setting<Duration> CHECKER_TIME_LIMIT = new Setting<>(
            "checker-time-limit",
            "TIME",
            "Time for one run of a checker, interactor or validator (default 10s).",
            (text, base) -> Units.parseTime(text));
    public static final Setting<Boolean> NORMALIZE_INPUT =
            toggle("normalize-input", "Give programs their input as UTF-8 with LF line ends, with no BOM or Ctrl-Z.");
    public static final Setting<String> INPUT_FILE = new Setting<>(
            "input-file",
            "NAME",
            "The file that programs read their input from.",
            (text, base) -> SettingValues.fileName(text));
    public static final Setting<String> OUTPUT_FILE = new Setting<>(
            "output-file",
            "NAME",
            "The file that programs write their output to.",
            (text, base) -> SettingValues.fileName(text));
    public static final Setting<String> MAIN = new Setting<>(
            "main",
            "FILE",
            "The file or Java class that solutions start from, as in hw1.py.",
            (text, base) -> SettingValues.entryPoint(text));
    public static final Setting<Path> INCLUDE = new Setting<>(
            "include", "DIR", "Files to lay over each solution, such as a driver.", SettingValues::included);
    public static final Setting<List<Path>> FOLLOW_LINKS = new Setting<>(
            "follow-links",
            "DIR",
            "Let a package's links and paths lead into this folder too. Repeatable.",
            (text, base) -> List.of(SettingValues.folder(text, base)),
            SettingValues::concat);
    public static final Setting<String> INPUT_PATTERN = new Setting<>(
            "input-pattern",
            "PATTERN",
            "How inputs are named, as in 'q*.txt', if they are not found without it.",
            (text, base) -> SettingValues.namePattern(text));
    public static final Setting<String> ANSWER_PATTERN = new Setting<>(
            "answer-pattern",
            "PATTERN",
            "How answers are named, as in 'r*.txt'. The * stands for the same text in both.",
            (text, base) -> SettingValues.namePattern(text));
    public static final Setting<List<String>> CASES = new Setting<>(
            "cases",
            "GLOB",
            "Run only the cases whose names match. Repeatable.",
            (text, base) -> List.of(text),
            SettingValues::concat);
    public static final Setting<Boolean> FAIL_FAST =
            toggle("fail-fast", "Skip the rest of a solution's cases in a suite once one fails.");

    /** The settings that bound a run. */
    public static final List<Setting<?>> LIMITS = List.of(TIME_LIMIT, MEMORY_LIMIT, OUTPUT_LIMIT, TIME_FACTOR);

    /** The settings that say how cases are found, fed to a program and judged. */
    public static final List<Setting<?>> JUDGING = List.of(
            COMPARE,
            FLOAT_TOLERANCE,
            IGNORE_CASE,
            CHECKER,
            INTERACTOR,
            CHECKER_PROTOCOL,
            CHECKER_POINTS,
            CHECKER_TIME_LIMIT,
            NORMALIZE_INPUT,
            INPUT_FILE,
            OUTPUT_FILE,
            MAIN,
            INCLUDE,
            FOLLOW_LINKS,
            INPUT_PATTERN,
            ANSWER_PATTERN);

    /** The settings that say which cases run. */
    public static final List<Setting<?>> SELECTION = List.of(CASES, FAIL_FAST);

    private final String name;
    private final String label;
    private final String help;
    private final BiFunction<String, Path, T> parser;
    private final @Nullable BiFunction<T, T, T> combiner;

    private Setting(String name, String label, String help, BiFunction<String, Path, T> parser) {
        this(name, label, help, parser, null);
    }

    private Setting(
            String name,
            String label,
            String help,
            BiFunction<String, Path, T> parser,
            @Nullable BiFunction<T, T, T> combiner) {
        this.name = name;
        this.label = label;
        this.help = help;
        this.parser = parser;
        this.combiner = combiner;
    }

    private static Setting<Boolean> toggle(String name, String help) {
        return new Setting<>(name, "", help, (text, base) -> SettingValues.toggle(text));
    }

    /** The long flag without its dashes. */
    public String name() {
        return name;
    }

    /** What the help calls the value; empty for a switch. */
    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    public boolean isRepeatable() {
        return combiner != null;
    }

    T parse(String text, Path base) {
        return parser.apply(text, base);
    }

    T combine(T earlier, T later) {
        return combiner == null ? later : combiner.apply(earlier, later);
    }
}
