package dev.assay.grader.program.build;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.language.CommandTemplate;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.program.source.DetectedLanguage;
import dev.assay.grader.program.source.JavaSources;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a language's build command, in the sandbox if the program is not trusted, and caches what it makes. */
public final class Compiler {
    /** The file of a build that names its main class. */
    static final String MAIN_CLASS = ".main-class";

    private static final long MEMORY_LIMIT = 2 * Units.GIB;
    /** Under a shorter limit, the time that a quick build saves could decide whether a program builds. */
    private static final Duration TIGHT_TIME_LIMIT = Duration.ofSeconds(10);

    private static final int SHOWN_LINES = 20;

    private final BuildCache cache;
    private final WorkDirectory work;
    private final Limits limits;
    private final Limits quickLimits;
    private final boolean coldStart;
    private final PrecompiledHeaders headers;
    private final JavacBatches batches;

    /** A build that failed through its source's fault. */
    static final class Failure extends Exception {
        private final String advice;
        private final boolean rejected;

        /** @param rejected whether the compiler ran to its end, and refused the source */
        Failure(String message, String advice, boolean rejected) {
            super(message);
            this.advice = advice;
            this.rejected = rejected;
        }

        Build.Failed toBuild(@Nullable Language language) {
            return new Build.Failed(Verdict.CE, requireNonNull(getMessage()), language, advice, rejected);
        }
    }

    /** One program to build. A trusted one has no sandbox paths. */
    record Job(
            Toolchain toolchain,
            SourceFiles files,
            DetectedLanguage found,
            @Nullable String entry,
            List<String> environment,
            @Nullable SandboxPaths sandboxPaths)
            implements PendingBuilds.Planned {

        /** A build made outside the sandbox is never reused for a program that must be built inside it. */
        String key() throws IOException {
            return files.addTo(settings()).hex();
        }

        /** Copies the files, and returns the {@link #key} of what was copied. */
        String copyTo(Path directory) throws IOException {
            Digest digest = settings();
            files.copyTo(directory, found.texts(), digest);
            return digest.hex();
        }

        private Digest settings() {
            return new Digest()
                    .addAll(toolchain.identity())
                    .add(found.main() + " " + (startsFromOwnClass() ? entry : start()) + " " + isTrusted()
                            + found.layout().fingerprint());
        }

        /** The class or file that it was told to start from; null if there is none. */
        @Nullable
        String start() {
            return found.mainClass() != null ? found.mainClass() : entry;
        }

        /** The class that {@code start} names, or else the one that is named like the main file. */
        String className(@Nullable String start) {
            return start != null && !start.toLowerCase(Locale.ROOT).endsWith(".java")
                    ? start
                    : FileNames.stem(found.main().substring(found.main().lastIndexOf('/') + 1));
        }

        /** Whether finding its class changed nothing. The class is then no part of the key, which resume directories store. */
        private boolean startsFromOwnClass() {
            String chosen = className(start());
            return chosen.equals(className(entry))
                    || (found.sources().size() == 1 && chosen.endsWith("." + className(entry)));
        }

        /** Whether it is no solution. That is part of its key, which resume directories store. */
        boolean isTrusted() {
            return sandboxPaths == null || isJury();
        }

        boolean isJury() {
            return sandboxPaths != null && sandboxPaths.isJury();
        }

        boolean isCpp() {
            return toolchain.language().id().equals("cpp");
        }

        List<String> environmentWith(Map<String, String> more) {
            List<String> all = new ArrayList<>(environment);
            for (Map.Entry<String, String> variable : more.entrySet()) {
                String start = variable.getKey() + "=";
                String given = all.stream()
                        .filter(entry -> entry.startsWith(start))
                        .findFirst()
                        .orElse(null);
                all.remove(given);
                all.add(given == null ? start + variable.getValue() : given + ":" + variable.getValue());
            }
            return all;
        }

        /** A prefix keeps a file's name from being read as a flag. */
        Map<String, List<String>> placeholders(String prefix) {
            Map<String, List<String>> values = new HashMap<>(toolchain.placeholders());
            List<String> sources = new ArrayList<>();
            for (String place : found.sources()) {
                sources.add(prefix + place);
            }
            values.put("sources", sources);
            values.put("main", List.of(prefix + found.main()));
            return values;
        }

        /** The command, with a first word that is a bare name looked up on the job's PATH. */
        List<String> resolved(List<String> command) {
            if (command.get(0).startsWith("{") || command.get(0).startsWith("/")) {
                return command;
            }
            List<String> words = new ArrayList<>(List.of("/usr/bin/env"));
            words.addAll(command);
            return words;
        }
    }

    /** A directory that holds a program's files and all that its build added, and the digest of what it was made from. */
    record Built(Path directory, Program.Identity identity) {}

