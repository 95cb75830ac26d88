package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Expectation.Bound;
import dev.assay.grader.model.Expectation.Rule;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.suite.Expectations;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.SettingValues;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Kattis package's reference solutions, and the results that their folders and {@code submissions.yaml} expect. */
final class Submissions {
    private static final String FILE = "submissions/submissions.yaml";
    private static final List<String> FOLDERS = List.of(
            "accepted",
            "wrong_answer",
            "time_limit_exceeded",
            "run_time_error",
            "partially_accepted",
            "rejected",
            "brute_force");
    private static final List<String> RULE_KEYS =
            List.of("permitted", "required", "score", "message", "use_for_time_limit");
    private static final List<String> FACTS = List.of("language", "entrypoint", "authors", "model_solution");

    private final PackageContext context;
    private final boolean isLegacy;
    private final Map<String, YamlNode> globs;
    private final Set<String> matched = new HashSet<>();
    private final List<String> caseNames;

    Submissions(PackageContext context, boolean isLegacy, List<TestCase> cases) {
        this.context = context;
        this.isLegacy = isLegacy;
        this.globs = context.yaml(FILE).map();
        this.caseNames = cases.stream().map(TestCase::name).toList();
    }

    List<ReferenceSolution> read() throws IOException {
        globs.forEach(this::checkKeys);
        List<ReferenceSolution> referenceSolutions = new ArrayList<>();
        for (String folder : context.names("submissions")) {
            String kind = FOLDERS.stream()
                    .filter(known -> letters(known).equals(letters(folder)))
                    .findFirst()
                    .orElse(folder);
            List<String> names = context.names("submissions/" + folder).stream()
                    .filter(name -> ProgramFinder.isProgram(context.path("submissions/" + folder + "/" + name)))
                    .toList();
            if (!kind.equals(folder) && !names.isEmpty()) {
                context.warning(
                        FindingCode.MISSPELT_FOLDER,
                        "submissions/" + folder,
                        "this folder is read as " + kind + ", but other tools will ignore it",
                        "rename it to " + kind);
            }
            List<String> unknown = new ArrayList<>();
            for (String name : names) {
                ReferenceSolution referenceSolution = referenceSolution(folder + "/" + name, kind);
                if (referenceSolution.expectation().rules().isEmpty()) {
                    unknown.add(name);
                } else {
                    referenceSolutions.add(referenceSolution);
                }
            }
            if (!unknown.isEmpty()) {
                context.notChecked(
                        "submissions/" + folder,
                        "nothing says what the solutions in this folder should do, so they are not run: "
                                + Text.some(unknown, 8),
                        Spelling.closest(folder, FOLDERS)
                                .map(meant -> "did you mean " + meant + "?")
                                .orElse("move them to one of " + String.join(", ", FOLDERS)));
            } else if (context.hasFile("submissions/" + folder)
                    && ProgramFinder.isProgram(context.path("submissions/" + folder))
                    && !makesAnswers(folder)) {
                context.notChecked(
                        "submissions/" + folder,
                        "this file is in no folder, so it is not run",
                        "move it to a folder such as accepted");
            }
        }
        globs.keySet().stream()
                .filter(glob -> !matched.contains(glob) && !FOLDERS.contains(glob))
                .forEach(glob -> context.warning(
                        FindingCode.UNMATCHED_PATTERN,
                        FILE,
                        Text.quote(glob) + " matches no submission",
                        "correct or remove it"));
        return referenceSolutions;
    }

    /** BAPCtools' generators may name a solution that is in no folder, to write answers with it. */
    private boolean makesAnswers(String file) throws IOException {
        String generators = "generators/generators.yaml";
        return context.hasFile(generators) && context.text(generators).contains("/submissions/" + file);
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }

    private void checkKeys(String glob, YamlNode entry) {
        List<String> known = new ArrayList<>(RULE_KEYS);
        known.addAll(FACTS);
        nested(entry).forEach((cases, node) -> {
            known.add(cases);
            context.expectKeys(FILE, glob + "." + cases + ".", node, String.join(" ", RULE_KEYS));
            if (caseNames.stream().noneMatch(Glob.of(cases + "{,/**}")::matches)) {
                context.warning(
                        FindingCode.UNMATCHED_PATTERN,
                        FILE,
                        Text.quote(cases) + " matches no case or group",
                        "correct or remove it");
            }
        });
        context.expectKeys(FILE, glob + ".", entry, String.join(" ", known));
    }

    /** The entries that apply to some cases only. */
    private static Map<String, YamlNode> nested(YamlNode entry) {
        Map<String, YamlNode> nested = new LinkedHashMap<>(entry.map());
        nested.entrySet()
                .removeIf(item -> FACTS.contains(item.getKey())
                        || RULE_KEYS.contains(item.getKey())
                        || !item.getValue().isMap());
        return nested;
    }

