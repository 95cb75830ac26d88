package dev.assay.grader.program.build;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.EntryPoint;
import dev.assay.grader.program.HiddenPaths;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.BuildExtrasInstaller;
import dev.assay.grader.program.source.DetectedLanguage;
import dev.assay.grader.program.source.JavaSources;
import dev.assay.grader.program.source.ProgramAssembler;
import dev.assay.grader.program.source.ProjectLayout;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.program.source.SubmissionArchives;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds each source once, however many suites and threads ask for it. */
public final class ProgramMaker {
    static final Build ONLY_PLANNED = new Build.Failed(Verdict.JE, "it was only planned", null);

    private final Languages languages;
    private final Dialects dialects;
    private final Toolchains toolchains;
    private final Compiler compiler;
    private final UnitBuilder unitBuilder;
    private final WorkDirectory work;
    private final HiddenPaths hiddenPaths;
    private final Map<String, String> environment;
    private final Map<String, EntryPoint> entryPoints = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Build>> builds = new ConcurrentHashMap<>();
    private volatile PendingBuilds pendingBuilds = PendingBuilds.UNKNOWN;
    private volatile Function<Path, Map<String, String>> commandEnvironment;

    /** @param planned if not null, nothing is built, and the job that would need a compiler is put here */
    record Request(
            Worker worker,
            PendingBuilds pendingBuilds,
            @Nullable List<PendingBuilds.Planned> planned) {}

    /** {@code environment} is the user's, which only trusted programs get. */
    public ProgramMaker(
            Languages languages,
            Toolchains toolchains,
            Compiler compiler,
            WorkDirectory work,
            HiddenPaths hiddenPaths,
            Map<String, String> environment) {
        this.languages = languages;
        this.dialects = new Dialects(languages);
        this.toolchains = toolchains;
        this.compiler = compiler;
        this.unitBuilder = new UnitBuilder(compiler, work);
        this.work = work;
        this.hiddenPaths = hiddenPaths;
        this.environment = environment;
        this.commandEnvironment = directory -> environment;
    }

    /** Gives each command the variables for its directory, in place of the user's. */
    public void runCommandsWith(Function<Path, Map<String, String>> variables) {
        commandEnvironment = variables;
    }

    /** Says which sources come next, and how many are built at once, so that they can share work where that pays. */
    public void expect(List<Source> sources, int workers) {
        List<Source> unbuilt = new ArrayList<>();
        for (Source source : sources) {
            if (source.command() == null && !builds.containsKey(source.buildKey())) {
                unbuilt.add(source);
            }
        }
        pendingBuilds = new PendingBuilds(unbuilt, workers, this::uncachedJob);
    }

    private Optional<PendingBuilds.Planned> uncachedJob(Source source, Worker worker) {
        List<PendingBuilds.Planned> jobs = new ArrayList<>();
        attempt(source, new Request(worker, PendingBuilds.UNKNOWN, jobs));
        return jobs.stream().findFirst();
    }

    /**
     * Builds on the calling thread, or waits for the thread that already does.
     *
     * @throws InputException if the source is a command that does not exist
     */
    public Build build(Source source, Worker worker) {
        String line = source.command();
        if (line != null) {
            return new Build.Ready(ShellPrograms.program(line, source.path(), commandEnvironment.apply(source.path())));
        }
        CompletableFuture<Build> mine = new CompletableFuture<>();
        CompletableFuture<Build> first = builds.putIfAbsent(source.buildKey(), mine);
        if (first == null) {
            try {
                mine.complete(attempt(source, new Request(worker, pendingBuilds.start(source), null)));
            } finally {
                mine.complete(new Build.Failed(Verdict.JE, "its build ended unexpectedly", null));
            }
        }
        Build build = (first == null ? mine : first).join();
        return build instanceof Build.Ready ready
                ? new Build.Ready(ready.program().withArgs(source.args()))
                : build;
    }

    /** In words, the version or implementation of its language that a built source got from its package, if any. */
    public Optional<DialectRemark> dialectOf(Source source) {
        return dialects.remark(source);
    }

