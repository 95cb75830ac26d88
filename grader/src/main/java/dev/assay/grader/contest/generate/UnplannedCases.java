package dev.assay.grader.contest.generate;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.DataPlan;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists the inputs that a suite has and its plan does not, each with the place of its answer. */
final class UnplannedCases {
    private static final Pattern WORD_BOUNDARY = Pattern.compile("(?<=\\p{L})(?!\\p{L})|(?<!\\p{L})(?=\\p{L})");
    private static final Map<String, String> USUAL_WORDS = Map.of("in", "out", "input", "output", "inputs", "outputs");

    private UnplannedCases() {}

    static List<PlannedCase> of(Suite suite, DataPlan plan) {
        List<PlannedCase> cases = new ArrayList<>();
        for (TestCase test : suite.cases()) {
            if (test.hasAnswer() && test.hasInput()) {
                cases.add(PlannedCase.of(
                        suite.root().relativize(test.input()).toString(),
                        suite.root().relativize(test.answer()).toString(),
                        null));
            }
        }
        PlannedCase example = cases.isEmpty() ? null : cases.get(0);
        for (Finding finding : suite.findings()) {
            String input = finding.path();
            if (finding.is(FindingCode.MISSING_ANSWER) && input != null) {
                cases.add(PlannedCase.of(input, answerOf(input, example), null));
            }
        }
        Set<String> planned = plan.cases().stream().map(PlannedCase::input).collect(Collectors.toSet());
        cases.removeIf(test -> planned.contains(test.input()));
        if (suite.config().dataRules().answersAreNotes()) {
            cases.replaceAll(
                    test -> test.withoutSolution(Files.exists(suite.root().resolve(test.answer()))));
        }
        return cases;
    }

    /** Names an answer as the example does. Without one, {@code 1.in} gets {@code 1.ans}, and {@code in/1} gets {@code out/1}. */
    static String answerOf(String input, @Nullable PlannedCase example) {
        if (example != null && example.answer().startsWith(example.input())) {
            return input + example.answer().substring(example.input().length());
        }
        Map<String, String> changes = example == null ? Map.of() : changedWords(example);
        if (changes.isEmpty()) {
            changes = input.endsWith(PlannedCase.INPUT) ? Map.of("in", "ans") : USUAL_WORDS;
        }
        String[] words = WORD_BOUNDARY.split(input);
        boolean onlyExtension = input.endsWith(PlannedCase.INPUT)
                && (example == null || example.answer().startsWith(example.stem() + "."));
        for (int i = onlyExtension ? words.length - 1 : 0; i < words.length; i++) {
            words[i] = changes.getOrDefault(words[i], words[i]);
        }
        String answer = String.join("", words);
        return answer.equals(input) ? input.replaceFirst("\\.in$", "") + PlannedCase.ANSWER : answer;
    }

    private static Map<String, String> changedWords(PlannedCase example) {
        String[] from = WORD_BOUNDARY.split(example.input(), -1);
        String[] to = WORD_BOUNDARY.split(example.answer(), -1);
        Map<String, String> changes = new HashMap<>();
        for (int i = 0; from.length == to.length && i < from.length; i++) {
            if (!from[i].equals(to[i])) {
                changes.put(from[i], to[i]);
            }
        }
        return changes;
    }
}
