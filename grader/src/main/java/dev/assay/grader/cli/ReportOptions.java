package dev.assay.grader.cli;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.app.ResultsWithHistory;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.report.GradebookGuard;
import dev.assay.grader.report.MissingMarks;
import dev.assay.grader.report.ReportFormat;
import dev.assay.grader.report.Reports;
import dev.assay.grader.report.SideNames;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.feedback.FeedbackDirectory;
import dev.assay.grader.report.feedback.GradescopeReport;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The flags that ask for reports, and the last step of every command that has results. */
final class ReportOptions {
    private static final Map<ReportFormat, Option> FILES = new LinkedHashMap<>();

    static final Option VERBOSE =
            Option.toggle("-v --verbose", "Show everything in the terminal, not just the first few of each kind.");
    private static final Option SHOW_HIDDEN = Option.toggle(
            "--show-hidden", "Show hidden cases in full in JUnit XML, Markdown and a CI job's output too.");
    private static final Option TITLE = Option.value("--title", "TEXT", "A title for the reports and charts.");
    private static final Option SVG =
            Option.value("--svg", "DIR", "Write each chart of a timing report as an SVG file.");
    static final Command.Group GROUP = group();

    /** For the commands that show saved results. Those that time programs have the flag among the programs' own. */
    private static final Option SIDE_NAME =
            Option.values("-n --name", "NAME", "A name for a side. Repeatable: first the old side, then the new one.");

    static final Command.Group SIDES = new Command.Group("Names", List.of(SIDE_NAME));

    private static final Option FEEDBACK_DIRECTORY =
            Option.value("--feedback", "DIR", "Write a web page for each student, with their score and failures.");

    /** For the commands whose results can be a class's. */
    static final Command.Group FEEDBACK = new Command.Group(
            "For students", List.of(FEEDBACK_DIRECTORY, requireNonNull(FILES.get(ReportFormat.GRADESCOPE))));

    private final Map<ReportFormat, Path> files = new EnumMap<>(ReportFormat.class);
    private final List<Path> outputs = new ArrayList<>();
    private final Reports reports;
    private final @Nullable FeedbackDirectory feedback;
    private final Context context;
    private final boolean verbose;
    private final boolean showsHidden;
    private final boolean isRegrade;
    private final @Nullable String title;
    private final @Nullable Path chartFolder;
    private final List<String> sideNames;

    /** Checks that the reports can be written, so create this before the work starts. */
    ReportOptions(Arguments arguments, Context context) {
        for (Map.Entry<ReportFormat, Option> format : FILES.entrySet()) {
            for (Path path : arguments.paths(format.getValue())) {
                files.put(
                        format.getKey(),
                        path.toString().equals("-")
                                ? path
                                : context.invocation().resolve(path));
            }
        }
        this.context = context;
        this.showsHidden = arguments.has(SHOW_HIDDEN);
        this.isRegrade = GradeCommand.isRegrade(arguments);
        this.title = arguments
                .value(TITLE, text -> text)
                .filter(text -> !text.isBlank())
                .orElse(null);
        Path charts = arguments.path(SVG);
        this.chartFolder = charts == null ? null : context.invocation().resolve(charts);
        this.sideNames = arguments.has(SIDE_NAME) ? arguments.values(SIDE_NAME) : CommandOptions.sideNames(arguments);
        if (Set.copyOf(sideNames).size() < sideNames.size()) {
            throw new InputException("-n", "two sides have the same name", "give each side a name of its own");
        }
        this.reports = open(files);
        Path pages = arguments.path(FEEDBACK_DIRECTORY);
        this.feedback = pages == null
                ? null
                : FeedbackDirectory.open(
                        context.invocation().resolve(pages),
                        context.invocation().resolve(arguments.paths(ProgramOptions.SOLUTIONS)));
        outputs.addAll(files.values());
        if (pages != null) {
            outputs.add(pages);
        }
        if (chartFolder != null) {
            outputs.add(chartFolder);
        }
        this.verbose = arguments.has(VERBOSE);
        if (!files.isEmpty()) {
            List<String> words = new ArrayList<>(arguments.operands());
            for (Arguments.Given given : arguments.given()) {
                if (!FILES.containsValue(given.option())
                        && !GROUP.options().contains(given.option())
                        && !given.option().equals(SIDE_NAME)) {
                    words.add(given.value());
                }
            }
            protect(context.invocation()
                    .resolve(words.stream().map(FileNames::path).toList()));
        }
    }

    private Reports open(Map<ReportFormat, Path> paths) {
        Reports opened = Reports.open(paths, context.invocation().environment()).presented(title, chartFolder);
        return showsHidden ? opened.showingHidden() : opened;
    }

    /** The reports that can still be written: after a loss, those that replace no file. */
    private Reports remaining(boolean hasLoss, boolean lacksScore) {
        Map<ReportFormat, Path> rest = new EnumMap<>(files);
        rest.values().removeIf(file -> hasLoss && Files.isRegularFile(file));
        rest.keySet().removeIf(format -> lacksScore && format == ReportFormat.GRADESCOPE);
        return open(rest);
    }

