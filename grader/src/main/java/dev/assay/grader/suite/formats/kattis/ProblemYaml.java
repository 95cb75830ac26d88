package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Validation;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.SettingValues;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a Kattis package's {@code problem.yaml} says, with DOMjudge's files for the time limit. */
final class ProblemYaml {
    static final String NAME = "problem.yaml";
    private static final String INI = "domjudge-problem.ini";
    private static final String DOT_FILE = ".timelimit";
    private static final String KEYS = "problem_format_version type name uuid version author credits source source_url"
            + " license rights_owner keywords embargo_until limits validation validator_flags grading scoring languages"
            + " allow_file_writing constants ans_is_output verified comment";
    private static final String LIMITS =
            "time_limit time_multiplier time_safety_margin time_multipliers time_resolution"
                    + " memory output code compilation_time compilation_memory validation_time validation_memory validation_output"
                    + " validation_passes generator_time visualizer_time";
    private static final Pattern INI_LIMIT =
            Pattern.compile("(?m)^[ \\t]*timelimit[ \\t]*=[ \\t]*['\"]?([^'\"\\n;#]*)");
    private static final int MAX_PASSES = 1000;

    final boolean isLegacy;
    final boolean isDraft;

    private final PackageContext context;
    private final YamlNode root;
    private final YamlNode limits;
    private final Set<String> traits = new HashSet<>();

    ProblemYaml(PackageContext context) {
        this.context = context;
        root = context.yaml(NAME);
        limits = PackageContext.section(root, "limits");
        context.expectKeys(NAME, "", root, KEYS);
        context.expectKeys(NAME, "limits.", limits, LIMITS);
        context.expectKeys(
                NAME,
                "limits.time_multipliers.",
                PackageContext.section(limits, "time_multipliers"),
                "ac_to_time_limit time_limit_to_tle");
        for (String section : List.of("grading", "scoring")) {
            context.expectKeys(
                    NAME, section + ".", PackageContext.section(root, section), "objective show_test_data_groups");
        }
        String version = PackageContext.value(root, "problem_format_version")
                .map(YamlNode::text)
                .orElse("legacy");
        isLegacy = version.startsWith("legacy");
        isDraft = version.startsWith("2023-07");
        if (!List.of("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09")
                .contains(version)) {
            context.error(
                    FindingCode.UNKNOWN_VERSION,
                    NAME,
                    "the format version " + Text.quote(version) + " is not known, so it is read as "
                            + (isLegacy ? "legacy" : "2025-09"),
                    "use legacy, 2023-07-draft or 2025-09");
        }
        addTraits("type", List.of("pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"));
        addTraits("validation", List.of("default", "custom", "interactive", "score", "scoring", "multi-pass"));
        if (is("pass-fail") && is("scoring")) {
            throw new InputException(
                    PackageContext.section(root, "type").where(),
                    "a problem cannot be both pass-fail and scoring",
                    "keep one of them");
        }
    }

    private void addTraits(String key, List<String> known) {
        YamlNode node = PackageContext.section(root, key);
        List<String> words = node.isMap()
                ? node.map().entrySet().stream()
                        .filter(entry -> SettingValues.toggleAt(entry.getValue()))
                        .map(Map.Entry::getKey)
                        .toList()
                : PackageContext.words(node);
        for (String word : words) {
            if (!known.contains(word)) {
                throw new InputException(
                        node.where(),
                        Text.quote(word) + " is not a value for " + key,
                        "use " + String.join(", ", known));
            }
            traits.add(word);
        }
    }

    /** Whether its {@code type} or its {@code validation} holds this word. */
    boolean is(String trait) {
        return traits.contains(trait);
    }

    boolean minimizes() {
        return Stream.of("grading", "scoring")
                .flatMap(section -> PackageContext.value(PackageContext.section(root, section), "objective").stream())
                .anyMatch(objective -> objective.text().equals("min"));
    }

    List<String> validatorFlags() {
        return PackageContext.words(PackageContext.section(root, "validator_flags"));
    }

    int passes() {
        return is("multi-pass") ? (int) factor(limits, "validation_passes", 2, 1) : 1;
    }

    /** BAPCtools' keys. It ignores {@code ans_is_output} where no single output is judged. */
    ProblemConfig.DataRules dataRules() {
        return new ProblemConfig.DataRules(
                PackageContext.value(root, "ans_is_output")
                        .filter(unused -> !is("interactive") && !is("multi-pass"))
                        .map(SettingValues::toggleAt)
                        .orElse(null),
                limit("generator_time", Units::parseTime).orElse(null));
    }

