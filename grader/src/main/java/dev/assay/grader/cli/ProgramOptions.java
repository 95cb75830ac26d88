package dev.assay.grader.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.submissions.SubmissionMatcher;
import dev.assay.grader.session.Session;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The flags that name programs, and the pairing of those programs with suites. */
final class ProgramOptions {
    static final Option SOLUTION = Option.values(
            "-s --solution",
            "PATH",
            "A source file or directory, a jar or an executable. It is built once and runs in the sandbox. Repeatable.");
    static final Option COMMAND = Option.values(
            "-c --command",
            "COMMAND",
            "A command of your own. It runs from your directory, with no sandbox. Repeatable.");
    static final Option SOLUTIONS =
            Option.values("--solutions", "DIR", "A class's hand-ins: each entry of DIR is one student's.");
    static final Command.Group GROUP = new Command.Group("Programs", List.of(SOLUTION, COMMAND, SOLUTIONS));

    private final Arguments arguments;
    private final Context context;
    private final List<Finding> findings = new ArrayList<>();

    /** A program, and the words that name it again; null if no flag can. */
    record Named(Source source, @Nullable List<String> words) {}

    /** Checks that the paths exist. */
    ProgramOptions(Arguments arguments, Context context) {
        this(arguments, context, Path.of(""));
    }

    /** Checks that the paths exist, starting at {@code base}. */
    ProgramOptions(Arguments arguments, Context context, Path base) {
        this.arguments = arguments;
        this.context = context;
        for (Path path : arguments.paths(SOLUTION)) {
            if (!Files.isReadable(base.resolve(path))) {
                throw new InputException(
                        "--solution",
                        path + (Files.exists(base.resolve(path)) ? " cannot be read" : " does not exist"),
                        path.toString().contains(" ")
                                ? "check the path; a command line goes after --command"
                                : "check the path and its permissions");
            }
        }
    }

    /** The paths that hold programs, and so are no suites. */
    List<Path> paths() {
        List<Path> paths = new ArrayList<>(arguments.paths(SOLUTION));
        paths.addAll(arguments.paths(SOLUTIONS));
        return paths;
    }

    /** What pairing has brought to light, such as absent hand-ins. */
    List<Finding> findings() {
        return findings;
    }