    /** Whether a flag only says how to present the results. */
    static boolean includes(Option option) {
        return GROUP.options().contains(option) || FEEDBACK.options().contains(option);
    }

    private static Command.Group group() {
        for (ReportFormat format : ReportFormat.values()) {
            FILES.put(format, Option.value("--" + format.flag(), "FILE", format.help()));
        }
        List<Option> options = new ArrayList<>(FILES.values());
        options.remove(FILES.get(ReportFormat.GRADESCOPE));
        options.addAll(List.of(SVG, TITLE));
        options.add(VERBOSE);
        options.add(SHOW_HIDDEN);
        return new Command.Group("Reports", options);
    }

    /** Refuses a report that would overwrite a case or a reference solution. */
    void protectSuites(List<Suite> suites) {
        if (files.isEmpty()) {
            return;
        }
        for (Suite suite : suites) {
            protect(suite.files());
        }
    }

    /** Refuses a report that would overwrite an input, as happens when the report's own file name was left out. */
    void protect(List<Path> inputs) {
        for (Map.Entry<ReportFormat, Path> file : files.entrySet()) {
            Path report = file.getValue();
            if (!Files.isRegularFile(report)) {
                continue;
            }
            for (Path input : inputs) {
                if (input.endsWith(report.getFileName())
                        && FileTrees.real(input).equals(FileTrees.real(report))) {
                    throw new InputException(
                            "--" + file.getKey().flag(),
                            report + " is an input of this run",
                            "give the report a file of its own");
                }
            }
        }
    }

    /** The files and directories that are written. */
    List<Path> outputs() {
        return outputs;
    }

    boolean wantsFiles() {
        return reports.wantsFiles() || feedback != null;
    }

    /** Shows and writes the results, and returns the exit code. */
    int publish(Results results) {
        return publish(new ResultsWithHistory(results, List.of()));
    }

    int publish(ResultsWithHistory run) {
        Results results = sideNames.isEmpty() ? run.results() : SideNames.rename(run.results(), sideNames);
        requireJoined(results);
        Path gradebook = files.get(ReportFormat.GRADEBOOK);
        Optional<Diagnostic> loss = loss(results);
        Optional<Diagnostic> noScore =
                files.containsKey(ReportFormat.GRADESCOPE) ? GradescopeReport.obstacle(results) : Optional.empty();
        boolean isRefused = loss.isPresent() || noScore.isPresent();
        // Files come first: whoever reads the terminal through a pipe may be slow, or gone.
        List<Diagnostic> failures =
                new ArrayList<>((isRefused ? remaining(loss.isPresent(), noScore.isPresent()) : reports)
                        .write(results, run.history(), context.out().stream()));
        if (feedback != null && loss.isEmpty()) {
            failures.addAll(feedback.write(results));
        }
        Screen screen = reports.usesStdout() ? context.err() : context.out();
        if (title != null) {
            screen.print(Line.of(Style.BOLD, title));
            screen.blank();
        }
        TerminalReport.print(reports.forTerminal(results), run.history(), screen, verbose);
        for (String name : sideNames.isEmpty() ? sideNames : SideNames.surplus(results, sideNames)) {
            context.err().print(Line.of("-n " + name + " was not used: these results have no side left to name."));
        }
        if (reports.lacksCharts(results)) {
            context.err()
                    .print(
                            Line.of(
                                    "--svg wrote no file: it draws comparisons and groups of benchmarks, and these results have neither."));
        }
        if (gradebook != null && loss.isEmpty()) {
            TerminalReport.printWarnings(MissingMarks.warnings(results), context.err());
        }
        for (Diagnostic failure : failures) {
            context.err().print(failure);
        }
        loss.ifPresent(context.err()::print);
        noScore.ifPresent(context.err()::print);
        return !failures.isEmpty() ? ExitCode.FAULT : isRefused ? ExitCode.BAD_INPUT : ExitCode.of(results);
    }

    /** The marks of an earlier run that writing these results would lose. */
    private Optional<Diagnostic> loss(Results results) {
        return Optional.ofNullable(files.get(ReportFormat.GRADEBOOK))
                .flatMap(file -> GradebookGuard.loss(file, results))
                .or(() -> Optional.ofNullable(isRegrade ? files.get(ReportFormat.JSON) : null)
                        .flatMap(file -> GradebookGuard.lossOfResults(file, results)))
                .or(() -> Optional.ofNullable(feedback).flatMap(pages -> pages.loss(results)));
    }

    /** Marks are not written from a part of a class. */
    private void requireJoined(Results results) {
        boolean writesMarks = feedback != null || files.containsKey(ReportFormat.GRADEBOOK);
        if (writesMarks && results.findings().stream().anyMatch(finding -> finding.is(FindingCode.RUNS_NOT_JOINED))) {
            throw new InputException(
                    "assay report",
                    "the runs cannot be joined, and the latest lacks marks that the others have, so nothing was written",
                    "grade the whole class again, or regrade on the class's cases and points");
        }
    }
}
