package dev.assay.grader.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Results;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The reports that one command was asked for. */
public final class Reports {
    private final Map<ReportFormat, Destination> destinations;
    private final Map<String, String> environment;
    private final boolean showsHidden;

    private final @Nullable String title;
    private final @Nullable ChartFiles charts;

    private Reports(
            Map<ReportFormat, Destination> destinations,
            Map<String, String> environment,
            boolean showsHidden,
            @Nullable String title,
            @Nullable ChartFiles charts) {
        this.title = title;
        this.charts = charts;
        this.showsHidden = showsHidden;
        this.destinations = destinations;
        this.environment = environment;
    }

    /**
     * Checks, before any work is done, that every file can be written, and makes missing folders.
     *
     * @param files {@code -} stands for standard output
     * @param environment the process's variables, which tell whether this is GitHub Actions
     * @throws InputException with every path that cannot be written, or that two formats share
     */
    public static Reports open(Map<ReportFormat, Path> files, Map<String, String> environment) {
        Map<ReportFormat, Destination> destinations = new TreeMap<>();
        Map<Path, ReportFormat> taken = new HashMap<>();
        List<Diagnostic> problems = new ArrayList<>();
        for (Map.Entry<ReportFormat, Path> file : new TreeMap<>(files).entrySet()) {
            ReportFormat format = file.getKey();
            Destination destination = Destination.of(file.getValue());
            destinations.put(format, destination);
            try {
                destination.prepare();
                ReportFormat other = taken.putIfAbsent(destination.identity(), format);
                if (other != null && !destination.path().startsWith("/dev/null")) {
                    problems.add(new Diagnostic(
                            "--" + format.flag(),
                            "--" + other.flag() + " also writes to " + destination.path(),
                            "give each report a file of its own"));
                }
            } catch (IOException e) {
                problems.add(cannotWrite(format, destination, e));
            }
        }
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
        return new Reports(destinations, environment, false, null, null);
    }

    /** The same reports, with hidden cases in full wherever they go. */
    public Reports showingHidden() {
        return new Reports(destinations, environment, true, title, charts);
    }

    /**
     * The same reports under a title, and with each chart as a file in a folder. Either may be null.
     *
     * @throws InputException if the folder cannot be written
     */
    public Reports presented(@Nullable String newTitle, @Nullable Path chartFolder) {
        ChartFiles files = chartFolder == null ? null : new ChartFiles(chartFolder);
        if (files != null) {
            try {
                files.prepare();
            } catch (IOException e) {
                throw new InputException(List.of(cannotWrite(files, e)));
            }
        }
        return new Reports(destinations, environment, showsHidden, newTitle, files);
    }

    /** Whether charts were asked for as files, and these results have none. */
    public boolean lacksCharts(Results results) {
        return charts != null
                && ChartFiles.charts(ReportModel.of(results, List.of())).isEmpty();
    }

    /** What the terminal may show. In a CI job it is a log that others can read. */
    public Results forTerminal(Results results) {
        return !showsHidden && HiddenCases.isCiJob(environment) ? HiddenCases.withhold(results) : results;
    }

    /** JUnit XML and Markdown are made to be published. The results file is the record of a run, and always whole. */
    private boolean isPublished(ReportFormat format) {
        return format == ReportFormat.JUNIT
                || format == ReportFormat.MARKDOWN
                || (format != ReportFormat.JSON && HiddenCases.isCiJob(environment));
    }

