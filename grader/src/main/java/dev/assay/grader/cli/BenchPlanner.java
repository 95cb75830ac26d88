package dev.assay.grader.cli;

import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.measure.programs.BenchPlan;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.Source;
import dev.assay.grader.session.Session;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.discovery.SuiteFinder;
import dev.assay.grader.support.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The suites of a benchmark run, and who meets whom on them. */
final class BenchPlanner {
    final boolean bare;
    final List<Suite> suites;

    /** The suites that solutions may not read. */
    final List<Suite> hidden = new ArrayList<>();

    final List<BenchPlan.Match> matches = new ArrayList<>();
    final List<Finding> findings = new ArrayList<>();
    private final Arguments arguments;
    private final Session session;
    private final ProgramOptions programs;
    private final Settings flags;

    BenchPlanner(Arguments arguments, Context context, Session session, BenchCommand.@Nullable Trees trees) {
        Path base = trees == null ? Path.of("") : trees.newBase();
        this.arguments = arguments;
        this.session = session;
        this.flags = SettingOptions.read(arguments);
        this.programs = new ProgramOptions(arguments, context, base);
        this.bare = arguments.operands().isEmpty();
        if (bare) {
            checkBare();
        }
        this.suites = bare ? List.of(BenchPlan.noSuite(flags)) : find(base, arguments.operandPaths());
        SettingOptions.checkTimeFactors(suites, session.languages());
        if (trees == null) {
            matches.addAll(BenchPlan.againstFirst(programs.entries(suites, session)));
        } else {
            matchVersions(trees);
        }
        for (Suite suite : suites) {
            findings.addAll(suite.findings());
        }
        findings.addAll(programs.findings());
    }

    private void checkBare() {
        if (!arguments.has(ProgramOptions.COMMAND) && !arguments.has(ProgramOptions.SOLUTION)) {
            throw new InputException(
                    "assay bench",
                    "there is nothing to time",
                    "name a suite or a program, like assay bench -c 'sort data'");
        }
        for (Arguments.Given given : arguments.given()) {
            Option option = given.option();
            if (SettingOptions.JUDGING.options().contains(option)
                    || SettingOptions.SELECTION.options().contains(option)
                    || option.equals(ProgramOptions.SOLUTIONS)) {
                throw new InputException(
                        option.longName(), "it needs a suite, and none is named", "name one, or leave the flag out");
            }
        }
    }

    private List<Suite> find(Path base, List<Path> paths) {
        List<Suite> found = SuiteFinder.find(
                paths.stream().map(base::resolve).toList(),
                flags,
                programs.paths().stream().map(base::resolve).toList(),
                session.work()::newDirectory);
        hidden.addAll(found);
        return found;
    }

    private void matchVersions(BenchCommand.Trees trees) {
        if (arguments.has(ProgramOptions.SOLUTIONS)) {
            throw new InputException(
                    "--solutions", "hand-ins have no old version", "name each program with --solution");
        }
        boolean named = !programs.named(trees.newBase()).isEmpty();
        List<Suite> oldSuites = named ? List.of() : oldSuites(trees.oldBase());
        for (Suite suite : suites) {
            Map<String, Source> olds = versions(trees.oldBase(), oldSuites, suite.name());
            Map<String, Source> news = versions(trees.newBase(), suites, suite.name());
            Set<String> names = new LinkedHashSet<>(news.keySet());
            names.addAll(olds.keySet());
            if (names.isEmpty()) {
                throw new InputException(
                        suite.name(),
                        "there is no program to run",
                        "name one with --solution or --command, or put one in solutions/accepted/");
            }
            for (String name : names) {
                matches.add(new BenchPlan.Match(
                        entry(suite, olds.get(name), name + " at " + trees.oldName()),
                        entry(suite, news.get(name), name),
                        names.size() > 1));
            }
        }
    }

    /** These only supply the old solutions, so a base whose suites cannot be read has none. */
    private List<Suite> oldSuites(Path base) {
        try {
            return find(
                    base,
                    arguments.operandPaths().stream()
                            .filter(path -> Files.exists(base.resolve(path)))
                            .toList());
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

    /** The programs that one tree has for a suite: those that are named, or else its accepted solutions. */
    private Map<String, Source> versions(Path base, List<Suite> own, String suiteName) {
        List<Source> sources = new ArrayList<>();
        programs.named(base).forEach(named -> sources.add(named.source()));
        if (sources.isEmpty()) {
            own.stream()
                    .filter(suite -> suite.name().equals(suiteName))
                    .flatMap(suite -> suite.examples().stream()
                            .filter(ReferenceSolution::isAccepted)
                            .map(example -> Source.example(example, suite)))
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

    private static @Nullable GradingJob entry(Suite suite, @Nullable Source source, String name) {
        return source == null
                ? null
                : GradingJob.of(
                        suite,
                        new Source(name, source.path(), source.command(), source.args(), source.recipe()),
                        null,
                        null);
    }

    List<Source> sources() {
        List<Source> sources = new ArrayList<>();
        for (BenchPlan.Match match : matches) {
            Stream.of(match.baseline(), match.candidate())
                    .filter(Objects::nonNull)
                    .forEach(entry -> sources.add(entry.source()));
        }
        return sources;
    }
}
