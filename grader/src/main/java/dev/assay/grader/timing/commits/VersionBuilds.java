package dev.assay.grader.timing.commits;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.Thresholds;
import dev.assay.grader.timing.bench.BenchRequest;
import dev.assay.grader.timing.bench.BenchRunner;
import dev.assay.grader.timing.bench.Versions;
import dev.assay.grader.timing.bench.Workload;
import dev.assay.grader.timing.git.Checkout;
import dev.assay.grader.timing.git.Checkouts;
import dev.assay.grader.timing.git.Repository;
import dev.assay.grader.timing.project.JmhProject;
import dev.assay.grader.timing.project.ProjectBuilds;
import dev.assay.grader.timing.project.ProjectCopy;
import dev.assay.grader.timing.settings.BenchRules;
import dev.assay.grader.timing.settings.BenchSettings;
import dev.assay.grader.timing.sides.Side;
import dev.assay.grader.timing.sides.SideCheck;
import dev.assay.grader.timing.sides.Sides;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Private copies of a project's versions: it makes and builds each one once, and times one against another. It never
 * changes the user's files, index or branch. Closing it removes all copies.
 */
public final class VersionBuilds implements AutoCloseable {
    public final Repository repository;

    /** As the request and the settings file give them. */
    public final BenchRules thresholds;

    private final VersionRequest request;
    private final Invocation invocation;
    private final RunListener listener;
    private final BenchSettings settings;
    private final Path here;
    private final Path settingsDirectory;
    private final GatePaths paths;
    private final Workload workload;
    private final List<Finding> warnings = new ArrayList<>();
    private final Map<String, Version> commits = new HashMap<>();
    private final Session session;
    private final Sides sides;
    private final BenchRunner runner;
    private final @Nullable ProjectBuilds project;
    private boolean choicesShown;
    private @Nullable String foundBase;
    private @Nullable Checkouts copies;
    private @Nullable Version suites;

    /** A copy of a commit or of the working tree. */
    public final class Version implements ProjectCopy {
        /** What messages and results call it. */
        public final String name;

        /** The code that {@code --share} names, and in which this version differs from the user's checkout. */
        public final List<Path> unshared;

        private final Checkout checkout;
        private final Side side;
        private boolean built;
        private Optional<String> failure = Optional.empty();

        private Version(String name, Checkout checkout) throws IOException {
            unshared = sides.share(
                    shared(), request.sharedCode().stream().map(here::resolve).toList(), checkout.root());
            this.side = sides.add(name, checkout.root());
            this.name = name;
            this.checkout = checkout;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Path root() {
            return checkout.root();
        }

        @Override
        public Optional<String> run(String command, Path directory) throws IOException {
            if (isInterrupted()) {
                return Optional.of("the run was interrupted");
            }
            Instant start = Side.startOfStep();
            Checkout.Built built = checkout.build(command, directory, sides.environment(side), listener.progress());
            side.ran("--build", start);
            sides.checkBuild(side, command, directory, built.trace());
            return built.failure();
        }
    }

    /** @throws InputException if the request is wrong, or there is no repository here */
    public VersionBuilds(VersionRequest request, Invocation invocation, RunListener listener) throws IOException {
        this.request = request;
        this.invocation = invocation;
        this.listener = listener;
        settings = request.savedIn() != null
                ? request.savedIn()
                : BenchSettings.find(request.bench().thresholds().settingsFile(), invocation);
        thresholds = request.bench().thresholds().rules(settings, request.onlyListed());
        here = invocation.directory().toRealPath();
        Repository found = Repository.around(here, invocation.environment());
        Path root = found.root();
        // The directory of a settings file from outside the checkout does not exist in the copies.
        settingsDirectory = Optional.of(FileTrees.real(settings.directory))
                .filter(path -> path.startsWith(root))
                .orElse(here);
        paths = new GatePaths(root, request.savedIn() != null ? settingsDirectory : here);
        JmhProject jmh = request.project();
        workload = paths.withRelativePrograms(
                jmh == null
                        ? request.bench().workload()
                        : request.bench().workload().withJmhJars(jmh.classPaths(root)));
        warn(paths.commandWarnings(
                request.buildCommand(), workload.programs(), request.bench().settings()));
        Invocation inCopies = invocation.withEnvironment(Checkouts.environment(invocation.environment()));
        sides = new Sides(root, inCopies.environment());
        runner = new BenchRunner(request.bench().session(), inCopies, listener);
        session = invocation.open(request.bench().session().withColdStart(true));
        repository = found.keepingLargeFilesIn(session.work().newPath("lfs"));
        project = jmh == null
                ? null
                : new ProjectBuilds(
                        jmh,
                        buildCommand(),
                        root.relativize(buildDirectory()),
                        inCopies.environment(),
                        session.cache(),
                        listener);
    }

