package dev.assay.grader.contest.validate;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.batch.BatchRunner;
import dev.assay.grader.run.batch.ValidationShare;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.formats.kattis.TimeLimitWriter;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Infers the time limits that packages leave out, and writes those of a validation into their packages. */
public final class InferredLimits {
    private InferredLimits() {}

    /** By suite, the limit that a validation would infer. A suite is absent if none of its accepted solutions ran. */
    public static Map<String, Duration> of(List<Suite> suites, BatchRunner batch) throws IOException {
        ReferenceRunner references = new ReferenceRunner(
                batch,
                new ValidateRun.Options(false, false, false, (suite, solution) -> null),
                batch.caseJudges(suites));
        references.infer(suites, ValidationShare.ALL);
        Map<String, Duration> limits = new HashMap<>();
        for (Suite suite : suites) {
            references
                    .inferred(suite)
                    .ifPresent(limited ->
                            limits.put(suite.name(), limited.settings().timeLimit()));
        }
        return limits;
    }

    /** Returns one finding for each suite, which says what was written or why nothing was. */
    public static List<Finding> write(List<Suite> suites, Results results, Invocation invocation) {
        List<Finding> findings = new ArrayList<>();
        for (Suite suite : suites) {
            results.suites().stream()
                    .filter(info -> info.name().equals(suite.name()))
                    .forEach(info -> findings.add(write(suite, info, results, invocation)));
        }
        return findings;
    }

    private static Finding write(Suite suite, SuiteInfo info, Results results, Invocation invocation) {
        if (info.validation() == null || !info.validation().inferred()) {
            return Finding.note(
                    FindingCode.TIME_LIMIT_NOT_WRITTEN,
                    suite.name(),
                    null,
                    "no time limit was inferred, so none was written; one is inferred only for a Kattis package that states none");
        }
        if (!results.complete()
                || results.findings().stream()
                        .anyMatch(finding ->
                                suite.name().equals(finding.suite()) && finding.severity() == Finding.Severity.ERROR)) {
            return notWritten(
                    suite, "the validation has errors, or was not finished", "run it again when the validation passes");
        }
        if (!Files.isDirectory(invocation.resolve(suite.origin()))) {
            return notWritten(suite, "the package is in a zip", "unpack it, and give the folder");
        }
        try {
            String file = TimeLimitWriter.write(suite, info.timeLimitSeconds());
            return Finding.note(
                    FindingCode.TIME_LIMIT_WRITTEN,
                    suite.name(),
                    file,
                    "the time limit of " + Units.time(info.timeLimitSeconds()) + " was written here");
        } catch (IOException e) {
            return notWritten(
                    suite,
                    FileTrees.reason(e),
                    "write " + Units.time(info.timeLimitSeconds()) + " into the package by hand");
        }
    }

    private static Finding notWritten(Suite suite, String reason, String fix) {
        return Finding.error(
                FindingCode.TIME_LIMIT_NOT_WRITTEN,
                suite.name(),
                null,
                "the time limit was not written: " + reason,
                fix);
    }
}
