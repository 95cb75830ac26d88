package dev.assay.grader.timing.bench;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Shard;
import dev.assay.grader.program.Source;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.timing.programs.BenchPlan;
import dev.assay.grader.timing.programs.Variant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the suites of a benchmark run, and pairs each candidate with its baseline. */
public final class BenchPlanner {
    final boolean withoutSuite;
    public final List<Suite> suites;
    public final ProgramSelection programs;
    public final Session session;

    /** The suites that solutions may not read. */
    final List<Suite> hidden = new ArrayList<>();

    final List<BenchPlan.Match> matches = new ArrayList<>();
    final Map<String, Variant> variants = new HashMap<>();
    public final List<Finding> findings = new ArrayList<>();
    private final SuiteSelection selection;
    private final ProgramVariants programVariants;

    BenchPlanner(BenchRequest request, Invocation invocation, Session session, @Nullable Versions versions) {
        Workload workload = request.workload();
        BenchVariants settings = request.settings();
        this.selection = workload.suites();
        this.programVariants = new ProgramVariants(workload.programs(), settings);
        this.programs = programVariants.selection;
        this.session = session;
        this.withoutSuite = selection.paths().isEmpty();
        Path directory = versions == null ? invocation.directory() : versions.newDirectory();
        programs.checkReadable(directory);
        if (withoutSuite) {
            checkNeedsNoSuite();
            suites = List.of(BenchPlan.noSuite(selection.settings(), invocation.absoluteDirectory()));
        } else if (settings.ignoreFailure()) {
            throw new InputException(
                    "--ignore-failure",
                    "it does not apply to a suite, whose runs are judged",
                    "leave the flag or the suite out");
        } else {
            suites = versions == null
                    ? find(selection.paths(), directory)
                    : findInCopy(selection.paths(), versions.suiteDirectory());
        }
        SuiteSelection.checkTimeFactors(suites, session.languages());
        for (Suite suite : suites) {
            findings.addAll(suite.findings());
        }
    }

    /** Pairs the first of the jobs on each suite with each other one. {@code jobs} makes them from the named programs. */
    public void matchWithFirst(Path directory, Function<List<Source>, List<GradingJob>> jobs) throws IOException {
        if (!programs.submissionDirectories().isEmpty()) {
            session.requireProtectedFiles();
        }
        List<GradingJob> planned = jobs.apply(programVariants.sources(directory));
        for (GradingJob job : planned) {
            variants.put(
                    job.source().name(), programVariants.variant(job.source().name(), "", directory, ""));
        }
        matches.addAll(BenchPlan.againstFirst(planned, variants));
    }

    private void checkNeedsNoSuite() {
        if (programs.programs().isEmpty()) {
            throw new InputException(
                    "assay bench",
                    "there is nothing to time",
                    "name a suite or a program, like assay bench -c 'sort data'");
        }
        for (List<Setting<?>> group : List.of(Setting.JUDGING, Setting.SELECTION)) {
            for (Setting<?> setting : group) {
                if (selection.settings().get(setting).isPresent()) {
                    throw needsSuite("--" + setting.name());
                }
            }
        }
        if (!programs.submissionDirectories().isEmpty()) {
            throw needsSuite("--solutions");
        }
    }

    private static InputException needsSuite(String flag) {
        return new InputException(flag, "it needs a suite, and none is named", "name one, or leave the flag out");
    }

    private List<Suite> find(List<Path> paths, Path directory) {
        List<Suite> found =
                selection.withPaths(paths).find(directory, programs, session).chosen();
        hidden.addAll(found);
        return found;
    }

    /** The sandbox looks for a relative origin in the user's directory, so a suite in a copy needs an absolute one. */
    private List<Suite> findInCopy(List<Path> paths, Path copy) {
        return find(paths.stream().map(copy::resolve).toList(), copy);
    }

