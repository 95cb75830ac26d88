package dev.assay.grader.contest.generate;

import dev.assay.grader.contest.validators.Validators;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.scoring.AcceptedFindings;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Parallel;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.batch.BatchResults;
import dev.assay.grader.suite.DataPlan;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.discovery.AcceptList;
import dev.assay.grader.suite.discovery.SuiteFinder;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the data of one suite: stages its inputs, validates them, adds the answers, and only then changes the suite. */
public final class GenerateRun {
    private final Session session;
    private final Options options;
    private final Parallel parallel;
    private final Suite found;
    private final DataPlan plan;
    private final ProgramMaker builder;
    private final Staging staging;
    private final Map<String, Draft> drafts = new LinkedHashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    /** What may happen to the suite's files. */
    public enum Mode {
        /** Absent files are written. */
        ADD,
        /** Files that differ are replaced too. */
        FORCE,
        /** Nothing is written, and every difference is an error. */
        CHECK
    }

    /**
     * What was asked for.
     *
     * @param replacedAnswers the answers of cases outside the plan that {@link Mode#FORCE} may replace
     * @param solution writes the answers; null for the suite's own
     * @param flags the settings that override the suite's
     */
    public record Options(
            Mode mode,
            List<Glob> replacedAnswers,
            @Nullable Source solution,
            Settings flags,
            Duration generatorTimeLimit,
            int jobs,
            Progress progress) {}

    private GenerateRun(Session session, Options options, Suite found, DataPlan plan, ProgramMaker builder)
            throws IOException {
        this.session = session;
        this.options = options;
        this.parallel = new Parallel(session, options.jobs(), options.progress());
        this.found = found;
        this.plan = plan;
        this.builder = builder;
        this.staging = new Staging(found.root(), session.work().newDirectory());
    }

    /** Adds the suite, and what was found and done, to the results. After an interruption no further case is written. */
    public static void run(
            Session session, Options options, Suite suite, DataPlan plan, ProgramMaker builder, BatchResults results)
            throws IOException {
        GenerateRun run = new GenerateRun(session, options, suite, plan, builder);
        run.addDrafts();
        if (run.drafts.isEmpty()) {
            results.addFinding(Finding.error(
                    FindingCode.NO_CASES,
                    suite.name(),
                    null,
                    "it has no generator, and no input that needs an answer",
                    "add inputs, a generate list in assay.yaml, or generators/generators.yaml"));
            return;
        }
        run.stageInputs();
        if (!session.runners().isCancelled()) {
            run.finish(results);
        }
    }

    private void addDrafts() {
        plan.cases().forEach(planned -> drafts.put(planned.input(), new Draft(planned, found)));
        Set<String> series = plan.cases().stream()
                .filter(planned -> planned.call() != null)
                .map(GenerateRun::seriesOf)
                .collect(Collectors.toSet());
        for (PlannedCase planned : UnplannedCases.of(found, plan)) {
            boolean isLeftOver = !plan.listsAll() && series.contains(seriesOf(planned));
            if (!isLeftOver) {
                Draft draft = new Draft(planned, found);
                draft.keepsAnswer =
                        options.replacedAnswers().stream().noneMatch(glob -> glob.matches(planned.answer()));
                drafts.put(planned.input(), draft);
            }
            if (plan.listsAll() || isLeftOver) {
                findings.add(new Finding(
                        options.mode() == Mode.CHECK ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                        FindingCode.UNLISTED_CASE,
                        found.name(),
                        planned.input(),
                        plan.file() + " does not list this case",
                        "add it there, or delete its files"));
            }
        }
    }

    /** What the numbered cases of one entry have in common. */
    private static String seriesOf(PlannedCase planned) {
        return planned.input().replaceFirst("-[0-9]+(?=[^-]*$)", "-N");
    }

    private void stageInputs() throws IOException {
        for (Map.Entry<String, String> file : plan.settingsFiles().entrySet()) {
            Files.writeString(staging.vacate(file.getKey()), file.getValue());
        }
        InputMaker inputs = new InputMaker(
                found,
                staging,
                builder,
                options.generatorTimeLimit(),
                found.config().isPackage() && session.protectsFiles());
        parallel.forEach(
                "Generating inputs",
                found.name(),
                drafts.values().stream()
                        .filter(draft -> targetOf(draft) == null)
                        .toList(),
                storing(inputs::make));
        for (Draft draft : drafts.values()) {
            Draft target = targetOf(draft);
            if (target != null && !target.hasFailed()) {
                draft.kinds.addAll(target.kinds);
                draft.kinds.addAll(target.awaitsAnswer ? Set.of(PlannedCase.ANSWER) : Set.of());
                for (String kind : draft.kinds) {
                    staging.link(draft.planned.path(kind), target.planned.path(kind));
                }
            }
        }
    }

    private @Nullable Draft targetOf(Draft draft) {
        PlannedCase target = draft.planned.linkedTo();
        return target == null ? null : drafts.get(target.input());
    }

    private boolean isSound(Draft draft) {
        Draft target = targetOf(draft);
        return !draft.hasFailed() && (target == null || !target.hasFailed());
    }

