package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.AcceptedFinding;
import dev.assay.grader.model.Finding;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.UnlikelySettings;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNames;
import dev.assay.grader.support.yaml.YamlNode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses {@code assay.yaml}, and continues after an error in order to report all errors. */
final class SuiteFileReader {
    private static final String SOLUTIONS = "solutions";
    private static final String ACCEPT = "accept";
    private static final String PER_CASE = "per-case";

    private final SuiteLocation location;
    private final List<Diagnostic> faults = new ArrayList<>();
    private final Map<String, ReferenceSolution> referenceSolutions = new LinkedHashMap<>();
    private final List<PerCaseEntry> perCase = new ArrayList<>();
    private final List<AcceptedFinding> accepted = new ArrayList<>();
    private Settings settings = Settings.NONE;

    SuiteFileReader(SuiteLocation location) {
        this.location = location;
    }

    SuiteFile read() {
        Map<String, Setting<?>> known = new HashMap<>();
        for (List<Setting<?>> group : List.of(Setting.LIMITS, Setting.JUDGING, Setting.SELECTION)) {
            for (Setting<?> setting : group) {
                known.put(setting.name(), setting);
            }
        }
        String name = YamlNames.in(location.root(), SuiteFile.NAME);
        YamlNode root = Yaml.read(location.root().resolve(name), location.where(name));
        // A package must not widen its own boundary.
        known.remove(Setting.FOLLOW_LINKS.name());
        Map<String, YamlNode> entries = root.map();
        Set<String> keys = new HashSet<>(known.keySet());
        keys.add(SOLUTIONS);
        keys.add(PER_CASE);
        keys.add(ACCEPT);
        // DataPlans reads this list.
        keys.add("generate");
        attempt(root, () -> root.allowOnly(keys));
        for (Map.Entry<String, YamlNode> entry : entries.entrySet()) {
            YamlNode value = entry.getValue();
            Setting<?> setting = known.get(entry.getKey());
            if (setting != null) {
                attempt(value, () -> set(setting, value));
            } else if (entry.getKey().equals(PER_CASE)) {
                attempt(
                        value,
                        () -> value.list()
                                .forEach(item ->
                                        attempt(item, () -> perCase.add(PerCaseEntry.read(item, location.root())))));
            } else if (entry.getKey().equals(ACCEPT)) {
                attempt(value, () -> accepted.addAll(AcceptList.read(value)));
            } else if (entry.getKey().equals(SOLUTIONS)) {
                attempt(value, () -> value.list().forEach(item -> attempt(item, () -> addExample(item))));
            }
        }
        if (!faults.isEmpty()) {
            faults.sort(Comparator.comparing(Diagnostic::where, NaturalOrder.INSTANCE));
            throw new InputException(faults);
        }
        List<Finding> findings = new ArrayList<>(UnlikelySettings.in(settings, name));
        for (PerCaseEntry entry : perCase) {
            findings.addAll(UnlikelySettings.in(entry.limits(), name));
        }
        return new SuiteFile(
                settings,
                List.copyOf(referenceSolutions.values()),
                findings,
                List.copyOf(perCase),
                List.copyOf(accepted));
    }

    private void attempt(YamlNode node, Runnable step) {
        try {
            step.run();
        } catch (InputException e) {
            faults.addAll(e.diagnostics());
        } catch (BadValueException e) {
            faults.add(e.at(node.where()));
        } catch (InvalidPathException e) {
            faults.add(new Diagnostic(
                    node.where(), Text.quote(e.getInput()) + " is not a path", "write a path relative to this file"));
        }
    }

    private void set(Setting<?> setting, YamlNode value) {
        if (value.isMap() && setting.label().contains("=")) {
            value.map().forEach((key, item) -> attempt(item, () -> add(setting, key + "=" + item.text())));
        } else if (value.isList() && setting.isRepeatable()) {
            value.list().forEach(item -> attempt(item, () -> add(setting, item.text())));
        } else {
            add(setting, value.text());
        }
    }

    private void add(Setting<?> setting, String text) {
        settings = settings.withText(setting, text, location.root());
        if (settings.get(setting).orElse(null) instanceof Path path) {
            location.boundary().checked(path, location.where(SuiteFile.NAME));
        }
    }

    private void addExample(YamlNode item) {
        YamlNode fields = item.isScalar() ? Yaml.parse("", item.where()) : item;
        attempt(item, () -> fields.allowOnly(fields.isList() ? List.of() : List.of("name", "path", "args", "expect")));
        if (fields.isList()) {
            return;
        }
        String expect = fields.get("expect").map(YamlNode::text).orElse("accepted");
        if (!ReferenceSolutionFinder.EXPECTATIONS.contains(expect)) {
            faults.add(new Diagnostic(
                    fields.get("expect").orElse(item).where(),
                    Text.quote(expect) + " is not a result to expect",
                    ReferenceSolutionFinder.advice(expect)));
        }
        YamlNode written = item.isScalar()
                ? item
                : fields.get("path")
                        .orElseThrow(() ->
                                new BadValueException("this solution has no path", "add one, like path: solve.py"));
        Path path = location.root().resolve(FileNames.path(written.text())).normalize();
        String name = fields.get("name").map(YamlNode::text).orElse(FileNames.name(path));
        if (name.isBlank() || written.text().isBlank()) {
            throw new BadValueException("this solution's name or path is empty", "fill it in");
        }
        location.boundary().checked(path, written.where());
        List<String> args = fields.get("args").map(YamlNode::texts).orElse(List.of());
        if (referenceSolutions.putIfAbsent(name, new ReferenceSolution(name, path, args, expect)) != null) {
            throw new BadValueException("two solutions are called " + Text.quote(name), "give each its own name");
        }
    }
}
