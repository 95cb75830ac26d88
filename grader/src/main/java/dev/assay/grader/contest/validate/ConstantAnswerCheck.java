package dev.assay.grader.contest.validate;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the groups whose points a program earns by printing one text, whatever the input. */
final class ConstantAnswerCheck {
    /** Fewer cases may agree by chance. */
    private static final int FEWEST_CASES = 5;

    private ConstantAnswerCheck() {}

    /** A suite without points is one group. With a checker or an interactor, the answers may be mere placeholders. */
    static void run(CheckContext checkContext) throws IOException {
        Suite suite = checkContext.suite;
        if (!suite.checkerConfig().juryPrograms().isEmpty()
                || suite.settings().get(Setting.CASES).isPresent()) {
            return;
        }
        Scoring scoring = suite.config().scoring();
        boolean hasPoints = scoring != null && scoring.scored();
        List<String> worthless = scoring == null || !hasPoints
                ? List.of()
                : scoring.groups().stream()
                        .filter(group -> group.ignored() || Double.valueOf(0).equals(group.maxScore()))
                        .map(Scoring.Group::name)
                        .toList();
        Map<String, List<TestCase>> groups = new LinkedHashMap<>();
        for (TestCase test : suite.cases()) {
            String group =
                    hasPoints ? Objects.requireNonNullElse(test.caseConfig().group(), Scoring.ROOT) : Scoring.ROOT;
            if (!worthless.contains(group)) {
                groups.computeIfAbsent(group, name -> new ArrayList<>()).add(test);
            }
        }
        for (Map.Entry<String, List<TestCase>> group : groups.entrySet()) {
            List<TestCase> tests = group.getValue();
            if (tests.size() >= FEWEST_CASES && haveOneAnswer(tests)) {
                checkContext.warning(
                        FindingCode.CONSTANT_ANSWER,
                        checkContext.name(tests.get(0).answer()),
                        "all " + tests.size() + " answers of "
                                + (group.getKey().isEmpty() ? "the suite" : "the group " + group.getKey())
                                + " are the same, so a program that ignores its input passes it",
                        "add a case with another answer");
            }
        }
    }

    private static boolean haveOneAnswer(List<TestCase> tests) throws IOException {
        for (TestCase test : tests) {
            if (!test.hasInput()
                    || !Files.isReadable(test.answer())
                    || Files.mismatch(test.answer(), tests.get(0).answer()) >= 0) {
                return false;
            }
        }
        return true;
    }
}
