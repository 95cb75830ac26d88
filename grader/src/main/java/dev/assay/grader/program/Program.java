package dev.assay.grader.program;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.Stderr;
import dev.assay.grader.program.language.CommandTemplate;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.files.Digest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that is ready to run.
 *
 * @param language null for a command or an executable
 * @param command a template if there is a language, and else plain words
 * @param content identifies all but the arguments
 * @param setup fills the working directory of each run
 */
@Buildable
public record Program(
        @Nullable Language language,
        List<String> command,
        Map<String, List<String>> placeholders,
        List<String> environment,
        @Nullable Path directory,
        @Nullable SandboxPaths sandboxPaths,
        Identity content,
        List<String> args,
        Launch.@Nullable Setup setup)
        implements ProgramBuilder.With {

    /** Computes a digest of all that a program's behaviour depends on. */
    public interface Identity {
        String compute() throws IOException;
    }

    /** This program, with a step that fills the working directory of each run. */
    public Program withFiles(Launch.Setup step) {
        return withSetup(step).changedBy("files");
    }

    /** This program, with one more variable in its environment. */
    public Program withVariable(String name, String value) {
        List<String> variables = new ArrayList<>(environment);
        variables.add(name + "=" + value);
        return withEnvironment(variables).changedBy(name + "=" + value);
    }

    /** This program's interpreter on another script. {@code readable} is a real path, and holds the script. */
    public Program withMain(Path script, Path readable) {
        Map<String, List<String>> values = new HashMap<>(placeholders);
        values.put("main", List.of(script.toString()));
        return withPlaceholders(values)
                .withSandboxPaths(sandboxPaths == null ? null : sandboxPaths.plus(List.of(readable)))
                .withContent(() -> content.compute() + " on "
                        + new Digest().addContent(script).hex());
    }

    private Program changedBy(String change) {
        return withContent(() -> content.compute() + " with " + change);
    }

    /** A run with an empty input. Make one for each set of limits, and derive the single runs from it. */
    public Launch launch(Limits limits) {
        List<String> words = command;
        if (language != null) {
            Map<String, List<String>> values = new HashMap<>(placeholders);
            values.putAll(CommandTemplate.forMemory(limits.memoryBytes()));
            words = CommandTemplate.fill(command, values);
        }
        Launch launch = Launch.of(words, environment, limits)
                .withArguments(args)
                .in(directory)
                .confinedTo(sandboxPaths);
        return setup == null ? launch : launch.after(setup);
    }

    /** Whether its runtime said that memory ran out. */
    public boolean ranOutOfMemory(Stderr stderr) {
        String text = stderr.text();
        return language != null && language.outOfMemory().stream().anyMatch(text::contains);
    }

    /** Changes when its content, its toolchain or its arguments do, but not when it moves. */
    public String identity() throws IOException {
        return new Digest().add(content.compute()).addAll(args).hex();
    }
}
