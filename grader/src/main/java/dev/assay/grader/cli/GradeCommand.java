package dev.assay.grader.cli;

import dev.assay.grader.app.GradeRun;
import dev.assay.grader.batch.BatchRunner;
import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.batch.Journal;
import dev.assay.grader.console.ProgressBar;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.session.Session;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.discovery.SuiteFinder;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code assay grade}. */
final class GradeCommand implements Command {
    @Override
    public Syntax syntax() {
        return new Syntax(
                "Run programs over test suites, and judge every case.",
                "PATH...",
                List.of(
                        ProgramOptions.GROUP,
                        SettingOptions.LIMITS,
                        SettingOptions.JUDGING,
                        SettingOptions.SELECTION,
                        RunOptions.RUNNING,
                        LargeRunOptions.GROUP,
                        ReportOptions.GROUP),
                List.of(
                        "A PATH is a suite, a zip of one, or a tree that holds many. With no program named, each suite's",
                        "accepted solutions run. Flags beat a suite's assay.yaml, which beats the defaults.",
                        "",
                        "  assay grade tests -s solve.cpp -t 1s -m 256MiB",
                        "  assay grade problems --solutions hand-ins --gradebook marks.csv"),
                false);
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        if (arguments.operands().isEmpty()) {
            throw new InputException(
                    "assay grade",
                    "no suite is named",
                    "give a folder or a zip of test cases, like assay grade tests -s solve.py");
        }
        Settings flags = SettingOptions.read(arguments);
        ProgramOptions programs = new ProgramOptions(arguments, context);
        ReportOptions reports = new ReportOptions(arguments, context);
        LargeRunOptions spread = new LargeRunOptions(arguments, context);
        Progress progress = ProgressBar.on(context.err());
        Results results;
        try (Session session = RunOptions.open(arguments, context);
                Journal journal = spread.journal(session)) {
            SuiteFinder.Found found = SuiteFinder.findWithRest(
                    arguments.operandPaths(), flags, programs.paths(), session.work()::newDirectory);
            List<Suite> suites = found.chosen();
            SettingOptions.checkTimeFactors(suites, session.languages());
            List<GradingJob> entries = programs.entries(suites, found.all(), session);
            reports.spare(found.all(), List.of());
            List<Source> sources = new ArrayList<>();
            boolean untrusted = false;
            for (GradingJob entry : entries) {
                sources.add(entry.source());
                untrusted |= !entry.source().isTrusted();
            }
            List<Finding> findings = new ArrayList<>(spread.usesSlurm() ? List.of() : session.checkMachine(untrusted));
            for (Suite suite : suites) {
                findings.addAll(suite.findings());
            }
            findings.addAll(programs.findings());
            TerminalReport.printWarnings(findings, context.err());
            if (spread.usesSlurm()) {
                results = spread.runOnSlurm("grade", findings, progress);
            } else {
                ProgramBuilder builder = session.builder(found.all(), sources);
                BatchRunner batch =
                        new BatchRunner(session, builder, RunOptions.jobs(arguments, suites), progress, journal);
                List<GradingJob> ours = spread.share(suites, entries, builder);
                results = spread.finish(
                        GradeRun.run(session, batch, suites, ours, findings, reports.wantsFiles()), journal);
            }
        } finally {
            progress.end();
        }
        return reports.publish(results);
    }
}