    /** What a source has been built into. Empty for a command, or if there is no such build. */
    public Optional<Program> programOf(Source source) {
        CompletableFuture<Build> build = source.command() == null ? builds.get(source.buildKey()) : null;
        return build != null && build.isDone() && build.join() instanceof Build.Ready ready
                ? Optional.of(ready.program())
                : Optional.empty();
    }

    /** Where a source that has been built starts, even if it did not compile. Empty for a command. */
    public Optional<EntryPoint> entryPointOf(Source source) {
        return Optional.ofNullable(source.command() == null ? entryPoints.get(source.buildKey()) : null);
    }

    /** A digest of a source's content, which needs no build. */
    public String fingerprint(Source source) {
        SourceFiles files = new SourceFiles(hiddenPaths::belongsToSuite);
        try {
            if (source.command() == null && !source.path().equals(work.path())) {
                files.add(source.path());
            }
            Source.Assignment assignment = source.recipe().assignment();
            if (assignment.include() != null) {
                files.add(assignment.include());
            }
            return files.addTo(new Digest()).hex() + requireNonNullElse(assignment.main(), "");
        } catch (IOException e) {
            return "unreadable";
        }
    }

    private Build attempt(Source source, Request request) {
        SourceFiles files = new SourceFiles(source.isTrusted() ? path -> false : hiddenPaths::belongsToSuite);
        if (source.isTrusted() || source.recipe().isPackaged()) {
            files.followAllLinks();
        }
        SubmissionArchives archives = new SubmissionArchives(work::newDirectory);
        try {
            files.add(SubmissionArchives.isArchive(source.path()) ? archives.unpack(source.path()) : source.path());
            for (Path overlay : source.recipe().overlays()) {
                files.add(overlay);
            }
        } catch (SourceFiles.Refused e) {
            return new Build.Failed(Verdict.CE, "it was not built, since " + e.getMessage(), null);
        } catch (SubmissionArchives.MachineFailure e) {
            return new Build.Failed(Verdict.JE, "it could not be unpacked: " + e.getMessage(), null);
        } catch (InputException e) {
            return new Build.Failed(Verdict.SKIPPED, e.diagnostics().get(0).problem(), null);
        } catch (IOException e) {
            return new Build.Failed(Verdict.SKIPPED, "it cannot be read: " + FileTrees.reason(e), null);
        }
        return fromFiles(source, files, archives, request);
    }

    private Build fromFiles(Source source, SourceFiles files, SubmissionArchives archives, Request request) {
        try {
            UnitTests tests = source.recipe().assignment().unitTests();
            if (tests != null) {
                Set<String> names = StartedByTests.names(files, tests);
                return names.isEmpty()
                        ? withTests(files, tests, request)
                        : startedByTests(asProgram(source, files, archives, request), names, tests, request);
            }
            if (source.recipe().assignment().buildsInCases()) {
                return request.planned() != null ? ONLY_PLANNED : unbuilt(source, files, request.worker());
            }
            return asProgram(source, files, archives, request);
        } catch (SourceFiles.Refused e) {
            return new Build.Failed(Verdict.CE, "it was not built, since " + e.getMessage(), null);
        } catch (AccessDeniedException | SourceFiles.Unreadable e) {
            return new Build.Failed(Verdict.SKIPPED, "it cannot be read: " + FileTrees.reason(e), null);
        } catch (IOException e) {
            return new Build.Failed(Verdict.JE, "it could not be built: " + FileTrees.reason(e), null);
        }
    }