    /** Pairs each program with its own old version. */
    void matchVersions(Versions versions) {
        if (!programs.submissionDirectories().isEmpty()) {
            throw new InputException(
                    "--solutions", "students' submissions have no old version", "name each program with --solution");
        }
        List<Suite> oldSuites = programs.programs().isEmpty() ? suitesIn(versions.oldDirectory()) : List.of();
        List<Suite> newSuites =
                programs.programs().isEmpty() && !versions.suiteDirectory().equals(versions.newDirectory())
                        ? suitesIn(versions.newDirectory())
                        : suites;
        for (Suite suite : suites) {
            Map<String, Source> oldSources = sourcesIn(versions.oldDirectory(), oldSuites, suite.name());
            Map<String, Source> newSources = sourcesIn(versions.newDirectory(), newSuites, suite.name());
            Set<String> names = new LinkedHashSet<>(newSources.keySet());
            names.addAll(oldSources.keySet());
            if (names.isEmpty()) {
                throw new InputException(
                        suite.name(),
                        "there is no program to run",
                        "name one with --solution or --command, or put one in solutions/accepted/");
            }
            String suffix = " at " + versions.oldName();
            for (String name : names) {
                variants.put(
                        name,
                        programVariants.variant(
                                name, "", versions.newDirectory(), " in the copy of " + versions.newName()));
                variants.put(
                        name + suffix,
                        programVariants.variant(
                                name, suffix, versions.oldDirectory(), " in the copy of " + versions.oldName()));
                matches.add(new BenchPlan.Match(
                        job(suite, oldSources.get(name), name + suffix),
                        job(suite, newSources.get(name), name),
                        names.size() > 1,
                        withoutSuite
                                ? AddedCases.ofCommand(suite, newSources.get(name), versions)
                                : AddedCases.ofSuite(suite, versions)));
            }
        }
    }

    /** The suites of another version only supply its solutions. If they cannot be read, the run goes on without those. */
    private List<Suite> suitesIn(Path directory) {
        List<Path> existing = selection.paths().stream()
                .filter(path -> Files.exists(directory.resolve(path)))
                .toList();
        try {
            return findInCopy(existing, directory);
        } catch (InputException e) {
            findings.add(Finding.warning(
                    FindingCode.BASELINE_UNREADABLE,
                    null,
                    null,
                    "the base's suites cannot be read, so every benchmark counts as new: "
                            + e.diagnostics().get(0).problem(),
                    "name the programs with --solution or --command"));
            return List.of();
        }
    }

    /** The programs that one checkout has for a suite, by name: the selected ones, or else the suite's accepted solutions. */
    private Map<String, Source> sourcesIn(Path directory, List<Suite> itsSuites, String suiteName) {
        List<Source> sources = new ArrayList<>(programVariants.sources(directory));
        if (sources.isEmpty()) {
            itsSuites.stream()
                    .filter(suite -> suite.name().equals(suiteName))
                    .flatMap(suite -> suite.referenceSolutions().stream()
                            .filter(ReferenceSolution::isAccepted)
                            .map(solution -> Source.reference(solution, suite)))
                    .forEach(sources::add);
        }
        Map<String, Source> present = new LinkedHashMap<>();
        for (Source source : sources) {
            if (Files.exists(source.path())) {
                present.put(source.name(), source);
            }
        }
        return present;
    }

    private static @Nullable GradingJob job(Suite suite, @Nullable Source source, String name) {
        if (source == null) {
            return null;
        }
        return GradingJob.of(
                suite, new Source(name, source.path(), source.command(), source.args(), source.recipe()), null, null);
    }

    /**
     * Keeps a shard's part of the matches, and returns the names of all parts. A total needs all cases of its suite, so a part
     * is one baseline on one suite, with its candidates.
     */
    List<String> keepOnly(Shard.Part shard) {
        Function<BenchPlan.Match, String> part = match -> match.jobs()
                .limit(1)
                .map(job -> job.suite().name() + "\0" + job.source().name())
                .collect(Collectors.joining());
        List<String> parts = matches.stream().map(part).distinct().sorted().toList();
        matches.removeIf(match -> !shard.takes(Collections.binarySearch(parts, part.apply(match))));
        return parts;
    }

    List<Source> sources() {
        return matches.stream()
                .flatMap(BenchPlan.Match::jobs)
                .map(GradingJob::source)
                .toList();
    }
}
