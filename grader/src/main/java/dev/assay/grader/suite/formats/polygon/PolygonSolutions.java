package dev.assay.grader.suite.formats.polygon;

import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.suite.Expectations;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.XmlElement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Polygon package's solutions, and the results that their tags expect. */
final class PolygonSolutions {
    private final PackageContext context;
    private final String testset;
    private final List<TestCase> cases;

    PolygonSolutions(PackageContext context, String testset, List<TestCase> cases) {
        this.context = context;
        this.testset = testset;
        this.cases = cases;
    }

    List<ReferenceSolution> read(XmlElement problem) {
        Map<String, ReferenceSolution> referenceSolutions = new LinkedHashMap<>();
        for (XmlElement solution : problem.all("assets/solutions/solution")) {
            XmlElement source = solution.first("source").orElse(solution);
            String file = source.attribute("path");
            String tag = solution.attribute("tag");
            Expectation.Rule rule = rule(tag);
            if (tag.equals("do-not-run")) {
                continue;
            }
            if (rule == null) {
                context.notChecked(
                        file,
                        "the tag " + Text.quote(tag)
                                + " does not say which result to expect, so this solution is not run",
                        "give it another tag, or do-not-run");
            } else if (!context.hasFile(file)) {
                context.notChecked(
                        file, "problem.xml names this solution, but the package lacks it", "restore the file");
            } else {
                String name = file.startsWith("solutions/") ? file.substring("solutions/".length()) : file;
                referenceSolutions.put(
                        name,
                        new ReferenceSolution(
                                name,
                                context.path(file),
                                List.of(),
                                new Expectation(tag, rules(solution, rule, file), null),
                                PolygonLanguages.of(source.attribute("type")),
                                null));
            }
        }
        return List.copyOf(referenceSolutions.values());
    }

    /** An extra tag says what to expect on one group or test set, and there it replaces what the main tag permits. */
    private List<Expectation.Rule> rules(XmlElement solution, Expectation.Rule main, String file) {
        List<Expectation.Rule> rules = new ArrayList<>();
        Set<String> rest = new LinkedHashSet<>(names(""));
        for (XmlElement extra : solution.all("extra-tags/extra-tag")) {
            Expectation.Rule rule = rule(extra.attribute("tag"));
            List<String> covered = List.of("", testset).contains(extra.attribute("testset"))
                    ? names(extra.attribute("group"))
                    : List.of();
            if (rule == null || !main.permitted().containsAll(rule.permitted())) {
                covered.forEach(rest::remove);
            }
            if (rule != null && !covered.isEmpty()) {
                rules.add(on(covered, rule));
            } else if (rule == null && !extra.attribute("tag").equals("do-not-run")) {
                context.notChecked(
                        file,
                        "the extra tag " + Text.quote(extra.attribute("tag")) + " does not say which result to expect",
                        "give it another tag");
            }
        }
        if (rest.size() == cases.size() || !main.required().isEmpty()) {
            rules.add(0, main);
        } else {
            rules.add(0, rest.isEmpty() ? Expectations.somewhere(List.of()) : on(rest, main));
        }
        return List.copyOf(rules);
    }

    /** The names of a group's cases, or of all if the group is empty. */
    private List<String> names(String group) {
        return cases.stream()
                .filter(test ->
                        group.isEmpty() || group.equals(test.caseConfig().group()))
                .map(TestCase::name)
                .toList();
    }

    private static Expectation.Rule on(Collection<String> names, Expectation.Rule rule) {
        return new Expectation.Rule(
                "{" + String.join(",", names) + "}",
                rule.permitted(),
                rule.required(),
                false,
                null,
                null,
                rule.bound());
    }

    private static Expectation.@Nullable Rule rule(String tag) {
        return switch (tag) {
            case "main", "accepted" -> Expectations.ofFolder("accepted");
            case "wrong-answer", "presentation-error" -> Expectations.somewhere(List.of(Verdict.WA));
            case "time-limit-exceeded" -> Expectations.somewhere(List.of(Verdict.TLE));
            case "memory-limit-exceeded" -> Expectations.somewhere(List.of(Verdict.MLE));
            case "time-limit-exceeded-or-memory-limit-exceeded" ->
                Expectations.somewhere(List.of(Verdict.TLE, Verdict.MLE));
            case "time-limit-exceeded-or-accepted" ->
                Expectations.rule(List.of(Verdict.AC, Verdict.TLE), List.of(), Expectation.Bound.NONE);
            case "rejected" -> Expectations.ofFolder("rejected");
            default -> null;
        };
    }
}
