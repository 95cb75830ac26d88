package dev.assay.grader.timing.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finding the modules with benchmarks, and the words that build them. Nothing is built. */
class JmhProjectTest {
    private static final String BENCHMARK = "import org.openjdk.jmh.annotations.*; class B { @Benchmark void b() {} }";

    private Path root;

    @BeforeEach
    void makeCheckout(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
        Files.createDirectory(root.resolve(".git"));
    }

    private void write(String place, String text) throws IOException {
        Files.createDirectories(root.resolve(place).getParent());
        Files.writeString(root.resolve(place), text);
    }

    private List<String> modules() throws IOException {
        return JmhProject.find(root).stream()
                .flatMap(project -> project.modules().stream())
                .map(Path::toString)
                .toList();
    }

    private List<String> maven(String module) throws IOException {
        return new Maven().arguments(root, List.of(root.resolve(module)), false);
    }

    @Test
    void samplesProductsAndQuotedBenchmarksAreNotModules() throws IOException {
        write("pom.xml", "<project/>");
        write("src/test/java/T.java", "class T { String source = \"" + BENCHMARK + "\"; } // " + BENCHMARK);
        write("src/test/resources/B.java", BENCHMARK);
        write("src/it/sample/pom.xml", "<project/>");
        write("src/it/sample/src/main/java/B.java", BENCHMARK);
        write("target/generated-sources/B.java", BENCHMARK);
        assertThat(modules()).isEmpty();

        write("perf/pom.xml", "<project/>");
        write("perf/src/main/java/org/build/B.java", BENCHMARK);
        assertThat(modules()).containsExactly("perf");
    }

    @Test
    void aGradleModuleNeedsNoBuildFileOfItsOwn() throws IOException {
        write("settings.gradle.kts", "");
        write("tools/perf/src/jmh/java/B.java", BENCHMARK);

        assertThat(modules()).containsExactly("tools/perf");
        assertThat(new Gradle().top(root.resolve("tools/perf"), root)).isEqualTo(root);
    }

    @Test
    void benchmarksWithoutABuildAreNoProject() throws IOException {
        write("src/B.java", BENCHMARK);

        assertThat(modules()).isEmpty();
        assertThatThrownBy(() -> JmhProject.of(List.of(root), "here")).hasMessageContaining("is not a Maven or Gradle");
    }

    @Test
    void aModuleInAProfileTurnsOnThatProfileAndTheDefaultOnes() throws IOException {
        write("pom.xml", """
                <project><profiles>
                  <profile><id>usual</id><activation><activeByDefault>true</activeByDefault></activation></profile>
                  <profile><id>release</id></profile>
                  <profile><id>speed</id><modules><module>perf</module></modules></profile>
                </profiles></project>""");
        write("perf/pom.xml", "<project/>");

        assertThat(maven("perf"))
                .containsSequence("-Pspeed,usual", "-pl", "perf", "-am")
                .doesNotContain("install", "-f");
    }

    @Test
    void testsAreCompiledOnlyIfAModuleDependsOnThem() throws IOException {
        write("pom.xml", "<project><modules><module>perf</module></modules></project>");
        write("perf/pom.xml", "<project/>");
        assertThat(maven("perf")).doesNotContain("test-compile");

        write(
                "perf/pom.xml",
                "<project><dependencies><dependency><type>test-jar</type></dependency></dependencies></project>");
        assertThat(maven("perf")).contains("test-compile");
    }

    @Test
    void aMalformedPomIsLeftForMavenToExplain() throws IOException {
        write("pom.xml", "<project><modules>");

        assertThat(maven("")).contains("process-test-resources").doesNotContain("-pl");
    }

    @Test
    void onlyWorkflowsAndChangeLogsLeaveABuildTheSame() throws IOException {
        String empty = BuildProducts.digest(root);
        write(".github/workflows/ci.yml", "");
        write("CHANGELOG.md", "");
        assertThat(BuildProducts.digest(root)).isEqualTo(empty);

        for (String file : List.of(".github/workflows/build.sh", "src/main/resources/CHANGELOG.md", "README.md")) {
            String before = BuildProducts.digest(root);
            write(file, "");
            assertThat(BuildProducts.digest(root)).as(file).isNotEqualTo(before);
        }
    }

    @Test
    void theLibrarysOwnFolderNeverSuppliesHelpers() throws IOException {
        write("pom.xml", "<project/>");
        write("src/main/java/B.java", BENCHMARK);
        write("src/test/java/C.java", BENCHMARK);

        assertThat(BenchmarkSources.of(root, root).helperRoots()).containsExactly(root.resolve("src/test/java"));
    }
}
