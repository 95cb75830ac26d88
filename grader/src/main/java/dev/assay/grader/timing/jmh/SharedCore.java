package dev.assay.grader.timing.jmh;

import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.timing.Duet;
import dev.assay.grader.timing.Lanes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The core on which two forks take turns, one for each lane, and the program that pins threads to it. */
record SharedCore(List<Integer> cores, Path taskset) {
    /** Null where threads cannot be pinned. */
    static @Nullable SharedCore find(JmhJar.Setup setup) throws IOException {
        List<Path> taskset = ShellPrograms.search(
                "taskset", setup.environment().getOrDefault("PATH", "") + ":/usr/bin:/bin", Path.of("/"));
        List<Integer> cores = Duet.usableCores(setup.session().runners());
        return cores.isEmpty() || taskset.isEmpty() ? null : new SharedCore(cores, taskset.get(0));
    }

    /** Whether there are such threads, and all of them are now pinned. */
    boolean pin(List<String> threadIds) {
        int core = cores.get(Lanes.current() % cores.size());
        try {
            for (String id : threadIds) {
                Process process = new ProcessBuilder(taskset.toString(), "-p", "-c", Integer.toString(core), id)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start();
                if (process.onExit().join().exitValue() != 0) {
                    return false;
                }
            }
            return !threadIds.isEmpty();
        } catch (IOException e) {
            return false;
        }
    }
}
