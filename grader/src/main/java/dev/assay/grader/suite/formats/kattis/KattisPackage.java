package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.GroupedCases;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.util.List;

/** Reads a Kattis or ICPC package, in the legacy format, 2023-07-draft or 2025-09. */
final class KattisPackage {
    private KattisPackage() {}

    /** {@code given} overrides the package's own settings. */
    static Suite read(SuiteLocation location, Settings given, FormatAdvice advice) throws IOException {
        PackageContext context = new PackageContext(location);
        for (String file : List.of(ProblemYaml.NAME, "submissions/submissions.yaml", "generators/generators.yaml")) {
            context.expectExtension(file);
        }
        ProblemYaml problem = new ProblemYaml(context);
        if (problem.is("submit-answer")) {
            throw new InputException(
                    location.where(ProblemYaml.NAME),
                    "submit-answer problems have no program to run, and are not supported",
                    "leave this package out");
        }
        Settings settings = given.over(problem.settings(given));
        BuildExtras buildExtras = ContestLanguages.apply(context, problem.buildExtras());
        KattisData data = new KattisData(context, problem, buildExtras);
        KattisPrograms programs = new KattisPrograms(context, problem.isLegacy);
        List<JuryProgram> graders = programs.in("graders");
        GroupedCases grouped = data.hasLegacyScoring()
                ? LegacyGroups.of(context, problem, data, graders.size() == 1)
                : Kattis2025Groups.of(context, problem, data);
        List<TestCase> cases = TestCase.markShared(grouped.cases());
        if (cases.isEmpty()) {
            context.error(
                    FindingCode.NO_CASES,
                    "data",
                    "no test cases were found",
                    "put NAME.in and NAME.ans in data/secret");
        } else if (cases.stream().allMatch(test -> test.name().startsWith("sample/"))) {
            context.warning(
                    FindingCode.NO_SECRET_CASES,
                    "data/secret",
                    "the samples are the only cases",
                    "add cases to data/secret, or run the package's generators");
        }
        context.noteMissingTimeLimit(settings);
        if (!context.names("static_validator").isEmpty()) {
            context.error(
                    FindingCode.NOT_CHECKED,
                    "static_validator",
                    "programs of this kind are not run",
                    "run them by other means");
        }
        List<ReferenceSolution> referenceSolutions = new Submissions(context, problem.isLegacy, cases).read();
        Scoring scoring = grouped.scoring();
        boolean usesGrader = scoring != null && !scoring.customGroups().isEmpty();
        ProblemConfig config = new ProblemConfig(
                checkerConfig(context, problem, programs).withGrader(usesGrader ? graders.get(0) : null),
                scoring,
                problem.timeRule(),
                buildExtras,
                programs.inputValidators(),
                data.selfTests,
                advice,
                context.location.boundary(),
                problem.dataRules());
        return new Suite(
                location.name(),
                location.origin(),
                location.root(),
                cases,
                settings,
                referenceSolutions,
                context.findings,
                config);
    }

    private static CheckerConfig checkerConfig(PackageContext context, ProblemYaml problem, KattisPrograms finder)
            throws IOException {
        List<JuryProgram> programs = finder.outputValidators();
        boolean interactive = problem.is("interactive");
        boolean needsOne = problem.is("custom") || interactive || problem.is("multi-pass");
        if (needsOne && programs.isEmpty()) {
            throw new InputException(
                    context.location.where(ProblemYaml.NAME),
                    "the problem needs an output validator of its own, and has none",
                    finder.addOutputValidator(problem.isLegacy ? "output_validators" : "output_validator"));
        }
        if (problem.isLegacy && !needsOne && !programs.isEmpty()) {
            context.error(
                    FindingCode.NOT_CHECKED,
                    programs.get(0).name(),
                    "this program is not used, since problem.yaml asks for the default validator",
                    "add validation: custom to problem.yaml, or remove the program");
            programs = List.of();
        }
        if (interactive && programs.size() > 1) {
            throw new InputException(
                    context.location.where("output_validators"),
                    "an interactive problem has one output validator, not " + programs.size(),
                    "put its files into one folder");
        }
        CheckerConfig.Points points = !problem.is("scoring")
                ? CheckerConfig.Points.FORBIDDEN
                : !problem.isLegacy
                        ? CheckerConfig.Points.ABSOLUTE
                        : problem.is("score") ? CheckerConfig.Points.REQUIRED : CheckerConfig.Points.FORBIDDEN;
        return new CheckerConfig(
                programs.isEmpty() ? CheckerConfig.KATTIS : null,
                interactive ? List.of() : programs,
                interactive ? programs.get(0) : null,
                problem.passes(),
                points,
                null);
    }
}
