package dev.assay.grader.suite.generators;

import dev.assay.grader.suite.DataPlan;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads the tree of folders in BAPCtools' {@code generators.yaml}, and names and numbers the cases as it does. */
final class GeneratorsYaml {
    static final String FILE = "generators/generators.yaml";

    /** In the order in which their cases are numbered. */
    private static final List<String> TOP_FOLDERS = List.of(
            "sample",
            "secret",
            "invalid_output",
            "invalid_answer",
            "invalid_input",
            "valid_output",
            "testing_tool_test",
            "fuzz");

    private static final String GROUP_FILE = "test_group.yaml";
    private static final String OLD_GROUP_FILE = "testdata.yaml";
    private static final List<String> FOLDER_KEYS =
            List.of("data", "include", GROUP_FILE, OLD_GROUP_FILE, "solution", "random_salt", "retries", "type");

    private final YamlNode root;
    private final YamlExcerpts excerpts;
    private final CaseRules rules;
    private final Map<String, PlannedCase> cases = new LinkedHashMap<>();
    private final Map<String, String> settingsFiles = new LinkedHashMap<>();

    /** For each key so far, the cases of each entry that has it. */
    private final Map<String, List<List<PlannedCase>>> byKey = new HashMap<>();

    private final int numberedCases;
    private int caseNumber;

    GeneratorsYaml(PackageContext context, Suite suite) throws IOException {
        root = context.yaml(FILE);
        excerpts = new YamlExcerpts(context.text(FILE));
        rules = new CaseRules(context, suite, PackageContext.section(root, "generators"), excerpts);
        numberedCases = countNumbered(root);
    }

    DataPlan read() throws IOException {
        YamlNode data = PackageContext.section(root, "data");
        data.allowOnly(TOP_FOLDERS);
        addSettings("data", root);
        CaseRules.Inherited inherited = CaseRules.Inherited.DEFAULT.with(root);
        for (String name : TOP_FOLDERS) {
            Optional<YamlNode> folder = PackageContext.value(data, name);
            if (folder.isPresent()) {
                folder(name, "data/" + name, folder.get(), inherited);
            }
        }
        return new DataPlan(FILE, List.copyOf(cases.values()), settingsFiles, true);
    }

    /** Cases in lists share one count through the whole file, whose width they are padded to. */
    private static int countNumbered(YamlNode folder) {
        int total = 0;
        for (Map.Entry<String, YamlNode> child : children(folder)) {
            if (!CaseRules.isCase(child.getValue())) {
                total += countNumbered(child.getValue());
            } else if (isNumbered(folder)) {
                total += CaseRules.counts(child.getValue()).size();
            }
        }
        return total;
    }

    private static boolean isNumbered(YamlNode folder) {
        return PackageContext.section(folder, "data").isList();
    }

    /** A list keeps its order, and a map is sorted by key. */
    private static List<Map.Entry<String, YamlNode>> children(YamlNode folder) {
        YamlNode data = PackageContext.section(folder, "data");
        if (!data.isList()) {
            return List.copyOf(new TreeMap<>(data.map()).entrySet());
        }
        List<Map.Entry<String, YamlNode>> children = new ArrayList<>();
        for (YamlNode item : data.list()) {
            if (item.map().size() != 1) {
                throw new InputException(
                        item.where(),
                        "an item of a data list has one name, but this one has "
                                + item.map().size(),
                        "write \"- name:\", and indent the keys of the case below the name");
            }
            children.addAll(item.map().entrySet());
        }
        return children;
    }

