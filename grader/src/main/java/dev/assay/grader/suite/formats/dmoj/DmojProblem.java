package dev.assay.grader.suite.formats.dmoj;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Validation;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.Dialect;
import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.SettingValues;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.GroupedCases;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.UniqueNames;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Reads a DMOJ problem. Its time and memory limits are kept by the site, and so are not among its files. */
final class DmojProblem {
    static final String FILE = "init.yml";

    private static final int USUAL_OUTPUT_BYTES = 24 << 20;

    private final PackageContext context;
    private final Settings given;
    private final Level top;
    private final DmojFiles files;
    private final DmojCheckers checkers;
    private final Set<String> names = new HashSet<>();

    DmojProblem(PackageContext context, Settings given, Supplier<Path> newTempDirectory) throws IOException {
        this.context = context;
        this.given = given;
        this.top = Level.of(
                context,
                context.yaml(FILE),
                null,
                "archive test_cases pretest_test_cases interactive unbuffered hints");
        this.files = new DmojFiles(context, top.get("archive").orElse(null), newTempDirectory);
        this.checkers = new DmojCheckers(files, top, given);
    }

    Suite suite(FormatAdvice advice) throws IOException {
        GroupedCases grouped = cases(entries());
        if (grouped.cases().isEmpty()) {
            context.error(
                    FindingCode.NO_CASES,
                    FILE,
                    "it lists no cases, and no archive has files that are named like cases",
                    "list them under test_cases");
        }
        if (checkers.isInteractive()
                && top.get("unbuffered").filter(SettingValues::toggleAt).isPresent()) {
            context.warning(
                    FindingCode.SETTINGS_NOT_READ,
                    FILE,
                    "the key \"unbuffered\" is not supported, so a solution that does not flush its output gets TLE",
                    "flush after each line");
        }
        Settings settings = given.over(Settings.NONE.with(Setting.OUTPUT_LIMIT, outputLimit(top)));
        context.noteMissingTimeLimit(settings);
        SuiteLocation location = context.location;
        ProblemConfig config = new ProblemConfig(
                checkers.config(),
                grouped.scoring(),
                Validation.TimeRule.USUAL,
                BuildExtras.NONE.withDialects(Dialect.defining("ONLINE_JUDGE")),
                ProgramFinder.validators(location.root()),
                List.of(),
                advice,
                context.location.boundary(),
                ProblemConfig.DataRules.NONE);
        return new Suite(
                location.name(),
                location.origin(),
                location.root(),
                TestCase.markShared(grouped.cases()),
                settings,
                List.of(),
                context.findings,
                config);
    }

    private List<Entry> entries() throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (Entry pretest : Entry.listed(context, PackageContext.section(top.map(), "pretest_test_cases"), top)) {
            entries.add(pretest.asPretest());
        }
        YamlNode cases = PackageContext.section(top.map(), "test_cases");
        entries.addAll(
                cases.isList()
                        ? Entry.listed(context, cases, top)
                        : Entry.matched(context, cases, top, files.archived()));
        return entries;
    }

    /**
     * A batch earns the least of its cases' points. A failure that is worth nothing ends the judging, so such an entry is
     * a group which all later ones require. Single cases that follow each other share a group, where they need one.
     */
    private GroupedCases cases(List<Entry> entries) throws IOException {
        List<TestCase> cases = new ArrayList<>();
        List<Scoring.Group> groups = new ArrayList<>();
        List<String> batches = new ArrayList<>();
        List<String> gate = List.of();
        String group = Scoring.ROOT;
        Entry previous = null;
        for (Entry entry : entries) {
            boolean isGate = entry.points() == 0;
            boolean continues = previous != null && !previous.isBatch() && (previous.points() == 0) == isGate;
            if (entry.isBatch()) {
                group = "batch " + (batches.size() + 1);
                Set<String> requires = new LinkedHashSet<>(gate);
                entry.dependencies().forEach(number -> requires.add(earlier(batches, number)));
                groups.add(Scoring.Group.of(
                        group, Scoring.ROOT, Scoring.Aggregation.MIN, entry.points(), List.copyOf(requires)));
                batches.add(group);
            } else if (!isGate && gate.isEmpty()) {
                group = Scoring.ROOT;
            } else if (!continues) {
                group = "from case " + (cases.size() + 1);
                groups.add(Scoring.Group.of(group, Scoring.ROOT, Scoring.Aggregation.SUM, null, gate));
            }
            gate = isGate ? List.of(group) : gate;
            for (Entry.Case one : entry.cases()) {
                cases.add(testCase(one, group, cases.size() + 1));
            }
            previous = entry;
        }
        return GroupedCases.summing(cases, groups);
    }

    private static String earlier(List<String> batches, YamlNode number) {
        int batch = PackageContext.wholeNumber(number, 1, Integer.MAX_VALUE);
        if (batch > batches.size()) {
            throw new InputException(
                    number.where(),
                    "dependencies has " + batch + ", which is no earlier batch",
                    "count the batches above this one from 1");
        }
        return batches.get(batch - 1);
    }

    private TestCase testCase(Entry.Case one, String group, int position) throws IOException {
        Level level = one.level();
        String where = level.map().where();
        boolean binary =
                level.get("binary_data").filter(SettingValues::toggleAt).isPresent();
        String in = one.input();
        String out = one.answer();
        Path input = in == null ? TestCase.NO_INPUT : files.data(in, where, binary);
        Path answer = out != null ? files.data(out, where, binary) : checkers.isInteractive() ? input : files.empty();
        if (out != null && answer.equals(input)) {
            answer = files.copy(answer); // A case whose two paths are equal counts as having no answer.
        }
        boolean hasOwnLimit = outputLimit(level) != outputLimit(top)
                && given.get(Setting.OUTPUT_LIMIT).isEmpty();
        TestCase.CaseConfig config = TestCase.CaseConfig.NONE
                .worth(group, one.points())
                .with()
                .hidden(true)
                .checkerArgs(checkers.arguments(level))
                .limits(hasOwnLimit ? new CaseLimits(null, null, outputLimit(level)) : CaseLimits.NONE)
                .build();
        String name = in == null
                ? Integer.toString(position)
                : PackageContext.inside(in, where).replaceFirst("(?<=[^/])\\.(in|txt)$", "");
        return new TestCase(UniqueNames.claim(name, names), input, answer, config);
    }

    private static long outputLimit(Level level) {
        return level.get("output_limit_length")
                .map(node -> PackageContext.wholeNumber(node, 1, Integer.MAX_VALUE))
                .orElse(USUAL_OUTPUT_BYTES);
    }
}
