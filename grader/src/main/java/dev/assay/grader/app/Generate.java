package dev.assay.grader.app;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.contest.generate.BuiltGenerator;
import dev.assay.grader.contest.generate.GenerateRun;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.SessionOptions;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.run.batch.BatchResults;
import dev.assay.grader.suite.DataPlan;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.discovery.MisreadSettings;
import dev.assay.grader.suite.generators.DataPlans;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the inputs and answers of suites. */
public final class Generate {
    private Generate() {}

    /**
     * What to generate.
     *
     * @param solution the one solution that writes all answers; none for each suite's own
     * @param generatorTimeLimit null for each suite's own
     */
    public record Request(
            SuiteSelection suites,
            ProgramSelection solution,
            GenerateRun.Mode mode,
            List<Glob> replacedAnswers,
            @Nullable Duration generatorTimeLimit,
            SessionOptions session) {}

    /** @throws InputException if a suite or its plan cannot be read; nothing has been written then */
    public static Results run(Request request, Invocation invocation, RunListener listener) throws IOException {
        request.solution().checkReadable(invocation.directory());
        try (Session session = invocation.open(request.session())) {
            List<Suite> suites = request.suites().findIncludingBroken(invocation.directory(), session);
            List<DataPlan> plans = new ArrayList<>();
            List<Source> sources = new ArrayList<>(request.solution().sources(invocation.absoluteDirectory()));
            Source solution = sources.isEmpty() ? null : sources.get(0);
            for (Suite suite : suites) {
                checkUsable(suite, request.mode(), invocation);
                plans.add(DataPlans.of(suite));
                suite.referenceSolutions().forEach(reference -> sources.add(Source.reference(reference, suite)));
            }
            listener.suitesFound(suites);
            BatchResults results = new BatchResults(false).addFindings(session.checkMachine(true));
            session.openStore(null);
            ProgramMaker builder = session.builder(suites, sources);
            for (int i = 0; i < suites.size() && !session.runners().isCancelled(); i++) {
                Duration stated = requireNonNullElse(
                        suites.get(i).config().dataRules().generatorTimeLimit(), BuiltGenerator.USUAL_TIME_LIMIT);
                GenerateRun.Options options = new GenerateRun.Options(
                        request.mode(),
                        request.replacedAnswers(),
                        solution,
                        request.suites().settings(),
                        requireNonNullElse(request.generatorTimeLimit(), stated),
                        request.session().jobsFor(suites),
                        listener.progress());
                GenerateRun.run(session, options, suites.get(i), plans.get(i), builder, results);
            }
            session.store().summary().ifPresent(listener::note);
            return results.build(RunKind.GENERATE.command(), !session.runners().isCancelled(), session.environment());
        } finally {
            listener.progress().end();
        }
    }

    private static void checkUsable(Suite suite, GenerateRun.Mode mode, Invocation invocation) {
        List<Diagnostic> faults = suite.findings().stream()
                .filter(finding -> finding.is(FindingCode.UNREADABLE_SUITE))
                .map(finding -> new Diagnostic(suite.name(), finding.message(), String.valueOf(finding.fix())))
                .collect(Collectors.toCollection(ArrayList::new));
        faults.addAll(MisreadSettings.of(suite, false));
        if (!faults.isEmpty()) {
            throw new InputException(faults);
        }
        String byHand = suite.advice().addCaseByHand();
        if (byHand != null) {
            throw new InputException(
                    suite.origin().toString(), "Assay cannot write cases in this package's format", byHand);
        }
        if (mode != GenerateRun.Mode.CHECK && !Files.isDirectory(invocation.resolve(suite.origin()))) {
            throw new InputException(
                    suite.origin().toString(), "data cannot be written into a zip", "unpack it, and give the folder");
        }
    }
}
