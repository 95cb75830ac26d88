package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.suite.Expectations;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** DOMjudge's comment that lists the verdicts which a solution may get, as in {@code @EXPECTED_RESULTS@: CORRECT}. */
final class ExpectedResultsTag {
    private static final int READ_BYTES = 1 << 18;
    private static final Pattern TAG = Pattern.compile("(?i)@EXPECTED_RESULTS@:([\\w \\t,-]*+)");

    private ExpectedResultsTag() {}

    /** The rule of the solution at a path in the package; null if it has no valid tag. */
    static Expectation.@Nullable Rule of(PackageContext context, String solution) throws IOException {
        Path path = context.path(solution);
        for (Path file : Files.isDirectory(path) ? FileTrees.list(path) : List.of(path)) {
            boolean readable = Files.isRegularFile(file) && Files.isReadable(file);
            Matcher tag = TAG.matcher(readable ? CleanText.head(file, READ_BYTES) : "");
            if (tag.find()) {
                return rule(context, solution, tag.group(1));
            }
        }
        return null;
    }

    private static Expectation.@Nullable Rule rule(PackageContext context, String solution, String list) {
        Set<Verdict> listed = EnumSet.noneOf(Verdict.class);
        for (String word : list.split(",", -1)) {
            List<Verdict> verdicts =
                    verdicts(word.strip().toUpperCase(Locale.ROOT).replace('_', '-'));
            if (verdicts.isEmpty()) {
                context.findings.add(Finding.warning(
                                FindingCode.UNKNOWN_KEY,
                                null,
                                solution,
                                Text.quote(word.strip())
                                        + " is not a verdict, so the @EXPECTED_RESULTS@ comment is ignored",
                                "use CORRECT, WRONG-ANSWER, TIMELIMIT, RUN-ERROR, NO-OUTPUT, OUTPUT-LIMIT or COMPILER-ERROR")
                        .about(solution));
                return null;
            }
            listed.addAll(verdicts);
        }
        List<Verdict> required = listed.contains(Verdict.AC) ? List.of() : List.copyOf(listed);
        listed.add(Verdict.AC);
        return Expectations.rule(
                List.copyOf(listed),
                required,
                listed.size() == 1
                        ? Expectation.Bound.LOWER
                        : required.equals(List.of(Verdict.TLE)) ? Expectation.Bound.UPPER : Expectation.Bound.NONE);
    }

    private static List<Verdict> verdicts(String word) {
        return switch (word) {
            case "CORRECT", "ACCEPTED" -> List.of(Verdict.AC);
            case "WRONG-ANSWER", "NO-OUTPUT", "PRESENTATION-ERROR" -> List.of(Verdict.WA);
            case "TIMELIMIT", "TIME-LIMIT-EXCEEDED" -> List.of(Verdict.TLE);
            case "RUN-ERROR", "RUN-TIME-ERROR", "RUNTIME-ERROR" -> Expectations.CRASH;
            case "MEMORY-LIMIT" -> List.of(Verdict.MLE);
            case "OUTPUT-LIMIT" -> List.of(Verdict.OLE);
            case "COMPILER-ERROR" -> List.of(Verdict.CE);
            case "CHECK-MANUALLY" -> Expectation.ANY;
            default -> List.of();
        };
    }
}