    private Build asProgram(Source source, SourceFiles files, SubmissionArchives archives, Request request)
            throws IOException {
        if (source.isTrusted() && Files.isDirectory(source.path()) && Scripts.areAmong(files)) {
            BuildExtrasInstaller.fillConstants(source.recipe(), files, Set.of(), work);
            return request.planned() != null ? ONLY_PLANNED : fromScripts(source, files, request.worker());
        }
        ProgramAssembler.Assembled assembled = new ProgramAssembler(source.recipe(), files, languages, work, archives)
                .assemble()
                .orElse(null);
        if (assembled == null) {
            return inNoLanguage(source, files);
        }
        entryPoints.put(source.buildKey(), assembled.entryPoint());
        DetectedLanguage found = assembled.found();
        Language language = found.language();
        if (language == null) {
            return request.planned() != null ? ONLY_PLANNED : executable(source, files, found, request.worker());
        }
        DetectedLanguage named = language.startsFromClass() ? JavaSources.renamed(found, files) : found;
        return dialects.build(language, source, files, row -> inLanguage(row, source, files, named, request));
    }

    /** The tests, with a build of the submission that they start by these names. */
    private Build startedByTests(Build submission, Set<String> names, UnitTests tests, Request request)
            throws IOException {
        if (!(submission instanceof Build.Ready started)) {
            return submission;
        }
        Build runner = withTests(null, tests, request);
        return runner instanceof Build.Ready ready
                ? new Build.Ready(StartedByTests.join(ready.program(), started.program(), names))
                : runner;
    }

    private Build withTests(@Nullable SourceFiles files, UnitTests tests, Request request) throws IOException {
        Language language = languages.named(tests.framework().language()).orElseThrow();
        Toolchain toolchain = toolchains.find(language, request.worker()).orElse(null);
        return toolchain == null
                ? notInstalled(language)
                : unitBuilder.build(files, tests, toolchain, hiddenPaths.systemPaths(), request);
    }

    private static Build notInstalled(Language language) {
        return new Build.Failed(
                Verdict.SKIPPED,
                language.name() + " is not installed: no " + language.tools().get(0) + " on the PATH works",
                language,
                "install " + language.install(),
                false);
    }

    private Build inNoLanguage(Source source, SourceFiles files) {
        String declared = source.recipe().language();
        String reason = files.places().isEmpty()
                ? "it holds no file"
                : declared == null
                        ? "it is in no known language (" + Text.some(files.places(), 3) + ")"
                        : "its package's format makes it " + Text.quote(declared)
                                + ", which is no known language; see submissions/submissions.yaml or problem.xml";
        return new Build.Failed(
                Verdict.SKIPPED, reason, null, "assay doctor lists the languages, and --languages adds one", false);
    }

    /** The system's files, if the source is built and run in the sandbox; else null. */
    private @Nullable SandboxPaths sandboxOf(Source source, Worker worker) {
        return !source.isTrusted()
                ? hiddenPaths.systemPaths()
                : source.recipe().isJury() && worker.hasSandbox()
                        ? hiddenPaths.systemPaths().forJury()
                        : null;
    }

    private Build fromScripts(Source source, SourceFiles files, Worker worker) throws IOException {
        ScriptTools tools = scriptTools(source, worker);
        return Scripts.build(files, work.newDirectory(), tools.environment(), tools.sandboxPaths(), compiler, worker);
    }

    /** A copy of the files, for cases whose commands build and start them. */
    private Build unbuilt(Source source, SourceFiles files, Worker worker) throws IOException {
        Path include = source.recipe().assignment().include();
        if (include != null) {
            files.add(include);
        }
        Path directory = work.newDirectory();
        Digest copied = new Digest();
        files.copyTo(directory, List.of(), copied);
        String identity = copied.hex();
        ScriptTools tools = scriptTools(source, worker);
        return new Build.Ready(new Program(
                null,
                List.of("/bin/false"),
                Map.of("dir", List.of(directory.toString())),
                tools.environment(),
                null,
                tools.sandboxPaths(),
                () -> identity,
                List.of(),
                null));
    }

    private record ScriptTools(
            List<String> environment, @Nullable SandboxPaths sandboxPaths) {}