    private @Nullable String buildCommand() {
        return request.buildCommand() != null ? request.buildCommand() : settings.build.orElse(null);
    }

    private Path buildDirectory() {
        return request.buildCommand() != null ? here : settingsDirectory;
    }

    /** The branch that a gate's change is for, when the user names none. */
    public String findBase() throws IOException {
        String branch = GateBase.findBranch(settings.base, repository, invocation.environment());
        foundBase = branch;
        return branch;
    }

    /** Shows findings now, and keeps them for {@link #warnings}. One that was shown before is left out. */
    public void warn(List<Finding> findings) {
        List<Finding> fresh =
                findings.stream().filter(one -> !warnings.contains(one)).toList();
        warnings.addAll(fresh);
        listener.warnings(fresh);
    }

    /** The findings about the request itself. The results of {@link #measure} do not have them. */
    public List<Finding> warnings() {
        return List.copyOf(warnings);
    }

    public Version workingTree() throws IOException {
        return new Version("the working tree", copies().ofWorkingTree());
    }

    /** The copy of a commit. Asking again gives the same copy, under its first name, unless it was removed. */
    public Version commit(String id, String name) throws IOException {
        Version version = commits.get(id);
        if (version == null) {
            version = new Version(name, copies().ofCommit(id));
            commits.put(id, version);
        }
        return version;
    }

    private List<Path> shared() {
        return Stream.concat(
                        Stream.concat(request.sharedCode().stream(), request.shared().stream())
                                .map(here::resolve),
                        settings.shared.stream().map(settingsDirectory::resolve))
                .toList();
    }

    private Checkouts copies() throws IOException {
        if (copies == null) {
            copies = new Checkouts(repository, shared(), session, invocation.interruption());
        }
        return copies;
    }

    /**
     * Runs the build command in a copy, unless that was done before, or there is no such command.
     *
     * @param description names the version in the note that the build has started
     * @return why it does not build; empty if it builds, or if the run is interrupted
     */
    public Optional<String> build(Version version, String description) throws IOException {
        String command = buildCommand();
        if ((command != null || project != null) && !version.built && !isInterrupted()) {
            listener.note("Building " + description);
            version.failure = project != null
                    ? project.build(version)
                    : version.run(requireNonNull(command), version.checkout.directory(buildDirectory()));
            version.built = true;
            if (version.failure.isEmpty()) {
                showChoices();
            }
        }
        return isInterrupted() ? Optional.empty() : version.failure;
    }

    /** @throws InputException if the copy of the working tree does not build */
    public void requireBuilds(Version workingTree) throws IOException {
        build(workingTree, workingTree.name).ifPresent(failure -> {
            throw new InputException(
                    "--build",
                    "the working tree does not build: " + failure,
                    "make the command succeed on your code; it runs in a copy, which has a file that git ignores only if --share names it");
        });
    }

    private void showChoices() {
        if (project == null || choicesShown || !settings.modules.isEmpty()) {
            return;
        }
        choicesShown = true;
        listener.note(
                "These settings were found. To keep or change them, save them in " + BenchSettings.FILE_NAME + ":");
        listener.note("gate:");
        if (foundBase != null && !foundBase.matches("[0-9a-f]{40,}")) {
            listener.note("  base: " + ProjectBuilds.yaml(foundBase));
        }
        project.settings(repository.root().relativize(settingsDirectory)).forEach(line -> listener.note("  " + line));
    }

    /** Compiles a JMH project's benchmarks for these versions. Returns false if the run was interrupted. */
    private boolean prepare(Version author, List<Version> versions) throws IOException {
        try {
            if (project != null) {
                warn(project.prepare(author, List.copyOf(versions)));
                versions.forEach(version -> version.side.changed());
            }
        } catch (InputException e) {
            if (!isInterrupted()) {
                throw e;
            }
        }
        return !isInterrupted();
    }

    /** Times the JMH benchmarks of one built version, and compares nothing. */
    public Results measureAlone(Version version) throws IOException {
        if (!prepare(version, List.of(version))) {
            return nothingMeasured().withComplete(false);
        }
        Invocation inCopy = invocation
                .withDirectory(version.checkout.directory(paths.start()))
                .withEnvironment(sides.environment(version.side));
        try (BenchRunner alone = new BenchRunner(request.bench().session(), inCopy, listener)) {
            return alone.measure(request.bench().withWorkload(workload), thresholds, planner -> {});
        }
    }

