package dev.assay.grader.cli;

import dev.assay.grader.batch.Batch;
import dev.assay.grader.batch.Entry;
import dev.assay.grader.batch.Journal;
import dev.assay.grader.batch.Workshop;
import dev.assay.grader.grade.Grading;
import dev.assay.grader.program.Source;
import dev.assay.grader.report.terminal.ProgressBar;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.results.Finding;
import dev.assay.grader.results.Results;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteFinder;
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
        Progress progress = ProgressBar.on(context.err());
        Results results;
        try (Workshop workshop = RunOptions.open(arguments, context)) {
            List<Suite> suites =
                    SuiteFinder.find(arguments.operandPaths(), flags, programs.paths(), workshop.work()::newDirectory);
            SettingOptions.checkTimeFactors(suites, workshop.languages());
            List<Entry> entries = programs.entries(suites, workshop);
            List<Source> sources = new ArrayList<>();
            boolean untrusted = false;
            for (Entry entry : entries) {
                sources.add(entry.source());
                untrusted |= !entry.source().isTrusted();
            }
            List<Finding> findings = new ArrayList<>(workshop.checkMachine(untrusted));
            for (Suite suite : suites) {
                findings.addAll(suite.findings());
            }
            findings.addAll(programs.findings());
            TerminalReport.printWarnings(findings, context.err());
            Batch batch = new Batch(
                    workshop,
                    workshop.builder(suites, sources),
                    RunOptions.jobs(arguments, suites),
                    progress,
                    Journal.NONE);
            results = Grading.run(workshop, batch, suites, entries, findings, reports.wantsFiles());
        } finally {
            progress.end();
        }
        return reports.publish(results);
    }
}
