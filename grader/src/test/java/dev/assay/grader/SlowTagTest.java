package dev.assay.grader;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps {@code -DexcludedGroups=slow} quick as tests are added. */
class SlowTagTest {
    /** The ways in which a test runs a whole command, a program or a browser. */
    private static final Pattern SLOW_HELPERS =
            Pattern.compile("\\bnew (Assay|Problem)\\(|\\b(Browser|Runners|Fixtures)[.(]");

    @Test
    void everyClassThatRunsCommandsOrProgramsIsTaggedSlow() throws IOException {
        List<Path> slow = new ArrayList<>();
        List<Path> untagged = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("src/test/java"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith("Test.java")).toList()) {
                String source = Files.readString(file);
                if (SLOW_HELPERS.matcher(source).find()) {
                    (source.contains("@Tag(\"slow\")") ? slow : untagged).add(file);
                }
            }
        }
        assertThat(slow).isNotEmpty();
        assertThat(untagged).as("add @Tag(\"slow\") to these classes").isEmpty();
    }
}
