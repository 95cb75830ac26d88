package dev.assay.grader.timing.saved;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Earlier runs: one file, or a folder of them. A folder's baseline is the run that someone accepted, or else its oldest
 * run. Adding later runs never moves it.
 *
 * @param runs oldest first
 * @param baselines where a benchmark's old value comes from: the baseline, and then the runs that were added later
 * @param accepted the names of the runs that are known to have been accepted at some time
 */
public record EarlierRuns(
        List<SavedRun> runs, List<SavedRun> baselines, Set<String> accepted, boolean isFolder, List<Finding> findings) {
    public static EarlierRuns of(SavedRun run) {
        return new EarlierRuns(List.of(run), List.of(run), Set.of(), false, List.of());
    }

    /**
     * The JSON files of a folder, by their start times if all have one, and else in the order of {@link #inOrder}. {@code now}
     * is left out. There is no baseline if none was accepted and nothing says which run is the oldest.
     */
    public static EarlierRuns read(Path folder, Path now) {
        Map<String, SavedRun> runs = new LinkedHashMap<>();
        Set<String> everAccepted = new HashSet<>();
        for (Path file : inOrder(folder)) {
            runs.put(FileNames.name(file), SavedRun.read(file, FileNames.name(file)));
            if (isAcceptedCopy(file)) {
                everAccepted.add(FileNames.name(file));
            }
        }
        List<SavedRun> ordered = new ArrayList<>(runs.values());
        String own = nameWithin(folder, now).orElse("");
        ordered.removeIf(run -> run.name().equals(own));
        boolean dated =
                ordered.stream().allMatch(run -> run.results().environment().startedAt() != null);
        if (dated) {
            ordered.sort(Comparator.comparing(
                    run -> String.valueOf(run.results().environment().startedAt())));
        }
        BaselineFile baseline = BaselineFile.read(folder).orElse(null);
        if (baseline == null) {
            if (ordered.isEmpty() || (!dated && runs.size() > 1)) {
                return new EarlierRuns(ordered, List.of(), everAccepted, true, List.of());
            }
            Finding note = Finding.note(
                    FindingCode.BASELINE_NOT_ACCEPTED,
                    null,
                    null,
                    "the baseline is the oldest run, " + ordered.get(0).name() + ", until --accept sets another");
            return new EarlierRuns(ordered, ordered, everAccepted, true, List.of(note));
        }
        String accepted = baseline.accepted();
        if (!runs.containsKey(accepted)) {
            throw new InputException(
                    BaselineFile.in(folder).toString(),
                    "the accepted run " + Text.quote(accepted) + " is no longer in the folder",
                    "put it back, or delete this file and accept another run with --accept");
        }
        everAccepted.add(accepted);
        Set<String> superseded = new HashSet<>(baseline.runs());
        List<SavedRun> baselines = new ArrayList<>(List.of(runs.get(accepted)));
        ordered.stream().filter(run -> !superseded.contains(run.name())).forEach(baselines::add);
        // The accepted run stands where it was accepted, whatever its name.
        List<SavedRun> all = new ArrayList<>(ordered);
        all.removeIf(run -> run.name().equals(accepted) || !superseded.contains(run.name()));
        all.addAll(baselines);
        return new EarlierRuns(all, baselines, everAccepted, true, List.of());
    }

    /** Whether a run of this folder was accepted, which makes it a history beyond doubt. */
    public static boolean hasBaseline(Path folder) {
        return Files.exists(BaselineFile.in(folder));
    }

    /** @throws InputException if there is no baseline */
    public void requireBaseline(String folder) {
        if (runs.isEmpty()) {
            throw new InputException(folder, "the folder holds no earlier results", "start the history with --accept");
        }
        if (baselines.isEmpty()) {
            throw new InputException(
                    folder,
                    "no run was accepted, and not every file has a start time, so it is open which one is the baseline",
                    "choose one with assay compare " + Shell.quote(folder) + " FILE --accept");
        }
    }

    /** A folder's runs: those that the baseline replaced in the order in which they came, the baseline, and the rest by name. */
    public static List<Path> inOrder(Path folder) {
        Map<String, Integer> places = new HashMap<>();
        BaselineFile.read(folder)
                .ifPresent(baseline -> baseline.runs().forEach(name -> places.putIfAbsent(name, places.size())));
        return ResultsFolder.files(folder).stream()
                .sorted(Comparator.comparingInt(file -> places.getOrDefault(FileNames.name(file), places.size())))
                .toList();
    }

    private static boolean isAcceptedCopy(Path file) {
        try {
            return FileNames.name(file).endsWith(endOfCopy(file));
        } catch (IOException e) {
            throw ResultsFolder.cannotRead(file, e);
        }
    }

    private static String endOfCopy(Path file) throws IOException {
        return "-" + new Digest().addContent(file).hex().substring(0, 12) + ".json";
    }

    String baselineName() {
        return baselines.isEmpty() ? "(none)" : baselines.get(0).name();
    }

    private static Optional<String> nameWithin(Path folder, Path file) {
        Path real = FileTrees.real(file);
        return ResultsFolder.files(folder).stream()
                .filter(entry -> FileTrees.real(entry).equals(real))
                .findFirst()
                .map(FileNames::name);
    }

    /** Makes a run the folder's baseline, and returns its name there. It is copied in, and replaces no file. */
    public static String accept(Path folder, Path now) {
        try {
            Files.createDirectories(folder);
            Optional<String> present = nameWithin(folder, now);
            String name = present.isPresent() ? present.get() : copyInto(folder, now);
            new BaselineFile(
                            name,
                            inOrder(folder).stream()
                                    .map(FileNames::name)
                                    .filter(other -> !other.equals(name))
                                    .toList())
                    .write(folder);
            return name;
        } catch (IOException e) {
            throw ResultsFolder.cannotWrite(folder.toString(), "cannot store the baseline", e);
        }
    }

    private static String copyInto(Path folder, Path now) throws IOException {
        String stem = FileNames.name(now).replaceFirst("(?i)\\.json$", "").replaceFirst("^\\.+", "");
        // Under its own name, it would be overwritten by the next run that is copied in, which would then be the
        // baseline.
        String name = stem + endOfCopy(now);
        FileTrees.writeAtomically(folder.resolve(FileNames.path(name)), out -> Files.copy(now, out));
        return name;
    }
}
