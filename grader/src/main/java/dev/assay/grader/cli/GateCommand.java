package dev.assay.grader.cli;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Style;
import dev.assay.grader.git.Checkouts;
import dev.assay.grader.git.Repository;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.session.Session;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code assay gate}. */
final class GateCommand implements Command {
    private static final Option BASE =
            Option.value("--base", "REF", "The branch, tag or commit that the working tree must not be slower than.");
    private static final Option BUILD = Option.value(
            "--build", "COMMAND", "Builds a copy. It runs once in each, in the counterpart of this directory.");
    private static final List<Option> PROGRAMS =
            List.of(JmhOptions.JMH, ProgramOptions.SOLUTION, ProgramOptions.COMMAND);

    @Override
    public Syntax syntax() {
        List<Group> groups = new ArrayList<>(List.of(new Group("Versions", List.of(BASE, BUILD))));
        groups.addAll(new BenchCommand().syntax().groups());
        return new Syntax(
                "Build a git commit and the working tree, and fail if the working tree is slower.",
                "[PATH...]",
                groups,
                List.of(
                        "Name each program once: it is looked for in both copies. With no suite or program named, the gate",
                        "runs what " + BenchSettings.FILE_NAME
                                + " says. Your files, index and branch are never touched.",
                        "",
                        "  assay gate --base main tests -s solve.cpp",
                        "  assay gate --base origin/main --build 'mvn -q package' --jmh target/benchmarks.jar -- Parse"),
                true);
    }

    @Override
    public int run(Arguments typed, Context context) throws IOException {
        BenchSettings settings = new ThresholdOptions(typed).settings;
        Path here = Path.of("").toRealPath();
        boolean shortForm = typed.operands().isEmpty() && PROGRAMS.stream().noneMatch(typed::has);
        Arguments given = shortForm ? withSaved(typed, settings) : typed;
        String ref = given.value(BASE, String::strip)
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> new InputException(
                        "assay gate",
                        "no base is named",
                        "give the commit to compare with, like --base main; is a shell variable unset?"));
        boolean narrowed = shortForm && typed.passedOn().isEmpty();
        ThresholdOptions deciding = new ThresholdOptions(given, name -> !narrowed || settings.isGated(name));
        ReportOptions reports = new ReportOptions(given, context);
        // A mistake in these should not cost two builds.
        BenchCommand.effort(given);
        BenchCommand.schedule(given);
        SettingOptions.read(given);
        JmhOptions.areGiven(given);

        Repository repository = Repository.around(here, context.environment());
        String commit = repository.resolve(ref);
        String current = repository.describeWorkingTree();
        // A settings file from outside the checkout has no counterpart in the copies.
        Path home = Optional.of(FileTrees.real(settings.directory))
                .filter(path -> path.startsWith(repository.root()))
                .orElse(here);
        Path start = shortForm ? home : here;
        GatePaths paths = new GatePaths(repository.root(), start);
        Arguments arguments = paths.programsWithin(given);
        List<Finding> doubts = new ArrayList<>(paths.doubts(given, List.of(BUILD, ProgramOptions.COMMAND)));
        if (current.equals(commit)) {
            doubts.add(sameAsBase(ref));
        }
        TerminalReport.printWarnings(doubts, context.err());
        Results results;
        try (Session session = RunOptions.open(arguments, context)) {
            Checkouts copies = new Checkouts(repository, commit, session, context.interruption());
            Optional<String> build = given.value(BUILD, text -> text).or(() -> settings.build);
            if (build.isPresent()) {
                build(build.get(), copies, given.has(BUILD) ? here : home, ref, context);
            }
            BenchCommand.Trees trees = new BenchCommand.Trees(copies.inOld(start), copies.inNew(start), ref);
            Context inCopies = new Context(
                    context.out(),
                    context.err(),
                    Checkouts.environment(context.environment()),
                    context.interruption(),
                    context.self());
            results = context.interruption().isRequested()
                    ? Results.graded("gate", false, session.environment(), List.of(), List.of(), List.of(), List.of())
                    : BenchCommand.measure(
                            paths.suitesFound(arguments, trees.newBase()),
                            inCopies,
                            deciding,
                            reports.wantsFiles(),
                            trees);
        }
        if (narrowed && results.complete()) {
            List<Finding> idle = settings.idlePatterns(results.comparisons());
            TerminalReport.printWarnings(idle, context.err());
            doubts.addAll(idle);
        }
        Environment environment = results.environment()
                .withCommit(current)
                .withMethod("base", ref)
                .withMethod("base commit", commit);
        return reports.publish(deciding.apply(new Results(
                        "gate",
                        results.complete(),
                        environment,
                        results.suites(),
                        results.results(),
                        results.solutions(),
                        results.findings(),
                        results.comparisons(),
                        results.measurements())
                .withFindings(doubts)));
    }

    private static Finding sameAsBase(String ref) {
        return Finding.warning(
                FindingCode.SAME_AS_BASE,
                null,
                null,
                "the working tree is " + ref + " itself, so this times one version against itself",
                "to check the last commit, use --base HEAD~1");
    }

    /** The settings file's arguments, and then the typed ones, which win. Typed JMH options replace the file's selection. */
    private Arguments withSaved(Arguments typed, BenchSettings settings) {
        if (settings.gateArguments.isEmpty()) {
            throw new InputException(
                    "assay gate",
                    "there is nothing to time",
                    "name a suite, a program or a JMH jar, or list them under \"gate: arguments:\" in "
                            + BenchSettings.FILE_NAME);
        }
        Arguments saved;
        try {
            saved = Parser.parse("gate", syntax(), settings.gateArguments)
                    .orElseThrow(() -> new InputException("assay gate", "--help is no setting", "remove it"));
        } catch (InputException e) {
            Diagnostic fault = e.diagnostics().get(0);
            throw new InputException(settings.gatePlace, fault.problem(), fault.fix());
        }
        List<Arguments.Given> all = new ArrayList<>(saved.given());
        all.addAll(typed.given());
        return new Arguments(all, saved.operands(), typed.passedOn().isEmpty() ? saved.passedOn() : typed.passedOn());
    }

    /** The working tree goes first, as it is the likelier to fail. */
    private static void build(String command, Checkouts copies, Path directory, String ref, Context context)
            throws IOException {
        for (boolean base : new boolean[] {false, true}) {
            String what = base ? "the base, " + ref : "the working tree";
            context.err().print(Line.of(Style.DIM, "Building " + what));
            context.err().stream().flush();
            Optional<String> failure = copies.build(
                    command, base ? copies.inOld(directory) : copies.inNew(directory), context.environment());
            if (context.interruption().isRequested()) {
                return;
            }
            if (failure.isPresent()) {
                throw new InputException(
                        base ? "--base" : "--build",
                        (base ? what + "," : what) + " does not build: " + failure.get(),
                        base
                                ? "choose a --base that builds, or a --build that works in both versions"
                                : "mend the code or the command; the copy has no .git, and no file that git ignores");
            }
        }
    }
}