    /** Those of {@code -s} and {@code -c}, in the order given, with unique names. Relative paths start at {@code base}. */
    List<Named> named(Path base) {
        List<Arguments.Given> given = new ArrayList<>();
        Map<String, Set<String>> pathsByName = new HashMap<>();
        for (Arguments.Given use : arguments.given()) {
            if (use.option().equals(SOLUTION) || use.option().equals(COMMAND)) {
                given.add(use);
                pathsByName
                        .computeIfAbsent(shortName(use), name -> new HashSet<>())
                        .add(use.value());
            }
        }
        List<Named> named = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Arguments.Given use : given) {
            String name = shortName(use);
            if (use.option().equals(COMMAND)) {
                named.add(new Named(Source.command(unique(name, taken), use.value(), base), use.words()));
            } else {
                name = telling(FileNames.path(use.value()), requireNonNull(pathsByName.get(name)));
                named.add(new Named(
                        Source.solution(unique(name, taken), base.resolve(FileNames.path(use.value())), List.of()),
                        use.words()));
            }
        }
        return named;
    }

    private static String shortName(Arguments.Given use) {
        return use.option().equals(COMMAND)
                ? use.value()
                : FileNames.name(FileNames.path(use.value()).toAbsolutePath().normalize());
    }

    /** The shortest end of a path that tells it from its namesakes. */
    private static String telling(Path given, Set<String> namesakes) {
        Path path = given.toAbsolutePath().normalize();
        for (int from = path.getNameCount() - 1; from > 0; from--) {
            Path end = path.subpath(from, path.getNameCount());
            boolean shared = false;
            for (String namesake : namesakes) {
                Path other = FileNames.path(namesake).toAbsolutePath().normalize();
                shared |= !other.equals(path) && other.endsWith(end);
            }
            if (!shared) {
                return end.toString();
            }
        }
        return path.toString().substring(1);
    }

    private static String unique(String name, Set<String> taken) {
        String candidate = name;
        for (int number = 2; !taken.add(candidate); number++) {
            candidate = name + " (" + number + ")";
        }
        return candidate;
    }

    /** Every program on every suite that it is for, suite by suite. With none named, each suite's accepted solutions. */
    List<GradingJob> entries(List<Suite> suites, Session session) {
        return entries(suites, suites, session);
    }

    /** Hand-ins are paired with {@code all} suites, so that one for a suite that was not chosen stands in for no other. */
    List<GradingJob> entries(List<Suite> suites, List<Suite> all, Session session) {
        SubmissionMatcher submissions = new SubmissionMatcher(all, session.languages(), session.work()::newDirectory);
        for (Path directory : arguments.paths(SOLUTIONS)) {
            submissions.addClass(directory);
        }
        for (Finding finding : submissions.findings()) {
            if (finding.suite() == null
                    || suites.stream().anyMatch(suite -> suite.name().equals(finding.suite()))) {
                findings.add(finding);
            }
        }
        List<Named> named = named(Path.of("").toAbsolutePath());
        List<GradingJob> entries = new ArrayList<>();
        for (Suite suite : suites) {
            Set<String> taken = new HashSet<>();
            for (Named program : named.isEmpty() && !arguments.has(SOLUTIONS) ? accepted(suite) : named) {
                taken.add(program.source().name());
                entries.add(GradingJob.of(suite, program.source(), null, rerun(suite, program.words())));
            }
            for (SubmissionMatcher.Submission submission : submissions.submissions()) {
                if (submission.suite().name().equals(suite.name())) {
                    Source source = new Source(
                            unique(submission.name(), taken),
                            requireNonNullElse(submission.path(), session.work().path())
                                    .toAbsolutePath(),
                            null,
                            List.of(),
                            submission.recipe());
                    List<String> words = submission.shown() == null
                            ? arguments.words(SOLUTIONS::equals)
                            : new Arguments.Given(SOLUTION, submission.shown().toString()).words();
                    entries.add(GradingJob.of(
                            suite,
                            source,
                            submission.path() == null ? submission.absence() : null,
                            rerun(suite, words)));
                }
            }
        }
        if (entries.isEmpty()) {
            throw new InputException(
                    suites.get(0).origin().toString(),
                    "there is no program to run"
                            + (submissions.findings().isEmpty()
                                    ? ""
                                    : ": " + submissions.findings().get(0).message()),
                    arguments.has(SOLUTIONS)
                            ? "give each student a folder, with a file named after each suite"
                            : "name one with --solution or --command, or put one in solutions/accepted/");
        }
        return entries;
    }

    private List<Named> accepted(Suite suite) {
        List<Named> accepted = new ArrayList<>();
        for (ReferenceSolution example : suite.examples()) {
            if (example.isAccepted()) {
                accepted.add(new Named(Source.example(example, suite), List.of()));
            }
        }
        if (accepted.isEmpty()) {
            findings.add(Finding.error(
                    FindingCode.NO_SOLUTION,
                    suite.name(),
                    null,
                    "it has no accepted solution, so it was not graded",
                    "name one with --solution, or put one in solutions/accepted/"));
        }
        return accepted;
    }

    /** A command that grades one program on one suite, with the flags that shape a verdict. */
    @Nullable
    String rerun(Suite suite, @Nullable List<String> program) {
        if (program == null) {
            return null;
        }
        String origin = suite.origin().toString();
        List<String> words = new ArrayList<>(
                List.of("grade", origin.isEmpty() ? "." : origin.startsWith("-") ? "./" + origin : origin));
        words.addAll(program);
        words.addAll(arguments.words(option -> SettingOptions.LIMITS.options().contains(option)
                || SettingOptions.JUDGING.options().contains(option)
                || RunOptions.BUILDING.options().contains(option)));
        return context.self() + " " + Shell.join(words);
    }
}
