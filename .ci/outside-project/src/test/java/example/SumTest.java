package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.api.Assay;
import dev.assay.api.Request;
import dev.assay.api.Solution;
import dev.assay.api.junit.AssayTests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class SumTest {
    /** The solution. It uses a library, which must reach it through the test class path. */
    public static final class Sum {
        public static void main(String[] args) throws IOException {
            Scanner in = new Scanner(System.in);
            System.out.println(new ObjectMapper().writeValueAsString(in.nextLong() + in.nextLong()));
        }
    }

    private static Request request() {
        return Request.of(Path.of("tests"))
                .solution(Solution.mainClass(Sum.class))
                .setting("time-limit", "10s");
    }

    @TestFactory
    Stream<DynamicNode> cases() {
        return AssayTests.of(request());
    }

    @Test
    void assayWritesJsonBesideAnOlderJackson(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("results.json");
        Assay.grade(request()).writeJson(file);
        assertEquals(12, new JsonFactory().version().getMinorVersion());
        assertEquals(
                "AC",
                new ObjectMapper()
                        .readTree(file.toFile())
                        .at("/results/1/verdict")
                        .asText());
    }

    @Test
    void theJarHasNoClassOfAnotherProjectAndComesWithSourcesAndJavadoc() throws Exception {
        String jar = Path.of(Assay.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
        try (JarFile classes = new JarFile(jar);
                JarFile sources = new JarFile(jar.replaceAll("\\.jar$", "-sources.jar"));
                JarFile javadoc = new JarFile(jar.replaceAll("\\.jar$", "-javadoc.jar"))) {
            assertEquals(
                    List.of(),
                    classes.stream()
                            .map(entry -> entry.getName())
                            .filter(name -> name.endsWith(".class") && !name.startsWith("dev/assay/"))
                            .limit(5)
                            .toList());
            assertNotNull(sources.getEntry("dev/assay/api/Assay.java"));
            assertNotNull(javadoc.getEntry("dev/assay/api/Assay.html"));
        }
    }
}
