package dev.assay.grader.grade;

import dev.assay.grader.grade.slurm.Slurm;
import dev.assay.grader.grade.slurm.SlurmRun;
import dev.assay.grader.model.CaseResult;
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

/** Runs a batch as a Slurm job array, in which each task starts Assay on one shard. */
public final class SlurmBatch {
    private final String command;
    private final BatchRequest request;
    private final Distribution.JobArray array;
    private final Invocation invocation;

    /** {@code kind} is the command that the tasks run. */
    public SlurmBatch(RunKind kind, BatchRequest request, Distribution.JobArray array, Invocation invocation) {
        this.command = kind.command();
        this.request = request;
        this.array = array;
        this.invocation = invocation;
    }

    /** Waits for the tasks, and returns their merged results. */
    public Results run(RunListener listener) throws IOException {
        Path directory = invocation.absoluteDirectory().resolve(".assay-slurm-" + FileTrees.uniqueName());
        Results results = new SlurmRun(
                        new SlurmRun.Plan(array.tasks(), directory, script(directory), sbatchWords()),
                        new Slurm(invocation.environment(), invocation.absoluteDirectory()),
                        listener.progress(),
                        text -> listener.note("slurm: " + text))
                .run(invocation.interruption());
        // A task that was submitted again resumes its own work. That is not reuse of an earlier run.
        List<CaseResult> rows = request.distribution().resumeDirectory() != null
                ? results.results()
                : results.results().stream()
                        .map(row -> row.without(CaseResult.Mark.REUSED))
                        .toList();
        return results.withCommand(command).withResults(rows);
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

    private String script(Path directory) {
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
        if (request.distribution().resumeDirectory() == null) {
            words.add("--resume=" + directory.resolve("resume"));
            // That directory holds only this run's own results.
            if (!request.distribution().reusesUnsandboxed()) {
                words.add("--reuse-unsandboxed");
            }
        }
        return "cd " + Shell.quoteLiterally(invocation.absoluteDirectory().toString()) + " || exit\n"
                + "java=" + Shell.quoteLiterally(launcher.java()) + "\n"
                + "[ -x \"$java\" ] || java=java\n"
                + "unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY\n"
                + "export ASSAY_CALLER_LC_ALL=\"${LC_ALL:--}\" LC_ALL=C.UTF-8\n"
                + "exec \"$java\" ${ASSAY_JAVA_OPTIONS:-} " + quoted(words)
                + (request.session().jobs() != null ? "" : " -j \"${SLURM_CPUS_PER_TASK:-1}\"")
                + " --shard \"$SLURM_ARRAY_TASK_ID/" + array.tasks() + "\" --json \"$results\" -- "
                + quoted(request.suites().paths()) + "\n";
    }

    private static String quoted(List<?> words) {
        return words.stream().map(word -> Shell.quoteLiterally(word.toString())).collect(Collectors.joining(" "));
    }
}