    Validation.TimeRule timeRule() {
        if (isLegacy) {
            double multiplier = factor(limits, "time_multiplier", 5, 1);
            return new Validation.TimeRule(
                    multiplier, 1, Math.min(2, multiplier), factor(limits, "time_safety_margin", 2, 1), false);
        }
        YamlNode multipliers = PackageContext.section(limits, "time_multipliers");
        double multiplier = factor(multipliers, "ac_to_time_limit", 2, 1);
        return new Validation.TimeRule(
                multiplier,
                factor(limits, "time_resolution", 1, 0.001),
                multiplier,
                factor(multipliers, "time_limit_to_tle", 1.5, 1),
                true);
    }

    private static double factor(YamlNode map, String key, double usual, double least) {
        double value =
                PackageContext.value(map, key).map(PackageContext::number).orElse(usual);
        if (value < least || value > MAX_PASSES) {
            throw new InputException(
                    PackageContext.section(map, key).where(),
                    key + " is out of range",
                    "give a number from " + Units.decimal(least, 3) + " to " + MAX_PASSES);
        }
        return value;
    }

    /** The format's tools read a number as YAML does, so {@code 200_000} is filled in as {@code 200000}. */
    private static String constant(YamlNode node) {
        String digits = node.text().replace("_", "");
        if (!node.isPlain() || !node.text().matches("[-+]?[0-9].{0,999}")) {
            return node.text();
        }
        Matcher whole = Pattern.compile("([-+]?)(?:([0-9]+)|0x([0-9a-fA-F]+)|0o([0-7]+)|0b([01]+))")
                .matcher(digits);
        int[] radixes = {10, 16, 8, 2};
        for (int i = 0; i < radixes.length && whole.matches(); i++) {
            if (whole.group(i + 2) != null) {
                return new BigInteger(whole.group(1) + whole.group(i + 2), radixes[i]).toString();
            }
        }
        return digits.matches("[-+]?[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]+)?") ? digits : node.text();
    }

    BuildExtras buildExtras() {
        Map<String, String> constants = new TreeMap<>();
        PackageContext.section(root, "constants").map().forEach((name, node) -> {
            if (node.isMap()) {
                node.map().forEach((variant, value) -> constants.put(name + "." + variant, constant(value)));
                node.get("value").ifPresent(value -> constants.put(name, constant(value)));
            } else {
                constants.put(name, constant(node));
                constants.put(name + ".value", constant(node));
            }
        });
        List<String> languages = PackageContext.words(PackageContext.section(root, "languages"));
        return new BuildExtras(
                context.hasDirectory("include") ? context.path("include") : null,
                List.of(),
                constants,
                languages.contains("all") ? List.of() : languages,
                KattisLanguages.dialects(languages),
                true,
                BuildExtras.NONE.module());
    }

    /** The limits that it states, and the format's usual ones for the rest. The time limit may be absent. Its files may disagree on one that is {@code given}. */
    Settings settings(Settings given) throws IOException {
        Settings settings = Settings.NONE
                .with(Setting.MEMORY_LIMIT, limit("memory", Units::parseSize).orElse(2048 * Units.MIB))
                .with(Setting.OUTPUT_LIMIT, limit("output", Units::parseSize).orElse(8 * Units.MIB))
                .with(
                        Setting.CHECKER_TIME_LIMIT,
                        limit("validation_time", Units::parseTime).orElse(Duration.ofSeconds(60)));
        Map<String, Duration> stated = new LinkedHashMap<>();
        limit("time_limit", Units::parseTime).ifPresent(limit -> stated.put(NAME, limit));
        Matcher line = INI_LIMIT.matcher(context.hasFile(INI) ? context.text(INI) : "");
        if (line.find()) {
            stated.put(INI, PackageContext.parsed(line.group(1), context.location.where(INI), Units::parseTime));
        }
        if (context.hasFile(DOT_FILE)) {
            stated.put(
                    DOT_FILE,
                    PackageContext.parsed(context.text(DOT_FILE), context.location.where(DOT_FILE), Units::parseTime));
        }
        if (stated.isEmpty()) {
            return settings;
        }
        Map.Entry<String, Duration> winner = stated.entrySet().iterator().next();
        stated.forEach((file, limit) -> {
            if (!limit.equals(winner.getValue())
                    && given.get(Setting.TIME_LIMIT).isEmpty()) {
                context.error(
                        FindingCode.TIME_LIMIT_CONFLICT,
                        file,
                        "it says " + Units.time(limit) + ", but the " + Units.time(winner.getValue()) + " of "
                                + winner.getKey() + " applies",
                        "state the time limit once");
            }
        });
        return settings.with(Setting.TIME_LIMIT, winner.getValue());
    }

    private <T> Optional<T> limit(String key, Function<String, T> parser) {
        return PackageContext.value(limits, key).map(node -> PackageContext.parsed(node.text(), node.where(), parser));
    }
}
