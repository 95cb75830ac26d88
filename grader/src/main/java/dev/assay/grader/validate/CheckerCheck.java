package dev.assay.grader.validate;

import dev.assay.grader.judge.Judgement;
import dev.assay.grader.judge.Ruling;
import dev.assay.grader.process.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.results.ExitCode;
import dev.assay.grader.results.Verdict;
import dev.assay.grader.suite.Rules;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.Tool;
import dev.assay.grader.support.ByteSource;
import dev.assay.grader.support.CleanText;
import dev.assay.grader.support.Encoding;
import dev.assay.grader.support.FileTrees;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tries a suite's checker or interactor on outputs that are known to be right or wrong. */
final class CheckerCheck {
    /** A checker that takes junk on one case nearly always takes it on all, so a few that are spread out will do. */
    private static final int PROBED_CASES = 8;

    private static final List<Junk> JUNK = List.of(
            new Junk("empty", "an empty output", ""),
            new Junk("junk", "junk text", "junk?! (()\n#~ junk -\n"),
            new Junk("junk", "binary junk", "\0\1\177\u00ff junk\n"));

    private final Inspection inspection;

    private record Junk(String kind, String description, String text) {}

    /** One output to judge. {@code code} is that of the finding if the verdict is not the wanted one. */
    private record Probe(TestCase test, ByteSource output, Verdict wanted, String code, String path, String subject) {}

    private CheckerCheck(Inspection inspection) {
        this.inspection = inspection;
    }

    /** Whether one output of a solution is all that the suite judges. */
    static boolean judgesOutputs(Suite suite) {
        return suite.judging().interactor() == null && suite.judging().passes() == 1;
    }

    static void run(Inspection inspection, List<Rules.SelfTest> selfTests) throws IOException {
        if (inspection.referee.obstacle().isEmpty()) {
            new CheckerCheck(inspection).run(selfTests);
        }
    }

    private void run(List<Rules.SelfTest> selfTests) throws IOException {
        List<Tool> tools = inspection.suite.judging().tools();
        boolean direct = judgesOutputs(inspection.suite);
        List<TestCase> cases = tools.isEmpty() ? List.of() : inspection.distinctCases();
        List<Probe> probes = new ArrayList<>();
        for (TestCase test : direct ? cases : List.<TestCase>of()) {
            probes.add(new Probe(
                    test,
                    () -> CleanText.open(ByteSource.of(test.answer())),
                    Verdict.AC,
                    "checker-rejects-answer",
                    inspection.name(test.answer()),
                    "the answer"));
        }
        int step = Math.max(1, (cases.size() + PROBED_CASES - 1) / PROBED_CASES);
        for (int i = 0; i < cases.size(); i += step) {
            TestCase test = cases.get(i);
            for (Junk junk : JUNK) {
                if (!junk.text().isEmpty() || !direct || !isBlank(test.answer())) {
                    probes.add(new Probe(
                            test,
                            ByteSource.of(junk.text().getBytes(StandardCharsets.ISO_8859_1)),
                            Verdict.WA,
                            "checker-accepts-" + junk.kind(),
                            tools.get(0).name(),
                            junk.description()));
                }
            }
        }
        for (Rules.SelfTest own : selfTests) {
            Path output = own.output();
            if (output != null && direct) {
                probes.add(new Probe(
                        own.test(),
                        ByteSource.of(output),
                        own.valid() ? Verdict.AC : Verdict.WA,
                        own.valid() ? "valid-output-rejected" : "invalid-output-accepted",
                        own.test().name(),
                        own.valid() ? "a valid output" : "an invalid output"));
            } else if (output != null) {
                inspection.warning(
                        "not-checked",
                        own.test().name(),
                        "an output alone cannot be judged in an interactive or multi-pass problem",
                        "remove the example");
            }
        }
        report(
                probes,
                inspection.eachUntil(
                        "Trying the checker",
                        probes,
                        (probe, worker) -> direct
                                ? inspection.referee.check(worker, probe.test(), probe.output())
                                : play(probe, worker),
                        ruling -> ruling.verdict() == Verdict.JE));
    }

    private static boolean isBlank(Path answer) throws IOException {
        return Encoding.decode(ByteSource.of(answer).head(1 << 12)).isBlank();
    }

    /** Runs a stand-in for a solution, which prints the output and ends. */
    private Ruling play(Probe probe, Worker worker) throws IOException {
        Path file = Files.write(worker.privateFile("probe"), probe.output().head(1 << 12));
        Source source = Source.command("probe", "cat " + Shell.quoteLiterally(file.toString()), FileTrees.parent(file));
        Program program = ((Build.Ready) inspection.builder.build(source, worker)).program();
        Judgement judgement = inspection.referee.judge(
                worker, program, program.launch(inspection.referee.limits(null)), probe.test());
        Verdict verdict = judgement.verdict() == Verdict.AC || judgement.verdict() == Verdict.JE
                ? judgement.verdict()
                : Verdict.WA;
        return new Ruling(verdict, judgement.message(), null, null);
    }

    /** Makes one finding of each kind of mistake, however many cases show it. The rulings end at the first JE. */
    private void report(List<Probe> probes, List<Ruling> rulings) {
        Map<String, List<Integer>> mistakes = new LinkedHashMap<>();
        for (int i = 0; i < rulings.size(); i++) {
            Verdict verdict = rulings.get(i).verdict();
            if (verdict != probes.get(i).wanted()) {
                mistakes.computeIfAbsent(
                                verdict == Verdict.JE
                                        ? ExitCode.CHECKER_FAILED
                                        : probes.get(i).code(),
                                code -> new ArrayList<>())
                        .add(i);
            }
        }
        String role = inspection.suite.judging().interactor() != null ? "the interactor" : "the checker";
        mistakes.forEach((code, indexes) -> {
            Probe probe = probes.get(indexes.get(0));
            Ruling ruling = rulings.get(indexes.get(0));
            List<String> cases = indexes.stream()
                    .map(i -> probes.get(i).test().name())
                    .distinct()
                    .toList();
            String said = ruling.message() == null ? "" : ": " + ruling.message();
            String where = " on " + Text.some(cases, 4);
            if (ruling.verdict() == Verdict.JE) {
                inspection.error(
                        code,
                        inspection.suite.judging().tools().stream()
                                .map(Tool::name)
                                .findFirst()
                                .orElse(probe.path()),
                        role + " gives no verdict for " + probe.subject() + where + said,
                        "make it accept or reject every output, however malformed");
            } else if (ruling.verdict() == Verdict.AC) {
                inspection.error(
                        code,
                        probe.path(),
                        role + " accepts " + probe.subject() + where,
                        "make it read and check the whole output");
            } else {
                inspection.error(
                        code,
                        probe.path(),
                        role + " rejects " + probe.subject() + where + said,
                        "mend the file, or the checker");
            }
        });
        if (mistakes.isEmpty() && !probes.isEmpty()) {
            long right = probes.stream()
                    .filter(probe -> probe.wanted() == Verdict.AC)
                    .count();
            inspection.note(
                    "checker-checked",
                    null,
                    role + (right == 0 ? "" : " accepted " + Text.count(right, "right output") + " and") + " rejected "
                            + Text.count(probes.size() - right, "wrong output"),
                    null);
        }
    }
}
