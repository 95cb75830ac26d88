package dev.assay.grader.cli;

import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.batch.Journal;
import dev.assay.grader.batch.ValidationShare;
import dev.assay.grader.batch.resume.ResumeDirectory;
import dev.assay.grader.batch.shard.ShardPlanner;
import dev.assay.grader.batch.slurm.SlurmRun;
import dev.assay.grader.console.Line;
import dev.assay.grader.console.Style;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.session.Session;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The flags for runs that are too long to start again, or too large for one machine. */
final class LargeRunOptions {
    private static final int MAX_SHARDS = 10_000;

    /** Slurm's usual {@code MaxArraySize} allows no higher index. */
    private static final int MAX_TASKS = 1000;

    private static final Option RESUME = Option.value(
            "--resume",
            "DIR",
            "Record each result in DIR, and reuse those whose program, case and limits have not changed.");
    private static final Option SHARD =
            Option.value("--shard", "I/N", "Do part I of N, from 1. assay report merges the parts' --json files.");
    private static final Option SLURM =
            Option.value("--slurm", "N", "Run as a Slurm job array of N shards, wait, and merge them.");
    private static final Option SBATCH_OPTION = Option.values(
            "--sbatch-option", "OPTION", "Pass an option to sbatch, as in --sbatch-option=--time=30. Repeatable.");
    static final Command.Group GROUP = new Command.Group("Large runs", List.of(RESUME, SHARD, SLURM, SBATCH_OPTION));

    private final Arguments arguments;
    private final Context context;
    private final @Nullable ShardPlanner shardPlanner;

    LargeRunOptions(Arguments arguments, Context context) {
        this.arguments = arguments;
        this.context = context;
        this.shardPlanner = arguments.has(SHARD)
                ? arguments.value(SHARD, LargeRunOptions::parseShard).orElseThrow()
                : null;
        if (arguments.count(SLURM, MAX_TASKS).isPresent() && shardPlanner != null) {
            throw new InputException(
                    "--slurm", "it deals the shards itself, so it cannot take --shard", "give only one of them");
        }
        if (arguments.has(SBATCH_OPTION) && !usesSlurm()) {
            throw new InputException(
                    "--sbatch-option", "it does nothing without --slurm", "add --slurm N, or leave it out");
        }
    }

    private static ShardPlanner parseShard(String text) {
        Matcher shard = Pattern.compile("(\\d{1,5})/(\\d{1,5})").matcher(text.strip());
        int index = shard.matches() ? Integer.parseInt(shard.group(1)) : 0;
        int count = index > 0 ? Integer.parseInt(shard.group(2)) : 0;
        if (index < 1 || index > count || count > MAX_SHARDS) {
            throw new BadValueException(
                    Text.quote(text) + " is not I/N with I from 1 to N, and N up to " + MAX_SHARDS,
                    "write it like 1/4; add 1 to an index that starts at 0");
        }
        return new ShardPlanner(index, count);
    }

    /** The checks and examples that this run takes, of all those that validating the suites needs. */
    ValidationShare share(List<Suite> suites, ProgramBuilder builder) throws IOException {
        return shardPlanner == null ? ValidationShare.ALL : shardPlanner.takeValidation(suites, builder);
    }

    /** The entries that this run takes, of all those that the suites have. */
    List<GradingJob> share(List<Suite> suites, List<GradingJob> entries, ProgramBuilder builder) throws IOException {
        return shardPlanner == null ? entries : shardPlanner.takeEntries(suites, entries, builder);
    }

    /** Adds what the journal has to say, and marks a shard's results as such. */
    Results finish(Results results, Journal journal) {
        TerminalReport.printWarnings(journal.findings(), context.err());
        return (shardPlanner == null ? results : shardPlanner.stamp(results)).withFindings(journal.findings());
    }

    Journal journal(Session session) {
        List<Path> directories = arguments.paths(RESUME);
        String method = session.runners().kind() + (arguments.has(RunOptions.NO_SANDBOX) ? " without the sandbox" : "");
        return directories.isEmpty()
                ? Journal.NONE
                : new ResumeDirectory(directories.get(directories.size() - 1), method);
    }

    boolean usesSlurm() {
        return arguments.has(SLURM);
    }

    /** Has Slurm run this very command, shard by shard. {@code shown} are the findings that the user has seen. */
    Results runOnSlurm(String command, List<Finding> shown, Progress progress) throws IOException {
        int shards = arguments.count(SLURM, MAX_TASKS).orElseThrow();
        Path directory = Path.of(".assay-slurm-" + FileTrees.uniqueName()).toAbsolutePath();
        List<String> options = new ArrayList<>();
        for (String option : arguments.values(SBATCH_OPTION)) {
            options.addAll(Shell.split("sbatch " + option)
                    .map(words -> words.subList(1, words.size()))
                    .filter(words -> !option.matches("--[\\w-]+=(?s:.*)"))
                    .orElse(List.of(option)));
        }
        Consumer<String> news = text -> {
            context.err().stream().print(context.err().terminal() ? "\r\033[K" : "");
            context.err().print(Line.of(Style.DIM, "slurm: ").add(text));
            context.err().stream().flush();
        };
        var plan = new SlurmRun.Plan(shards, directory, script(command, shards, directory), options);
        Results results = new SlurmRun(plan, context.environment(), progress, news).run(context.interruption());
        if (command.equals("grade")) {
            TerminalReport.printWarnings(
                    results.findings().stream()
                            .filter(finding -> !shown.contains(finding))
                            .toList(),
                    context.err());
        }
        // A task that was submitted again resumes its own work, which is no earlier run's.
        List<CaseResult> rows = arguments.has(RESUME)
                ? results.results()
                : results.results().stream()
                        .map(row -> row.without(CaseResult.Mark.REUSED))
                        .toList();
        return Results.graded(
                command,
                results.complete(),
                results.environment(),
                results.suites(),
                rows,
                results.solutions(),
                results.findings());
    }

    private String script(String command, int shards, Path directory) {
        List<String> words = new ArrayList<>(List.of(
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Dassay.self=" + context.self(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                command));
        words.addAll(arguments.words(option -> !ReportOptions.GROUP.options().contains(option)
                && !option.equals(SLURM)
                && !option.equals(SBATCH_OPTION)));
        if (!arguments.has(RESUME)) {
            words.add("--resume=" + directory.resolve("resume"));
        }
        return "cd " + Shell.quoteLiterally(Path.of("").toAbsolutePath().toString()) + " || exit\n"
                + "java=" + Shell.quoteLiterally(System.getProperty("java.home") + "/bin/java") + "\n"
                + "[ -x \"$java\" ] || java=java\n"
                + "unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY\n"
                + "export ASSAY_CALLER_LC_ALL=\"${LC_ALL:--}\" LC_ALL=C.UTF-8\n"
                + "exec \"$java\" ${ASSAY_JAVA_OPTIONS:-} " + quoted(words)
                + (arguments.has(RunOptions.JOBS) ? "" : " -j \"${SLURM_CPUS_PER_TASK:-1}\"")
                + " --shard \"$SLURM_ARRAY_TASK_ID/" + shards + "\" --json \"$results\" -- "
                + quoted(arguments.operands()) + "\n";
    }

    private static String quoted(List<String> words) {
        return words.stream().map(Shell::quoteLiterally).collect(Collectors.joining(" "));
    }
}
