package dev.assay.grader.suite.discovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.SourceExtensions;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.TextMatch;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.UniqueNames;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.TextFiles;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an assignment of GitHub Classroom, whose {@code autograding.json} has a command for each case. */
final class Autograding {
    private static final String NAME = "autograding.json";
    private static final String FOLDER = ".github/classroom/";
    private static final int MAX_STARTER_BYTES = 8192;
    private static final double MAX_MINUTES = 360;

    /** The commands run compilers too. */
    private static final long MEMORY_BYTES = 2048 * Units.MIB;

    /** One step of a setup script that needs root or the network, with the separator after it. */
    private static final Pattern INSTALL = Pattern.compile(
            "(?:^|(?<=[;&\\n]))[ \\t]*(?:sudo (?:-H )?)?(?:pip3?|python3? -m pip|apt|apt-get)(?: -\\S+){0,5} (?:install|update)\\b[^;&|\\n]*");

    private static final Pattern BUILDS =
            Pattern.compile("(?<![\\w.-])(gcc|g\\+\\+|cc|c\\+\\+|clang|c?make|javac|rustc|go build)(?![\\w.])");

    private static final Pattern TEST_MODULE = Pattern.compile("(test_.*|.*[_.](test|spec)|.*Tests?)\\.(?!sh$)\\w+");

    /** The test frameworks that C and C++ assignments carry as files. */
    private static final Pattern FRAMEWORK = Pattern.compile(
            "(catch2?|catch_amalgamated|doctest|acutest|greatest|minunit|munit|unity\\w*)\\.(h|hpp|c|cpp)");

    /** A test without any of these can neither fail nor print by a rule of its own. */
    private static final Pattern JUDGES = Pattern.compile(
            "(?i)assert|expect|require|check|verify|should|raise|throw|fail|error|fatal|exit|return|print|puts|cout|console|>>>|import \\*");

    /** What earlier tests did to prepare the directory, in which Classroom runs them all. */
    private final Set<String> earlierSteps = new LinkedHashSet<>();

    private final Map<String, Path> tests = new TreeMap<>();
    private final Map<String, Path> defaults = new TreeMap<>();
    private final Set<String> installs = new TreeSet<>();
    private final SuiteLocation location;

    private Autograding(SuiteLocation location) {
        this.location = location;
    }

    /** Its path from a folder; null if the folder has none. */
    static @Nullable String fileIn(Path folder) {
        for (String place : List.of(FOLDER + NAME, NAME)) {
            if (Files.isRegularFile(folder.resolve(place))) {
                return place;
            }
        }
        return null;
    }

    /** @param texts an empty directory, for the inputs and answers */
    static Suite read(SuiteLocation location, Settings settings, Path texts) throws IOException {
        Autograding reader = new Autograding(location);
        reader.collect(location.root(), "", 0);
        if (Files.isDirectory(location.root().resolve(FOLDER))) {
            reader.collect(location.root().resolve(FOLDER), FOLDER, 2);
        }
        return reader.suite(settings, texts);
    }

    private Suite suite(Settings given, Path texts) throws IOException {
        String place = requireNonNull(fileIn(location.root()));
        // YAML includes JSON, but for tabs, which JSON allows only between values.
        YamlNode top = Yaml.parse(
                TextFiles.read(ByteSource.of(location.root().resolve(place))).replace('\t', ' '),
                location.where(place));
        List<YamlNode> entries = top.get("tests").map(YamlNode::list).orElse(List.of());
        if (entries.isEmpty()) {
            throw new InputException(location.where(place), "it lists no tests", "list them under \"tests\"");
        }
        double longest =
                entries.stream().mapToDouble(Autograding::minutes).max().orElseThrow();
        boolean hasLimit = given.get(Setting.TIME_LIMIT).isPresent();
        boolean scored = entries.stream().anyMatch(entry -> number(entry, "points") > 0);
        Set<String> taken = new HashSet<>();
        List<TestCase> cases = new ArrayList<>();
        for (YamlNode entry : entries) {
            String number = Integer.toString(cases.size() + 1);
            String name = text(entry, "name").strip();
            String input = text(entry, "input");
            boolean isShorter = !hasLimit && minutes(entry) < longest;
            cases.add(new TestCase(
                    UniqueNames.claim(name.isEmpty() ? number : name, taken),
                    input.isEmpty() ? TestCase.NO_INPUT : Files.writeString(texts.resolve(number + ".in"), input),
                    Files.writeString(texts.resolve(number + ".ans"), answer(entry)),
                    TestCase.CaseConfig.NONE
                            .withCommand(command(entry))
                            .withPoints(scored ? number(entry, "points") : null)
                            .withLimits(
                                    isShorter
                                            ? new CaseLimits(minutes(entry) / longest, null, null)
                                            : CaseLimits.NONE)));
        }
        Settings settings = given.over(Settings.NONE
                .with(Setting.TIME_LIMIT, Duration.ofMillis((long) Math.ceil(longest * 60_000)))
                .with(Setting.MEMORY_LIMIT, MEMORY_BYTES));
        List<Finding> findings = installs.isEmpty()
                ? List.of()
                : List.of(Finding.warning(
                        FindingCode.SETTINGS_NOT_READ,
                        null,
                        place,
                        "the sandbox has no network, so these steps are left out: " + Text.some(installs, 3),
                        "install those packages on this machine"));
        Suite suite = location.without(List.of(), settings).with(cases, List.of(), findings);
        return scored ? suite.withConfig(suite.config().withScoring(Scoring.sumOfCases())) : suite;
    }

