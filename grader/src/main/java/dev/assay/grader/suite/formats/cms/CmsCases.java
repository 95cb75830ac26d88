package dev.assay.grader.suite.formats.cms;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.GroupedCases;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.UniqueNames;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cases and subtasks of a CMS task: from its {@code score_type}, or else {@code gen/GEN}, or else {@code n_input}. */
final class CmsCases {
    static final String GEN = "gen/GEN";

    private static final int MAX_CASES = 100_000;
    private static final double USUAL_TOTAL = 100;

    private final PackageContext context;
    private final YamlNode yaml;
    private final TestCase.CaseConfig caseConfig;
    private final boolean needsAnswers;

    /** @param cases their numbers, from 0 */
    private record Subtask(double points, List<Integer> cases, String where) {}

    CmsCases(PackageContext context, YamlNode yaml, TestCase.CaseConfig caseConfig, boolean needsAnswers) {
        this.context = context;
        this.yaml = yaml;
        this.caseConfig = caseConfig;
        this.needsAnswers = needsAnswers;
    }

    static String input(int number) {
        return "input/input" + number + ".txt";
    }

    /** What CMS calls a case. */
    private static String codename(int number) {
        return String.format(Locale.ROOT, "%03d", number);
    }

    /** @param allOrNothing whether a case can earn only all of its points or none */
    GroupedCases read(boolean allOrNothing) throws IOException {
        YamlNode stated = PackageContext.value(yaml, "n_input").orElse(null);
        YamlNode type = PackageContext.value(yaml, "score_type").orElse(null);
        YamlNode parameters =
                PackageContext.value(yaml, "score_type_parameters").orElse(null);
        if (stated != null && type != null && parameters != null) {
            int count = count(stated);
            if (type.text().equals("Sum")) {
                return summed(count, PackageContext.points(parameters.text(), parameters.where()));
            }
            // A product of zeros and ones is their minimum.
            if (type.text().equals("GroupMin") || (type.text().equals("GroupMul") && allOrNothing)) {
                return grouped(count, subtasks(parameters, count));
            }
            throw PackageContext.unsupported(
                    type,
                    "score_type " + Text.quote(type.text()),
                    "use Sum or GroupMin, or GroupMul in a task without a checker or a manager");
        }
        if (type != null || parameters != null) {
            context.warning(
                    FindingCode.SETTINGS_NOT_READ,
                    CmsTask.FILE,
                    "as in CMS, score_type and score_type_parameters count only together, and with n_input",
                    "give all three");
        }
        if (context.hasFile(GEN)) {
            return fromGen(stated);
        }
        if (stated == null) {
            throw new InputException(
                    context.location.where(CmsTask.FILE),
                    "it has no n_input, and there is no " + GEN,
                    "give the number of cases, as in \"n_input: 10\"");
        }
        return equalShares(count(stated));
    }

    private GroupedCases fromGen(@Nullable YamlNode stated) throws IOException {
        List<Subtask> subtasks = new ArrayList<>();
        int count = 0;
        int lineNumber = 0;
        for (String line : context.text(GEN).lines().toList()) {
            String where = context.location.where(GEN) + ":" + ++lineNumber;
            String[] parts = line.split("#", 2);
            String comment = parts.length == 1 ? "" : parts[1].strip();
            boolean hasArguments = !parts[0].isBlank();
            if (hasArguments && (comment.startsWith("ST:") || comment.startsWith("COPY:"))) {
                throw new InputException(where, "a case and a command share this line", "give each a line of its own");
            }
            if (comment.startsWith("ST:")) {
                if (subtasks.isEmpty() && count > 0) {
                    throw new InputException(
                            where, "the cases above this line are in no subtask", "put \"# ST: 0\" before them");
                }
                subtasks.add(new Subtask(
                        PackageContext.points(comment.substring("ST:".length()), where), new ArrayList<>(), where));
            } else if (hasArguments || comment.startsWith("COPY:")) {
                if (!subtasks.isEmpty()) {
                    subtasks.get(subtasks.size() - 1).cases().add(count);
                }
                count++;
            }
        }
        if (stated != null && count(stated) != count) {
            throw new InputException(
                    stated.where(),
                    "n_input is " + count(stated) + ", but " + GEN + " has " + Text.count(count, "case"),
                    "correct n_input, or remove it");
        }
        if (subtasks.isEmpty()) {
            return equalShares(count);
        }
        double total = subtasks.stream().mapToDouble(Subtask::points).sum();
        if (Math.abs(total - USUAL_TOTAL) > 1e-6) {
            context.error(
                    FindingCode.BAD_GROUP,
                    GEN,
                    "the subtasks are worth " + Units.decimal(total, 6) + " points, and CMS takes only a total of 100",
                    "correct the points after ST:");
        }
        return grouped(count, subtasks);
    }

