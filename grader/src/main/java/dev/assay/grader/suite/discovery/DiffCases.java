package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The layout of Gradescope's diff autograder: a folder for each case in {@code test_data}, and beside that {@code
 * test_generator.py}, and a {@code run.sh} for the cases that have none.
 * That grader ignores the exit code, and gives a case 1 point by default.
 */
final class DiffCases {
    static final String SETTINGS = "/settings.yml";
    private static final List<String> KEYS = List.of("weight", "visibility", "timeout", "msg");
    private static final List<String> VISIBILITIES = List.of("visible", "hidden", "after_due_date", "after_published");

    private DiffCases() {}

    /** The script that the cases share; null if this case is not laid out so. */
    static @Nullable Path sharedScript(TestCase test) {
        Path cases = FileTrees.parent(test.answer()).getParent();
        return cases != null
                        && cases.endsWith("test_data")
                        && Files.isRegularFile(cases.resolveSibling("test_generator.py"))
                        && Files.isRegularFile(cases.resolveSibling("run.sh"))
                ? cases.resolveSibling("run.sh")
                : null;
    }

    /**
     * What a case's {@code settings.yml} says, which may be empty.
     *
     * @throws BadValueException if a value cannot be parsed
     */
    static PerCaseEntry entry(TestCase test, String text, String where) {
        Optional<YamlNode> top = Optional.of(Yaml.parse(text, where)).filter(node -> !node.isNull());
        top.ifPresent(node -> node.allowOnly(KEYS));
        String visibility = value(top, "visibility").orElse(null);
        if (visibility != null && !VISIBILITIES.contains(visibility)) {
            throw new BadValueException(
                    "the visibility " + Text.quote(visibility) + " is unknown",
                    "write one of " + String.join(", ", VISIBILITIES));
        }
        return new PerCaseEntry(
                where,
                Glob.escape(test.name()),
                value(top, "timeout")
                        .map(seconds -> Settings.NONE.withText(Setting.TIME_LIMIT, seconds, test.answer()))
                        .orElse(Settings.NONE),
                CaseValues.points(value(top, "weight").orElse("1")),
                null,
                TestCase.CaseConfig.ANY_EXIT_CODE,
                visibility == null ? null : Boolean.valueOf(!visibility.equals("visible")));
    }

    private static Optional<String> value(Optional<YamlNode> top, String key) {
        return top.flatMap(node -> node.get(key)).map(YamlNode::text);
    }
}
