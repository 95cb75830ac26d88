package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.GroupedCases;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Reads a Kattis or ICPC package, in the legacy format, 2023-07-draft or 2025-09. */
final class KattisPackage {
    private KattisPackage() {}

    /** {@code given} beats the package's own settings. */
    static Suite read(SuiteLocation location, Settings given, FormatAdvice advice) throws IOException {
        PackageContext reading = new PackageContext(location);
        ProblemYaml problem = new ProblemYaml(reading);
        if (problem.is("submit-answer")) {
            throw new InputException(
                    location.where(ProblemYaml.NAME),
                    "submit-answer problems have no program to run, and are not supported",
                    "leave this package out");
        }
        Settings settings = given.over(problem.settings());
        BuildExtras buildExtras = problem.buildExtras();
        KattisData data = new KattisData(reading, problem, buildExtras);
        GroupedCases grouped = problem.isLegacy
                ? LegacyGroups.of(reading, problem, data)
                : Kattis2025Groups.of(reading, problem, data);
        List<TestCase> cases = TestCase.markShared(grouped.cases());
        if (cases.isEmpty()) {
            reading.error(
                    FindingCode.NO_CASES,
                    "data",
                    "no test cases were found",
                    "put NAME.in and NAME.ans in data/secret");
        } else if (cases.stream().allMatch(test -> test.name().startsWith("sample/"))) {
            reading.warning(
                    FindingCode.NO_SECRET_CASES,
                    "data/secret",
                    "the samples are the only cases",
                    "add cases to data/secret, or run the package's generators");
        }
        if (settings.get(Setting.TIME_LIMIT).isEmpty()) {
            reading.findings.add(Finding.note(
                    FindingCode.NO_TIME_LIMIT,
                    null,
                    null,
                    "the package states no time limit, so " + Units.time(settings.timeLimit())
                            + " applies; -t sets one, and assay validate infers one"));
        }
        for (String folder : List.of("answer_validators", "static_validator")) {
            if (!reading.names(folder).isEmpty()) {
                reading.notChecked(folder, "programs of this kind are not run", "run them by other means");
            }
        }
        List<ReferenceSolution> examples = new Submissions(reading, problem.isLegacy, cases).read();
        ProblemConfig rules = new ProblemConfig(
                judging(reading, problem),
                grouped.scoring(),
                problem.timeRule(),
                buildExtras,
                ProgramFinder.validators(location.root()),
                data.selfTests,
                advice);
        return new Suite(
                location.name(),
                location.origin(),
                location.root(),
                cases,
                settings,
                examples,
                reading.findings,
                rules);
    }

    private static CheckerConfig judging(PackageContext reading, ProblemYaml problem) throws IOException {
        List<JuryProgram> tools = outputValidators(reading);
        boolean interactive = problem.is("interactive");
        boolean needsOne = problem.is("custom") || interactive || problem.is("multi-pass");
        if (needsOne && tools.isEmpty()) {
            throw new InputException(
                    reading.location.where(ProblemYaml.NAME),
                    "the problem needs an output validator of its own, and has none",
                    "put one in " + (problem.isLegacy ? "output_validators/" : "output_validator/"));
        }
        if (problem.isLegacy && !needsOne && !tools.isEmpty()) {
            reading.notChecked(
                    tools.get(0).name(),
                    "this program is not used, since problem.yaml asks for the default validator",
                    "add validation: custom to problem.yaml, or remove the program");
            tools = List.of();
        }
        if (interactive && tools.size() > 1) {
            throw new InputException(
                    reading.location.where("output_validators"),
                    "an interactive problem has one output validator, not " + tools.size(),
                    "put its files into one folder");
        }
        CheckerConfig.Points points = !problem.is("scoring")
                ? CheckerConfig.Points.FORBIDDEN
                : !problem.isLegacy
                        ? CheckerConfig.Points.ABSOLUTE
                        : problem.is("score") ? CheckerConfig.Points.REQUIRED : CheckerConfig.Points.FORBIDDEN;
        return new CheckerConfig(
                tools.isEmpty() ? CheckerConfig.KATTIS : null,
                interactive ? List.of() : tools,
                interactive ? tools.get(0) : null,
                problem.passes(),
                points);
    }

    /** Drafts moved from one folder to the other, so either is taken in any version. */
    private static List<JuryProgram> outputValidators(PackageContext reading) throws IOException {
        List<JuryProgram> inside = ProgramFinder.in(reading.location.root(), "output_validator");
        if (inside.isEmpty()) {
            return ProgramFinder.in(reading.location.root(), "output_validators");
        }
        return inside.size() == 1 && Files.isDirectory(inside.get(0).path())
                ? inside
                : List.of(ProgramFinder.tool("output_validator", reading.path("output_validator")));
    }
}
