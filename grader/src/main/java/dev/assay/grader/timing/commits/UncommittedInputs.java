package dev.assay.grader.timing.commits;

import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.bench.Workload;
import dev.assay.grader.timing.git.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The files that a history's timings depend on although no commit fixes their contents. */
final class UncommittedInputs {
    /** Where a command writes. Such a file differs after each run, and no timing could be reused if it counted. */
    private static final Pattern OUTPUT = Pattern.compile(
            "(?:>|\\s-(?:o|rff)\\s|\\s--[\\w-]*(?:out|json|export|log)[\\w-]*[=\\s])\\s*(?:'[^']*'|\"[^\"]*\"|\\S+)");

    /** Running a program is enough to change these. */
    private static final Set<String> IGNORED = Set.of(".git", "__pycache__");

    private final List<Path> paths = new ArrayList<>();

    /**
     * @param shared absolute
     * @param newest the last commit that is timed; a suite that it lacks is read in place
     */
    UncommittedInputs(
            List<Path> shared,
            Workload workload,
            GatePaths places,
            Repository repository,
            String newest,
            Map<String, String> environment)
            throws IOException {
        paths.addAll(shared);
        for (Path given : workload.suites().paths()) {
            Optional<Path> inside = places.relative(given)
                    .map(path -> places.root()
                            .relativize(places.start().resolve(path).normalize()));
            if (inside.isEmpty() || !repository.commits().holds(newest, inside.get())) {
                paths.add(places.start().resolve(given));
            }
        }
        for (Setting<Path> setting : List.of(Setting.INCLUDE, Setting.INTERACTOR)) {
            workload.suites()
                    .settings()
                    .get(setting)
                    .map(places.start()::resolve)
                    .ifPresent(paths::add);
        }
        for (ProgramSelection.Choice program : workload.programs().programs()) {
            if (program.isCommand()) {
                addNamedBy(program.text(), environment);
            }
        }
        paths.removeIf(path -> !Files.exists(path));
    }

    /** A relative path leads into the commit's copy. The machine's own tools are, like the machine, the same for both sides. */
    private void addNamedBy(String command, Map<String, String> environment) {
        Path nowhere = Path.of("/dev/null");
        for (Path file : ShellPrograms.namedFiles(OUTPUT.matcher(command).replaceAll(" "), nowhere, environment)) {
            if (!ShellPrograms.search(FileNames.name(file), environment.getOrDefault("PATH", ""), nowhere)
                    .contains(file)) {
                paths.add(file);
            }
        }
    }

    /** Of their contents, wherever they lie. Empty if there are no such files. */
    Optional<String> digest() {
        Digest digest = new Digest();
        for (Path path : paths) {
            try {
                add(FileTrees.real(path), digest);
            } catch (IOException e) {
                throw new InputException(
                        path.toString(), "cannot read all of it: " + FileTrees.reason(e), "check its permissions");
            }
        }
        return paths.isEmpty() ? Optional.empty() : Optional.of(digest.hex().substring(0, 12));
    }

    private static void add(Path path, Digest digest) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : FileTrees.list(path)) {
                if (!IGNORED.contains(FileNames.name(child))) {
                    add(child, digest.add(FileNames.name(child)));
                }
            }
            digest.add("/");
        } else if (Files.isRegularFile(path)) {
            digest.addContent(path);
        }
    }
}
