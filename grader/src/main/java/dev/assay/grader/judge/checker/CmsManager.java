package dev.assay.grader.judge.checker;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets a CMS manager take the place of an interactor. A manager opens two named pipes that its arguments name, reads the
 * case from standard input or {@code input.txt}, and prints its score. The solution opens the same pipes, or has them as
 * its standard streams. Nothing relays them, so the manager can end the solution's input while it still runs.
 */
record CmsManager(Launch manager, Launch solution) {
    /**
     * Saves the score in the file that its first argument names. Its own input ends when the solution does. From then on
     * it opens each pipe both ways, which frees a manager that still waits for the solution to open one.
     */
    private static final String MANAGER = """
            trap '' PIPE
            score=$1
            shift
            exec 3<&0
            {
                PATH=/usr/bin:/bin
                cat
                while [ -e to-solution ]; do : <>from-solution <>to-solution; sleep 0.05; done
            } <&3 >/dev/null 2>&1 &
            "$@" from-solution to-solution <input.txt >"$score" 3<&-
            code=$?
            kill $! 2>/dev/null
            exit $code
            """;

    private static final String ON_STREAMS = "exec \"$@\" <\"$0/to-solution\" >\"$0/from-solution\"";

    /** The two launches, changed so that they reach each other. */
    static CmsManager connect(Worker worker, CheckerProtocol.Call call, Launch manager, Launch solution)
            throws IOException {
        boolean opensPipes = call.test().caseConfig().args().equals(CheckerConfig.MANAGER_PIPES);
        boolean isCommand = solution.directory() != null;
        if (opensPipes && isCommand) {
            throw new IOException("a command cannot reach the manager's named pipes; give its source with --solution");
        }
        // Each side gets links in its own directory, so the sandbox need allow nothing more. The pipes are new for each
        // run, since a solution can change their permissions.
        List<Path> pipes = new ArrayList<>();
        for (String name : CheckerConfig.MANAGER_PIPES) {
            pipes.add(worker.privateFile(name));
            Files.deleteIfExists(worker.privateFile(name));
        }
        worker.makePipes(pipes);
        Launch.Setup link = scratch -> {
            for (Path pipe : pipes) {
                Files.createLink(scratch.resolve(pipe.getFileName()), pipe);
            }
        };
        List<String> wrapper = new ArrayList<>(solution.instruments().wrapper());
        if (!opensPipes) {
            String folder = isCommand ? FileTrees.parent(pipes.get(0)).toString() : ".";
            wrapper.addAll(0, List.of("/bin/sh", "-c", ON_STREAMS, folder));
        }
        return new CmsManager(
                manager.wrappedIn(List.of(
                                "/bin/sh",
                                "-c",
                                MANAGER,
                                "manager",
                                call.output().toString()))
                        .after(link)
                        .after(scratch -> Files.copy(call.test().input(), scratch.resolve("input.txt"))),
                solution.wrappedIn(wrapper).after(link));
    }
}