    /** In the sandbox, scripts find the system's programs, Java, and the user's Python. */
    private ScriptTools scriptTools(Source source, Worker worker) throws IOException {
        SandboxPaths sandboxPaths = sandboxOf(source, worker);
        Map<String, String> variables = environment;
        if (sandboxPaths != null) {
            Language language = languages.named("python").orElse(null);
            Toolchain python =
                    language == null ? null : toolchains.find(language, worker).orElse(null);
            variables = python == null
                    ? Map.of("PATH", Toolchain.JAVA_HOME + "/bin:" + Toolchain.SYSTEM_PATH, "LANG", "C.UTF-8")
                    : python.cleanEnvironment();
            sandboxPaths = sandboxPaths.plus(python == null ? List.of(Toolchain.JAVA_HOME) : python.homes());
        }
        return new ScriptTools(ShellPrograms.entries(variables), sandboxPaths);
    }

    private Build executable(Source source, SourceFiles files, DetectedLanguage found, Worker worker)
            throws IOException {
        Path directory = work.newDirectory();
        Digest copied = new Digest();
        files.copyTo(directory, found.texts(), copied);
        String identity = copied.hex();
        SandboxPaths system = sandboxOf(source, worker);
        Map<String, String> variables =
                system == null ? environment : Map.of("PATH", Toolchain.SYSTEM_PATH, "LANG", "C.UTF-8");
        SandboxPaths sandboxPaths = system == null ? null : system.plus(List.of(directory));
        return new Build.Ready(new Program(
                null,
                List.of(directory + "/" + found.main()),
                Map.of(),
                ShellPrograms.entries(variables),
                null,
                sandboxPaths,
                () -> identity,
                List.of(),
                null));
    }

    /** {@code language} is the detected language, or a dialect of it. */
    private Build inLanguage(
            Language language, Source source, SourceFiles files, DetectedLanguage found, Request request)
            throws IOException {
        Toolchain toolchain = toolchains
                .find(language, request.worker())
                .map(tools -> tools.calledAs(language))
                .orElse(null);
        if (toolchain == null) {
            return notInstalled(language);
        }

        SandboxPaths system = sandboxOf(source, request.worker());
        Map<String, String> variables = new TreeMap<>(system == null ? environment : toolchain.cleanEnvironment());
        variables.putAll(language.environment());
        SandboxPaths sandboxPaths = system == null ? null : system.plus(toolchain.homes());
        Compiler.Job job = new Compiler.Job(
                toolchain, files, found, source.recipe().entry(), ShellPrograms.entries(variables), sandboxPaths);
        List<PendingBuilds.Planned> planned = request.planned();
        if (planned != null) {
            if (compiler.mustBuild(job, request.worker())) {
                planned.add(job);
            }
            return ONLY_PLANNED;
        }
        Compiler.Built built;
        try {
            built = compiler.compile(job, request.pendingBuilds(), request.worker());
        } catch (Compiler.Failure e) {
            return e.toBuild(language);
        }
        Path directory = built.directory();
        Map<String, List<String>> placeholders = job.placeholders(directory + "/");
        placeholders.put("dir", List.of(directory.toString()));
        if (language.startsFromClass()) {
            placeholders.put("class", List.of(Files.readString(directory.resolve(Compiler.MAIN_CLASS))));
        }
        ProjectLayout layout = found.layout();
        Program program = new Program(
                found.language(),
                layout.run(job.resolved(language.run()), placeholders, directory.toString()),
                placeholders,
                job.environmentWith(layout.runVariables(directory.toString())),
                null,
                sandboxPaths == null ? null : sandboxPaths.plus(List.of(directory)),
                built.identity(),
                List.of(),
                null);
        boolean needsFiles = source.recipe().buildExtras().filesInDirectory()
                && files.places().size() > 1;
        if (needsFiles) {
            // A file that is saved during the command must not reach runs that are stored under the old content.
            Path kept = work.newDirectory();
            files.copyTo(kept, List.of());
            SourceFiles copies = new SourceFiles(path -> false);
            copies.add(kept);
            return new Build.Ready(program.withFiles(scratch -> copies.copyTo(scratch, List.of())));
        }
        return new Build.Ready(
                layout.hasDataFiles()
                        ? program.withFiles(scratch -> layout.placeDataFiles(directory, scratch))
                        : program);
    }
}
