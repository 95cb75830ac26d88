package dev.assay.grader.cli;

import dev.assay.grader.grade.Distribution;
import dev.assay.grader.grade.SlurmTasks;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Shard;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The flags for runs that are too long to start again, or too large for one machine. */
final class LargeRunOptions {
    private static final int MAX_SHARDS = 10_000;

    /** Slurm's usual {@code MaxArraySize} allows no higher index. */
    private static final int MAX_TASKS = 1000;

    private static final Option RESUME = Option.value(
            "--resume",
            "DIR",
            "Record each result in DIR, and reuse those whose program, case and limits have not changed.");
    private static final Option REUSE_UNSANDBOXED = Option.toggle(
            "--reuse-unsandboxed",
            "With --resume or --watch, also reuse the results of commands and of solutions outside the sandbox.");
    private static final Option SHARD = Option.value(
            "--shard", "I/N", "Run part I of N, counted from 1. assay report merges the parts' --json files.");
    private static final Option SLURM =
            Option.value("--slurm", "N", "Run as a Slurm job array of N shards, wait, and merge them.");
    private static final Option SBATCH_OPTION = Option.values(
            "--sbatch-option", "OPTION", "Pass an option to sbatch, as in --sbatch-option=--time=30. Repeatable.");
    static final Command.Group GROUP =
            new Command.Group("Large runs", List.of(RESUME, REUSE_UNSANDBOXED, SHARD, SLURM, SBATCH_OPTION));

    /** Those that the commands which time have too. */
    static final List<Option> SPLITTING = List.of(SHARD, SLURM, SBATCH_OPTION);

    private LargeRunOptions() {}

    /** The part of a timed run that the flags name. */
    static Shard.Part shard(Arguments arguments) {
        return Objects.requireNonNullElse(read(arguments).shard(), Shard.Part.WHOLE);
    }

    /** Runs a command that times as a job array, if that was typed, and returns its exit code. */
    static OptionalInt timeOnSlurm(RunKind kind, Arguments typed, Arguments all, Context context) throws IOException {
        Distribution.JobArray array = read(typed).slurm();
        if (array == null) {
            return OptionalInt.empty();
        }
        List<String> rest = new ArrayList<>();
        typed.operands().forEach(path -> rest.add(path.startsWith("-") ? "./" + path : path));
        if (!typed.passedOn().isEmpty()) {
            rest.add("--");
            rest.addAll(typed.passedOn());
        }
        ReportOptions reports = new ReportOptions(all, context);
        TerminalListener listener = new TerminalListener(context, reports);
        Results results = new SlurmTasks(kind, array, context.invocation()).time(rest, listener);
        listener.warnings(results.findings());
        return OptionalInt.of(reports.publish(results));
    }

    static Distribution read(Arguments arguments) {
        Distribution distribution = Distribution.LOCAL
                .withResumeDirectory(arguments.path(RESUME))
                .withReusesUnsandboxed(arguments.has(REUSE_UNSANDBOXED));
        if (arguments.has(SHARD)) {
            distribution = distribution.withShard(
                    arguments.value(SHARD, LargeRunOptions::parseShard).orElseThrow());
        }
        if (arguments.has(SLURM)) {
            List<String> taskFlags = arguments.words(option ->
                    !ReportOptions.includes(option) && !option.equals(SLURM) && !option.equals(SBATCH_OPTION));
            return distribution.withSlurm(new Distribution.JobArray(
                    arguments.count(SLURM, MAX_TASKS).orElseThrow(), arguments.values(SBATCH_OPTION), taskFlags));
        }
        if (arguments.has(SBATCH_OPTION)) {
            throw new InputException(
                    "--sbatch-option", "it does nothing without --slurm", "add --slurm N, or leave it out");
        }
        return distribution;
    }

    private static Shard.Part parseShard(String text) {
        Matcher shard = Pattern.compile("(\\d{1,5})/(\\d{1,5})").matcher(text.strip());
        int index = shard.matches() ? Integer.parseInt(shard.group(1)) : 0;
        int count = index > 0 ? Integer.parseInt(shard.group(2)) : 0;
        if (index < 1 || index > count || count > MAX_SHARDS) {
            throw new BadValueException(
                    Text.quote(text) + " is not I/N with I from 1 to N, and N up to " + MAX_SHARDS,
                    "write it like 1/4; add 1 to an index that starts at 0");
        }
        return new Shard.Part(index, count);
    }
}
