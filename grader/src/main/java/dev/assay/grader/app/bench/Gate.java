package dev.assay.grader.app.bench;

import dev.assay.grader.app.Invocation;
import dev.assay.grader.app.RunListener;
import dev.assay.grader.git.Checkout;
import dev.assay.grader.git.Checkouts;
import dev.assay.grader.git.Repository;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.session.Session;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds copies of a git commit and of the working tree, and times each program against its old version. */
public final class Gate {
    private final Request request;
    private final Invocation invocation;
    private final RunListener listener;

    /** What to compare. The base and the benchmark are required; the rest is set by chained calls, before the run starts. */
    public static final class Request {
        private final String base;
        private final Bench.Request bench;
        private @Nullable String build;
        private List<Path> shared = List.of();
        private @Nullable BenchSettings savedIn;
        private boolean onlyListed;

        /** {@code base} is a branch, a tag or a commit. */
        public Request(String base, Bench.Request bench) {
            this.base = base;
            this.bench = bench;
        }

        /** The shell command that builds each copy; null for the settings file's, if it has one. */
        public Request build(@Nullable String command) {
            build = command;
            return this;
        }

        /** Files and folders that git ignores and both copies need, besides those that the settings file lists. */
        public Request share(List<Path> paths) {
            shared = List.copyOf(paths);
            return this;
        }

        /**
         * Says that the workload comes from a settings file, so that its relative paths start beside that file.
         *
         * @param listedOnly whether to time only the benchmarks that the file lists under {@code only}
         */
        public Request savedIn(BenchSettings settings, boolean listedOnly) {
            savedIn = settings;
            onlyListed = listedOnly;
            return this;
        }
    }

    private Gate(Request request, Invocation invocation, RunListener listener) {
        this.request = request;
        this.invocation = invocation;
        this.listener = listener;
    }

    /**
     * Never changes the user's files, index or branch.
     *
     * @throws InputException if the request is wrong, the base is unknown, or a version does not build
     */
    public static Results run(Request request, Invocation invocation, RunListener listener) throws IOException {
        return request.bench.thresholds.apply(new Gate(request, invocation, listener).compareVersions());
    }

    private Results compareVersions() throws IOException {
        BenchSettings settings = request.savedIn != null
                ? request.savedIn
                : BenchSettings.find(request.bench.thresholds.settingsFile(), invocation);
        Bench bench = new Bench(
                request.bench,
                thresholds(settings),
                invocation.withEnvironment(Checkouts.environment(invocation.environment())),
                listener);
        Path here = invocation.directory().toRealPath();
        Repository repository = Repository.around(here, invocation.environment());
        String baseCommit = repository.resolve(request.base);
        String currentCommit = repository.describeWorkingTree();
        // The directory of a settings file from outside the checkout does not exist in the copies.
        Path settingsDirectory = Optional.of(FileTrees.real(settings.directory))
                .filter(path -> path.startsWith(repository.root()))
                .orElse(here);
        Path start = request.savedIn != null ? settingsDirectory : here;
        GatePaths paths = new GatePaths(repository.root(), start);
        BenchWorkload workload = paths.withRelativePrograms(request.bench.workload);
        List<Finding> warnings =
                new ArrayList<>(paths.commandWarnings(request.build, workload.programs(), request.bench.settings));
        if (currentCommit.equals(baseCommit)) {
            warnings.add(sameAsBase());
        }
        listener.warnings(warnings);

        Results results;
        try (Session session = request.bench.session.open(invocation)) {
            List<Path> shared = Stream.concat(
                            request.shared.stream().map(here::resolve),
                            settings.shared.stream().map(settingsDirectory::resolve))
                    .toList();
            Checkouts copies = new Checkouts(repository, shared, session, invocation.interruption());
            Checkout current = copies.ofWorkingTree();
            Checkout base = copies.ofCommit(baseCommit);
            if (request.build != null) {
                buildBoth(request.build, current, base, here);
            } else if (settings.build.isPresent()) {
                buildBoth(settings.build.get(), current, base, settingsDirectory);
            }
            Versions versions = new Versions(base.directory(start), current.directory(start), start, request.base);
            results = invocation.interruption().isRequested()
                    ? Results.graded(
                            RunKind.GATE.command(),
                            false,
                            session.environment(),
                            List.of(),
                            List.of(),
                            List.of(),
                            List.of())
                    : bench.measure(paths.withSuitesIn(versions.newDirectory(), workload), versions);
            if (results.comparisons().stream().anyMatch(row -> row.status() == Comparison.Status.MISSING)) {
                List<Finding> absent = paths.notCopied(versions.newDirectory(), workload.programs());
                listener.warnings(absent);
                warnings.addAll(absent);
            }
        }
        if (request.onlyListed && results.complete()) {
            List<Finding> unused = settings.unusedPatterns(results.comparisons());
            listener.warnings(unused);
            warnings.addAll(unused);
        }
        return asGateResults(results, baseCommit, currentCommit).withFindings(warnings);
    }

    private Thresholds thresholds(BenchSettings settings) {
        Thresholds all = request.bench.thresholds.load(invocation);
        Thresholds listed = (name, metric) -> settings.isGated(name) ? all.of(name, metric) : OptionalDouble.empty();
        return request.onlyListed ? listed.withDirections(all::direction) : all;
    }

    private Results asGateResults(Results results, String baseCommit, String currentCommit) {
        Environment environment = results.environment()
                .withCommit(currentCommit)
                .withMethod("base", request.base)
                .withMethod("base commit", baseCommit);
        return new Results(
                RunKind.GATE.command(),
                results.complete(),
                environment,
                results.suites(),
                results.results(),
                results.solutions(),
                results.findings(),
                results.comparisons(),
                results.measurements());
    }

    private Finding sameAsBase() {
        return Finding.warning(
                FindingCode.SAME_AS_BASE,
                null,
                null,
                "the working tree is " + request.base + " itself, so this times one version against itself",
                "to check the last commit, use --base HEAD~1");
    }

    /** The working tree is built first, because it is more likely to fail. */
    private void buildBoth(String command, Checkout current, Checkout base, Path directory) throws IOException {
        listener.note("Building the working tree");
        Optional<String> failure = current.build(command, directory, invocation.environment());
        if (invocation.interruption().isRequested()) {
            return;
        }
        if (failure.isPresent()) {
            throw new InputException(
                    "--build",
                    "the working tree does not build: " + failure.get(),
                    "fix the code or the command; it runs in a copy, which has a file that git ignores only if --share names it");
        }
        listener.note("Building the base, " + request.base);
        failure = base.build(command, directory, invocation.environment());
        if (failure.isPresent() && !invocation.interruption().isRequested()) {
            throw new InputException(
                    "--base",
                    "the base, " + request.base + ", does not build: " + failure.get(),
                    "choose a --base that builds, or a --build that works in both versions");
        }
    }
}
