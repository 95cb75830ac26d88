package dev.assay.grader.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxPathsTest {
    @Test
    void aSuiteUnderUsrSrcHidesThatTreeAndKeepsTheSystem() {
        assumeTrue(Files.isDirectory(Path.of("/usr/src")), "needs /usr/src");
        List<Path> readable =
                SandboxPaths.ofSystem(List.of(Path.of("/usr/src/course/tests"))).readable();
        assertThat(readable)
                .contains(Path.of("/usr/lib"), Path.of("/usr/bin"))
                .noneMatch(path -> Path.of("/usr/src/course").startsWith(path));
    }

    @Test
    void aToolchainBesideASuiteIsShownAndASuiteInsideOneIsNot(@TempDir Path home) throws IOException {
        Path tool = Files.createDirectories(home.resolve("tool/bin")).getParent();
        Path inner = Files.createDirectories(tool.resolve("share/suite"));
        Path manual = Files.createFile(tool.resolve("share/manual"));
        List<Path> readable =
                SandboxPaths.ofSystem(List.of(home, inner)).plus(List.of(tool)).readable();
        assertThat(readable)
                .filteredOn(path -> path.startsWith(home))
                .containsExactlyInAnyOrder(tool.resolve("bin"), manual);
    }
}
