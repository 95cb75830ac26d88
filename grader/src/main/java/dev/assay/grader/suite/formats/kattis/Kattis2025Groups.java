package dev.assay.grader.suite.formats.kattis;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Scoring.Aggregation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.GroupedCases;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The groups of a scoring problem in the 2025-09 format or its drafts. */
final class Kattis2025Groups {
    private static final String SAMPLE = "sample";
    private static final String SECRET = "secret";

    private Kattis2025Groups() {}

    static GroupedCases of(PackageContext context, ProblemYaml problem, KattisData data) {
        if (!problem.is("scoring")) {
            return new GroupedCases(
                    data.cases.stream().map(KattisData.Placed::test).toList(), null);
        }
        Map<String, Scoring.Group> groups = new LinkedHashMap<>();
        for (KattisData.Directory directory : data.directories) {
            if (isGroup(directory)) {
                groups.put(directory.name(), group(context, directory, groups.keySet()));
            }
        }
        for (KattisData.Directory directory : data.directories) {
            Scoring.Group group = groups.get(directory.name());
            if (group != null
                    && group.maxScore() == null
                    && SECRET.equals(group.parent())
                    && requireNonNull(groups.get(SECRET)).maxScore() != null) {
                context.error(
                        FindingCode.BAD_GROUP,
                        directory.yaml().file,
                        "this group's score is unbounded, but the score of data/secret is bounded",
                        "add max_score, or set it to unbounded in data/secret/test_group.yaml");
            }
        }
        Map<String, Integer> counts = new HashMap<>();
        data.cases.forEach(placed -> counts.merge(owner(placed.directory()), 1, Integer::sum));
        Set<String> parents = new HashSet<>();
        groups.values().stream()
                .map(Scoring.Group::parent)
                .filter(Objects::nonNull)
                .forEach(parents::add);
        List<TestCase> cases = new ArrayList<>();
        for (KattisData.Placed placed : data.cases) {
            String name = owner(placed.directory());
            Double points = parents.contains(name)
                    ? Double.valueOf(0)
                    : worth(requireNonNull(groups.get(name)), requireNonNull(counts.get(name)));
            cases.add(placed.test().with(placed.test().caseConfig().worth(name, points)));
        }
        parents.stream()
                .filter(counts::containsKey)
                .sorted()
                .forEach(name -> context.error(
                        FindingCode.BAD_GROUP,
                        "data/" + name,
                        "this folder holds both groups and cases, so those cases earn nothing",
                        "move the cases into a group"));
        return new GroupedCases(cases, new Scoring(true, false, List.copyOf(groups.values()), List.of(), List.of()));
    }

    private static boolean isGroup(KattisData.Directory directory) {
        String name = directory.name();
        return !name.contains("/") || (name.startsWith(SECRET + "/") && directory.yaml().file != null);
    }

    private static String owner(KattisData.Directory directory) {
        return isGroup(directory) ? directory.name() : owner(requireNonNull(directory.parent()));
    }

    private static @Nullable Double worth(Scoring.Group group, int cases) {
        Double most = group.maxScore();
        if (group.aggregation() == Aggregation.PASS_FAIL) {
            return 0.0;
        }
        return most == null || group.aggregation() == Aggregation.MIN ? most : Double.valueOf(most / cases);
    }

    private static Scoring.Group group(PackageContext context, KattisData.Directory directory, Set<String> earlier) {
        String name = directory.name();
        KattisData.Directory parent = directory.parent();
        if (parent == null) {
            return Scoring.Group.of(name, null, Aggregation.SUM, null, List.of());
        }
        if (name.equals(SAMPLE)) {
            return Scoring.Group.of(name, Scoring.ROOT, Aggregation.PASS_FAIL, 0.0, List.of());
        }
        GroupYaml yaml = directory.yaml();
        boolean isSecret = name.equals(SECRET);
        Aggregation aggregation = yaml.scoring("score_aggregation", "aggregation")
                .map(Kattis2025Groups::aggregation)
                .orElse(isSecret ? Aggregation.SUM : Aggregation.PASS_FAIL);
        YamlNode stated = yaml.scoring("max_score", "score").orElse(null);
        Double most = isSecret ? Double.valueOf(100) : null;
        if (stated != null) {
            most = stated.text().equals("unbounded") ? null : Double.valueOf(PackageContext.number(stated));
        }
        if (most == null && aggregation == Aggregation.PASS_FAIL) {
            context.error(
                    FindingCode.BAD_GROUP, yaml.file, "a pass-fail group must say what it is worth", "add max_score");
            most = 0.0;
        }
        double unjudged = yaml.own("static_validation_score")
                .filter(node -> !node.text().equals("pass-fail"))
                .map(PackageContext::number)
                .orElse(0.0);
        if (most != null && aggregation == Aggregation.SUM) {
            most -= unjudged;
        }
        List<String> requires = new ArrayList<>();
        for (String required : yaml.scoring("require_pass", "require-pass")
                .map(YamlNode::texts)
                .orElse(List.of())) {
            if (earlier.contains(required) && !required.isEmpty() && !name.startsWith(required + "/")) {
                requires.add(required);
            } else if (!required.equals(SAMPLE)) {
                context.error(
                        FindingCode.BAD_GROUP,
                        yaml.file,
                        "require_pass names " + Text.quote(required) + ", which is not an earlier group",
                        "name sample, or a group like secret/1");
            }
        }
        return Scoring.Group.of(name, owner(parent), aggregation, most, requires);
    }

    private static Aggregation aggregation(YamlNode node) {
        return switch (node.text()) {
            case "pass-fail" -> Aggregation.PASS_FAIL;
            case "sum" -> Aggregation.SUM;
            case "min" -> Aggregation.MIN;
            default ->
                throw new InputException(
                        node.where(),
                        Text.quote(node.text()) + " is not a way to combine scores",
                        "use pass-fail, sum or min");
        };
    }
}
