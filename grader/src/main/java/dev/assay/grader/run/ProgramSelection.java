package dev.assay.grader.run;

import dev.assay.grader.program.Source;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.UniqueNames;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The programs of a request. With none, each suite's accepted solutions run.
 *
 * @param programs in the order given, which decides the baseline of a benchmark
 * @param submissionDirectories each holds one file, folder or zip for each student
 * @param students the only submissions to take, by their names in the results; empty for all
 */
@Buildable
public record ProgramSelection(List<Choice> programs, List<Path> submissionDirectories, List<String> students)
        implements ProgramSelectionBuilder.With {
    public static final ProgramSelection NONE = new ProgramSelection(List.of(), List.of(), List.of());

    /**
     * A command line or the path of a solution, as the user wrote it.
     *
     * @param arguments for a solution, on every case
     * @param prepared the program itself, if the caller has named it and chosen how to build it
     */
    public record Choice(
            boolean isCommand,
            String text,
            List<String> arguments,
            @Nullable Source prepared) {
        public Choice(boolean isCommand, String text) {
            this(isCommand, text, List.of(), null);
        }

        public static Choice withArguments(String path, List<String> arguments) {
            return new Choice(false, path, List.copyOf(arguments), null);
        }

        public static Choice of(Source source) {
            return new Choice(false, source.path().toString(), source.args(), source);
        }

        public Path path() {
            return FileNames.path(text);
        }
    }

    public ProgramSelection {
        programs = List.copyOf(programs);
        submissionDirectories = List.copyOf(submissionDirectories);
        students = List.copyOf(students);
    }

    public ProgramSelection withSolution(String path) {
        return with(new Choice(false, path));
    }

    public ProgramSelection withCommand(String line) {
        return with(new Choice(true, line));
    }

    private ProgramSelection with(Choice program) {
        List<Choice> more = new ArrayList<>(programs);
        more.add(program);
        return withPrograms(more);
    }

    public boolean isEmpty() {
        return programs.isEmpty() && submissionDirectories.isEmpty();
    }

    /** The paths that hold programs, and so are not suites. */
    public List<Path> paths() {
        List<Path> paths = new ArrayList<>(submissionDirectories);
        for (Choice program : programs) {
            if (!program.isCommand()) {
                paths.add(program.path());
            }
        }
        return paths;
    }

    /** Refuses a solution that cannot be read. Relative paths start at {@code directory}. */
    public void checkReadable(Path directory) {
        for (Choice program : programs) {
            if (!program.isCommand() && !Files.isReadable(directory.resolve(program.path()))) {
                Path path = program.path();
                throw new InputException(
                        "--solution",
                        path + (Files.exists(directory.resolve(path)) ? " cannot be read" : " does not exist"),
                        program.text().contains(" ")
                                ? "check the path; a command line goes after --command"
                                : "check the path and its permissions");
            }
        }
    }

    /** One source for each of {@link #programs}, with a unique name. Relative paths start at the absolute {@code directory}. */
    public List<Source> sources(Path directory) {
        List<Source> sources = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Choice program : programs) {
            Source prepared = program.prepared();
            if (prepared != null) {
                sources.add(prepared.withName(UniqueNames.claim(prepared.name(), taken))
                        .withCommand(null));
                continue;
            }
            sources.add(
                    program.isCommand()
                            ? Source.command(UniqueNames.claim(program.text(), taken), program.text(), directory)
                            : Source.solution(
                                    UniqueNames.claim(shortestName(program, directory), taken),
                                    directory.resolve(program.path()),
                                    program.arguments()));
        }
        return sources;
    }

    /** The shortest end of a solution's path that no other solution's path ends with. */
    private String shortestName(Choice solution, Path directory) {
        Path path = directory.resolve(solution.path()).normalize();
        for (int from = path.getNameCount() - 1; from > 0; from--) {
            Path end = path.subpath(from, path.getNameCount());
            boolean shared = false;
            for (Choice program : programs) {
                Path other = program.isCommand()
                        ? path
                        : directory.resolve(program.path()).normalize();
                shared |= !other.equals(path) && other.endsWith(end);
            }
            if (!shared) {
                return end.toString();
            }
        }
        return path.toString().substring(1);
    }
}
