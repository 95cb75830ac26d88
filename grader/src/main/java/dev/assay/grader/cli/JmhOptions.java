package dev.assay.grader.cli;

import dev.assay.grader.console.ProgressBar;
import dev.assay.grader.measure.Budget;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.importers.SavedResults;
import dev.assay.grader.measure.jmh.JmhJar;
import dev.assay.grader.measure.jmh.JmhRun;
import dev.assay.grader.model.Results;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.session.Session;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The flag that names JMH jars, and the benchmarking of those. */
final class JmhOptions {
    static final Option JMH = Option.values(
            "--jmh",
            "JAR",
            "A jar of JMH benchmarks. Repeatable; the first is the baseline. JMH's own options go after --.");
    static final Command.Group GROUP = new Command.Group("JMH", List.of(JMH));

    private JmhOptions() {}

    /** Whether the run is of JMH jars. Refuses what would do nothing, with them or without them. */
    static boolean areGiven(Arguments arguments) {
        if (!arguments.has(JMH)) {
            if (!arguments.passedOn().isEmpty()) {
                throw new InputException(
                        "--",
                        "the words after it are JMH's options, and no jar is named",
                        "name one with --jmh; a command goes after -c, in quotes");
            }
            return false;
        }
        if (!arguments.operands().isEmpty()) {
            throw new InputException(
                    arguments.operands().get(0),
                    "JMH jars take no suite",
                    "give each jar its own --jmh, and put JMH's patterns and options after --");
        }
        for (Command.Group group : List.of(
                ProgramOptions.GROUP,
                SettingOptions.LIMITS,
                SettingOptions.JUDGING,
                SettingOptions.SELECTION,
                RunOptions.BUILDING)) {
            for (Option option : group.options()) {
                if (arguments.has(option)) {
                    throw new InputException(
                            option.longName(),
                            "it does not apply to JMH jars",
                            "leave it out; JMH's own options, such as -to and -jvmArgs, go after --");
                }
            }
        }
        return true;
    }

    static Results measure(
            Arguments arguments, Context context, ThresholdOptions deciding, BenchCommand.@Nullable Trees trees)
            throws IOException {
        Budget effort = BenchCommand.effort(arguments);
        PairingMode schedule = BenchCommand.schedule(arguments);
        List<JmhJar.Source> sources = sources(arguments.paths(JMH), trees);
        Progress progress = ProgressBar.on(context.err());
        Results results;
        try (Session session = RunOptions.open(arguments, context)) {
            JmhJar.Setup setup = new JmhJar.Setup(session, context.environment(), arguments.passedOn());
            results = new JmhRun(setup, schedule, deciding.thresholds(), progress, context.interruption())
                    .run(sources, trees != null, effort);
        } finally {
            progress.end();
        }
        TerminalReport.printWarnings(results.findings(), context.err());
        return results;
    }

    private static List<JmhJar.Source> sources(List<Path> jars, BenchCommand.@Nullable Trees trees) {
        boolean namesakes = jars.stream().map(FileNames::name).distinct().count() < jars.size();
        Path base = trees == null ? Path.of("").toAbsolutePath() : trees.newBase();
        Set<String> taken = new HashSet<>();
        List<JmhJar.Source> sources = new ArrayList<>();
        for (Path jar : jars) {
            if (!Files.isRegularFile(base.resolve(jar))) {
                throw new InputException(
                        "--jmh",
                        jar + " is not a file" + (trees == null ? "" : " in the copy of the working tree"),
                        trees == null
                                ? "check the path, and build the jar first"
                                : "give a --build that makes it; files that git ignores are not copied");
            }
            String name = SavedResults.unique(namesakes ? jar.toString() : FileNames.name(jar), taken);
            if (trees != null) {
                sources.add(new JmhJar.Source(
                        name + " at " + trees.oldName(), trees.oldBase().resolve(jar), trees.oldBase()));
            }
            sources.add(new JmhJar.Source(name, base.resolve(jar), base));
        }
        return sources;
    }
}
