package dev.assay.grader.grade.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.support.InputException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs Slurm's commands: sbatch, squeue and scancel. */
public final class Slurm {
    private final Map<String, String> environment;
    private final Path directory;

    /** A submitted job. {@code cluster} is empty unless sbatch sent it to another one. */
    record Job(String id, String cluster) {
        private List<String> command(String... words) {
            List<String> all = new ArrayList<>(List.of(words));
            if (!cluster.isEmpty()) {
                all.add(1, "--clusters=" + cluster);
            }
            return all;
        }

        List<String> cancelCommand() {
            return command("scancel", id);
        }

        @Override
        public String toString() {
            return cluster.isEmpty() ? id : id + " on cluster " + cluster;
        }
    }

    /** What a command printed. */
    private record Reply(int code, String text) {}

    /**
     * @param directory where the commands run
     * @throws InputException if Slurm is not installed
     */
    public Slurm(Map<String, String> environment, Path directory) {
        this.directory = directory;
        this.environment = environment;
        for (String command : List.of("sbatch", "squeue", "scancel")) {
            if (ShellPrograms.search(command, environment.getOrDefault("PATH", ""), directory)
                    .isEmpty()) {
                throw new InputException(
                        "--slurm",
                        command + " was not found",
                        "run this on a Slurm login node, or use --shard with another scheduler");
            }
        }
    }

    /**
     * Submits a job array. The user's options come after ours, so they win.
     *
     * @throws InputException if Slurm refuses it
     */
    Job submit(Path script, Collection<Integer> tasks, Path logs, List<String> options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "sbatch",
                "--job-name=assay",
                "--open-mode=append",
                "--output=" + logs.toString().replace("%", "%%") + "/task-%a.log"));
        command.addAll(options);
        command.addAll(List.of(
                "--parsable",
                "--array=" + tasks.stream().map(String::valueOf).collect(Collectors.joining(",")),
                script.toString()));
        Reply reply = run(command);
        Matcher id = Pattern.compile("(?m)^(\\d+)(?:;(.*))?$").matcher(reply.text());
        if (reply.code() != 0 || !id.find()) {
            throw new InputException(
                    "--slurm",
                    "sbatch refused the job: " + reply.text().strip(),
                    "check the --sbatch-option values, and that sinfo works");
        }
        return new Job(id.group(1), id.group(2) == null ? "" : id.group(2).strip());
    }

    /** The tasks of a job that are waiting or running; empty if the controller did not reply. */
    Optional<Set<Integer>> liveTasks(Job job) throws IOException {
        Reply reply = run(job.command("squeue", "--noheader", "--array", "--jobs=" + job.id(), "--format=%K"));
        if (reply.code() != 0) {
            // The controller forgets a job some minutes after it ends.
            return reply.text().contains("Invalid job id") ? Optional.of(Set.of()) : Optional.empty();
        }
        return Optional.of(reply.text()
                .lines()
                .map(String::strip)
                .filter(line -> line.matches("\\d{1,9}"))
                .map(Integer::valueOf)
                .collect(Collectors.toSet()));
    }

    /** Returns whether the job was cancelled. */
    boolean cancel(Job job) throws IOException {
        return run(job.cancelCommand()).code() == 0;
    }

    /** Ctrl-C must not cut a submission short, or we would never learn the id to cancel. */
    private Reply run(List<String> command) throws IOException {
        List<String> shielded = new ArrayList<>(List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh"));
        shielded.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(shielded)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectInput(new File("/dev/null"));
        builder.environment().clear();
        builder.environment().putAll(environment);
        // These would filter the queue, or make a command wait or ask.
        builder.environment()
                .keySet()
                .removeIf(name ->
                        name.startsWith("SQUEUE_") || name.startsWith("SCANCEL_") || name.equals("SBATCH_WAIT"));
        Process process = builder.start();
        try (InputStream out = process.getInputStream()) {
            String text = new String(out.readAllBytes(), UTF_8);
            return new Reply(process.onExit().join().exitValue(), text);
        }
    }
}
