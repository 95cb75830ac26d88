package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Scoring.Aggregation;
import dev.assay.grader.model.Scoring.VerdictRule;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.GroupedCases;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups of a legacy Kattis package, where every folder is a group. */
final class LegacyGroups {
    private LegacyGroups() {}

    static GroupedCases of(PackageContext context, ProblemYaml problem, KattisData data, boolean hasGrader) {
        boolean scored = problem.is("scoring");
        boolean hasRules = scored;
        List<Scoring.Group> groups = new ArrayList<>();
        List<Scoring.CustomGroup> custom = new ArrayList<>();
        for (KattisData.Directory directory : data.directories) {
            GroupYaml yaml = directory.yaml();
            hasRules |= yaml.own("on_reject").isPresent()
                    || yaml.own("grader_flags").isPresent();
            if (isCustom(yaml) && hasGrader) {
                custom.add(new Scoring.CustomGroup(directory.name(), flags(directory)));
                hasRules = true;
            } else if (isCustom(yaml) && yaml.own("grading").isPresent()) {
                context.error(
                        FindingCode.BAD_GROUP,
                        yaml.file,
                        "it asks for a custom grader, but the package does not have exactly one, so the default grader is used",
                        "put one program in graders/, or remove grading: custom");
            }
            groups.add(group(directory));
        }
        List<TestCase> cases = new ArrayList<>();
        for (KattisData.Placed placed : data.cases) {
            Double points = !scored || problem.is("score")
                    ? null
                    : placed.directory()
                            .yaml()
                            .inherited("accept_score")
                            .map(PackageContext::number)
                            .orElse(1.0);
            cases.add(
                    hasRules
                            ? placed.test()
                                    .with(placed.test()
                                            .caseConfig()
                                            .worth(placed.directory().name(), points))
                            : placed.test());
        }
        return new GroupedCases(
                cases, hasRules ? new Scoring(scored, problem.minimizes(), groups, custom, List.of()) : null);
    }

    private static boolean isCustom(GroupYaml yaml) {
        return yaml.inherited("grading").map(YamlNode::text).orElse("").equals("custom");
    }

    private static List<String> flags(KattisData.Directory directory) {
        return directory
                .yaml()
                .inherited("grader_flags")
                .map(PackageContext::words)
                .orElse(List.of());
    }

    private static Scoring.Group group(KattisData.Directory directory) {
        GroupYaml yaml = directory.yaml();
        Aggregation aggregation = Aggregation.SUM;
        VerdictRule rule = VerdictRule.WORST_ERROR;
        for (String flag : flags(directory)) {
            switch (flag) {
                case "sum" -> aggregation = Aggregation.SUM;
                case "avg" -> aggregation = Aggregation.AVERAGE;
                case "min" -> aggregation = Aggregation.MIN;
                case "max" -> aggregation = Aggregation.MAX;
                case "worst_error", "no_errors" -> rule = VerdictRule.WORST_ERROR;
                case "first_error" -> rule = VerdictRule.FIRST_ERROR;
                case "always_accept" -> rule = VerdictRule.ALWAYS_ACCEPT;
                default -> checkFlag(flag, yaml);
            }
        }
        String onReject = yaml.inherited("on_reject").map(YamlNode::text).orElse("break");
        if (!onReject.equals("break") && !onReject.equals("continue")) {
            throw new InputException(
                    yaml.inherited("on_reject").orElseThrow().where(),
                    Text.quote(onReject) + " is not a value for on_reject",
                    "use break or continue");
        }
        KattisData.Directory parent = directory.parent();
        return new Scoring.Group(
                directory.name(),
                parent == null ? null : parent.name(),
                aggregation,
                rule,
                flags(directory).contains("accept_if_any_accepted"),
                onReject.equals("break"),
                parent != null
                        && directory.name().equals("sample")
                        && flags(parent).contains("ignore_sample"),
                yaml.inherited("reject_score").map(PackageContext::number).orElse(0.0),
                bound(yaml, 0),
                bound(yaml, 1),
                List.of());
    }

    private static void checkFlag(String flag, GroupYaml yaml) {
        if (!isCustom(yaml) && !flag.equals("accept_if_any_accepted") && !flag.equals("ignore_sample")) {
            throw new InputException(
                    yaml.inherited("grader_flags").orElseThrow().where(),
                    Text.quote(flag) + " is not a flag of the default grader",
                    "use sum, avg, min, max, worst_error, first_error, always_accept, accept_if_any_accepted or ignore_sample");
        }
    }

    /** One end of a group's own range. An inherited range does not tell this group's maximum score. */
    private static @Nullable Double bound(GroupYaml yaml, int end) {
        YamlNode range = yaml.own("range").orElse(null);
        if (range == null) {
            return null;
        }
        List<String> ends = PackageContext.words(range);
        if (ends.size() != 2) {
            throw new InputException(range.where(), "a range is two numbers", "write it like range: 0 100");
        }
        return ends.get(end).matches("[+-]?inf")
                ? null
                : Double.valueOf(PackageContext.number(ends.get(end), range.where()));
    }
}
