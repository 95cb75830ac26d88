package dev.assay.grader.suite.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Finding;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeclaredLibrariesTest {
    private final Assay files;

    DeclaredLibrariesTest(@TempDir Path home) {
        files = new Assay(home);
        for (String version : List.of("1.2", "1.9", "1.10")) {
            files.write(".m2/repository/org/check/check-core/" + version + "/check-core-" + version + ".jar", "");
        }
        files.write(".m2/repository/org/check/check-core/1.9/check-core-1.9.pom", """
                <project><dependencies>
                <dependency><groupId>org.bytes</groupId><artifactId>bytes</artifactId></dependency>
                <dependency><groupId>org.a</groupId><artifactId>a</artifactId><optional>true</optional></dependency>
                <dependency><groupId>org.b</groupId><artifactId>b</artifactId><scope>test</scope></dependency>
                </dependencies></project>
                """);
        files.write(".gradle/caches/modules-2/files-2.1/org.bytes/bytes/3/0a1b/bytes-3.jar", "");
    }

    private DeclaredLibraries read(String name, String text, String... own) throws IOException {
        files.write("hw/" + name, text);
        return new DeclaredLibraries(
                files.path("hw"), List.of(own), Map.of("HOME", files.path("").toString()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "testImplementation 'org.check:check-core:1.9'",
                "implementation(\"org.check:check-core:1.9\")",
                "testCompile group: 'org.check', name: 'check-core', version: '1.9'"
            })
    void findsWhatGradleDeclaresAndWhatThatNeeds(String line) throws IOException {
        DeclaredLibraries libraries =
                read("build.gradle", "dependencies {\n" + line + "\n// api 'old:old:1'\n api 'junit:junit:4.12'\n}");

        assertThat(libraries.jars).containsOnlyKeys("lib/check-core-1.9.jar", "lib/bytes-3.jar");
        assertThat(libraries.check("hw", Set.of())).isEmpty();
    }

    @Test
    void takesTheNextVersionAndSaysSo() throws IOException {
        DeclaredLibraries libraries = read("pom.xml", """
                <project><properties><v>1.3</v></properties><dependencies><dependency><groupId>org.check</groupId>
                <artifactId>check-core</artifactId><version>${v}</version></dependency></dependencies></project>
                """, "lib/bytes-2.jar");

        assertThat(libraries.jars).containsOnlyKeys("lib/check-core-1.9.jar");
        assertThat(libraries.check("hw", Set.of())).extracting(Finding::code).containsExactly("library-not-found");
    }

    @Test
    void aMissingJarStopsOnlyASuiteThatUsesIt() throws IOException {
        DeclaredLibraries libraries = read("build.gradle.kts", "testImplementation(\"org.mock:mock-core:5.1\")");

        assertThat(libraries.check("hw", Set.of("org"))).hasSize(1);
        assertThatThrownBy(() -> libraries.check("hw", Set.of("org", "mock")))
                .isInstanceOfSatisfying(
                        InputException.class,
                        e -> assertThat(e.diagnostics().get(0).fix()).contains("mock-core-5.1.jar", "lib/"));
    }
}
