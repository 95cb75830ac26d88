package dev.assay.grader.timing.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.program.build.BuildCache;
import dev.assay.grader.run.RunListener;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarkCompilerTest {
    /** It notes each command, and runs none. */
    private record Copy(String name, Path root, List<String> commands) implements ProjectCopy {
        @Override
        public Optional<String> run(String command, Path directory) {
            commands.add(command);
            return Optional.empty();
        }
    }

    @ParameterizedTest
    @CsvSource({"lib-1.0.jar, 1", "lib-1.0-SNAPSHOT.jar, 2"})
    void benchmarksAreCompiledAgainOnlyIfADependencyCanChange(String dependency, int compilations, @TempDir Path home)
            throws IOException {
        List<String> jars = new ArrayList<>();
        for (String jar : List.of("jmh-core-1.37.jar", "jmh-generator-annprocess-1.37.jar", dependency)) {
            jars.add(Files.createFile(home.resolve(jar)).toString());
        }
        Path root = home.resolve("copy");
        Files.createDirectories(root.resolve("target"));
        Files.writeString(root.resolve("pom.xml"), "<project/>");
        Files.writeString(new Maven().listing(root), String.join(File.pathSeparator, jars));
        Files.writeString(root.resolve("Bench.java"), "@org.openjdk.jmh.annotations.State class Bench {}");
        Copy copy = new Copy("main", root, new ArrayList<>());
        Path module = Path.of("");
        Map<String, String> environment =
                Map.of("ASSAY_CACHE", home.resolve("cache").toString(), "TMPDIR", home.toString());

        try (WorkDirectory work = WorkDirectory.create(environment)) {
            BuildCache cache = new BuildCache(environment, work);
            BenchmarkCompiler compiler = new BenchmarkCompiler(
                    new LibraryBuilds(new JmhProject(List.of(module)), null, environment, cache, RunListener.NONE),
                    cache);
            assertThat(compiler.compile(module, copy, copy)).isEmpty();
            assertThat(compiler.compile(module, copy, copy)).isEmpty();
        }

        assertThat(copy.commands()).hasSize(compilations);
    }
}
