package dev.assay.grader.timing.commits;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.bench.Workload;
import dev.assay.grader.timing.git.Checkout;
import dev.assay.grader.timing.git.Checkouts;
import dev.assay.grader.timing.git.Repository;
import dev.assay.grader.timing.project.JmhProject;
import dev.assay.grader.timing.project.ProjectBuilds;
import dev.assay.grader.timing.settings.BenchRules;
import dev.assay.grader.timing.settings.BenchSettings;
import dev.assay.grader.timing.sides.Sides;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Private copies of a project's versions: it makes and builds each one once. It never changes the user's
 * files, index or branch. Closing it removes all copies.
 */
public final class VersionBuilds implements AutoCloseable {
    public final Repository repository;

    /** As the request and the settings file give them. */
    public final BenchRules thresholds;

    public final VersionTimer timer;

    final GatePaths paths;
    final Workload workload;
    final Sides sides;

    private final VersionRequest request;
    private final Invocation invocation;
    private final RunListener listener;
    private final BenchSettings settings;
    private final Path here;
    private final Path settingsDirectory;
    private final List<Finding> warnings = new ArrayList<>();
    private final Map<String, Version> commits = new HashMap<>();

    /** For each version whose build has run, why that failed. */
    private final Map<Version, Optional<String>> failures = new HashMap<>();

    private final Session session;
    private final @Nullable ProjectBuilds project;
    private boolean choicesShown;
    private @Nullable String foundBase;
    private @Nullable Checkouts copies;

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
        timer = new VersionTimer(this, request.bench(), inCopies, listener);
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

    /** The findings about the request itself. The results of {@link #timer} do not have them. */
    public List<Finding> warnings() {
        return List.copyOf(warnings);
    }

    public Version workingTree() throws IOException {
        return version("the working tree", copies().ofWorkingTree());
    }

    /** The copy of a commit. Asking again gives the same copy, under its first name, unless it was removed. */
    public Version commit(String id, String name) throws IOException {
        Version version = commits.get(id);
        if (version == null) {
            version = version(name, copies().ofCommit(id));
            commits.put(id, version);
        }
        return version;
    }

    private Version version(String name, Checkout checkout) throws IOException {
        List<Path> code = request.sharedCode().stream().map(here::resolve).toList();
        List<Path> unshared = sides.share(shared(), code, checkout.root());
        return new Version(name, checkout, unshared, sides, listener.progress(), invocation.interruption());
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
        if ((command != null || project != null) && !failures.containsKey(version) && !isInterrupted()) {
            listener.note("Building " + description);
            Optional<String> failure = project != null
                    ? project.build(version)
                    : version.run(requireNonNull(command), version.checkout.directory(buildDirectory()));
            failures.put(version, failure);
            if (failure.isEmpty()) {
                showChoices();
            }
        }
        return isInterrupted() ? Optional.empty() : failures.getOrDefault(version, Optional.empty());
    }

    /** @throws InputException if the copy of the working tree does not build */
    public void requireBuilds(Version workingTree) throws IOException {
        build(workingTree, workingTree.name()).ifPresent(failure -> {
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
    boolean prepare(Version author, List<Version> versions) throws IOException {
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
        timer.release();
        version.checkout.remove();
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
        timer.release();
        session.close();
    }
}
