package dev.assay.grader.process.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Stderr;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.support.files.FileTrees;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a run did, before anyone judged it.
 *
 * @param outcomes the program's, and then that of the interactor if it had one
 * @param limits those that the program ran under
 * @param files what it left for its judge, by relative path
 * @param note whatever else its judge needs
 */
public record StoredRun(List<Outcome> outcomes, Limits limits, Map<String, byte[]> files, String note) {
    public Outcome outcome() {
        return outcomes.get(0);
    }

    /** Makes its files the only content of a directory. */
    public void restoreFiles(Path directory) throws IOException {
        FileTrees.clear(Files.createDirectories(directory));
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path place = directory.resolve(file.getKey()).normalize();
            if (!place.startsWith(directory)) {
                throw new NotStored();
            }
            Files.createDirectories(FileTrees.parent(place));
            Files.write(place, file.getValue());
        }
    }

    byte[] encode(RunStore store) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(outcomes.size());
        for (Outcome outcome : outcomes) {
            Outcome.Usage usage = outcome.usage();
            out.writeUTF(outcome.stop().name());
            out.writeInt(outcome.exitCode());
            out.writeInt(outcome.signal());
            write(out, usage.cpuNanos(), usage.wallNanos(), usage.peakBytes(), usage.outputBytes());
            write(out, usage.queuedNanos(), usage.endedAtNanos(), usage.sparedNanos(), usage.instructions());
            out.writeUTF(store.keep(outcome.output()));
            write(out, outcome.stderr().ends());
            out.writeLong(outcome.stderr().length());
            out.writeUTF(outcome.fault());
            out.writeLong(outcome.refusedBytes());
        }
        write(out, limits.cpuNanos(), limits.wallNanos(), limits.memoryBytes(), limits.outputBytes());
        out.writeInt(files.size());
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            out.writeUTF(file.getKey());
            write(out, file.getValue());
        }
        write(out, note.getBytes(UTF_8));
        return bytes.toByteArray();
    }

    static StoredRun decode(byte[] bytes, RunStore store) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        List<Outcome> outcomes = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            outcomes.add(new Outcome(
                    StopReason.valueOf(in.readUTF()),
                    in.readInt(),
                    in.readInt(),
                    new Outcome.Usage(
                            in.readLong(),
                            in.readLong(),
                            in.readLong(),
                            in.readLong(),
                            in.readLong(),
                            in.readLong(),
                            in.readLong(),
                            in.readLong()),
                    store.output(in.readUTF()),
                    new Stderr(in.readNBytes(in.readInt()), in.readLong()),
                    in.readUTF(),
                    in.readLong()));
        }
        Limits limits = new Limits(in.readLong(), in.readLong(), in.readLong(), in.readLong());
        Map<String, byte[]> files = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            files.put(in.readUTF(), in.readNBytes(in.readInt()));
        }
        return new StoredRun(outcomes, limits, files, new String(in.readNBytes(in.readInt()), UTF_8));
    }

    private static void write(DataOutputStream out, long... numbers) throws IOException {
        for (long number : numbers) {
            out.writeLong(number);
        }
    }

    private static void write(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