    /**
     * Writes one report to a file, and makes missing folders.
     *
     * @throws InputException if it cannot be written
     */
    public static void writeFile(ReportFormat format, Results results, Path file) {
        List<Diagnostic> failures = open(Map.of(format, file), Map.of())
                .write(results, List.of(), new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        if (!failures.isEmpty()) {
            throw new InputException(failures);
        }
    }

    /** Whether any report file was asked for. If none was, the details that only files show need not be collected. */
    public boolean wantsFiles() {
        return !destinations.isEmpty();
    }

    /** Whether a report goes to standard output, which then should carry nothing else. */
    public boolean usesStdout() {
        for (Destination destination : destinations.values()) {
            if (destination.kind() == Destination.Kind.STDOUT) {
                return true;
            }
        }
        return false;
    }

    /**
     * Writes every report, the results file first. One that fails does not stop the others.
     *
     * @param history results of earlier commits, oldest first, for trends
     * @param out standard output
     * @return what could not be written
     */
    public List<Diagnostic> write(Results results, List<Results> history, PrintStream out) {
        ReportModel model = ReportModel.of(results, history, title);
        List<Diagnostic> failures = new ArrayList<>();
        for (Map.Entry<ReportFormat, Destination> entry : destinations.entrySet()) {
            ReportFormat format = entry.getKey();
            try {
                entry.getValue()
                        .write(
                                stream ->
                                        write(format, isPublished(format) ? published(model, history) : model, stream),
                                out);
            } catch (IOException e) {
                failures.add(cannotWrite(format, entry.getValue(), e));
            } catch (RuntimeException | OutOfMemoryError e) {
                failures.add(fault("--" + format.flag(), e));
            }
        }
        if (charts != null) {
            try {
                charts.write(published(model, history));
            } catch (IOException e) {
                failures.add(cannotWrite(charts, e));
            } catch (RuntimeException | OutOfMemoryError e) {
                failures.add(fault("--svg", e));
            }
        }
        if ("true".equals(environment.get("GITHUB_ACTIONS"))) {
            try {
                writeToGitHub(published(model, history), out, failures);
            } catch (RuntimeException | OutOfMemoryError e) {
                failures.add(fault("GitHub Actions", e));
            }
        }
        return failures;
    }

    /** A Markdown file shows the charts' files, if there are any. */
    private void write(ReportFormat format, ReportModel model, OutputStream stream) throws IOException {
        Destination destination = requireNonNull(destinations.get(format));
        if (format == ReportFormat.MARKDOWN && charts != null && destination.kind() == Destination.Kind.FILE) {
            stream.write(MarkdownReport.render(model, charts.linkFrom(destination.path()))
                    .getBytes(UTF_8));
        } else {
            format.write(model, stream);
        }
    }

    private ReportModel published(ReportModel model, List<Results> history) {
        Results results = showsHidden ? model.results() : HiddenCases.withhold(model.results());
        return results.equals(model.results()) ? model : ReportModel.of(results, history, title);
    }

    private void writeToGitHub(ReportModel model, PrintStream out, List<Diagnostic> failures) {
        if (!usesStdout()) {
            GitHubActions.annotate(model, environment.getOrDefault("GITHUB_WORKSPACE", ""), out);
        }
        String summary = environment.getOrDefault(GitHubActions.SUMMARY_VARIABLE, "");
        Destination markdown = destinations.get(ReportFormat.MARKDOWN);
        if (summary.isEmpty() || (markdown != null && markdown.path().equals(Path.of(summary)))) {
            return;
        }
        try {
            GitHubActions.appendSummary(model, Path.of(summary));
        } catch (IOException e) {
            failures.add(new Diagnostic(
                    GitHubActions.SUMMARY_VARIABLE,
                    "cannot add to the job summary: " + FileTrees.reason(e),
                    "run Assay in a step of its own, or unset the variable"));
        }
    }

    private static Diagnostic cannotWrite(ChartFiles files, IOException e) {
        return new Diagnostic(
                "--svg",
                "cannot write into " + files.folder() + ": " + FileTrees.reason(e),
                "name a folder that you can write to, on a disk with room");
    }

    private static Diagnostic cannotWrite(ReportFormat format, Destination destination, IOException e) {
        return new Diagnostic(
                "--" + format.flag(),
                "cannot write " + destination.path() + ": " + FileTrees.reason(e),
                "name a file in a folder that you can write to, on a disk with room");
    }

    private static Diagnostic fault(String where, Throwable e) {
        return new Diagnostic(
                where,
                "Assay failed to make this report: " + e,
                e instanceof OutOfMemoryError
                        ? "give Java more memory, as with JAVA_TOOL_OPTIONS=-Xmx4g"
                        : "report this as a bug, with the results file from --json");
    }
}
