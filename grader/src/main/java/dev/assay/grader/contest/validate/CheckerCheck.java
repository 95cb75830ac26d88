package dev.assay.grader.contest.validate;

import dev.assay.grader.judge.CaseRunner;
import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.judge.checker.CheckResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tries a suite's checker or interactor on outputs that are known to be right or wrong. */
final class CheckerCheck {
    /**
     * A checker that accepts junk on one case nearly always accepts it on all, so a few evenly spaced cases are enough.
     */
    private static final int PROBED_CASES = 8;

    /** Extreme numbers take many runs, so they are tried on the first few cases that have a short answer. */
    private static final int EXTREME_CASES = 2;

    private static final int SHORT_BYTES = 1 << 10;

    private static final List<Junk> JUNK = List.of(
            new Junk(FindingCode.CHECKER_ACCEPTS_EMPTY, "an empty output", ""),
            new Junk(FindingCode.CHECKER_ACCEPTS_JUNK, "junk text", "junk?! (()\n#~ junk -\n"),
            new Junk(FindingCode.CHECKER_ACCEPTS_JUNK, "binary junk", "\0\1\177\u00ff junk\n"));

    private final CheckContext checkContext;

    private record Junk(FindingCode code, String description, String text) {}

    /** One output to judge. {@code code} is that of the finding if the verdict is not the wanted one, which is null if AC and WA will both do. */
    private record Probe(
            TestCase test,
            ByteSource output,
            @Nullable Verdict wanted,
            FindingCode code,
            String path,
            String subject) {}

    private CheckerCheck(CheckContext checkContext) {
        this.checkContext = checkContext;
    }

    /** Whether the suite judges a single output: it is neither interactive nor multi-pass. */
    static boolean judgesOutputs(Suite suite) {
        return suite.checkerConfig().interactor() == null
                && suite.checkerConfig().passes() == 1;
    }

    static void run(CheckContext checkContext, List<ProblemConfig.SelfTest> selfTests) throws IOException {
        if (checkContext.caseJudge.obstacle().isEmpty()) {
            new CheckerCheck(checkContext).run(selfTests);
        }
    }

    private void run(List<ProblemConfig.SelfTest> selfTests) throws IOException {
        List<JuryProgram> programs = checkContext.suite.checkerConfig().juryPrograms();
        boolean direct = judgesOutputs(checkContext.suite);
        // What a manager reads from named pipes is written by the package's stub, and so is never junk.
        List<TestCase> cases = programs.isEmpty()
                ? List.of()
                : checkContext.distinctCases().stream()
                        .filter(test -> !test.caseConfig().args().equals(CheckerConfig.MANAGER_PIPES))
                        .toList();
        List<Probe> probes = answerProbes(direct ? cases : List.of(), selfTests);
        int step = Math.max(1, (cases.size() + PROBED_CASES - 1) / PROBED_CASES);
        for (int i = 0; i < cases.size(); i += step) {
            TestCase test = cases.get(i);
            for (Junk junk : JUNK) {
                if (!junk.text().isEmpty() || !direct || !isBlank(test.answer())) {
                    probes.add(new Probe(
                            test,
                            bytes(junk.text()),
                            Verdict.WA,
                            junk.code(),
                            programs.get(0).name(),
                            junk.description()));
                }
            }
        }
        for (ProblemConfig.SelfTest selfTest : selfTests) {
            Path output = selfTest.output();
            if (output != null && direct) {
                probes.add(new Probe(
                        selfTest.test(),
                        ByteSource.of(output),
                        selfTest.valid() ? Verdict.AC : Verdict.WA,
                        selfTest.valid() ? FindingCode.VALID_OUTPUT_REJECTED : FindingCode.INVALID_OUTPUT_ACCEPTED,
                        selfTest.test().name(),
                        selfTest.valid() ? "a valid output" : "an invalid output"));
            } else if (output != null) {
                checkContext.warning(
                        FindingCode.NOT_CHECKED,
                        selfTest.test().name(),
                        "an output alone cannot be judged in an interactive or multi-pass problem",
                        "remove this output file");
            }
        }
        if (!cases.isEmpty()) {
            addExtremes(cases, programs.get(0).name(), direct, probes);
        }
        report(
                selfTests,
                probes,
                checkContext.eachUntil(
                        "Trying the checker",
                        probes,
                        (probe, worker) -> direct ? check(probe, worker) : runAsSolution(probe, worker),
                        checkResult -> checkResult.verdict() == Verdict.JE));
    }

