package dev.assay.grader.timing.commits;

import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.CommitResult.Revision;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.saved.ResultsFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A folder with a results file for each commit and workload. It has no index, so two stores merge by copying files. */
public final class CommitStore {
    private final Path folder;
    private final Map<Path, Results> runs = new LinkedHashMap<>();
    private final Set<Path> unreadable = new HashSet<>();
    private final List<Finding> warnings = new ArrayList<>();

    private CommitStore(Path folder) {
        this.folder = folder;
    }

    /**
     * Reads the folder, which is created if necessary.
     *
     * @throws InputException if files cannot be written there
     */
    public static CommitStore open(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InputException("--store", folder + " is not a folder", "name a folder, which need not exist yet");
        }
        CommitStore store = new CommitStore(folder);
        try {
            Files.createDirectories(folder);
            Files.delete(Files.createFile(folder.resolve("." + FileTrees.uniqueName())));
        } catch (IOException e) {
            throw store.cannotWrite(e);
        }
        ResultsFolder.files(folder).forEach(store::read);
        return store;
    }

    private void read(Path file) {
        try {
            runs.put(file, ResultsFile.read(file));
        } catch (InputException e) {
            unreadable.add(file);
            warnings.add(Finding.warning(
                    FindingCode.RUNS_LEFT_OUT,
                    null,
                    file.toString(),
                    "this file is left out: " + e.diagnostics().get(0).problem(),
                    "nothing, if its commit is in the range, as that is measured again; otherwise delete the file"));
        }
    }

    /** About the files that could not be read. */
    public List<Finding> warnings() {
        return warnings;
    }

    public List<Results> runs() {
        return List.copyOf(runs.values());
    }

    /** The stored commits of a workload, by id. */
    public Map<String, CommitResult> commits(String workload) {
        Map<String, CommitResult> commits = new LinkedHashMap<>();
        for (Results run : runs.values()) {
            for (CommitResult one : run.commits()) {
                if (one.workload().equals(workload)) {
                    commits.merge(
                            one.commit().id(), one, (a, b) -> a.measuredAt().compareTo(b.measuredAt()) > 0 ? a : b);
                }
            }
        }
        return commits;
    }

    /** What a commit's file holds: the run, with the commit's own measurements, and the comparisons under the commit. */
    public static Results entry(
            Results run, Revision commit, @Nullable Revision base, String workload, @Nullable String failure) {
        // With a constant number of digits, these texts sort as the times do.
        String now = Instant.now().truncatedTo(ChronoUnit.MILLIS).toString().replaceFirst("(:\\d\\d)Z$", "$1.000Z");
        return run.withKind(RunKind.HISTORY)
                .withEnvironment(run.environment().withCommit(commit.id()))
                .withMeasurements(Measurement.forHistory(run.withKind(RunKind.GATE)))
                .withComparisons(List.of())
                .withCommits(List.of(new CommitResult(commit, base, workload, now, failure, run.comparisons())));
    }

    /** Writes an {@link #entry}, whole or not at all. An unreadable file of the same name is renamed, and kept. */
    public void save(Results run) {
        CommitResult one = run.commits().get(0);
        Path file = folder.resolve(one.commit().id().substring(0, 12) + "-"
                + new Digest().add(one.workload()).hex().substring(0, 8) + ".json");
        try {
            if (unreadable.remove(file)) {
                Files.move(
                        file,
                        file.resolveSibling(FileNames.name(file) + ".unreadable"),
                        StandardCopyOption.REPLACE_EXISTING);
            }
            FileTrees.writeAtomically(file, out -> ResultsFile.write(run, out));
        } catch (IOException e) {
            throw cannotWrite(e);
        }
        runs.put(file, run);
    }

    private InputException cannotWrite(IOException e) {
        return ResultsFolder.cannotWrite("--store", "cannot write to " + folder, e);
    }
}
