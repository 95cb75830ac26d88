package dev.assay.grader.measure.history;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.assay.grader.measure.importers.JsonValue;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
public record History(
        List<SavedRun> runs, List<SavedRun> baselines, Set<String> accepted, boolean isFolder, List<Finding> findings) {
    /** Names the accepted run, and the runs that it replaces. */
    static final String MARKER = "assay-baseline.json";

    private static final String FORMAT = "assay-baseline";
    private static final int VERSION = 1;

    public static History of(SavedRun run) {
        return new History(List.of(run), List.of(run), Set.of(), false, List.of());
    }

    /**
     * The JSON files of a folder, by their start times if all have one, and else in the order of {@link #inOrder}. {@code now}
     * is left out. There is no baseline if none was accepted and nothing says which run is the oldest.
     */
    public static History read(Path folder, Path now) {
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
        Path marker = folder.resolve(MARKER);
        if (!Files.exists(marker)) {
            if (ordered.isEmpty() || (!dated && runs.size() > 1)) {
                return new History(ordered, List.of(), everAccepted, true, List.of());
            }
            Finding note = Finding.note(
                    FindingCode.BASELINE_NOT_ACCEPTED,
                    null,
                    null,
                    "the baseline is the oldest run, " + ordered.get(0).name() + ", until --accept sets another");
            return new History(ordered, ordered, everAccepted, true, List.of(note));
        }
        JsonValue fields = readMarker(marker);
        String accepted = fields.get("accepted").text();
        if (!runs.containsKey(accepted)) {
            throw new InputException(
                    marker.toString(),
                    "the accepted run " + Text.quote(accepted) + " is no longer in the folder",
                    "put it back, or delete this file and accept another run with --accept");
        }
        everAccepted.add(accepted);
        Set<String> superseded = new HashSet<>(listedIn(fields));
        List<SavedRun> baselines = new ArrayList<>(List.of(runs.get(accepted)));
        ordered.stream().filter(run -> !superseded.contains(run.name())).forEach(baselines::add);
        // The accepted run stands where it was accepted, whatever its name.
        List<SavedRun> all = new ArrayList<>(ordered);
        all.removeIf(run -> run.name().equals(accepted) || !superseded.contains(run.name()));
        all.addAll(baselines);
        return new History(all, baselines, everAccepted, true, List.of());
    }

    /** Whether a run of this folder was accepted, which makes it a history beyond doubt. */
    public static boolean hasBaseline(Path folder) {
        return Files.exists(folder.resolve(MARKER));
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
        Path marker = folder.resolve(MARKER);
        Map<String, Integer> places = new HashMap<>();
        if (Files.exists(marker)) {
            listedIn(readMarker(marker)).forEach(name -> places.putIfAbsent(name, places.size()));
        }
        return files(folder).stream()
                .sorted(Comparator.comparingInt(file -> places.getOrDefault(FileNames.name(file), places.size())))
                .toList();
    }

    private static List<String> listedIn(JsonValue marker) {
        List<String> names = new ArrayList<>();
        marker.get("replaces").items().forEach(name -> names.add(name.text()));
        names.add(marker.get("accepted").text());
        return names;
    }

    private static boolean isAcceptedCopy(Path file) {
        try {
            return FileNames.name(file).endsWith(endOfCopy(file));
        } catch (IOException e) {
            throw new InputException(
                    file.toString(), "cannot read it: " + FileTrees.reason(e), "check its permissions");
        }
    }

    private static String endOfCopy(Path file) throws IOException {
        return "-" + new Digest().addContent(file).hex().substring(0, 12) + ".json";
    }

    String baselineName() {
        return baselines.isEmpty() ? "(none)" : baselines.get(0).name();
    }

    static List<Path> files(Path folder) {
        try {
            return !Files.exists(folder)
                    ? List.of()
                    : FileTrees.list(folder).stream()
                            .filter(file -> {
                                String name = FileNames.name(file);
                                return name.toLowerCase(Locale.ROOT).endsWith(".json")
                                        && !name.startsWith(".")
                                        && !name.equals(MARKER)
                                        && Files.isRegularFile(file);
                            })
                            .toList();
        } catch (IOException e) {
            throw new InputException(
                    folder.toString(), "cannot read the folder: " + FileTrees.reason(e), "check its permissions");
        }
    }

    private static Optional<String> nameWithin(Path folder, Path file) {
        Path real = FileTrees.real(file);
        return files(folder).stream()
                .filter(entry -> FileTrees.real(entry).equals(real))
                .findFirst()
                .map(FileNames::name);
    }

    private static JsonValue readMarker(Path marker) {
        JsonValue fields;
        try {
            fields = JsonValue.parse(marker.toString(), ByteSource.of(marker));
        } catch (IOException e) {
            throw new InputException(
                    marker.toString(), "cannot read it: " + FileTrees.reason(e), "check its permissions");
        }
        if (!fields.get("format").text().equals(FORMAT)) {
            throw fields.get("format").wrong(Text.quote(FORMAT));
        }
        if (fields.get("formatVersion").amount() > VERSION) {
            throw new InputException(
                    marker.toString(),
                    "it is in format version " + fields.get("formatVersion").text()
                            + ", and this Assay reads up to version " + VERSION,
                    "use a newer Assay, such as the one that wrote the file");
        }
        return fields;
    }

    /** Makes a run the folder's baseline, and returns its name there. It is copied in, and replaces no file. */
    public static String accept(Path folder, Path now) {
        try {
            Files.createDirectories(folder);
            Optional<String> present = nameWithin(folder, now);
            String name = present.isPresent() ? present.get() : copyInto(folder, now);
            List<Path> runs = inOrder(folder);
            FileTrees.writeAtomically(folder.resolve(MARKER), out -> writeMarker(out, name, runs));
            return name;
        } catch (IOException e) {
            throw new InputException(
                    folder.toString(),
                    "cannot store the baseline: " + FileTrees.reason(e),
                    "check the folder's permissions and the free space");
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

    private static void writeMarker(OutputStream out, String accepted, List<Path> files) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
        json.writeStartObject();
        json.writeStringField("format", FORMAT);
        json.writeNumberField("formatVersion", VERSION);
        json.writeStringField("accepted", accepted);
        json.writeArrayFieldStart("replaces");
        for (Path file : files) {
            if (!FileNames.name(file).equals(accepted)) {
                json.writeString(FileNames.name(file));
            }
        }
        json.writeEndArray();
        json.writeEndObject();
        json.writeRaw('\n');
        json.flush();
    }
}
