package dev.assay.grader.suite.formats.polygon;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Scoring.Aggregation;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.GroupedCases;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.XmlElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tests and groups of one of a Polygon package's test sets. */
final class PolygonTests {
    private static final int MAX_TESTS = 100_000;
    private static final Pattern NUMBER = Pattern.compile("%(0[1-9])?d");
    private static final String FULL_PACKAGE =
            "download the full package, which has the generated tests and their answers";

    /** The inputs that {@link #read} found without an answer. They can still be validated. */
    final List<ProblemConfig.SelfTest> unanswered = new ArrayList<>();

    private final PackageContext context;
    private final XmlElement testset;
    private final String where;
    private final List<XmlElement> tests;
    private final boolean checkerReadsGroup;

    PolygonTests(PackageContext context, XmlElement testset, boolean checkerReadsGroup) {
        this.checkerReadsGroup = checkerReadsGroup;
        this.context = context;
        this.testset = testset;
        this.where = context.location.where(PolygonPackage.FILE);
        this.tests = testset.all("tests/test");
    }

    int count() {
        String stated = testset.text("test-count");
        double count = stated.isEmpty() ? tests.size() : PackageContext.number(stated, where);
        if (count < 0 || count > MAX_TESTS) {
            throw new InputException(
                    where, "test-count is " + Text.quote(stated), "give a number from 0 to " + MAX_TESTS);
        }
        return (int) count;
    }

    /** The file of the test at an index, by one of the set's patterns. */
    String file(String pattern, int index) {
        Matcher number = NUMBER.matcher(testset.text(pattern));
        if (!number.find()) {
            throw new InputException(
                    where,
                    pattern + " is missing, or has no place for a number",
                    "give a path with a printf-style number, as Polygon writes it");
        }
        return number.replaceFirst(String.format(Locale.ROOT, number.group(), index + 1));
    }

    String answer(int index) {
        return testset.text("answer-path-pattern").isEmpty()
                ? file("input-path-pattern", index) + ".a"
                : file("answer-path-pattern", index);
    }

    String attribute(int index, String name) {
        return index < tests.size() ? tests.get(index).attribute(name) : "";
    }

    private double points(String text) {
        return text.isEmpty() ? 0 : PackageContext.number(text, where);
    }

    /** The validator's or the checker's own tests. */
    List<ProblemConfig.SelfTest> selfTests(boolean ofChecker) {
        List<ProblemConfig.SelfTest> found = new ArrayList<>();
        for (int i = 0; i < tests.size(); i++) {
            String input = file("input-path-pattern", i);
            String subject = ofChecker ? file("output-path-pattern", i) : input;
            String answer = ofChecker ? file("answer-path-pattern", i) : input;
            String verdict = attribute(i, "verdict");
            boolean valid = verdict.equals("valid") || verdict.equals("ok");
            if (!Stream.of(input, subject, answer).allMatch(context::hasFile)) {
                context.notChecked(subject, "problem.xml names this test, but its files are absent", FULL_PACKAGE);
            } else if (valid
                    || List.of("invalid", "wrong-answer", "presentation-error").contains(verdict)) {
                TestCase test = new TestCase(
                        subject,
                        context.path(input),
                        context.path(answer),
                        caseConfig(attribute(i, "testset"), attribute(i, "group")));
                found.add(new ProblemConfig.SelfTest(test, ofChecker ? context.path(subject) : null, valid));
            }
        }
        return found;
    }

    private TestCase.CaseConfig caseConfig(String set, String group) {
        List<String> args = new ArrayList<>(set.isEmpty() ? List.of() : List.of("--testset", set));
        args.addAll(group.isEmpty() ? List.of() : List.of("--group", group));
        return TestCase.CaseConfig.NONE
                .with()
                .checkerArgs(checkerReadsGroup ? args : List.of())
                .validatorArgs(Map.of(TestCase.CaseConfig.EVERY_VALIDATOR, args))
                .build();
    }

    /** With {@code percent}, a complete group earns the least of its tests' shares. */
    GroupedCases read(CheckerConfig judges, boolean percent) throws IOException {

        int count = count();
        Map<String, Double> sums = new LinkedHashMap<>();
        for (int i = 0; i < count; i++) {
            sums.merge(attribute(i, "group"), points(attribute(i, "points")), Double::sum);
        }
        Map<String, Scoring.Group> groups = groups(sums, percent);
        boolean scored = groups.values().stream().anyMatch(group -> requireNonNullElse(group.maxScore(), 0.0) > 0)
                || sums.getOrDefault(Scoring.ROOT, 0.0) > 0;
        boolean unbounded = !scored && !percent && givesPoints(judges);
        if (unbounded) {
            scored = true;
            groups.replaceAll(
                    (name, group) -> Scoring.Group.of(name, group.parent(), Aggregation.SUM, null, group.requires()));
        }
        boolean grouped = scored || groups.size() > 1;
        List<TestCase> cases = cases(groups, grouped, unbounded, judges.interactor() != null);
        return new GroupedCases(
                cases, grouped ? new Scoring(scored, false, List.copyOf(groups.values()), List.of(), List.of()) : null);
    }

