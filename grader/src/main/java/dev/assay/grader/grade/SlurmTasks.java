package dev.assay.grader.grade;

import dev.assay.grader.grade.slurm.Slurm;
import dev.assay.grader.grade.slurm.SlurmRun;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Runs a command as a Slurm job array, in which each task starts Assay on one shard. */
public final class SlurmTasks {
    private final String command;
    private final Distribution.JobArray array;
    private final Invocation invocation;
    final Path directory;

    /** {@code kind} is the command that the tasks run. */
    public SlurmTasks(RunKind kind, Distribution.JobArray array, Invocation invocation) {
        this.command = kind.command();
        this.array = array;
        this.invocation = invocation;
        this.directory = invocation.absoluteDirectory().resolve(".assay-slurm-" + FileTrees.uniqueName());
    }

    /**
     * Waits for the tasks of {@code gate} or {@code bench}, and returns their merged results. A task asks for two cores, unless the user's options say otherwise.
     *
     * @param rest the words that follow the flags
     */
    public Results time(List<String> rest, RunListener listener) throws IOException {
        return run(quoted(rest), List.of("--cpus-per-task=2"), listener);
    }

    /** Waits for the tasks, and returns their merged results. {@code rest} is the end of each task's command line, as shell text. */
    Results run(String rest, List<String> sbatchDefaults, RunListener listener) throws IOException {
        List<String> sbatch = new ArrayList<>(sbatchDefaults);
        sbatch.addAll(sbatchWords());
        return new SlurmRun(
                        new SlurmRun.Plan(array.tasks(), directory, script(rest), sbatch),
                        new Slurm(invocation.environment(), invocation.absoluteDirectory()),
                        listener.progress(),
                        text -> listener.note("slurm: " + text))
                .run(invocation.interruption())
                .withCommand(command);
    }

    /** An option like {@code --comment=a b} is one word. Any other, like {@code -p short}, is split as a shell would. */
    private List<String> sbatchWords() {
        List<String> all = new ArrayList<>();
        for (String option : array.sbatchOptions()) {
            all.addAll(Shell.split("sbatch " + option)
                    .map(words -> words.subList(1, words.size()))
                    .filter(words -> !option.matches("--[\\w-]+=(?s:.*)"))
                    .orElse(List.of(option)));
        }
        return all;
    }

    private String script(String rest) {
        Invocation.Launcher launcher = invocation.launcher();
        List<String> words = new ArrayList<>(List.of(
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Dassay.self=" + launcher.command(),
                "-cp",
                launcher.classPath(),
                launcher.mainClass(),
                command));
        words.addAll(array.taskFlags());
        return "cd " + Shell.quoteLiterally(invocation.absoluteDirectory().toString()) + " || exit\n"
                + "java=" + Shell.quoteLiterally(launcher.java()) + "\n"
                + "[ -x \"$java\" ] || java=java\n"
                + "unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY\n"
                + "export ASSAY_CALLER_LC_ALL=\"${LC_ALL:--}\" LC_ALL=C.UTF-8\n"
                + "exec \"$java\" ${ASSAY_JAVA_OPTIONS:-} " + quoted(words)
                + " --shard \"$SLURM_ARRAY_TASK_ID/" + array.tasks() + "\" --json \"$results\" " + rest + "\n";
    }

    static String quoted(List<?> words) {
        return words.stream().map(word -> Shell.quoteLiterally(word.toString())).collect(Collectors.joining(" "));
    }
}