    /** Answers are compared without the white space at their ends, which in a pattern Classroom keeps. */
    private static String answer(YamlNode entry) {
        String output = text(entry, "output");
        return text(entry, "comparison").equals("regex") && !output.equals(output.strip())
                ? "(?:" + output + ")"
                : output;
    }

    private CaseCommand command(YamlNode entry) {
        String script = text(entry, "run");
        if (script.isBlank() || (script + text(entry, "setup")).contains("\0")) {
            throw new InputException(
                    entry.where(), "this test has no command that can run", "give it one under \"run\"");
        }
        String setup = INSTALL.matcher(text(entry, "setup")).replaceAll(step -> {
            installs.add(step.group().strip());
            return " true ";
        });
        TextMatch match = switch (text(entry, "comparison")) {
            case "", "included" -> TextMatch.SUBSTRING;
            case "regex" -> TextMatch.REGEX;
            case "exact" -> TextMatch.EQUAL;
            default ->
                throw new InputException(
                        entry.where(),
                        "the comparison " + Text.quote(text(entry, "comparison")) + " is unknown",
                        "write included, exact or regex");
        };
        // Classroom then looks at the exit code alone.
        boolean ignoresOutput =
                text(entry, "input").isEmpty() && text(entry, "output").isEmpty();
        return CaseCommand.of(script, afterEarlierSteps(setup, script))
                .with()
                .files(tests)
                .defaults(defaults)
                .match(ignoresOutput ? TextMatch.SUBSTRING : match)
                .buildsItself(true)
                .build();
    }

    /** A test that builds nothing itself first repeats what earlier ones set up and built, whether or not that succeeds. */
    private String afterEarlierSteps(String setup, String script) {
        StringBuilder all = new StringBuilder();
        if (!BUILDS.matcher(setup + "\n" + script).find()) {
            earlierSteps.stream()
                    .filter(step -> !step.equals(setup))
                    .forEach(step -> all.append("(\n").append(step).append("\n) || true\n"));
        }
        for (String step : List.of(setup, BUILDS.matcher(script).find() ? script : "")) {
            if (!step.isBlank()) {
                earlierSteps.remove(step);
                earlierSteps.add(step);
            }
        }
        return all + setup;
    }

    /** Whether a file of tests judges nothing yet, and so is for the student to fill in. */
    private static boolean isStarter(Path file) throws IOException {
        String name = FileNames.name(file);
        return SourceExtensions.includes(name)
                && TEST_MODULE.matcher(name).matches()
                && Files.size(file) <= MAX_STARTER_BYTES
                && !JUDGES.matcher(Files.readString(file, ISO_8859_1)).find();
    }

    /** Sources that are not tests are left out, since they may be a solution. */
    private void collect(Path folder, String prefix, int depth) throws IOException {
        for (Path entry : FileTrees.list(folder)) {
            String name = FileNames.name(entry);
            String place = prefix + name;
            if (name.startsWith(".")
                    || name.matches("solutions?|submissions|node_modules|__pycache__|" + NAME)
                    || name.equals(SuiteFile.NAME)) {
                continue;
            }
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && depth < DirectoryScan.MAX_DEPTH) {
                collect(entry, place + "/", depth + 1);
            } else if (Files.isRegularFile(entry)) {
                add(place, entry, depth == 0);
            }
            if (tests.size() + defaults.size() > CommandFiles.MAX_FILES) {
                throw new InputException(
                        location.shown(),
                        "its tests have more than " + CommandFiles.MAX_FILES + " files",
                        "remove those that the commands do not need");
            }
        }
    }

    private void add(String place, Path file, boolean isAtTop) throws IOException {
        String name = FileNames.name(file);
        if (place.startsWith(FOLDER)) {
            tests.put(place, file);
        } else if (CommandFiles.isOfTests(place)) {
            if (CommandFiles.mayBeExercise(place)) {
                throw new InputException(
                        location.where(place),
                        "its name does not tell whether it is a test, which replaces the students' file",
                        "move it into tests/ if it is one, and remove it if students write it");
            }
            (isStarter(file) ? defaults : tests).put(place, file);
        } else if (FRAMEWORK.matcher(name).matches()
                || (isAtTop
                        && name.matches(
                                "[Mm]akefile|CMakeLists\\.txt|pom\\.xml|.*\\.(txt|csv|dat|in|json|ini|toml)"))) {
            defaults.put(place, file);
        }
    }

    private static String text(YamlNode entry, String key) {
        return entry.get(key)
                .filter(value -> !value.isNull())
                .map(YamlNode::text)
                .orElse("");
    }

    /** 0 if it is absent. */
    private static double number(YamlNode entry, String key) {
        String text = text(entry, key);
        try {
            return text.isEmpty() ? 0 : CaseValues.points(text);
        } catch (BadValueException e) {
            throw new InputException(
                    entry.where(), key + " is " + Text.quote(text), "write a number from 0 to 1000000");
        }
    }

    private static double minutes(YamlNode entry) {
        double minutes = number(entry, "timeout");
        return minutes == 0 ? 1 : Math.min(minutes, MAX_MINUTES);
    }
}
