package dev.assay.grader.program.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.support.files.FileTrees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes and keeps a precompiled form of each {@link CommonHeader}, once enough builds need it. Thread-safe. */
final class PrecompiledHeaders {
    /** Making one takes as long as it saves in about this many builds. */
    private static final int BUILDS_THAT_PAY = 5;

    /** After this many commands that built without one, more are likely to follow. */
    private static final int COMMANDS_THAT_PAY = 3;

    /** How many ordinary builds another worker does in that time. */
    private static final int BUILDS_MEANWHILE = 3;

    /** Lists each system header that went into it, after its size and date. */
    private static final String INPUTS = "inputs";

    private final BuildCache cache;
    private final Limits limits;
    private final Map<String, State> states = new HashMap<>();

    private static final class State {
        boolean searched;
        boolean started;
        int missed;
        volatile @Nullable Precompiled ready;
    }

    /** @param inputNames the file names of the system headers that went into it */
    record Precompiled(Path directory, Set<String> inputNames) {
        /** The same build, with the precompiled header where GCC looks before it finds the header itself. */
        Launch addTo(Launch build) {
            SandboxPaths paths = build.sandboxPaths();
            return build.withArguments(List.of("-I" + directory))
                    .confinedTo(paths == null ? null : paths.plus(List.of(directory)));
        }

        /** A file of the program's own could take the place of a system header of the same name. */
        private boolean suits(Compiler.Job job) {
            return job.files().places().stream()
                    .map(PrecompiledHeaders::fileName)
                    .noneMatch(name -> inputNames.contains(name) || name.endsWith(".gch"));
        }
    }

    PrecompiledHeaders(BuildCache cache, Limits limits) {
        this.cache = cache;
        this.limits = limits;
    }

    /** Empty if the job must be built without one. No build waits while another thread makes one. */
    Optional<Precompiled> find(Compiler.Job job, PendingBuilds pendingBuilds, Worker worker) throws IOException {
        CommonHeader header = CommonHeader.of(job).orElse(null);
        if (header == null) {
            return Optional.empty();
        }
        String key = header.key() + (worker.hasSandbox() ? "" : "-open");
        State state;
        boolean makes;
        synchronized (states) {
            state = states.computeIfAbsent(key, unused -> new State());
            if (!state.searched) {
                state.searched = true;
                state.ready = cached(key);
            }
            makes = state.ready == null
                    && !state.started
                    && (pays(header, state.missed++, pendingBuilds, worker) || paysOverTime(key, state));
            state.started |= makes;
        }
        if (makes) {
            state.ready = make(header, key, job, worker);
        }
        return Optional.ofNullable(state.ready).filter(ready -> ready.suits(job));
    }

    /** Where the builds to come are not known, as many as have been are expected. */
    private static boolean pays(CommonHeader header, int missed, PendingBuilds pendingBuilds, Worker worker)
            throws IOException {
        if (!pendingBuilds.isKnown()) {
            return missed >= BUILDS_THAT_PAY;
        }
        int needed = BUILDS_THAT_PAY + BUILDS_MEANWHILE * (pendingBuilds.workers() - 1);
        int builds = 1;
        for (Compiler.Job other : pendingBuilds.uncachedJobs(Compiler.Job.class, needed - 1, worker)) {
            if (other.isCpp() && CommonHeader.of(other).filter(header::equals).isPresent() && ++builds >= needed) {
                return true;
            }
        }
        return false;
    }

    /**
     * Counts the commands that built without the header, so that one who edits a single file again and again gets it too.
     */
    private boolean paysOverTime(String key, State state) {
        if (state.missed > 1) {
            return false;
        }
        String question = "builds without " + key;
        String tally = requireNonNullElse(cache.recall(question), "");
        boolean pays = tally.length() >= COMMANDS_THAT_PAY;
        cache.remember(question, pays ? "" : tally + "|");
        return pays;
    }

    private @Nullable Precompiled cached(String key) {
        Path entry = cache.find(key).orElse(null);
        Precompiled found = entry == null ? null : read(entry);
        if (entry != null && found == null) {
            cache.discard(key);
        }
        return found;
    }

    /** Null if a system header has changed since, which GCC itself does not notice. */
    private static @Nullable Precompiled read(Path entry) {
        Set<String> names = new HashSet<>();
        try {
            for (String line : Files.readAllLines(entry.resolve(INPUTS), ISO_8859_1)) {
                String path = line.substring(line.indexOf(' ') + 1);
                if (!line.equals(stamped(path))) {
                    return null;
                }
                names.add(fileName(path));
            }
        } catch (IOException e) {
            return null;
        }
        return new Precompiled(entry, names);
    }

    /** It is made from a directory that holds no file of the job, so no program can spoil it for others. */
    private @Nullable Precompiled make(CommonHeader header, String key, Compiler.Job job, Worker worker) {
        List<String> command = new ArrayList<>(List.of(job.toolchain().tool().toString()));
        command.addAll(header.flags());
        command.addAll(List.of("-x", "c++-header", "./first.h", "-o", "first.gch", "-MD", "-MF", "first.d"));
        Launch launch = Launch.of(command, job.environment(), limits)
                .confinedTo(job.sandboxPaths())
                .ignoringPeak()
                .after(scratch ->
                        Files.writeString(scratch.resolve("first.h"), "#include <" + CommonHeader.NAME + ">\n"));
        Outcome outcome = worker.run(launch);
        Path made = worker.scratchOf(launch);
        try {
            if (!outcome.exitedWith(0)) {
                return null;
            }
            List<String> inputs = new ArrayList<>();
            for (String word :
                    Files.readString(made.resolve("first.d"), ISO_8859_1).split("\\s+")) {
                if (word.startsWith("/") && !new File(word).isFile()) {
                    return null; // The path has a space or another sign that the list escapes.
                } else if (word.startsWith("/")) {
                    inputs.add(stamped(word));
                }
            }
            return read(cache.store(key, directory -> {
                Path copy = directory.resolve(CommonHeader.NAME + ".gch");
                Files.createDirectories(FileTrees.parent(copy));
                Files.copy(made.resolve("first.gch"), copy);
                Files.write(directory.resolve(INPUTS), inputs, ISO_8859_1);
            }));
        } catch (IOException e) {
            return null;
        }
    }

    private static String stamped(String path) {
        File file = new File(path);
        return file.length() + "@" + file.lastModified() + " " + path;
    }

    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
