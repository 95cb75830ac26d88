package dev.assay.grader.contest.mutate.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Fixtures;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SwitchedSourceTest {
    private static final String TEXT = """
            public class Name {
                static final int TOP = 9;
                public static long f(int n) {
                    long s = 3;
                    int chosen;
                    switch (n) { case 1: chosen = -n; break; default: chosen = 2; }
                    for (int i : new int[] {1, 4, 6})
                        if (i < n && i != 4 && n - i > 1 || n == TOP) s += Math.max(i,
                                n - 2) * 5 % 7;
                        else s = s * 2 - chosen;
                    return s;
                }
            }
            """;

    private static final String CPP = """
            template <class T> T larger(T a, T b) { return a < b ? b : a; }
            constexpr int TOP = 9;
            long f(int n) {
                long s = 3;
                int marks[] = {1, 4, 6};
                auto near = [&](int i) { return n - i > 1; };
                for (int &i : marks)
                    if ((i < n && i != 4 && near(i)) || n == TOP) s += larger(i,
                            n - 2) * 5 % 7;
                    else s = s * 2 - 1;
                return s;
            }
            """;

    @BeforeAll
    static void unpackTheParserInto(@TempDir Path directory) {
        System.setProperty("tree-sitter-lib", directory.toString());
    }

    /** One program holds the switched source and each mutant alone, and prints both results for the chosen one. */
    @Test
    @Tag("slow")
    void eachChoiceInCppBehavesAsItsMutantDoesAlone(@TempDir Path directory) throws Exception {
        Fixtures.assumeInstalled("g++");
        List<Mutation> mutations = SourceParser.mutations("a.cpp", CPP, Syntax.CPP).stream()
                .filter(one -> one.site() != null)
                .toList();
        StringBuilder program = new StringBuilder(new SwitchedSource(CPP, Syntax.CPP, mutations).text());
        StringBuilder functions = new StringBuilder();
        for (int choice = 0; choice <= mutations.size(); choice++) {
            String alone = choice == 0 ? CPP : mutations.get(choice - 1).applyTo(CPP, 0, CPP.length());
            program.append("namespace alone%d {\n%s}\n".formatted(choice, alone));
            functions.append("alone%d::f, ".formatted(choice));
        }
        Files.writeString(directory.resolve("a.cpp"), program + """
                #include <cstdio>
                long (*alone[])(int) = {%s};
                int main() { for (int n = 0; n <= 10; n++) std::printf("%%ld %%ld,", f(n), alone[assay_mutant](n)); }
                """.formatted(functions));
        Process shell = new ProcessBuilder(
                        "sh",
                        "-ec",
                        "g++ -w a.cpp; for i in $(seq 0 %d); do %s=$i ./a.out; echo; done"
                                .formatted(mutations.size(), SwitchedSource.VARIABLE))
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        List<String> lines = shell.inputReader().lines().toList();

        assertThat(shell.waitFor()).as(lines.toString()).isZero();
        assertThat(lines).hasSize(mutations.size() + 1).allMatch(line -> line.matches("((-?\\d+) \\2,){11}"));
        assertThat(Set.copyOf(lines)).as("the mutants differ from each other").hasSizeGreaterThan(20);
    }

    @Test
    void eachChoiceBehavesAsItsMutantDoesAlone(@TempDir Path directory) throws Exception {
        List<Mutation> mutations = SourceParser.mutations("Name.java", TEXT, Syntax.JAVA).stream()
                .filter(one -> one.site() != null)
                .toList();
        SwitchedSource source = new SwitchedSource(TEXT, Syntax.JAVA, mutations);
        // A test cannot set a variable of its own process, so the choice becomes a field.
        String shared = source.text()
                .replace("AssayMutant.ID", "choice")
                .replace("static final int TOP", "public static int choice; static final int TOP");
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none",
                "-cp",
                directory.toString(),
                write(directory, "Shared", shared),
                write(directory, "Alone0", TEXT)));
        for (int i = 0; i < mutations.size(); i++) {
            arguments.add(write(directory, "Alone" + (i + 1), mutations.get(i).applyTo(TEXT, 0, TEXT.length())));
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();

        assertThat(mutations).hasSizeGreaterThan(30);
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
            for (int choice = 0; choice <= mutations.size(); choice++) {
                loader.loadClass("Shared").getField("choice").set(null, choice);
                for (int n = 0; n <= 10; n++) {
                    assertThat(call(loader, "Shared", n))
                            .as("choice %d on %d", choice, n)
                            .isEqualTo(call(loader, "Alone" + choice, n));
                }
            }
        }
        assertThat(source.onLines(Set.of(4))).map(Mutation::replacement).containsExactly("2", "4");
    }

    private static String write(Path directory, String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name + ".java"), text.replace("Name", name))
                .toString();
    }

    private static Object call(ClassLoader loader, String name, int n) throws ReflectiveOperationException {
        return loader.loadClass(name).getMethod("f", int.class).invoke(null, n);
    }
}
