package dev.assay.grader.cli;

import dev.assay.grader.batch.BatchRunner;
import dev.assay.grader.batch.Journal;
import dev.assay.grader.console.ProgressBar;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.session.Session;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.discovery.SuiteFinder;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Units;
import dev.assay.grader.validate.ValidateRun;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code assay validate}. */
final class ValidateCommand implements Command {
    private static final Option STRICT = Option.toggle(
            "--strict", "Fail on any warning about a suite, such as something that could not be checked.");
    private static final Option FULL_MATRIX =
            Option.toggle("--full-matrix", "Run every solution on every case, even after its result is settled.");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Check whether test suites can be trusted.",
                "PATH...",
                List.of(
                        new Group("Checks", List.of(STRICT, FULL_MATRIX)),
                        SettingOptions.LIMITS,
                        SettingOptions.JUDGING,
                        RunOptions.RUNNING,
                        LargeRunOptions.GROUP,
                        ReportOptions.GROUP),
                List.of(
                        "A PATH is a suite, a Kattis or Polygon package, a zip of one, or a tree that holds many. The data,",
                        "the validators, the checker, the example solutions and the time limit of each are checked.",
                        "",
                        "  assay validate contest --strict",
                        "  assay validate contest/maze --full-matrix --html maze.html"),
                false);
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        if (arguments.operands().isEmpty()) {
            throw new InputException(
                    "assay validate", "no suite is named", "give a folder or a zip, like assay validate contest");
        }
        Settings flags = SettingOptions.read(arguments);
        ProgramOptions programs = new ProgramOptions(arguments, context);
        ReportOptions reports = new ReportOptions(arguments, context);
        LargeRunOptions spread = new LargeRunOptions(arguments, context);
        Progress progress = ProgressBar.on(context.err());
        Results results;
        try (Session session = RunOptions.open(arguments, context);
                Journal journal = spread.journal(session)) {
            List<Suite> suites =
                    SuiteFinder.findAll(arguments.operandPaths(), flags, List.of(), session.work()::newDirectory);
            SettingOptions.checkTimeFactors(suites, session.languages());
            reports.spare(
                    suites,
                    suites.stream()
                            .flatMap(suite -> suite.examples().stream())
                            .map(ReferenceSolution::path)
                            .toList());
            if (spread.usesSlurm()) {
                return reports.publish(spread.runOnSlurm("validate", List.of(), progress));
            }
            List<Source> sources = new ArrayList<>();
            suites.forEach(suite -> suite.examples().forEach(example -> sources.add(Source.example(example, suite))));
            List<Finding> known = session.checkMachine(!sources.isEmpty());
            ProgramBuilder builder = session.builder(suites, sources);
            int jobs = RunOptions.jobs(arguments, suites);
            BatchRunner batch = new BatchRunner(session, builder, jobs, progress, journal);
            results = ValidateRun.run(
                    new ValidateRun.Means(session, builder, batch, jobs, progress),
                    new ValidateRun.Options(
                            arguments.has(STRICT),
                            arguments.has(FULL_MATRIX),
                            reports.wantsFiles(),
                            (suite, example) -> programs.rerun(suite, naming(example, suite, flags))),
                    suites,
                    spread.share(suites, builder),
                    known);
            results = spread.finish(results, journal);
        } finally {
            progress.end();
        }
        return reports.publish(results);
    }

    /** The flags that have {@code grade} run an example; null if none can. */
    private static @Nullable List<String> naming(ReferenceSolution example, Suite suite, Settings flags) {
        if (!example.args().isEmpty()
                || !Files.isDirectory(suite.origin())
                || !example.path().startsWith(suite.root())) {
            return null;
        }
        List<String> words = new ArrayList<>(List.of(
                "--solution",
                suite.origin().resolve(suite.root().relativize(example.path())).toString()));
        // Grading infers no limit.
        if (suite.rules().timeRule() != null && flags.get(Setting.TIME_LIMIT).isEmpty()) {
            words.addAll(List.of(
                    "--time-limit", Units.decimal(Units.seconds(suite.settings().timeLimit()), 3) + "s"));
        }
        return words;
    }
}
