package dev.assay.api.junit;

import dev.assay.api.Request;
import dev.assay.api.Solution;
import dev.assay.solver.cli.Main;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Runs the bundled test data against the solver, as a user's build would run theirs. */
@Tag("slow")
class BundledSuitesTest {
    private static Stream<DynamicNode> solve(String suite, String problem) {
        return AssayTests.of(Request.of(Path.of("../../testdata", suite))
                .solution(Solution.mainClass(Main.class).arguments(problem))
                .environment(
                        "ASSAY_CACHE",
                        Path.of("target/test-cache").toAbsolutePath().toString()));
    }

    @TestFactory
    Stream<DynamicNode> bunny() {
        return solve("bunny", "bunny");
    }

    @TestFactory
    Stream<DynamicNode> dotsAndBoxes() {
        return solve("dots-and-boxes", "dots");
    }
}
