package dev.assay.grader.suite.formats.polygon;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.GroupedCases;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.XmlElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a package that Polygon exported. */
public final class PolygonPackage {
    /** The stock checkers that are built in, and so need no compiler. */
    public static final List<String> BUILT_IN = List.of(
            "wcmp", "ncmp", "icmp", "hcmp", "yesno", "nyesno", "lcmp", "fcmp", "rcmp4", "rcmp6", "rcmp9", "dcmp",
            "acmp", "rncmp");

    static final String FETCH_AGAIN = "download the package again";
    static final String FILE = "problem.xml";

    private final PackageContext context;
    private final XmlElement problem;
    private final String where;

    PolygonPackage(PackageContext context, XmlElement problem) {
        this.context = context;
        this.problem = problem;
        this.where = context.location.where(FILE);
    }

    /** {@code given} overrides the package's own settings. */
    static Suite read(SuiteLocation location, Settings given, FormatAdvice advice) throws IOException {
        PackageContext context = new PackageContext(location);
        return new PolygonPackage(context, XmlElement.parse(context.text(FILE), location.where(FILE), FETCH_AGAIN))
                .suite(given, advice);
    }

    static XmlElement mainTestset(List<XmlElement> sets) {
        return sets.stream()
                .filter(set -> set.attribute("name").equals("tests"))
                .findFirst()
                .orElse(sets.get(0));
    }

    private Suite suite(Settings given, FormatAdvice advice) throws IOException {
        List<XmlElement> sets = problem.all("judging/testset");
        if (sets.isEmpty()) {
            throw new InputException(
                    where,
                    "it has no judging/testset, so it is not a Polygon package",
                    "rename the file to have the folder read as a plain suite");
        }
        XmlElement judging = problem.first("judging").orElseThrow();
        XmlElement testset = mainTestset(sets);
        for (XmlElement other : sets) {
            if (!other.equals(testset) && !other.all("tests/test").isEmpty()) {
                context.notChecked(
                        FILE,
                        "the test set " + Text.quote(other.attribute("name")) + " is not run",
                        "move its tests into the set named tests");
            }
        }
        if (!List.of("", "1").contains(judging.attribute("run-count"))) {
            throw new InputException(
                    where,
                    "problems that run a solution twice on each test are not supported",
                    "convert it to a Kattis multi-pass package");
        }
        JuryProgram interactor =
                problem.first("assets/interactor/source").map(this::juryProgram).orElse(null);
        boolean percent =
                judging.attribute("treat-points-from-checker-as-percent").equals("true");
        CheckerConfig judges = checkerConfig(interactor, CheckerConfig.Points.SHARE);
        boolean readsGroup = judges.checkers().size() == 1
                && PolygonSources.readsGroup(judges.checkers().get(0));
        PolygonTests tests = new PolygonTests(context, testset, readsGroup);
        GroupedCases grouped = tests.read(judges, percent);
        if (grouped.cases().isEmpty()) {
            context.error(FindingCode.NO_CASES, FILE, "no test cases were found", "download the full package");
        }
        Scoring scoring = grouped.scoring();
        CheckerConfig.Points points = percent
                ? CheckerConfig.Points.PERCENT
                : scoring == null || !scoring.scored() ? CheckerConfig.Points.SHARE : CheckerConfig.Points.ABSOLUTE;
        List<ProblemConfig.SelfTest> selfTests = new ArrayList<>(tests.unanswered);
        problem.all("assets/validators/validator/testset")
                .forEach(set -> selfTests.addAll(new PolygonTests(context, set, false).selfTests(false)));
        problem.all("assets/checker/testset")
                .forEach(set -> selfTests.addAll(new PolygonTests(context, set, readsGroup).selfTests(true)));
        List<JuryProgram> validators = problem.all("assets/validators/validator/source").stream()
                .map(this::juryProgram)
                .toList();
        BuildExtras buildExtras = BuildExtras.NONE
                .withResources(resources(true))
                .withFilesInDirectory(!resources(true).isEmpty());
        ProblemConfig config = new ProblemConfig(
                checkerConfig(interactor, points),
                scoring,
                null,
                buildExtras,
                validators,
                selfTests,
                advice,
                context.location.boundary(),
                ProblemConfig.DataRules.NONE);
        SuiteLocation location = context.location;
        return new Suite(
                location.name(),
                location.origin(),
                location.root(),
                TestCase.markShared(grouped.cases()),
                given.over(settings(judging, testset, interactor != null)),
                new PolygonSolutions(context, testset.attribute("name"), grouped.cases()).read(problem),
                context.findings,
                config);
    }

    private Settings settings(XmlElement judging, XmlElement testset, boolean interactive) {
        Settings settings = with(Settings.NONE, Setting.TIME_LIMIT, testset.text("time-limit"), "ms");
        settings = with(settings, Setting.MEMORY_LIMIT, testset.text("memory-limit"), "B");
        for (Setting<String> setting : List.of(Setting.INPUT_FILE, Setting.OUTPUT_FILE)) {
            String name = judging.attribute(setting.name());
            settings = interactive || name.equals("stdin") || name.equals("stdout")
                    ? settings
                    : with(settings, setting, name, "");
        }
        return settings;
    }

    private Settings with(Settings settings, Setting<?> setting, String text, String unit) {
        return text.isEmpty() ? settings : context.with(settings, setting, text + unit, where);
    }

    private CheckerConfig checkerConfig(@Nullable JuryProgram interactor, CheckerConfig.Points points) {
        String name = problem.first("assets/checker")
                .map(checker -> checker.attribute("name"))
                .orElse("");
        String stock = BUILT_IN.stream()
                .filter(known -> name.equals("std::" + known + ".cpp"))
                .findFirst()
                .orElse(null);
        List<JuryProgram> checkers = stock != null
                ? List.of()
                : problem.first("assets/checker/source").map(this::juryProgram).stream()
                        .toList();
        return new CheckerConfig(stock, checkers, interactor, 1, points, null);
    }

    JuryProgram juryProgram(XmlElement source) {
        String name = source.attribute("path");
        Set<Path> resources = new LinkedHashSet<>(JuryProgram.at(name, context.path(name), JuryProgram.Protocol.TESTLIB)
                .resources());
        if (source.attribute("type").startsWith("c")) {
            resources.addAll(resources(false));
        }
        return new JuryProgram(
                name,
                context.path(name),
                JuryProgram.Protocol.TESTLIB,
                PolygonLanguages.of(source.attribute("type")),
                List.copyOf(resources));
    }

    /** The files that go with solutions, or else the headers. */
    private List<Path> resources(boolean forSolutions) {
        return problem.all("files/resources/file").stream()
                .filter(file -> forSolutions
                        ? file.all("assets/asset").stream()
                                .anyMatch(asset -> asset.attribute("name").equals("solution"))
                        : JuryProgram.isHeader(context.path(file.attribute("path"))))
                .map(file -> context.path(file.attribute("path")))
                .filter(Files::isRegularFile)
                .toList();
    }
}