    private List<TestCase> cases(
            Map<String, Scoring.Group> groups, boolean grouped, boolean unbounded, boolean interactive)
            throws IOException {
        int count = count();
        List<TestCase> cases = new ArrayList<>();
        List<String> absent = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String input = file("input-path-pattern", i);
            String answer = answer(i);
            boolean hasAnswer = Files.exists(context.path(answer), LinkOption.NOFOLLOW_LINKS);
            if (!Files.exists(context.path(input), LinkOption.NOFOLLOW_LINKS)) {
                absent.add(input);
            } else if (!hasAnswer && !interactive) {
                context.error(
                        FindingCode.MISSING_ANSWER, input, "this input has no answer, so it is not run", FULL_PACKAGE);
                if (context.isUsable(input)) {
                    TestCase.CaseConfig caseConfig = caseConfig(testset.attribute("name"), attribute(i, "group"));
                    TestCase test = new TestCase(input, context.path(input), context.path(input), caseConfig);
                    unanswered.add(new ProblemConfig.SelfTest(test, null, true));
                }
            } else if (context.isUsable(input) && (!hasAnswer || context.isUsable(answer))) {
                Scoring.Group group = requireNonNull(groups.get(attribute(i, "group")));
                Double worth = unbounded || group.aggregation() == Aggregation.MIN
                        ? group.maxScore()
                        : Double.valueOf(points(attribute(i, "points")));
                TestCase.CaseConfig caseConfig = caseConfig(testset.attribute("name"), group.name())
                        .withHidden(!attribute(i, "sample").equals("true"));
                cases.add(new TestCase(
                        name(input),
                        context.path(input),
                        context.path(hasAnswer ? answer : input),
                        grouped ? caseConfig.worth(group.name(), worth) : caseConfig));
            }
        }
        if (!absent.isEmpty()) {
            context.error(
                    FindingCode.MISSING_INPUT,
                    absent.get(0),
                    "problem.xml names " + Text.count(absent.size(), "test") + " that the package lacks: "
                            + Text.some(absent, 5),
                    FULL_PACKAGE);
        }
        return cases;
    }

    /** Where no test has points, those of the checker or the interactor are the score, and have no maximum. */
    private boolean givesPoints(CheckerConfig judges) throws IOException {
        for (JuryProgram program : judges.juryPrograms()) {
            if (PolygonSources.givesPoints(program, !attribute(0, "points").isEmpty())) {
                return true;
            }
        }
        return false;
    }

    /** The input's path, without the folders that all tests share. */
    private String name(String input) {
        String pattern = testset.text("input-path-pattern");
        return input.substring(pattern.lastIndexOf('/', pattern.indexOf('%')) + 1);
    }

    private Map<String, Scoring.Group> groups(Map<String, Double> sums, boolean percent) {
        Map<String, Scoring.Group> groups = new LinkedHashMap<>();
        groups.put(Scoring.ROOT, Scoring.Group.of(Scoring.ROOT, null, Aggregation.SUM, null, List.of()));
        sums.forEach((name, sum) ->
                groups.putIfAbsent(name, Scoring.Group.of(name, Scoring.ROOT, Aggregation.SUM, sum, List.of())));
        for (XmlElement group : testset.all("groups/group")) {
            String name = group.attribute("name");
            if (name.isEmpty() || !sums.containsKey(name)) {
                continue;
            }
            List<String> requires = new ArrayList<>();
            for (XmlElement dependency : group.all("dependencies/dependency")) {
                String required = dependency.attribute("group");
                if (required.isEmpty()
                        || !sums.containsKey(required)
                        || reaches(required, name, groups, new HashSet<>())) {
                    context.error(
                            FindingCode.BAD_GROUP,
                            PolygonPackage.FILE,
                            "the group " + Text.quote(name) + " depends on " + Text.quote(required)
                                    + ", which has no tests or depends on it in turn",
                            "remove that dependency");
                } else {
                    requires.add(required);
                }
            }
            boolean complete = group.attribute("points-policy").equals("complete-group");
            double stated = points(group.attribute("points"));
            Aggregation aggregation = !complete ? Aggregation.SUM : percent ? Aggregation.MIN : Aggregation.PASS_FAIL;
            groups.put(
                    name,
                    Scoring.Group.of(
                            name,
                            Scoring.ROOT,
                            aggregation,
                            complete && stated > 0 ? Double.valueOf(stated) : sums.get(name),
                            requires));
        }
        return groups;
    }

    private static boolean reaches(String from, String to, Map<String, Scoring.Group> groups, Set<String> seen) {
        return from.equals(to)
                || (seen.add(from)
                        && requireNonNull(groups.get(from)).requires().stream()
                                .anyMatch(next -> reaches(next, to, groups, seen)));
    }
}
