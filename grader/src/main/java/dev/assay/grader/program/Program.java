package dev.assay.grader.program;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.Stderr;
import dev.assay.grader.program.language.CommandTemplate;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.support.files.Digest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that is ready to run. */
public final class Program {
    private final @Nullable Language language;
    private final List<String> command;
    private final Map<String, List<String>> placeholders;
    private final List<String> environment;
    private final @Nullable Path directory;
    private final @Nullable SandboxPaths sandboxPaths;
    private final Identity identity;
    private List<String> args = List.of();
    private Launch.@Nullable Setup setup;

    /** Computes a digest of all that a program's behaviour depends on. */
    public interface Identity {
        String compute() throws IOException;
    }

    /** The command is a template if there is a language, and else plain words. */
    public Program(
            @Nullable Language language,
            List<String> command,
            Map<String, List<String>> placeholders,
            List<String> environment,
            @Nullable Path directory,
            @Nullable SandboxPaths sandboxPaths,
            Identity identity) {
        this.language = language;
        this.command = command;
        this.placeholders = placeholders;
        this.environment = environment;
        this.directory = directory;
        this.sandboxPaths = sandboxPaths;
        this.identity = identity;
    }

    public Program withArgs(List<String> given) {
        Program copy = new Program(language, command, placeholders, environment, directory, sandboxPaths, identity);
        copy.args = given;
        copy.setup = setup;
        return copy;
    }

    /** This program, with a step that fills the working directory of each run. */
    public Program withSetup(Launch.Setup step) {
        Program copy = new Program(
                language,
                command,
                placeholders,
                environment,
                directory,
                sandboxPaths,
                () -> identity.compute() + " with files");
        copy.args = args;
        copy.setup = step;
        return copy;
    }

    /** This program, with one more variable in its environment. */
    public Program withVariable(String name, String value) {
        List<String> variables = new ArrayList<>(environment);
        variables.add(name + "=" + value);
        return changed(placeholders, variables, sandboxPaths, name + "=" + value);
    }

    /** This program's interpreter on another script. {@code readable} is a real path, and holds the script. */
    public Program withMain(Path script, Path readable) {
        Map<String, List<String>> values = new HashMap<>(placeholders);
        values.put("main", List.of(script.toString()));
        return changed(
                values,
                environment,
                sandboxPaths == null ? null : sandboxPaths.plus(List.of(readable)),
                script.toString());
    }

    private Program changed(
            Map<String, List<String>> values, List<String> variables, @Nullable SandboxPaths paths, String change) {
        Program copy = new Program(
                language, command, values, variables, directory, paths, () -> identity.compute() + " with " + change);
        copy.args = args;
        copy.setup = setup;
        return copy;
    }

    /** Null for a command or an executable. */
    public @Nullable Language language() {
        return language;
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
        return new Digest().add(identity.compute()).addAll(args).hex();
    }
}