    private List<Probe> answerProbes(List<TestCase> cases, List<ProblemConfig.SelfTest> selfTests) {
        List<Probe> probes = new ArrayList<>();
        for (TestCase test : cases) {
            if (checkContext.suite.config().dataRules().answersAreNotes() && !mustBeOutput(test, selfTests)) {
                continue;
            }
            probes.add(new Probe(
                    test,
                    () -> CleanText.open(ByteSource.of(test.answer())),
                    Verdict.AC,
                    FindingCode.CHECKER_REJECTS_ANSWER,
                    checkContext.name(test.answer()),
                    "the answer"));
        }
        return probes;
    }

    private CheckResult check(Probe probe, Worker worker) throws IOException {
        return worker.expecting(
                result -> probe.wanted() == null || result.verdict() == probe.wanted(),
                () -> checkContext.caseJudge.check(worker, probe.test(), probe.output()));
    }

    private void addExtremes(List<TestCase> cases, String checker, boolean direct, List<Probe> probes)
            throws IOException {
        int left = direct ? EXTREME_CASES : 1;
        for (int i = 0; i < cases.size() && left > 0; i++) {
            TestCase test = cases.get(i);
            byte[] head = direct ? ByteSource.of(test.answer()).head(SHORT_BYTES + 1) : new byte[0];
            if (head.length > SHORT_BYTES) {
                continue;
            }
            left--;
            String answer = new String(head, StandardCharsets.ISO_8859_1);
            String nan = ExtremeOutputs.withNan(answer);
            if (!nan.equals(answer)) {
                probes.add(new Probe(
                        test,
                        bytes(nan),
                        Verdict.WA,
                        FindingCode.FRAGILE_CHECKER,
                        checker,
                        "the answer with nan for each number that has decimals"));
            }
            ExtremeOutputs.of(answer)
                    .forEach((subject, output) -> probes.add(
                            new Probe(test, bytes(output), null, FindingCode.FRAGILE_CHECKER, checker, subject)));
        }
    }