    /** With {@code coldStart}, each build runs just its language's command. */
    public Compiler(BuildCache cache, WorkDirectory work, Duration timeLimit, boolean coldStart) {
        this.cache = cache;
        this.work = work;
        this.limits = Limits.of(timeLimit, MEMORY_LIMIT, 16 * Units.MIB);
        this.quickLimits = Limits.of(timeLimit.dividedBy(2), MEMORY_LIMIT / 2, limits.outputBytes());
        this.coldStart = coldStart || (!timeLimit.isZero() && timeLimit.compareTo(TIGHT_TIME_LIMIT) < 0);
        this.headers = new PrecompiledHeaders(cache, limits);
        this.batches = new JavacBatches(quickLimits);
    }

    /** Whether {@link #compile} would have to run a command. */
    boolean mustBuild(Job job, Worker worker) throws IOException {
        return !job.toolchain().language().buildCommand().isEmpty() && !cache.has(entryName(job, job.key(), worker));
    }

    private static String entryName(Job job, String key, Worker worker) {
        return entryName(key + (job.isJury() ? "-jury" : ""), worker);
    }

    private static String entryName(String key, Worker worker) {
        return key + (worker.hasSandbox() ? "" : "-open");
    }

    Built compile(Job job, PendingBuilds pendingBuilds, Worker worker) throws IOException, Failure {
        if (job.toolchain().language().buildCommand().isEmpty()) {
            Path directory = work.newDirectory();
            String copied = job.copyTo(directory);
            return new Built(directory, () -> copied);
        }
        String key = job.key();
        Optional<Path> cached = cache.find(entryName(job, key, worker));
        JavacBatches.Task task = cached.isEmpty() ? taskOf(job).orElse(null) : null;
        if (task != null && buildInBatch(task, key, pendingBuilds, worker)) {
            cached = cache.find(entryName(job, key, worker));
        }
        if (cached.isPresent()) {
            return new Built(cached.get(), () -> key);
        }
        // A file may be saved at any moment, so a build is stored under the key of the copy that it was made from.
        AtomicReference<String> copied = new AtomicReference<>(key);
        Launch launch = Launch.of(
                        job.found()
                                .layout()
                                .build(CommandTemplate.fill(
                                        job.resolved(job.toolchain().language().buildCommand()),
                                        job.placeholders("./"))),
                        job.environmentWith(job.found().layout().buildVariables()),
                        limits)
                .confinedTo(job.sandboxPaths())
                .ignoringPeak()
                .after(scratch -> copied.set(job.copyTo(scratch)));
        Path made = coldStart ? null : buildQuickly(job, launch, pendingBuilds, worker);
        if (made == null || !key.equals(copied.get())) {
            made = buildPlainly(launch, worker);
        }
        String builtKey = requireNonNull(copied.get());
        return new Built(store(job, made, entryName(job, builtKey, worker)), () -> builtKey);
    }

    /** Tries to put the build into the cache, along with others that wait. False if it was in no batch. */
    boolean buildInBatch(JavacBatches.Task task, String key, PendingBuilds pendingBuilds, Worker worker) {
        Supplier<List<JavacBatches.Task>> pending =
                () -> pendingBuilds.uncachedJobs(PendingBuilds.Planned.class, 1, worker).stream()
                        .flatMap(other -> taskOf(other).stream())
                        .toList();
        return !coldStart && batches.build(task, key, pending, pendingBuilds.workers(), worker);
    }

    private Optional<JavacBatches.Task> taskOf(PendingBuilds.Planned planned) {
        if (!(planned instanceof Job job)) {
            return Optional.of((JavacBatches.Task) planned);
        }
        return job.toolchain().language().startsFromClass()
                ? JavacCommand.of(job).map(command -> new JavacTask(this, job, command))
                : Optional.empty();
    }

    /** The build of an ordinary Java program in a batch. */
    private record JavacTask(Compiler compiler, Job job, JavacCommand kind) implements JavacBatches.Task {
        @Override
        public String key() throws IOException {
            return job.key();
        }

        @Override
        public Launch jvm() {
            List<String> words = new ArrayList<>(List.of(Toolchain.JAVA_HOME + "/bin/java"));
            words.addAll(kind.jvmOptions());
            words.addAll(List.of("-cp", JavacBatches.CLASS_PATH));
            return Launch.of(words, job.environment(), Limits.NONE).confinedTo(job.sandboxPaths());
        }

        @Override
        public String tool() {
            return "javac";
        }

        @Override
        public String copyTo(Path folder) throws IOException {
            return job.copyTo(folder);
        }

        @Override
        public List<String> arguments(String folder) {
            return kind.argumentsFor(job, folder);
        }

        @Override
        public void keep(Path folder, String key, Worker worker) throws IOException, Failure {
            compiler.store(job, folder, entryName(job, key, worker));
        }
    }

    /** Null unless it succeeded well within the limits. All else, and so every message, is left to a plain build. */
    private @Nullable Path buildQuickly(Job job, Launch launch, PendingBuilds pendingBuilds, Worker worker)
            throws IOException {
        PrecompiledHeaders.Precompiled header =
                job.isCpp() ? headers.find(job, pendingBuilds, worker).orElse(null) : null;
        if (header == null) {
            return null;
        }
        if (!worker.run(header.addTo(launch).under(quickLimits)).exitedWith(0)) {
            return null;
        }
        return worker.scratchOf(launch);
    }

