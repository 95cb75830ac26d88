package dev.assay.grader.program.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestsTest {
    @TempDir
    Path dir;

    private Path file(String text) throws IOException {
        return Files.writeString(dir.resolve("manifest"), text);
    }

    @Test
    void readsOnlyTheTextsOfOneSectionOfCargoToml() throws IOException {
        Path file = file("""
        \ufefflib.name = 'core'
        [ package ] # the program
        "name" = "sum"
        version.workspace = true
        authors = ["a"]
        [dependencies.package]
        name = "other"
        """);
        assertThat(Manifests.ofCargoToml(file, "package")).isEqualTo(Map.of("name", "sum"));
        assertThat(Manifests.ofCargoToml(file, "lib")).isEqualTo(Map.of("name", "core"));
        assertThat(Manifests.ofCargoToml(file("[package"), "package")).isEmpty();
        assertThat(Manifests.ofCargoToml(file("a = " + "[".repeat(100_000)), "package"))
                .isEmpty();
    }

    @Test
    void nestedDependenciesDoNotHideAPackagesOwn() throws IOException {
        Path file = file("""
        {"config": {"dependencies": {"x": "1"}}, "dependencies": {"a": "}", "@b/c": "2"}}""");
        assertThat(Manifests.ofPackageJson(file, "dependencies")).containsOnlyKeys("a", "@b/c");
        assertThat(Manifests.ofPackageJson(file("{"), "dependencies")).isEmpty();
    }
}
