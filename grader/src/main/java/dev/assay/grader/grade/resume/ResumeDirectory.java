package dev.assay.grader.grade.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.judge.RunKey;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.json.RecordWriter;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Stderr;
import dev.assay.grader.program.InstalledPackages;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.run.batch.Journal;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A journal on disk.
 *
 * <p>Each run appends to a file of its own and only reads the others, so runs that share the directory, even from
 * different machines, need no lock and cannot corrupt it. A file starts with the line {@code assay-resume VERSION}.
 * Each further line is a CRC-32, a key and a result in JSON, with a space between them. A line that fails its check was
 * cut short by a crash, and its case runs again.
 */
public final class ResumeDirectory implements Journal {
    private static final int VERSION = 1;
    private static final String HEADER = "assay-resume ";
    private static final String SUFFIX = ".journal";
    private static final int KEY_AT = 9;
    private static final int RESULT_AT = KEY_AT + 41;
    private static final int LONGEST_LINE = 1 << 24;

    private final Path directory;
    private final Conditions conditions;
    private final Map<String, List<String>> checkerFiles = new ConcurrentHashMap<>();
    private final Map<String, List<String>> pythonPackages = new ConcurrentHashMap<>();
    private volatile boolean withheldResults;
    private final RecentEdits edits = new RecentEdits();
    private final Map<String, Location> locations = new HashMap<>();
    private final Map<Path, String> contents = new ConcurrentHashMap<>();
    private @Nullable Path readingFrom;
    private @Nullable RandomAccessFile reading;
    private @Nullable OutputStream writing;
    private @Nullable String failure;

    /**
     * The location of a result's JSON. Results stay on disk until they are needed, since failures have long details.
     */
    private record Location(Path file, long offset, int length) {}

    /**
     * How this run's programs are confined and measured.
     *
     * @param usesSandbox false if it was turned off, or the supervisor cannot protect files
     * @param protectsFiles whether a solution can read only its own files and its toolchain
     * @param lacksNamespaces whether the sandbox refuses some calls that a complete one allows
     * @param reusesUnsandboxed whether the user vouches for the files that programs outside the sandbox read
     * @param fresh whether nothing is reused
     */
    public record Conditions(
            boolean hasSupervisor,
            boolean usesSandbox,
            boolean protectsFiles,
            boolean lacksNamespaces,
            boolean reusesUnsandboxed,
            boolean fresh) {}

    /**
     * Makes the directory, or reads what it holds.
     *
     * @throws InputException if it cannot be used, or was written by a newer Assay
     */
    public ResumeDirectory(Path directory, Conditions conditions) {
        this.directory = directory;
        this.conditions = conditions;
        try {
            if (!Files.isWritable(Files.createDirectories(directory))) {
                throw new AccessDeniedException(directory.toString());
            }
            for (Path file : FileTrees.list(directory)) {
                if (file.toString().endsWith(SUFFIX)) {
                    index(file);
                }
            }
        } catch (IOException e) {
            throw new InputException(
                    "--resume",
                    FileTrees.reason(e),
                    "name a directory that you can read and write, or one that can be made");
        }
    }

