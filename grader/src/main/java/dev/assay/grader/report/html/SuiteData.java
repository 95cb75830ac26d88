package dev.assay.grader.report.html;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Student;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.Rerun;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.report.view.TimeLimitText;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A suite and its results. They are stored by column, which takes a tenth of the space of one object for each result.
 * Lists are in the order of {@code cases}, with -1 for what was not measured.
 *
 * @param scored whether it gives points, so that a score is more than the share of cases passed
 * @param detailLimit how many of a solution's failures keep their detail in the results
 * @param caseFlags the flag that selects a case, by its index; only where that is not {@code --cases} and the plain name
 * @param timeFactors a case's own time limit as a multiple of the suite's, by its index; only where it has one
 * @param memoryLimits a case's own memory limit, in the same way
 * @param inputs the start of each input, by its case's index
 */
record SuiteData(
        String name,
        String judging,
        boolean scored,
        int detailLimit,
        double timeLimit,
        long memoryLimit,
        List<String> cases,
        Map<String, String> caseFlags,
        Map<String, Double> timeFactors,
        Map<String, Long> memoryLimits,
        List<Long> inputBytes,
        Map<String, String> inputs,
        List<SolutionData> solutions,
        String timeLimitText,
        ValidationData validation) {
    /** An input whose case nobody failed matters about as much as a solution's 50th message. */
    private static final int RANK_OF_PLAIN_INPUT = 50;

    /** A detail is several times as long as a message. */
    private static final int RANK_STEP_OF_DETAIL = 4;

    /**
     * One solution.
     *
     * @param student their name, if a course system's download gave one and nobody else in the suite has it
     * @param verdicts a letter for each case: the first letter of its verdict, or a dot if it has no result
     * @param marks a digit in base 36 for each case, with a bit for each {@link CaseResult.Mark}
     * @param cpu in microseconds
     * @param memory in KiB
     * @param detailed the cases that have a detail in the results, whether or not it fits in the page
     * @param texts {@code message}, {@code start}, {@code rerun}, and each case's message by its index
     */
    record SolutionData(
            String name,
            @Nullable String student,
            Verdict verdict,
            boolean problem,
            @Nullable String expectationStatus,
            @Nullable Double score,
            String scoreText,
            int passed,
            int cases,
            @Nullable String language,
            double limit,
            String verdicts,
            String marks,
            List<Long> cpu,
            List<Long> wall,
            List<Long> memory,
            List<Integer> detailed,
            Map<String, Double> scores,
            Map<String, String> texts,
            Map<String, DetailData> details) {}

    /** The texts are not there until {@code sizeBudget} grants them. */
    static SuiteData of(SuiteView suite, SizeBudget sizeBudget) {
        Map<String, Integer> columns = new HashMap<>();
        suite.cases().forEach(name -> columns.put(name, columns.size()));
        Map<String, String> students = studentNames(suite);
        BitSet failed = new BitSet();
        List<SolutionData> solutions = new ArrayList<>();
        for (SolutionView solution : suite.solutions()) {
            CaseResult[] results = new CaseResult[columns.size()];
            for (CaseResult result : solution.results()) {
                int column = requireNonNull(columns.get(result.caseName()));
                results[column] = result;
                failed.set(column, failed.get(column) || result.detail() != null);
            }
            SolutionData data = solution(solution, students.get(solution.name()), results);
            claimTexts(solution, results, data, sizeBudget);
            solutions.add(data);
        }

        Map<String, SuiteInfo.CaseInfo> infos = suite.caseInfos();
        List<Long> inputBytes = new ArrayList<>();
        Map<String, String> inputs = new TreeMap<>();
        Map<String, Double> timeFactors = new TreeMap<>();
        Map<String, Long> memoryLimits = new TreeMap<>();
        for (String name : suite.cases()) {
            int column = inputBytes.size();
            SuiteInfo.CaseInfo info = infos.get(name);
            inputBytes.add(info == null ? -1L : requireNonNullElse(info.inputBytes(), -1L));
            if (info != null && info.timeFactor() != null) {
                timeFactors.put(Integer.toString(column), info.timeFactor());
            }
            if (info != null && info.memoryLimitBytes() != null) {
                memoryLimits.put(Integer.toString(column), info.memoryLimitBytes());
            }
            if (info != null && info.inputStart() != null) {
                int rank = failed.get(column) ? RANK_STEP_OF_DETAIL : RANK_OF_PLAIN_INPUT;
                claim(sizeBudget, rank, inputs, Integer.toString(column), info.inputStart());
            }
        }
        return new SuiteData(
                Text.visible(suite.name()),
                suite.info() == null ? "" : Text.visible(suite.info().judging()),
                suite.solutions().stream().anyMatch(SuiteData::hasPoints),
                CaseResult.Detail.PER_SOLUTION,
                suite.timeLimitSeconds(),
                suite.memoryLimitBytes(),
                suite.cases().stream().map(Text::visible).toList(),
                caseFlags(suite.cases()),
                timeFactors,
                memoryLimits,
                inputBytes,
                inputs,
                solutions,
                Text.visible(TimeLimitText.of(suite)),
                ValidationData.of(suite, columns));
    }

    /** By their solutions' names. Namesakes are left out, since only their solutions' names tell them apart. */
    static Map<String, String> studentNames(SuiteView suite) {
        Map<String, String> names = new HashMap<>();
        Map<String, Integer> counts = new HashMap<>();
        for (SolutionView solution : suite.solutions()) {
            Student student = solution.summary().student();
            String name = student == null ? null : student.name();
            counts.merge(requireNonNullElse(name, solution.name()), 1, Integer::sum);
            if (name != null) {
                names.put(solution.name(), name);
            }
        }
        names.values().removeIf(name -> counts.getOrDefault(name, 0) > 1);
        return names;
    }

    private static boolean hasPoints(SolutionView solution) {
        return solution.groups().stream().anyMatch(group -> group.score() != null)
                || solution.results().stream().anyMatch(result -> result.score() != null);
    }

    private static Map<String, String> caseFlags(List<String> cases) {
        Map<String, String> flags = new TreeMap<>();
        for (int i = 0; i < cases.size(); i++) {
            String flag = Rerun.caseFlag(cases.get(i));
            if (!flag.equals("--cases " + cases.get(i))) {
                flags.put(Integer.toString(i), flag);
            }
        }
        return flags;
    }

    private static SolutionData solution(
            SolutionView solution, @Nullable String student, @Nullable CaseResult[] results) {
        StringBuilder verdicts = new StringBuilder();
        StringBuilder marks = new StringBuilder();
        List<Integer> detailed = new ArrayList<>();
        for (CaseResult result : results) {
            if (result != null && result.detail() != null) {
                detailed.add(verdicts.length());
            }
            verdicts.append(result == null ? '.' : result.verdict().name().charAt(0));
            int bits = result == null
                    ? 0
                    : result.marks().stream().mapToInt(SuiteData::bit).sum();
            marks.append(Character.forDigit(bits, 36));
        }
        return new SolutionData(
                Text.visible(solution.name()),
                PageData.visible(student),
                solution.verdict(),
                solution.isProblem(),
                PageData.visible(solution.expectationStatus()),
                solution.score(),
                solution.scoreText(),
                solution.passed(),
                solution.cases(),
                PageData.visible(solution.summary().language()),
                solution.timeLimitSeconds(),
                verdicts.toString(),
                marks.toString(),
                column(results, CaseResult::cpuSeconds, 1e6),
                column(results, CaseResult::wallSeconds, 1e6),
                column(results, CaseResult::peakMemoryBytes, 1.0 / Units.KIB),
                detailed,
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeMap<>());
    }

    private static int bit(CaseResult.Mark mark) {
        return switch (mark) {
            case NEAR_TIME_LIMIT -> 1;
            case NEAR_MEMORY_LIMIT -> 2;
            case RERUN -> 4;
            case REUSED -> 8;
            case SHARED -> 16;
            case STDERR_DIFFERS -> 0; // The message says so.
        };
    }

    private static List<Long> column(
            @Nullable CaseResult[] results, Function<CaseResult, @Nullable Number> quantity, double factor) {
        List<Long> column = new ArrayList<>(results.length);
        for (CaseResult result : results) {
            Number value = result == null ? null : quantity.apply(result);
            column.add(value == null ? -1L : Math.round(value.doubleValue() * factor));
        }
        return column;
    }

    private static void claimTexts(
            SolutionView solution, @Nullable CaseResult[] results, SolutionData data, SizeBudget sizeBudget) {
        claim(sizeBudget, 0, data.texts(), "message", solution.message());
        claim(sizeBudget, solution.isProblem() ? 1 : RANK_OF_PLAIN_INPUT, data.texts(), "start", solution.startNote());
        claim(sizeBudget, solution.isProblem() ? 1 : RANK_OF_PLAIN_INPUT, data.texts(), "rerun", solution.rerun());
        int failures = 0;
        int details = 0;
        for (int column = 0; column < results.length; column++) {
            CaseResult result = results[column];
            if (result == null) {
                continue;
            }
            String key = Integer.toString(column);
            int rank = result.verdict().isFailure() ? failures++ : RANK_OF_PLAIN_INPUT + column;
            claim(sizeBudget, rank, data.texts(), key, result.message());
            if (result.score() != null) {
                sizeBudget.claim(rank, 32, () -> data.scores().put(key, result.score()));
            }
            if (result.detail() != null) {
                DetailData detail = DetailData.of(result.detail());
                sizeBudget.claim(
                        1 + RANK_STEP_OF_DETAIL * details++,
                        detail.bytes(),
                        () -> data.details().put(key, detail));
            }
        }
    }

    private static void claim(
            SizeBudget sizeBudget, int rank, Map<String, String> into, String key, @Nullable String text) {
        if (text != null) {
            String shown = Text.visibleLines(text);
            sizeBudget.claim(rank, SizeBudget.bytes(shown), () -> into.put(key, shown));
        }
    }

    /** An upper bound on its size in the page, without the texts. */
    long bytes() {
        long names = Stream.concat(cases.stream(), caseFlags.values().stream())
                .mapToLong(SizeBudget::bytes)
                .sum();
        return names
                + 32L * (timeFactors.size() + memoryLimits.size())
                + solutions.stream()
                        .mapToLong(solution -> 330
                                + SizeBudget.bytes(solution.student())
                                + 7L * solution.detailed().size()
                                + SizeBudget.bytes(solution.name())
                                + 26L * cases.size()
                                + 60L * validation.groups().size())
                        .sum();
    }
}
