package dev.assay.api.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.api.Assay;
import dev.assay.api.Request;
import dev.assay.api.Results;
import dev.assay.api.Solution;
import dev.assay.api.Sum;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

@Tag("slow")
class AssayTestsTest {
    @TempDir
    Path home;

    /** Runs the tests, and describes how each ended. Warnings about the machine are left out. */
    private static List<String> outcomes(Request request) {
        return AssayTests.of(request)
                .flatMap(AssayTestsTest::outcomes)
                .filter(outcome -> !outcome.startsWith("warning: "))
                .toList();
    }

    private static Stream<String> outcomes(DynamicNode node) {
        if (node instanceof DynamicContainer container) {
            return container
                    .getChildren()
                    .flatMap(AssayTestsTest::outcomes)
                    .map(one -> node.getDisplayName() + "/" + one);
        }
        try {
            ((DynamicTest) node).getExecutable().execute();
            return Stream.of(node.getDisplayName() + " passed");
        } catch (TestAbortedException e) {
            return Stream.of(node.getDisplayName() + " skipped");
        } catch (Throwable e) {
            return Stream.of(node.getDisplayName() + " failed: " + e.getMessage());
        }
    }

    @Test
    void eachCaseIsATestThatFailsWithAssaysMessage() throws IOException {
        List<String> outcomes = outcomes(Sum.suite(home, 1, 13, 2)
                .solution(Solution.mainClass(Sum.class))
                .setting("fail-fast", "true"));
        assertThat(outcomes).hasSize(3).startsWith("1 passed").endsWith("3 skipped");
        assertThat(outcomes.get(1)).startsWith("2 failed: case 2: WA").contains("| 15", "| 16");
    }

    @Test
    void aSolutionThatCannotRunIsOneFailureAndNeverAPass() throws IOException {
        Files.writeString(home.resolve("broken.c"), "int main( {\n");
        Files.writeString(home.resolve("unknown.xyz"), "?\n");
        List<String> outcomes = outcomes(Sum.suite(home, 1, 2)
                .solution(Solution.file(Path.of("broken.c")))
                .solution(Solution.file(Path.of("unknown.xyz"))));
        assertThat(outcomes).hasSize(2);
        assertThat(outcomes.get(0))
                .startsWith("broken.c on sum/all cases failed")
                .contains("CE", "broken.c:1");
        assertThat(outcomes.get(1)).startsWith("unknown.xyz on sum/all cases failed");
    }

    @Test
    void aCiJobShowsNoHiddenData() throws IOException {
        Request request = Sum.suite(home, 13).solution(Solution.mainClass(Sum.class));
        Files.writeString(home.resolve("sum/1.ans"), "classified\n");
        Files.writeString(home.resolve("sum/assay.yaml"), "per-case: [{match: '1', hidden: true}]");
        Request inCi = request.environment("CI", "true");
        Results results = Assay.grade(inCi);
        results.writeHtml(Path.of("page.html"));
        results.writeJson(Path.of("results.json"));

        assertThat(outcomes(inCi))
                .singleElement()
                .asString()
                .startsWith("1 failed")
                .doesNotContain("classified");
        assertThat(home.resolve("page.html")).content(StandardCharsets.UTF_8).doesNotContain("classified");
        assertThat(home.resolve("results.json")).content(StandardCharsets.UTF_8).contains("classified");
    }

    @Test
    void anErrorInTheSuiteFails() throws IOException {
        Request request = Sum.suite(home, 1, 2).solution(Solution.mainClass(Sum.class));
        Files.delete(home.resolve("sum/2.ans"));
        assertThat(outcomes(request)).anyMatch(outcome -> outcome.startsWith("missing-answer failed"));
    }
}