    private void index(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] buffer = new byte[1 << 16];
            long offset = 0;
            int held = 0;
            for (int read = in.read(buffer); read > 0; read = in.read(buffer, held, buffer.length - held)) {
                int start = 0;
                for (int i = held; i < held + read; i++) {
                    if (buffer[i] == '\n') {
                        indexLine(file, offset + start, buffer, start, i > start && buffer[i - 1] == '\r' ? i - 1 : i);
                        start = i + 1;
                    }
                }
                // No record is this long, so it is damage, and is dropped.
                start = held + read - start >= LONGEST_LINE ? held + read : start;
                held += read - start;
                offset += start;
                System.arraycopy(buffer, start, buffer, 0, held);
                buffer = held == buffer.length ? Arrays.copyOf(buffer, 2 * held) : buffer;
            }
        }
    }

    private void indexLine(Path file, long offset, byte[] bytes, int from, int to) {
        if (offset == 0) {
            String header = new String(bytes, from, to - from, UTF_8);
            if (header.startsWith(HEADER) && !header.equals(HEADER + VERSION)) {
                throw new InputException(
                        file.toString(),
                        "it is in format version " + Text.quote(header.substring(HEADER.length()))
                                + ", and this Assay reads up to version " + VERSION,
                        "use the newer Assay that wrote it, or another directory");
            }
        } else if (to - from > RESULT_AT
                && checksum(bytes, from + KEY_AT, to).equals(new String(bytes, from, KEY_AT - 1, UTF_8))) {
            locations.put(
                    new String(bytes, from + KEY_AT, RESULT_AT - KEY_AT - 1, UTF_8),
                    new Location(file, offset + RESULT_AT, to - from - RESULT_AT));
        }
    }

    private static String checksum(byte[] bytes, int from, int to) {
        CRC32 crc = new CRC32();
        crc.update(bytes, from, to - from);
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    /** Empty if the results must be neither stored nor reused. */
    @Override
    public String identity(GradingJob job, Program program, CaseJudge caseJudge, Limits limits) throws IOException {
        List<String> namedByCheckers;
        List<String> packages;
        try {
            namedByCheckers = namedByCheckers(job.suite());
            packages = pythonPackages(program, limits);
        } catch (IOException e) {
            return "";
        }
        RunKey key = new RunKey(
                conditions.hasSupervisor(),
                conditions.usesSandbox(),
                job.source().name(),
                program.identity(),
                caseJudge.fingerprint(),
                limits,
                job.suite().checkerConfig().hasJuryPrograms(),
                namedByCheckers,
                packages);
        return edits.affect(job.source()) ? "" : key.ofJob();
    }

    private List<String> namedByCheckers(Suite suite) throws IOException {
        if (!checkerFiles.containsKey(suite.name())) {
            checkerFiles.put(suite.name(), OutsideFiles.namedByCheckers(suite));
        }
        return requireNonNull(checkerFiles.get(suite.name()));
    }

    /** Null for a program in another language. */
    private @Nullable List<String> pythonPackages(Program program, Limits limits) throws IOException {
        Language language = program.language();
        if (language == null || !language.id().startsWith("py")) {
            return null;
        }
        String interpreter = program.launch(limits).command().get(0);
        if (!pythonPackages.containsKey(interpreter)) {
            pythonPackages.put(interpreter, InstalledPackages.ofPython(Path.of(interpreter)));
        }
        return pythonPackages.get(interpreter);
    }

    @Override
    public boolean mayReuse(Launch launch) {
        if (conditions.fresh()) {
            return false;
        }
        if (conditions.reusesUnsandboxed() || (conditions.protectsFiles() && launch.sandboxPaths() != null)) {
            return true;
        }
        withheldResults = !locations.isEmpty();
        return false;
    }

    /** Whether it holds results, and was asked for those of a program outside the sandbox. */
    public boolean withheldResults() {
        return withheldResults;
    }

    @Override
    public String key(String identity, TestCase test) {
        if (identity.isEmpty()) {
            return "";
        }
        try {
            return RunKey.ofRun(identity, test, content(test.input()), content(test.answer()));
        } catch (IOException e) {
            return ""; // The run of the case will get the same error, and report it.
        }
    }

    private String content(Path file) throws IOException {
        String known = contents.get(file);
        if (known == null) {
            known = new Digest().addContent(file).hex();
            contents.put(file, known);
        }
        return known;
    }

    @Override
    public @Nullable CaseResult recall(String key, String suite) {
        CaseResult result = read(failureKey(key));
        if (result == null) {
            result = read(key);
            result = result != null && result.verdict() == Verdict.AC ? result : null;
        }
        return result == null || hadPassingTrouble(result)
                ? null
                : result.in(suite).with(CaseResult.Mark.REUSED);
    }

    /** A failure in a sandbox without namespaces says nothing about a complete one. */
    private String failureKey(String key) {
        return conditions.lacksNamespaces() ? RunKey.withoutNamespaces(key) : key;
    }

    private static boolean hadPassingTrouble(CaseResult result) {
        String stderr = result.detail() == null ? null : result.detail().stderr();
        return stderr != null && Stderr.showsPassingTrouble(stderr);
    }

    private @Nullable CaseResult read(String key) {
        Location location = locations.get(key);
        try {
            return location == null ? null : ResultsFile.readRow(bytesAt(location));
        } catch (IOException e) {
            return null;
        }
    }

    private synchronized byte[] bytesAt(Location location) throws IOException {
        if (reading == null || !location.file().equals(readingFrom)) {
            IOUtils.closeQuietly(reading);
            reading = new RandomAccessFile(location.file().toFile(), "r");
            readingFrom = location.file();
        }
        byte[] bytes = new byte[location.length()];
        reading.seek(location.offset());
        reading.readFully(bytes);
        return bytes;
    }

    /** A judge error is never kept: it says nothing of the solution, and may not happen again. */
    @Override
    public void record(String key, TestCase test, CaseResult result) {
        if (!key.isEmpty() && result.verdict() != Verdict.JE && !edits.affect(test)) {
            append(result.verdict() == Verdict.AC ? key : failureKey(key), result);
        }
    }

    private synchronized void append(String key, CaseResult result) {
        if (failure != null) {
            return;
        }
        try {
            ByteArrayOutputStream line = new ByteArrayOutputStream(256);
            line.writeBytes((" ".repeat(KEY_AT) + key + " ").getBytes(UTF_8));
            RecordWriter.write(result, line);
            line.write('\n');
            byte[] bytes = line.toByteArray();
            System.arraycopy(checksum(bytes, KEY_AT, bytes.length - 1).getBytes(UTF_8), 0, bytes, 0, KEY_AT - 1);
            if (writing == null) {
                Path file = directory.resolve(System.currentTimeMillis() + "-" + FileTrees.uniqueName() + SUFFIX);
                writing = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.APPEND);
                writing.write((HEADER + VERSION + "\n").getBytes(UTF_8));
            }
            writing.write(bytes);
        } catch (IOException e) {
            failure = FileTrees.reason(e);
        }
    }

    @Override
    public synchronized List<Finding> findings() {
        return failure == null
                ? List.of()
                : List.of(Finding.warning(
                        FindingCode.RESUME_NOT_SAVED,
                        null,
                        directory.toString(),
                        "some results could not be recorded, and will be run again next time: " + failure,
                        "free some space there"));
    }

    @Override
    public synchronized void close() {
        IOUtils.closeQuietly(reading, writing);
    }
}
