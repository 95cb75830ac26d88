package dev.assay.grader.mutate.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.tools.ToolProvider;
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

    @Test
    void eachChoiceBehavesAsItsMutantDoesAlone(@TempDir Path directory) throws Exception {
        System.setProperty("tree-sitter-lib", directory.toString());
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
