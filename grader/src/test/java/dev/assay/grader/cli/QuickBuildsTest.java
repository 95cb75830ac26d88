package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Work that is shared between builds is used where it pays, and changes no result. */
@Tag("slow")
class QuickBuildsTest {
    /** A small stand-in for the real header, which can tell whether it was compiled as a part of the program. */
    private static final String HEADER = """
            extern "C" int puts(const char *);
            static const char *how = __builtin_strstr(__BASE_FILE__, ".cpp") ? "plain" : "precompiled";
            """;

    private static final String CPP = "#include <bits/stdc++.h>\nint main() { puts(how); }\n";

    private Assay assay;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home).with("ASSAY_CACHE", home.resolve("cache"));
    }

    private Assay.Run grade(Object... more) {
        return assay.saving("grade", "suite", "-j", 1, List.of(more));
    }

    private static Map<String, Verdict> verdicts(Assay.Run run) {
        Map<String, Verdict> verdicts = new TreeMap<>();
        run.results().results().forEach(result -> verdicts.put(result.solution(), result.verdict()));
        return verdicts;
    }

    private List<Path> cached(String ending) throws IOException {
        try (Stream<Path> files = Files.walk(assay.path("cache"))) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    private Verdict gradeCpp(String name, Object... more) {
        return grade("-s", assay.write(name + ".cpp", CPP + "// " + name), List.of(more))
                .only()
                .verdict();
    }

    private void writeCppClass(String name) {
        for (int i = 0; i < 5; i++) {
            assay.write(name + "/s" + i + ".cpp", "// " + name + i + "\r\n" + CPP);
        }
    }

    @Test
    void aHeaderIsPrecompiledForManyProgramsThatStartWithIt() throws IOException {
        Fixtures.assumeInstalled("g++");
        Path header = assay.write("system/include/bits/stdc++.h", HEADER + "#include <part.h>\n");
        assay.write("system/include/part.h", "");
        Path compiler = assay.write(
                "system/bin/c++",
                "#!/bin/sh\nCPLUS_INCLUDE_PATH=" + assay.path("system/include") + " exec g++ \"$@\"\n");
        assertThat(compiler.toFile().setExecutable(true)).isTrue();
        assay.write(".config/assay/languages.yaml", "cpp:\n  tools: [" + compiler + "]\n");
        assay.suite("suite", "\n", "precompiled\n");
        assertThat(gradeCpp("alone")).isEqualTo(Verdict.WA);
        assertThat(cached(".gch")).isEmpty();

        writeCppClass("class");
        assay.write("class/macro.cpp", "#define A\n" + CPP);
        assay.write("class/shadow/main.cpp", CPP);
        assay.write("class/shadow/part.h", "");
        assay.write("class/typo.cpp", CPP + "int a = b;\n");
        Assay.Run run = grade("--solutions", "class");
        assertThat(verdicts(run))
                .as(run.out())
                .containsAllEntriesOf(Map.of(
                        "s0.cpp",
                        Verdict.AC,
                        "s4.cpp",
                        Verdict.AC,
                        "macro.cpp",
                        Verdict.WA,
                        "shadow",
                        Verdict.WA,
                        "typo.cpp",
                        Verdict.CE));
        assertThat(gradeCpp("later")).isEqualTo(Verdict.AC);
        assertThat(gradeCpp("cold", "--cold-start")).isEqualTo(Verdict.WA);

        Files.writeString(cached(".gch").get(0), "damaged");
        writeCppClass("next");
        assertThat(grade("--solutions", "next").verdicts()).containsOnly(Verdict.AC);
        Files.writeString(header, HEADER);
        assertThat(gradeCpp("updated")).isEqualTo(Verdict.WA);
    }

    @Test
    @Tag("extended")
    void javaSubmissionsThatShareACompilerSeeNothingOfEachOther() {
        String main = "public class Main { public static void main(String[] a) { System.out.println(%s); } }\n";
        assay.suite("suite", "\n", "42\n");
        assay.write("class/a/Main.java", main.formatted("Helper.n()"));
        assay.write("class/a/Helper.java", "class Helper { static int n() { return 42; } }");
        assay.write("class/b/Main.java", main.formatted("Helper.n()"));
        assay.write("class/c/Main.java", main.formatted("41"));
        // This overflows the shared compiler's stack, and not that of a plain one.
        assay.write("class/d/Main.java", main.formatted("~".repeat(16_000) + "42"));
        assay.write("class/e/Main.java", "package p; " + main.formatted("42"));
        assay.write("class/f/Main.java", main.formatted("6 * 7"));
        Assay.Run run = grade("--solutions", "class", "-t", 20);
        assertThat(run.verdicts())
                .as(run.out())
                .containsExactly(Verdict.AC, Verdict.CE, Verdict.WA, Verdict.AC, Verdict.AC, Verdict.AC);
        assertThat(run.out()).contains("./Main.java:1: error: cannot find symbol");
    }
}