    /**
     * What the flags do not say about the workload: the settings file's build command, a subdirectory, and the contents of
     * files that are not committed.
     *
     * @param newest the last commit that is timed
     */
    public String implicitWorkload(String newest) throws IOException {
        String directory = repository.root().relativize(paths.start()).toString();
        String build = request.buildCommand() != null ? null : settings.build.orElse(null);
        JmhProject jmh = request.project();
        return (jmh == null ? "" : " modules " + jmh.modules())
                + (build == null ? "" : " --build " + Shell.quote(build))
                + (directory.isEmpty() ? "" : " in " + Shell.quote(directory))
                + new UncommittedInputs(shared(), workload, paths, repository, newest, invocation.environment())
                        .digest()
                        .map(digest -> " with files " + digest)
                        .orElse("");
    }

    /** Frees the disk space of a copy that is no longer needed, and of the programs that were built from it. */
    public void remove(Version version) throws IOException {
        commits.values().remove(version);
        runner.close();
        version.checkout.remove();
    }

    /** From now on every version runs on this one's suites. Otherwise each pair runs on those of its new version. */
    public void useSuitesOf(Version version) {
        suites = version;
    }

    /** Times two built versions in paired rounds, and shows what it finds. After an interruption the results are incomplete. */
    public Results measure(Version old, Version now, boolean explain) throws IOException {
        return measure(old, now, request.bench().withExplain(explain), thresholds, listener::warnings);
    }

    /** Like the other {@code measure}, for one step among many: it shows no finding, as the steps would repeat each other. */
    Results measureStep(Version old, Version now, Thresholds chosen, Budget budget, boolean explain)
            throws IOException {
        return measure(old, now, request.bench().withBudget(budget).withExplain(explain), chosen, findings -> {});
    }

    private Results measure(
            Version old, Version now, BenchRequest bench, Thresholds chosen, Consumer<List<Finding>> shown)
            throws IOException {
        if (isInterrupted() || !prepare(suites == null ? now : suites, List.of(old, now))) {
            return nothingMeasured().withComplete(false);
        }
        while (true) {
            try {
                return measureOnce(old, now, bench, chosen, shown);
            } catch (Sides.Redirected e) {
                listener.note(requireNonNull(e.getMessage()));
            }
        }
    }

    public Results nothingMeasured() throws IOException {
        return ResultsBuilder.builder()
                .command(RunKind.BENCH.command())
                .complete(true)
                .environment(environment())
                .build();
    }

    private Results measureOnce(
            Version old, Version now, BenchRequest bench, Thresholds chosen, Consumer<List<Finding>> shown)
            throws IOException {
        Path suiteDirectory = (suites == null ? now : suites).checkout.directory(paths.start());
        Workload withSuites = paths.withSuitesIn(suiteDirectory, workload);
        SideCheck check = new SideCheck(
                sides,
                old.side,
                now.side,
                withSuites.suites().paths().stream()
                        .map(suiteDirectory::resolve)
                        .toList());
        for (Version version : List.of(old, now)) {
            Path directory = version.checkout.directory(paths.start());
            for (String hook : request.bench().settings().hooks().toList()) {
                check.checkNames("--setup, --prepare or --cleanup", hook, directory);
            }
            check.checkNames("JMH", Shell.join(workload.jmhOptions()), directory);
        }
        Versions versions = new Versions(
                old.checkout.directory(paths.start()),
                now.checkout.directory(paths.start()),
                suiteDirectory,
                paths.start(),
                old.name,
                now.name,
                check);
        Results results = runner.measure(bench.withWorkload(withSuites), chosen, versions, shown);
        if (results.comparisons().stream().anyMatch(row -> row.status() == Comparison.Status.MISSING)
                && results.findings().stream().noneMatch(finding -> finding.is(FindingCode.NOT_COPIED))) {
            warn(paths.notCopied(versions.newDirectory(), workload.programs()));
        }
        return results;
    }

    /** The machine, and the time since this workspace was opened. */
    public Environment environment() throws IOException {
        return session.environment();
    }

    public boolean isInterrupted() {
        return invocation.interruption().isRequested();
    }

    @Override
    public void close() {
        runner.close();
        session.close();
    }
}
