package dev.assay.grader.suite.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.model.Finding;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeclaredLibrariesTest {
    private final Path home;

    DeclaredLibrariesTest(@TempDir Path home) throws IOException {
        this.home = home;
        for (String version : List.of("1.2", "1.9", "1.10")) {
            write(".m2/repository/org/check/check-core/" + version + "/check-core-" + version + ".jar", "");
        }
        write(".m2/repository/org/check/check-core/1.9/check-core-1.9.pom", """
                <project><dependencies>
                <dependency><groupId>org.bytes</groupId><artifactId>bytes</artifactId></dependency>
                <dependency><groupId>org.a</groupId><artifactId>a</artifactId><optional>true</optional></dependency>
                <dependency><groupId>org.b</groupId><artifactId>b</artifactId><scope>test</scope></dependency>
                </dependencies></project>
                """);
        write(".gradle/caches/modules-2/files-2.1/org.bytes/bytes/3/0a1b/bytes-3.jar", "");
    }

    private void write(String place, String text) throws IOException {
        Files.createDirectories(home.resolve(place).getParent());
        Files.writeString(home.resolve(place), text);
    }

    private DeclaredLibraries read(String name, String text, String... own) throws IOException {
        write("hw/" + name, text);
        return new DeclaredLibraries(home.resolve("hw"), List.of(own), Map.of("HOME", home.toString()));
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