    /** Each has its points, and then a number of further cases, a pattern of codenames, or a list of them. */
    private static List<Subtask> subtasks(YamlNode parameters, int count) {
        List<Subtask> subtasks = new ArrayList<>();
        int next = 0;
        for (YamlNode entry : parameters.list()) {
            if (entry.list().size() < 2) {
                throw new InputException(
                        entry.where(),
                        "a subtask in score_type_parameters needs points and cases",
                        "write it like [20, 5]");
            }
            YamlNode members = entry.list().get(1);
            List<Integer> cases;
            // Quotes are not kept, so a codename such as "007" is told from a count by its leading zero.
            if (members.isScalar() && members.text().matches("0|[1-9]\\d*")) {
                cases = IntStream.range(next, next + count(members)).boxed().toList();
                next += cases.size();
            } else {
                Predicate<String> isMember = members.isList()
                        ? Set.copyOf(members.texts())::contains
                        : startsWith(PackageContext.pythonPattern(members.text(), members.where()));
                cases = IntStream.range(0, count)
                        .filter(number -> isMember.test(codename(number)))
                        .boxed()
                        .toList();
            }
            if (next > count) {
                throw new InputException(
                        entry.where(), "score_type_parameters has more cases than n_input", "correct one of them");
            }
            subtasks.add(new Subtask(
                    PackageContext.points(entry.list().get(0).text(), entry.where()), cases, entry.where()));
        }
        return subtasks;
    }

    private static Predicate<String> startsWith(Pattern pattern) {
        return name -> pattern.matcher(name).lookingAt();
    }

    private static int count(YamlNode node) {
        return PackageContext.wholeNumber(node, 0, MAX_CASES);
    }

    private GroupedCases equalShares(int count) throws IOException {
        double total = PackageContext.value(yaml, "total_value")
                .map(node -> PackageContext.points(node.text(), node.where()))
                .orElse(USUAL_TOTAL);
        return summed(count, total / count);
    }

    private GroupedCases summed(int count, double each) throws IOException {
        List<TestCase> cases = new ArrayList<>();
        for (TestCase test : cases(count)) {
            cases.add(test.with(caseConfig.worth(Scoring.ROOT, each)));
        }
        return GroupedCases.summing(cases, List.of());
    }

    /** A case that is in several subtasks is listed in each, and one that is in none earns nothing. */
    private GroupedCases grouped(int count, List<Subtask> subtasks) throws IOException {
        List<TestCase> all = cases(count);
        List<TestCase> cases = new ArrayList<>();
        List<Scoring.Group> groups = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Subtask subtask : subtasks) {
            String group = "subtask " + (groups.size() + 1);
            if (subtask.cases().isEmpty()) {
                throw new InputException(subtask.where(), group + " has no cases", "give it a case, or remove it");
            }
            groups.add(Scoring.Group.of(group, Scoring.ROOT, Scoring.Aggregation.MIN, subtask.points(), List.of()));
            for (int number : subtask.cases()) {
                TestCase test = all.get(number);
                cases.add(test.withName(UniqueNames.claim(test.name(), names))
                        .with(caseConfig.worth(group, subtask.points())));
            }
        }
        for (TestCase test : all) {
            if (!names.contains(test.name())) {
                cases.add(test.with(caseConfig.worth(Scoring.ROOT, 0.0)));
            }
        }
        return GroupedCases.summing(cases, groups);
    }

    private List<TestCase> cases(int count) throws IOException {
        List<TestCase> cases = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            Path input = data(input(number), count);
            Path answer = needsAnswers ? data("output/output" + number + ".txt", count) : input;
            cases.add(new TestCase(codename(number), input, answer, caseConfig));
        }
        if (count == 0) {
            context.error(FindingCode.NO_CASES, CmsTask.FILE, "it states no cases", "add them to n_input or " + GEN);
        } else if (context.hasFile(input(count))) {
            context.warning(
                    FindingCode.STRAY_FILE,
                    input(count),
                    "the task has " + Text.count(count, "case") + ", so this input and any later ones are not run",
                    "add them to n_input or " + GEN + ", or remove them");
        }
        return cases;
    }

    private Path data(String file, int count) throws IOException {
        if (!context.hasFile(file)) {
            throw new InputException(
                    context.location.where(file),
                    "the task has " + Text.count(count, "case") + ", but this file is missing",
                    "make the cases first, as with cmsMake or task-maker");
        }
        return context.data(file);
    }
}