    /** Returns the cases in and below the folder, with the included ones. */
    private List<PlannedCase> folder(String key, String path, YamlNode node, CaseRules.Inherited above)
            throws IOException {
        node.allowOnly(FOLDER_KEYS);
        addSettings(path, node);
        List<PlannedCase> included = included(PackageContext.section(node, "include"));
        List<PlannedCase> inside = new ArrayList<>();
        remember(key, inside);
        CaseRules.Inherited inherited = above.with(node);
        List<Map.Entry<String, YamlNode>> children = children(node);
        long folders = children.stream()
                .filter(child -> !CaseRules.isCase(child.getValue()))
                .count();
        int folderNumber = 0;
        for (Map.Entry<String, YamlNode> child : children) {
            if (CaseRules.isCase(child.getValue())) {
                inside.addAll(addCases(path, child.getKey(), child.getValue(), isNumbered(node), inherited));
            } else {
                String name = isNumbered(node) ? numbered(++folderNumber, folders, child.getKey()) : child.getKey();
                GenerateList.checkName(name, child.getValue().where());
                inside.addAll(folder(child.getKey(), path + "/" + name, child.getValue(), inherited));
            }
        }
        for (PlannedCase target : included) {
            PlannedCase link =
                    target.linkAt(path + target.stem().substring(target.stem().lastIndexOf('/')));
            if (!link.equals(cases.get(link.input()))) {
                inside.add(add(link, node.where()));
            }
        }
        return inside;
    }

    private List<PlannedCase> included(YamlNode include) {
        List<PlannedCase> included = new ArrayList<>();
        for (String key : include.texts()) {
            List<List<PlannedCase>> entries = byKey.getOrDefault(key, List.of());
            if (entries.size() != 1) {
                throw new InputException(
                        include.where(),
                        Text.quote(key) + " is the key of " + (entries.isEmpty() ? "no" : "more than one")
                                + " earlier case or folder",
                        "include a key that occurs once, before this folder");
            }
            included.addAll(entries.get(0));
        }
        return included;
    }

    private List<PlannedCase> addCases(
            String folder, String key, YamlNode rule, boolean isNumbered, CaseRules.Inherited inherited)
            throws IOException {
        List<Long> counts = CaseRules.counts(rule);
        List<Long> sorted = counts.stream().sorted().toList();
        boolean consecutive = sorted.get(sorted.size() - 1) - sorted.get(0) == sorted.size() - 1;
        int width = consecutive
                ? counts.stream()
                        .mapToInt(count -> count.toString().length())
                        .max()
                        .orElse(1)
                : 1;
        List<PlannedCase> added = new ArrayList<>();
        for (long count : counts) {
            String name = (isNumbered ? numbered(++caseNumber, numberedCases, key) : key)
                    + (CaseRules.hasCount(rule) ? "-" + padded(count, width) : "");
            GenerateList.checkName(name, rule.where());
            String stem = folder + "/" + name;
            PlannedCase planned = !added.isEmpty() && CaseRules.repeatsItself(rule)
                    ? added.get(0).linkAt(stem)
                    : rules.read(stem, rule, count, inherited);
            added.add(add(planned, rule.where()));
            remember(key, List.of(planned));
        }
        return added;
    }

    private void remember(String key, List<PlannedCase> entry) {
        byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(entry);
    }

    private PlannedCase add(PlannedCase planned, String where) {
        if (cases.putIfAbsent(planned.input(), planned) != null) {
            throw new InputException(where, "two cases are called " + planned.stem(), "rename one of them");
        }
        if (cases.size() > DataPlan.MAX_CASES) {
            throw new InputException(where, "there are more than " + DataPlan.MAX_CASES + " cases", "list fewer");
        }
        return planned;
    }

    private void addSettings(String path, YamlNode folder) {
        for (String name : List.of(GROUP_FILE, OLD_GROUP_FILE)) {
            folder.get(name)
                    .filter(node -> !node.map().isEmpty())
                    .ifPresent(node -> settingsFiles.put(path + "/" + name, excerpts.of(node)));
        }
    }

    private static String numbered(long number, long total, String key) {
        return padded(number, Long.toString(total).length()) + (key.isEmpty() ? "" : "-" + key);
    }

    private static String padded(long number, int width) {
        return String.format(Locale.ROOT, "%0" + width + "d", number);
    }
}