    private static ByteSource bytes(String text) {
        return ByteSource.of(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    /**
     * In a package, an answer may be a mere note to a Kattis checker, such as a range of values. Only a sample's answer
     * is shown as an output, unless another file is shown in its place.
     */
    private boolean mustBeOutput(TestCase test, List<ProblemConfig.SelfTest> selfTests) {
        Suite suite = checkContext.suite;
        if (!suite.config().isPackage()
                || Boolean.TRUE.equals(suite.config().dataRules().answersAreOutputs())
                || suite.checkerConfig().checkers().stream()
                        .noneMatch(checker -> checker.protocol() == JuryProgram.Protocol.KATTIS)) {
            return true;
        }
        return test.name().startsWith("sample/")
                && !Files.exists(
                        test.answer().resolveSibling(FileNames.path(FileNames.name(test.answer()) + ".statement")))
                && selfTests.stream()
                        .noneMatch(other ->
                                other.output() != null && other.test().input().equals(test.input()));
    }

    private static boolean isBlank(Path answer) throws IOException {
        return CleanText.head(answer, 1 << 12).isBlank();
    }

    /** Runs a dummy solution that prints the probe's output and exits. */
    private CheckResult runAsSolution(Probe probe, Worker worker) throws IOException {
        Path file = Files.write(worker.privateFile("probe"), probe.output().head(1 << 12));
        Source source = Source.command("probe", "cat " + Shell.quoteLiterally(file.toString()), FileTrees.parent(file));
        Program program = ((Build.Ready) checkContext.builder.build(source, worker)).program();
        JudgedRun judgedRun = CaseRunner.of(checkContext.caseJudge, program).run(worker, probe.test());
        Verdict verdict = judgedRun.verdict() == Verdict.AC || judgedRun.verdict() == Verdict.JE
                ? judgedRun.verdict()
                : Verdict.WA;
        return new CheckResult(verdict, judgedRun.message(), null, null);
    }

    /** Makes one finding of each kind of mistake, however many cases show it. The results end at the first JE. */
    private void report(List<ProblemConfig.SelfTest> selfTests, List<Probe> probes, List<CheckResult> results) {
        record Mistake(FindingCode code, boolean isError, Verdict verdict) {}
        Map<Mistake, List<Integer>> mistakes = new LinkedHashMap<>();
        for (int i = 0; i < results.size(); i++) {
            Probe probe = probes.get(i);
            Verdict verdict = results.get(i).verdict();
            if (verdict == Verdict.JE || (probe.wanted() != null && verdict != probe.wanted())) {
                boolean extreme = probe.code() == FindingCode.FRAGILE_CHECKER;
                FindingCode code = verdict == Verdict.JE && !extreme ? FindingCode.CHECKER_FAILED : probe.code();
                boolean isError =
                        code == FindingCode.CHECKER_REJECTS_ANSWER ? mustBeOutput(probe.test(), selfTests) : !extreme;
                mistakes.computeIfAbsent(new Mistake(code, isError, verdict), kind -> new ArrayList<>())
                        .add(i);
            }
        }
        String role = checkContext.suite.checkerConfig().interactor() != null ? "the interactor" : "the checker";
        mistakes.forEach((kind, indexes) -> {
            Probe probe = probes.get(indexes.get(0));
            CheckResult checkResult = results.get(indexes.get(0));
            List<String> cases = indexes.stream()
                    .map(i -> probes.get(i).test().name())
                    .distinct()
                    .toList();
            String reason = checkResult.message() == null ? "" : ": " + checkResult.message();
            String where = " on " + Text.some(cases, 4);
            String path = probe.path();
            String message = role + " rejects " + probe.subject() + where + reason;
            String fix = kind.isError()
                    ? "correct the file, or the checker if it is too strict"
                    : "correct the answer or the checker, unless the answer is not meant to be an output";
            if (kind.verdict() == Verdict.JE) {
                path = checkContext.suite.checkerConfig().juryPrograms().stream()
                        .map(JuryProgram::name)
                        .findFirst()
                        .orElse(path);
                message = role + " gives no verdict for " + probe.subject() + where + reason;
                fix = "make it accept or reject every output, however malformed";
            } else if (kind.verdict() == Verdict.AC) {
                message = role + " accepts " + probe.subject() + where;
                fix = "make it read and check the whole output";
            }
            Finding.Severity severity = kind.isError() ? Finding.Severity.ERROR : Finding.Severity.WARNING;
            checkContext.findings.add(
                    new Finding(severity, kind.code(), checkContext.suite.name(), path, message, fix));
        });
        if (mistakes.isEmpty() && !probes.isEmpty()) {
            long right = probes.stream()
                    .filter(probe -> probe.wanted() == Verdict.AC)
                    .count();
            long wrong = probes.stream()
                    .filter(probe -> probe.wanted() == Verdict.WA)
                    .count();
            checkContext.note(
                    FindingCode.CHECKER_CHECKED,
                    null,
                    role + (right == 0 ? "" : " accepted " + Text.count(right, "right output") + " and") + " rejected "
                            + Text.count(wrong, "wrong output"),
                    null);
        }
    }
}
