package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a run that is split over several files, as CI shards, Maven modules and BenchmarkDotNet's classes leave it. */
public final class RunFiles {
    /** As deep as {@code ARTIFACT/MODULE/build/results/jmh}. */
    private static final int MAX_DEPTH = 5;

    private static final Pattern RESULTS_NAME =
            Pattern.compile("(?i).*\\.(?:jsonl?|txt|csv|tsv|log|out|bench|xml)|[^.]*+");

    private final List<RunPart> parts = new ArrayList<>();
    private final List<String> unread = new ArrayList<>();

    private RunFiles() {}

    /**
     * The results in a file, or in a folder and those below it. A note names the folder's other files.
     *
     * @throws InputException if a file is damaged, or there are no results
     */
    public static List<RunPart> read(Path path) {
        List<RunPart> parts = find(path);
        if (parts.isEmpty()) {
            throw new InputException(path.toString(), "the folder holds no results", SavedResults.formatAdvice());
        }
        return parts;
    }

    /** Like {@link #read}, but a folder may hold none. */
    public static List<RunPart> find(Path path) {
        if (!SavedResults.isFolderOfRuns(path)) {
            return List.of(SavedResults.readPart(path));
        }
        RunFiles found = new RunFiles();
        try {
            found.addFolder(path, 0);
        } catch (IOException e) {
            throw new InputException(
                    path.toString(), "cannot read the folder: " + FileTrees.reason(e), "check its permissions");
        }
        if (!found.parts.isEmpty() && !found.unread.isEmpty()) {
            Finding note = Finding.note(
                    FindingCode.LINES_IGNORED,
                    null,
                    null,
                    "these files were not read, since they are not results that Assay knows: "
                            + Text.some(found.unread, 5));
            found.parts.set(0, found.parts.get(0).withFinding(note));
        }
        return found.parts;
    }

    private void addFolder(Path folder, int depth) throws IOException {
        for (Path entry : FileTrees.list(folder)) {
            String name = FileNames.name(entry);
            if (name.startsWith(".")) {
                continue;
            }
            if (Files.isDirectory(entry) && depth < MAX_DEPTH) {
                if (SavedResults.isFolderOfRuns(entry)) {
                    addFolder(entry, depth + 1);
                } else {
                    parts.add(SavedResults.readPart(entry));
                }
            } else if (Files.isRegularFile(entry) && RESULTS_NAME.matcher(name).matches()) {
                SavedResults.find(entry, SavedResults.isJsonFile(entry))
                        .ifPresentOrElse(parts::add, () -> unread.add(entry.toString()));
            } else {
                unread.add(entry.toString());
            }
        }
    }

    /** A warning, if a history's folder holds results in files that are not named {@code .json}, and so are no part of it. */
    public static List<Finding> leftOutOfHistory(Path folder) {
        List<String> names;
        try {
            names = FileTrees.list(folder).stream()
                    .filter(file -> Files.isRegularFile(file) && !SavedResults.isJsonFile(file))
                    .filter(file -> RESULTS_NAME.matcher(FileNames.name(file)).matches())
                    .filter(RunFiles::mayHoldResults)
                    .map(FileNames::name)
                    .toList();
        } catch (IOException e) {
            // A history that is about to be started has no folder yet.
            return List.of();
        }
        return names.isEmpty()
                ? List.of()
                : List.of(Finding.warning(
                        FindingCode.RUNS_LEFT_OUT,
                        null,
                        null,
                        "a history holds only .json files, so these results are left out: " + Text.some(names, 5),
                        "end their names in .json, or move them out of the folder"));
    }

    private static boolean mayHoldResults(Path file) {
        try {
            return SavedResults.find(file, false).isPresent();
        } catch (InputException damaged) {
            return true;
        }
    }

    /** Why the parts cannot be one run; empty if they can. */
    public static Optional<String> conflict(List<RunPart> parts) {
        for (int later = 1; later < parts.size(); later++) {
            for (RunPart earlier : parts.subList(0, later)) {
                Optional<String> reason = earlier.conflictWith(parts.get(later), true);
                if (reason.isPresent()) {
                    return Optional.of(earlier.file() + " and "
                            + parts.get(later).file() + " cannot be parts of one run: " + reason.get());
                }
            }
        }
        return Optional.empty();
    }

    /** Divides files, oldest first, into runs. A file that cannot be a part of the present run starts the next. */
    public static List<List<RunPart>> intoRuns(List<RunPart> parts) {
        List<List<RunPart>> runs = new ArrayList<>();
        for (RunPart part : parts) {
            if (runs.isEmpty()
                    || runs.get(runs.size() - 1).stream()
                            .anyMatch(
                                    earlier -> earlier.conflictWith(part, false).isPresent())) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(part);
        }
        return runs;
    }
}