    private Path buildPlainly(Launch launch, Worker worker) throws IOException, Failure {
        Outcome outcome = worker.run(launch);
        if (outcome.stop() == StopReason.WALL_LIMIT && outcome.usage().queuedNanos() > limits.wallNanos() / 4) {
            outcome = worker.run(launch.under(limits.withWallScaled(5)));
        }
        Path made = worker.scratchOf(launch);
        requireSuccess(outcome, made);
        return made;
    }

    private Path store(Job job, Path made, String key) throws IOException, Failure {
        if (job.toolchain().language().startsFromClass()) {
            String main = JavaSources.mainClass(made, job.className(job.start()))
                    .orElseThrow(() -> new Failure("it has no class with a main method", "", false));
            Files.deleteIfExists(made.resolve(MAIN_CLASS));
            Files.writeString(made.resolve(MAIN_CLASS), main);
        }
        return cache.store(key, directory -> copyTree(made, directory));
    }

    BuildCache cache() {
        return cache;
    }

    /** Runs a build unless the cache has its key, and returns the kept copy of the folder {@code product} that it made. */
    Path buildOnce(String key, Launch launch, String product, Worker worker) throws IOException, Failure {
        Optional<Path> cached = cache.find(entryName(key, worker));
        if (cached.isPresent()) {
            return cached.get();
        }
        return keep(key, buildPlainly(launch.under(limits), worker).resolve(product), worker);
    }

    /** Whether {@link #buildOnce} would find the key. */
    boolean has(String key, Worker worker) {
        return cache.has(entryName(key, worker));
    }

    /** Stores a folder where {@link #buildOnce} finds it. */
    Path keep(String key, Path made, Worker worker) throws IOException {
        return cache.store(entryName(key, worker), directory -> copyTree(made, directory));
    }

    /** Runs a build script in its own directory. {@code sandboxPaths} is null if it is trusted. */
    void runScript(
            List<String> command,
            List<String> environment,
            Path directory,
            @Nullable SandboxPaths sandboxPaths,
            Worker worker)
            throws IOException, Failure {
        Outcome outcome = worker.run(Launch.of(command, environment, limits.withWallScaled(5))
                .in(directory)
                .ignoringPeak()
                .confinedTo(sandboxPaths == null ? null : sandboxPaths.writing(directory)));
        requireSuccess(outcome, directory);
    }

    private void requireSuccess(Outcome outcome, Path scratch) throws IOException, Failure {
        if (outcome.exitedWith(0)) {
            return;
        }
        byte[] printed = outcome.output().head(1 << 13);
        String messages = (outcome.stderr().text() + Text.decode(printed, 0, printed.length)).stripTrailing();
        // A compiler removes what it could not finish, so the disk may have some room again.
        if (messages.contains("No space left on device") && scratch.toFile().getUsableSpace() < limits.fileBytes()) {
            throw new IOException("the disk that holds " + scratch + " is full");
        }
        String headline = switch (outcome.stop()) {
            case FAULT, NOT_STARTED, CANCELLED -> throw new IOException(outcome.fault());
            case CPU_LIMIT, WALL_LIMIT -> "its build took more than " + Units.time((double) limits.cpuNanos() / 1e9);
            case MEMORY_LIMIT -> "its build used more than " + Units.size(MEMORY_LIMIT) + " of memory";
            case OUTPUT_LIMIT, FILE_LIMIT, TASK_LIMIT -> "its build exceeded the limit on output, files or processes";
            case ENDED, LEFT_RUNNING ->
                Build.Failed.REJECTED
                        + messages.lines()
                                .filter(line -> line.toLowerCase(Locale.ROOT).contains("error"))
                                .findFirst()
                                .map(line -> ": " + Text.shorten(line.strip(), 200))
                                .orElse("");
        };
        throw new Failure(
                Stream.concat(
                                Stream.of(headline),
                                messages.lines().limit(SHOWN_LINES).map(line -> Text.shorten(line, 300)))
                        .collect(Collectors.joining("\n")),
                outcome.stop() == StopReason.CPU_LIMIT || outcome.stop() == StopReason.WALL_LIMIT
                        ? "--build-time-limit allows more"
                        : "",
                outcome.stop() == StopReason.ENDED || outcome.stop() == StopReason.LEFT_RUNNING);
    }

    /** Copies links as links, so none is followed outside the sandbox. */
    static void copyTree(Path from, Path to) throws IOException {
        for (Path entry : FileTrees.list(from)) {
            Path copy = to.resolve(from.relativize(entry));
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                copyTree(entry, Files.createDirectory(copy));
            } else if (Files.isSymbolicLink(entry)) {
                Files.copy(entry, copy, LinkOption.NOFOLLOW_LINKS);
            } else if (Files.isRegularFile(entry)) {
                // Without namespaces the sandbox refuses every chmod, a linker's too.
                Files.setPosixFilePermissions(entry, SourceFiles.RUNNABLE);
                Files.copy(entry, copy, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }
}
