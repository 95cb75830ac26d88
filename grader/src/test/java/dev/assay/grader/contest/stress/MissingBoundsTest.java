package dev.assay.grader.contest.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Finding;
import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingBoundsTest {
    private final Path file;
    private final InputFindings findings =
            new InputFindings("s", new SearchOptions(List.of(), null, Duration.ZERO, 1, 1, null));

    MissingBoundsTest(@TempDir Path home) {
        file = home.resolve("1.in");
    }

    private boolean excludes(String onlyCase, String input, Predicate<String> validator) throws IOException {
        Files.writeString(file, onlyCase);
        return new MissingBounds(
                        List.of(new TestCase("1", file, file)), false, (text, worker) -> validator.test(text), findings)
                .excludes(input, null);
    }

    @Test
    void aFarLongerWordIsLeftOutOnlyIfNothingBoundsIt() throws IOException {
        String twelve = "A".repeat(12) + "\n";
        assertThat(excludes(twelve, "A".repeat(14) + "\n", text -> true)).isFalse();
        assertThat(excludes(twelve, "A".repeat(19) + "\n", text -> text.length() <= 101))
                .isFalse();
        assertThat(findings.all()).isEmpty();
        assertThat(excludes(twelve, "A".repeat(19) + "\n", text -> true)).isTrue();
        assertThat(findings.all())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("no bound on the length", "12 characters");
    }

    @Test
    void theRangeOfATypeIsNoBound() throws IOException {
        for (long most : new long[] {Integer.MAX_VALUE, Long.MAX_VALUE, 1_000_000_000L, 1_000_000_000_000_000_000L}) {
            assertThat(excludes("9\n", "5000\n", text -> Long.parseLong(text.strip()) <= most))
                    .as("%d", most)
                    .isEqualTo(most % 10 != 0);
        }
        assertThat(excludes("9\n", "-1\n", text -> true)).isTrue();
    }

    @Test
    void aFarLongerListIsLeftOutOnlyIfNothingBoundsItsCount() throws IOException {
        String list = "20\n" + "1 ".repeat(19) + "1\n";
        Predicate<String> counted = text -> text.split("\\s").length == Long.parseLong(text.split("\n")[0]) + 1;
        assertThat(excludes("5\n1 1 1 1 1\n", list, counted.and(text -> text.length() < 100)))
                .isFalse();
        assertThat(excludes("5\n1 1 1 1 1\n", list, counted)).isTrue();
    }
}
