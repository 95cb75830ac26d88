package dev.assay.grader.run;

import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.Interruption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Everything that a run takes from its caller's process. Two runs in one JVM share nothing unless they are given the same
 * invocation.
 *
 * @param directory where the request's relative paths start, and where the user's commands run
 * @param environment the user's variables
 * @param interruption asks the run to stop early; it then returns the results that it has
 */
@Buildable
public record Invocation(Path directory, Map<String, String> environment, Interruption interruption, Launcher launcher)
        implements InvocationBuilder.With {
    /**
     * How to start Assay again.
     *
     * @param command what the user types in a shell, already quoted; messages suggest commands that start with it
     * @param java the JVM's executable, which Slurm tasks start with {@code classPath} and {@code mainClass}
     */
    public record Launcher(String command, String java, String classPath, String mainClass) {}

    /** The file that a path of the request means. */
    public Path resolve(Path path) {
        return directory.resolve(path);
    }

    public List<Path> resolve(List<Path> paths) {
        List<Path> resolved = new ArrayList<>();
        for (Path path : paths) {
            resolved.add(resolve(path));
        }
        return resolved;
    }

    /** Opens a session, which the caller must close. */
    public Session open(SessionOptions options) {
        return new Session(
                options.withLanguageFiles(resolve(options.languageFiles())),
                absoluteDirectory(),
                environment,
                interruption);
    }

    public Path absoluteDirectory() {
        return directory.toAbsolutePath();
    }
}
