package dev.assay.grader.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.bench.BenchRequest;
import dev.assay.grader.timing.bench.Workload;
import dev.assay.grader.timing.commits.VersionRequestBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the gate through the application layer, in a checkout that is not the JVM's directory. */
@Tag("slow")
class GateTest {
    private Path checkout;
    private Invocation invocation;

    @BeforeEach
    void setUp(@TempDir Path home) throws Exception {
        checkout = Files.createDirectory(home.toRealPath().resolve("project"));
        Map<String, String> environment = Map.of(
                "PATH", "/usr/bin:/bin", "ASSAY_CACHE", home.resolve("cache").toString());
        invocation = new Invocation(
                checkout,
                environment,
                new Interruption(),
                new Invocation.Launcher("assay", "java", "assay.jar", "Main"));
        ProcessBuilder script = new ProcessBuilder("sh", "-ec", """
                mkdir -p tests/solutions/accepted
                echo 1 | tee tests/1.in >tests/1.ans
                echo cat >tests/solutions/accepted/old.sh
                cp -r tests ignored
                echo ignored >.gitignore
                git init -q
                git add .
                git -c user.name=test -c user.email=test@example.org commit -qm first
                mv tests/solutions/accepted/old.sh tests/solutions/accepted/new.sh
                """).directory(checkout.toFile());
        script.environment().clear();
        script.environment().putAll(environment);
        assertThat(script.start().waitFor()).isZero();
    }

    private Results gate(String suite, String build) throws IOException {
        BenchRequest bench = BenchRequest.of(
                        Workload.ofPrograms(SuiteSelection.of(Path.of(suite)), ProgramSelection.NONE))
                .withBudget(new Budget(null, 2));
        return Gate.run(
                new Gate.Request(
                        "HEAD",
                        false,
                        false,
                        VersionRequestBuilder.builder()
                                .bench(bench)
                                .buildCommand(build)
                                .build()),
                invocation,
                RunListener.NONE);
    }

    @Test
    void eachVersionSuppliesItsOwnAcceptedSolutions() throws IOException {
        Results results = gate("tests", "test -d '" + checkout + "'");

        assertThat(results.comparisons())
                .extracting(row -> row.name().contains("new.sh"), Comparison::status)
                .containsOnly(tuple(true, Status.NEW), tuple(false, Status.MISSING));
        assertThat(results.findings()).extracting(Finding::code).contains("absolute-path");
    }

    @Test
    void aSuiteThatGitIgnoresHasNoOldSolutions() {
        assertThatThrownBy(() -> gate("ignored", "true")).hasMessageContaining("its solutions have no old version");
    }
}