    private ReferenceSolution referenceSolution(String name, String kind) throws IOException {
        Path path = context.path("submissions/" + name);
        List<Rule> rules = new ArrayList<>();
        if (kind.equals("partially_accepted")) {
            rules.add(Expectations.partial(isLegacy));
        } else if (FOLDERS.contains(kind)) {
            rules.add(isLegacy ? Expectations.ofFolder(kind) : usual(kind));
        }
        String language = KattisLanguages.of(path);
        String entry = null;
        for (Map.Entry<String, YamlNode> item : globs.entrySet()) {
            if (Glob.of(item.getKey().replaceAll("/$", "") + "{,/**}").matches(name)) {
                YamlNode node = item.getValue();
                matched.add(item.getKey());
                if (item.getKey().equals(kind) && FOLDERS.contains(kind)) {
                    rules.set(0, rule(null, node, rules.get(0)));
                } else if (RULE_KEYS.stream().anyMatch(node.map()::containsKey)) {
                    rules.add(rule(null, node, Expectations.somewhere(List.of())));
                }
                nested(node)
                        .forEach((cases, inner) -> rules.add(rule(cases, inner, Expectations.somewhere(List.of()))));
                language = PackageContext.value(node, "language")
                        .map(code -> KattisLanguages.ofCode(code.text()))
                        .orElse(language);
                entry = PackageContext.value(node, "entrypoint")
                        .map(YamlNode::text)
                        .orElse(entry);
            }
        }
        // In the new format, the folders and submissions.yaml replace DOMjudge's comment.
        Rule tagged = isLegacy || rules.isEmpty() ? ExpectedResultsTag.of(context, "submissions/" + name) : null;
        if (tagged != null) {
            if (FOLDERS.contains(kind) && !kind.equals("partially_accepted")) {
                rules.set(0, tagged);
            } else {
                rules.add(tagged);
            }
        }
        if (optsOut(name)) {
            rules.replaceAll(rule -> rule.withBound(Bound.NONE));
        }
        return new ReferenceSolution(
                name, path, List.of(), new Expectation(kind, List.copyOf(rules), null), language, entry);
    }

    /** Whether an entry excludes the whole submission from the inference of the time limit, whatever its folder is. */
    private boolean optsOut(String name) {
        return globs.entrySet().stream()
                .anyMatch(item -> Glob.of(item.getKey()).matches(name)
                        && item.getValue().map().keySet().stream()
                                .noneMatch(key -> key.equals("permitted") || key.equals("required"))
                        && PackageContext.value(item.getValue(), "use_for_time_limit")
                                .map(Submissions::timeLimitUse)
                                .orElse("")
                                .equals("false"));
    }

    /** The value of {@code use_for_time_limit}, with each spelling of a boolean as {@code true} or {@code false}. */
    private static String timeLimitUse(YamlNode use) {
        try {
            return SettingValues.toggle(use.text()).toString();
        } catch (BadValueException notABoolean) {
            return use.text();
        }
    }

    /** The new format's rule for a folder. Unlike the legacy one, it applies to every case. */
    private static Rule usual(String folder) {
        List<Verdict> required = Expectations.ofFolder(folder).required();
        List<Verdict> permitted = Expectation.ANY.stream()
                .filter(verdict -> verdict == Verdict.AC || required.contains(verdict))
                .toList();
        return new Rule(null, permitted, required, true, null, null, bound(permitted, required));
    }

    private static Bound bound(List<Verdict> permitted, List<Verdict> required) {
        return !permitted.contains(Verdict.TLE)
                ? Bound.LOWER
                : required.equals(List.of(Verdict.TLE)) ? Bound.UPPER : Bound.NONE;
    }

    private static Rule rule(@Nullable String cases, YamlNode node, Rule base) {
        List<Verdict> permitted = PackageContext.value(node, "permitted")
                .map(Submissions::verdicts)
                .orElse(base.permitted());
        List<Verdict> required = node.get("required").map(Submissions::verdicts).orElse(base.required());
        Bound bound = PackageContext.value(node, "use_for_time_limit")
                .map(use -> switch (timeLimitUse(use)) {
                    case "false" -> Bound.NONE;
                    case "lower" -> Bound.LOWER;
                    case "upper" -> Bound.UPPER;
                    case "true" -> bound(permitted, required);
                    default ->
                        throw new InputException(
                                use.where(),
                                Text.quote(use.text()) + " is not a value for use_for_time_limit",
                                "use false, lower or upper");
                })
                .orElse(bound(permitted, required));
        return new Rule(
                cases,
                permitted,
                required.equals(Expectation.ANY) ? List.of() : required,
                true,
                PackageContext.value(node, "score").map(Submissions::score).orElse(base.score()),
                PackageContext.value(node, "message").map(YamlNode::text).orElse(null),
                bound);
    }

    private static List<Verdict> verdicts(YamlNode node) {
        Set<Verdict> verdicts = EnumSet.noneOf(Verdict.class);
        for (String word : node.texts()) {
            switch (word) {
                case "AC", "WA", "TLE" -> verdicts.add(Verdict.valueOf(word));
                case "RTE" -> verdicts.addAll(Expectations.CRASH);
                default ->
                    throw new InputException(
                            node.where(), Text.quote(word) + " is not a verdict", "use AC, WA, TLE or RTE");
            }
        }
        return List.copyOf(verdicts);
    }

    private static Expectation.Score score(YamlNode node) {
        List<YamlNode> ends = node.isList() ? node.list() : List.of(node, node);
        if (ends.size() != 2) {
            throw new InputException(node.where(), "a score is one number, or two", "write it like 40 or [20, 60]");
        }
        return new Expectation.Score(
                PackageContext.number(ends.get(0)), PackageContext.number(ends.get(1)), false, false);
    }
}