    private void finish(BatchResults results) throws IOException {
        Suite suite = readStaged();
        CaseJudge judge = CaseJudge.of(suite, builder, session.worker(0));
        judge.obstacle().ifPresent(findings::add);
        Validators validators = Validators.of(suite, builder, session.worker(0));
        findings.addAll(AcceptedFindings.lift(validators.obstacles(), AcceptList.of(found)));
        if (validators.ready().isEmpty() && validators.obstacles().isEmpty()) {
            findings.add(new Finding(
                    suite.advice().expectsInputValidator() ? Finding.Severity.WARNING : Finding.Severity.NOTE,
                    FindingCode.NO_INPUT_VALIDATOR,
                    suite.name(),
                    null,
                    "there is no input validator, so the inputs were not checked",
                    suite.advice().addInputValidator()));
        }
        boolean isBroken = findings.stream()
                .anyMatch(finding ->
                        finding.severity() == Finding.Severity.ERROR && !finding.is(FindingCode.UNLISTED_CASE));
        AnswerMaker answers = new AnswerMaker(suite, staging, builder, judge, options.solution());
        if (!isBroken) {
            completeCases(suite, new DraftCheck(validators), answers);
        }
        if (session.runners().isCancelled()) {
            return;
        }
        addCaseFindings();
        if (!isBroken) {
            install(answers.describe());
        }
        results.addSuite(suite, judge, List.of()).addFindings(findings);
    }

    /** The suite with the staged cases. Its programs keep their own paths. */
    private Suite readStaged() {
        // Given as the current directory, so that findings name files relative to the suite.
        List<Suite> read = SuiteFinder.findAll(
                staging.root(),
                List.of(Path.of("")),
                staging.allowingLinks(options.flags()),
                List.of(),
                session.work()::newDirectory);
        Suite staged = read.stream()
                .filter(suite -> suite.root().equals(staging.root()))
                .findFirst()
                .orElse(read.get(0));
        for (Finding finding : staged.findings()) {
            if (finding.is(FindingCode.UNREADABLE_SUITE)) {
                findings.add(Finding.error(
                        FindingCode.UNREADABLE_SUITE,
                        found.name(),
                        null,
                        "with its new data, " + finding.message(),
                        String.valueOf(finding.fix())));
            }
        }
        List<ReferenceSolution> solutions = staged.referenceSolutions().stream()
                .map(solution -> solution.withPath(staging.original(solution.path())))
                .toList();
        return found.with(read.stream().flatMap(suite -> suite.cases().stream()).toList(), solutions, List.of());
    }

    private void completeCases(Suite suite, DraftCheck check, AnswerMaker answers) throws IOException {
        Map<Path, TestCase> tests = new HashMap<>();
        suite.cases().forEach(test -> tests.put(test.input(), test));
        boolean isInteractive = suite.checkerConfig().interactor() != null
                || suite.checkerConfig().passes() > 1;
        parallel.forEach(
                "Checking inputs and writing answers",
                found.name(),
                drafts.values().stream().filter(this::isSound).toList(),
                storing((draft, worker) -> {
                    PlannedCase planned = draft.planned;
                    Path input = staging.staged(planned.input());
                    TestCase test = tests.getOrDefault(
                            input, new TestCase(planned.stem(), input, staging.staged(planned.answer())));
                    if (planned.answering() != PlannedCase.Answering.NONE && Files.exists(input)) {
                        check.validate(draft, test, worker);
                        boolean isKept = options.mode() == Mode.ADD
                                && draft.kinds.isEmpty()
                                && !staging.isAbsent(planned.answer());
                        if (!draft.hasFailed() && targetOf(draft) == null && !isInteractive && !isKept) {
                            answers.complete(draft, test, worker);
                        }
                    }
                    if (!draft.hasFailed()) {
                        DraftCheck.match(draft, staging);
                    }
                }));
    }

    private Parallel.Task<Draft> storing(Parallel.Task<Draft> task) {
        return (draft, worker) -> worker.storing(session.store(), () -> {
            task.run(draft, worker);
            return draft;
        });
    }

    /** Cases that have the same finding share one, since it has one cause. */
    private void addCaseFindings() {
        Map<String, List<Finding>> byMessage = new LinkedHashMap<>();
        for (Draft draft : drafts.values()) {
            draft.findings.forEach(finding -> byMessage
                    .computeIfAbsent(finding.message(), message -> new ArrayList<>())
                    .add(finding));
        }
        for (List<Finding> same : byMessage.values()) {
            Finding first = same.get(0);
            String others = same.size() == 1 ? "" : " (also for " + Text.count(same.size() - 1, "other case") + ")";
            findings.add(first.withMessage(first.message() + others));
        }
    }

    private void install(String authors) throws IOException {
        Installer installer = new Installer(found, staging, options.mode(), findings);
        for (String file : plan.settingsFiles().keySet()) {
            installer.installSettings(file);
        }
        int failed = 0;
        for (Draft draft : drafts.values()) {
            if (!isSound(draft)) {
                failed++;
            } else if (!session.runners().isCancelled()) {
                installer.install(draft);
            }
        }
        installer.finish((failed == 0 ? "" : ", " + Text.count(failed, "case") + " failed") + authors);
    }
}
