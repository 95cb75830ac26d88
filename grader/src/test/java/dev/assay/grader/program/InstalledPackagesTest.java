package dev.assay.grader.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstalledPackagesTest {
    @Test
    void aNewInterpreterOrPackageAnywhereOnThePathIsSeen(@TempDir Path home) throws IOException {
        Path bin = Files.createDirectories(home.resolve("second/bin"));
        String path = home.resolve("first/bin") + ":/:" + bin;
        Files.writeString(bin.resolve("python3"), "3.9");
        String before = InstalledPackages.onPath(path);

        Files.writeString(bin.resolve("python3"), "3.10");
        assertThat(InstalledPackages.onPath(path)).isNotEqualTo(before);

        Files.createDirectories(home.resolve("second/lib/python3.10/site-packages/numpy-2.0.dist-info"));
        assertThat(InstalledPackages.onPath(path)).contains("numpy-2.0");
    }
}
