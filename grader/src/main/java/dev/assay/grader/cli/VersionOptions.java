package dev.assay.grader.cli;

import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.timing.commits.VersionRequest;
import dev.assay.grader.timing.commits.VersionRequestBuilder;
import dev.assay.grader.timing.project.JmhProject;
import dev.assay.grader.timing.settings.BenchSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The flags of the commands that build and time versions of a project, with the gate's saved arguments filled in. */
final class VersionOptions {
    private static final Option BUILD = Option.value(
            "--build",
            "COMMAND",
            "The command that builds the project. It runs in each version's copy of the current directory.");
    private static final Option SHARE = Option.values(
            "--share", "PATH", "A data file, or a folder that git ignores, to put into every copy. Repeatable.");
    private static final Option ALL =
            Option.toggle("--all", "Measure every benchmark, also those that the change cannot touch.");
    private static final Option SHARE_CODE = Option.values(
            "--share-code",
            "PATH",
            "A file or folder of benchmarks that replaces every version's own, so that a new benchmark is compared. Repeatable.");
    private static final List<Option> PROGRAMS =
            List.of(JmhOptions.JMH, ProgramOptions.SOLUTION, ProgramOptions.COMMAND);

    /** What was typed, with the saved arguments for whatever that leaves out. */
    final Arguments arguments;

    private final Arguments typed;
    private final Context context;
    private final @Nullable BenchSettings settings;
    private final List<Path> shared;
    private final List<Path> sharedCode;
    private final @Nullable JmhProject project;
    private @Nullable ReportOptions reports;

    /**
     * @param command its name, for messages
     * @param typed its operands are the suites, so leave out any other operand
     */
    VersionOptions(String command, Arguments typed, Context context) throws IOException {
        this.typed = typed;
        this.context = context;
        settings = namesWorkload(typed)
                ? null
                : BenchSettings.find(typed.path(ThresholdOptions.SETTINGS), context.invocation());
        shared = new ArrayList<>(typed.paths(SHARE));
        sharedCode = new ArrayList<>(typed.paths(SHARE_CODE));
        if (settings == null) {
            arguments = typed;
            project = null;
        } else {
            Arguments saved = CommandOptions.withoutReplaced(savedArguments(settings), typed);
            saved.paths(SHARE).stream().map(settings::resolve).forEach(shared::add);
            saved.paths(SHARE_CODE).stream().map(settings::resolve).forEach(sharedCode::add);
            arguments = typed.withDefaults(saved);
            project = namesWorkload(arguments)
                    ? null
                    : findProject(settings, context)
                            .orElseThrow(() -> new InputException(
                                    "assay " + command,
                                    "there is nothing to time, and no Maven or Gradle module with JMH benchmarks here",
                                    "name a suite, a program or a JMH jar, or list them under \"gate: arguments:\" in "
                                            + BenchSettings.FILE_NAME));
        }
    }

    static boolean namesWorkload(Arguments arguments) {
        return !arguments.operands().isEmpty() || PROGRAMS.stream().anyMatch(arguments::has);
    }

    /** The modules that the settings name, or else those in and below the current directory. */
    static Optional<JmhProject> findProject(BenchSettings settings, Context context) throws IOException {
        return settings.modules.isEmpty()
                ? JmhProject.find(context.invocation().absoluteDirectory())
                : Optional.of(JmhProject.of(
                        settings.modules.stream().map(settings::resolve).toList(), settings.gateLocation()));
    }

    /** A project's class path is not known yet. The flags must suit it, as they would any jar. */
    static Arguments withSomeJar(Arguments arguments) {
        return arguments.withDefaults(
                new Arguments(List.of(new Arguments.Given(JmhOptions.JMH, ".")), List.of(), List.of()));
    }

    /**
     * The syntax of such a command. It accepts all flags of {@code bench}, but its help leaves out those that do nothing
     * here, and only mentions the many that judge a suite.
     *
     * @param own its flags that choose the versions
     */
    static Command.Syntax syntax(String summary, String operands, List<Option> own, List<String> notes) {
        List<Option> versions = new ArrayList<>(own);
        versions.addAll(List.of(BUILD, SHARE, SHARE_CODE, ALL, ThresholdOptions.ALLOW_UNTRACED));
        List<Command.Group> groups = new ArrayList<>(List.of(new Command.Group("Versions", versions)));
        groups.addAll(BenchCommand.groups(new Command.Group("", SettingOptions.JUDGING.options())));
        List<String> allNotes = new ArrayList<>(
                List.of("With a suite, it also takes the flags under Judging in assay bench --help.", ""));
        allNotes.addAll(notes);
        return new Command.Syntax(summary, operands, groups, allNotes, true)
                .hiding("--solutions", "--gradebook", "--fail-fast");
    }

    /** The branch, tag or commit that a flag names; empty if it is absent or blank. */
    Optional<String> ref(Option option) {
        return arguments.value(option, String::strip).filter(text -> !text.isEmpty());
    }

    VersionRequest request() {
        return VersionRequestBuilder.builder()
                .bench(BenchCommand.request(project == null ? arguments : withSomeJar(arguments), context)
                        .withDescribeInputs(reports().wantsFiles())
                        .withMeasuresAll(arguments.has(ALL)))
                .buildCommand(arguments.value(BUILD, text -> text).orElse(null))
                .shared(shared)
                .sharedCode(sharedCode)
                .savedIn(settings)
                .project(project)
                // JMH options on the command line replace the file's choice of benchmarks.
                .onlyListed(settings != null && typed.passedOn().isEmpty())
                .build();
    }

    /** Whether the workload is the settings file's, and no typed flag drops or renames a benchmark of it. */
    boolean runsAllThatIsSaved() {
        return settings != null
                && typed.passedOn().isEmpty()
                && Stream.of(SettingOptions.SELECTION, CommandOptions.GROUP)
                        .flatMap(group -> group.options().stream())
                        .noneMatch(typed::has);
    }

    ReportOptions reports() {
        if (reports == null) {
            reports = new ReportOptions(arguments, context);
        }
        return reports;
    }

    /** Parses the flags that the settings file gives for a gate that names nothing to time. */
    private static Arguments savedArguments(BenchSettings settings) {
        try {
            Arguments saved = Parser.parse("gate", new GateCommand().syntax(), settings.gateArguments())
                    .orElseThrow(() -> new InputException("assay gate", "--help is not a setting", "remove it"));
            if (LargeRunOptions.SPLITTING.stream().anyMatch(saved::has)) {
                throw new InputException(
                        "assay gate", "--shard and --slurm are not settings", "give them on the command line");
            }
            return saved;
        } catch (InputException e) {
            Diagnostic first = e.diagnostics().get(0);
            throw new InputException(settings.gateLocation(), first.problem(), first.fix());
        }
    }
}
