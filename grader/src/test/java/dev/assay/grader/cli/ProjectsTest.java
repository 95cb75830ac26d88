package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Finding;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Submissions as IDEs and build tools lay them out. Each right one prints 42. */
@Tag("slow")
class ProjectsTest {
    private Assay assay;
    private Path suite;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        suite = assay.suite("sum", "41\n", "42\n");
    }

    private void write(String student, String... files) {
        for (int i = 0; i < files.length; i += 2) {
            assay.write("class/" + student + "/" + files[i], files[i + 1]);
        }
    }

    private Assay.Run grade(String... rows) {
        Assay.Run run = assay.saving("grade", suite, "--solutions", assay.path("class"), "-t", "20");
        assertThat(run.results().solutions())
                .as(run.out())
                .extracting(row -> row.solution() + " " + row.verdict() + " " + row.entryPoint())
                .containsExactly(rows);
        return run;
    }

    @Test
    void cAndPythonProjects() throws IOException {
        Fixtures.assumeInstalled("gcc");
        Fixtures.assumeInstalled("python3");
        write(
                "c",
                "src/main.c",
                "#include <stdio.h>\n#include \"next.h\"\nint main(void) { printf(\"%d\", next(41)); }",
                "include/next.h",
                "int next(int);\n#include \"inline.c\"",
                "include/inline.c",
                "int one = 1;",
                "src/sums.c",
                "extern int one; int next(int n) { return n + one; }",
                "src/sums_old.c",
                "int next(int n) { return n; }",
                "test/check.c",
                "#include \"next.h\"\nint main(void) { return next(1) != 2; }");
        Files.copy(Path.of("/bin/false"), assay.path("class/c/sum"));
        write(
                "data",
                "src/app.py",
                "from src.step import STEP\nprint(int(input()) + STEP * int(open('data/one.txt').read()))",
                "src/step.py",
                "STEP = 1",
                "data/one.txt",
                "1");
        write(
                "local",
                "hw.py",
                "import os\nprint(int(open('input.txt').read() if os.path.exists('input.txt') else input()) + 1)",
                "input.txt",
                "7");
        write(
                "package",
                "hw/__init__.py",
                "",
                "hw/__main__.py",
                "from .io import N\nprint(N + 1)",
                "hw/io.py",
                "N = int(input())");
        write("top", "__main__.py", "from . import part\nprint(part.N)", "part.py", "N = 42");
        Assay.Run run = grade(
                "c AC src/main.c",
                "data AC src/app.py",
                "local AC hw.py",
                "package AC hw/__main__.py",
                "top AC __main__.py");
        assertThat(run.results().findings()).extracting(Finding::code).doesNotContain("ambiguous-hand-in");
    }

    @Test
    void aMavenProjectWithAJarAndAResource() {
        Path library =
                assay.write("library/Step.java", "package course; public class Step { public static int ONE = 1; }");
        String classes = assay.path("classes").toString();
        ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, "-d", classes, library.toString());
        write(
                "maven",
                "lib/readme",
                "",
                "src/main/resources/n.txt",
                ")",
                "target/classes/hw/App.class",
                "\1\0\4main([Ljava/lang/String;)V",
                "src/main/java/hw/App.java",
                """
                package hw;
                public class App { public static void main(String[] args) throws Exception {
                    System.out.println(App.class.getResourceAsStream("/n.txt").read() + course.Step.ONE); } }
                """);
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "cf",
                        assay.path("class/maven/lib/course.jar").toString(),
                        "-C",
                        classes,
                        ".");
        grade("maven AC src/main/java/hw/App.java");
    }

    @Test
    void cargoAndNpmProjects() {
        Fixtures.assumeInstalled("rustc");
        Fixtures.assumeInstalled("node");
        write(
                "cargo",
                "Cargo.toml",
                "[package]\nname = \"my-sum\"\nedition = \"2021\"",
                "src/lib.rs",
                "pub mod step;",
                "src/step.rs",
                "pub fn next(n: i32) -> i32 { n + 1 }",
                "src/main.rs",
                "fn main() { println!(\"{}\", my_sum::step::next(41)); }",
                "target/debug/build/main.rs",
                "fn main() { std::io::stdin(); }");
        write(
                "npm",
                "src/cli.js",
                "console.log(require('first'))",
                "node_modules/first/package.json",
                "{\"dependencies\": {\"second\": \"1\"}}",
                "node_modules/first/index.js",
                "module.exports = require('second')",
                "node_modules/second/index.js",
                "module.exports = 42");
        grade("cargo AC src/main.rs", "npm AC src/cli.js");
    }

    @Test
    void archivesAreOpenedWithinTheirBounds() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(packed))) {
            TarArchiveEntry entry = new TarArchiveEntry("./hw/a.sh");
            entry.setSize(7);
            tar.putArchiveEntry(entry);
            tar.write("echo 42".getBytes(UTF_8));
            tar.closeArchiveEntry();
        }
        assay.write("class/ann.tar.gz", packed.toByteArray());
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(assay.write("class/ben/all.zip", "")))) {
            zip.putNextEntry(new ZipEntry("code.tgz"));
            zip.write(packed.toByteArray());
        }
        write("ben", "report.pdf", "");
        // Only the header is there: the size that it states is enough to refuse it.
        TarArchiveEntry huge = new TarArchiveEntry("data.txt");
        huge.setSize(201 << 20);
        byte[] header = new byte[512];
        huge.writeEntryHeader(header);
        assay.write("class/cy.tar", header);
        assertThat(grade("ann AC hw/a.sh", "ben AC all.zip/code.tgz/hw/a.sh", "cy CE null")
                        .out())
                .contains("200 MiB");
    }

    @Test
    void anOpenChoiceWarnsUntilMainOrADriverSettlesIt() {
        Fixtures.assumeInstalled("python3");
        write("ann", "main.py", "print(input())", "hw1.py", "print(int(input()) + 1)");
        Assay.Run open = grade("ann WA main.py");
        assertThat(open.err()).contains("ann: it was started from main.py, but could also start from hw1.py", "main:");

        assay.write("sum/assay.yaml", "main: hw1.py");
        write("ben", "a.py", "print(int(input()) + 1)", "gen.py", "print(1)");
        assertThat(grade("ann AC hw1.py", "ben AC a.py").results().findings())
                .filteredOn(finding -> "sum".equals(finding.suite()))
                .extracting(Finding::message)
                .isEqualTo(List.of("ben: it has no hw1.py, so it was started from a.py"));
    }

    @Test
    void theTeachersDriverStartsEachSubmission() {
        Fixtures.assumeInstalled("python3");
        assay.write("sum/assay.yaml", "include: teacher/");
        assay.write("sum/teacher/try.py", "from calc import after\nprint(after(int(input())))");
        write("right", "project/src/calc.py", "def after(n): return n + 1");
        write(
                "wrong",
                "calc.py",
                "def after(n): return 0\nif __name__ == '__main__': print(42)",
                "try.py",
                "print(42)");
        grade("right AC project/src/try.py", "wrong WA try.py");
    }

    @Test
    void aDriverDecidesTheLanguageButNotBetweenCopies() {
        assay.write("sum/assay.yaml", "include: teacher/\nmain: try.sh");
        assay.write("sum/teacher/try.sh", "read n; . \"${0%/*}/calc.sh\"");
        assay.write("sum/teacher/input1.txt", "not a case");
        write("copies", "v1/calc.sh", "echo 0", "v2/calc.sh", "echo $((n + 1))");
        write("mixed", "calc.sh", "echo $((n + 1))", "plot.py", "print(input())");
        Assay.Run run = assay.saving("grade", "sum", "--solutions", "class");
        assertThat(run.results().solutions())
                .extracting(row -> row.verdict() + " " + row.entryPoint())
                .containsExactly("AC v2/try.sh", "AC try.sh");
        assertThat(run.results().findings())
                .extracting(finding -> finding.message())
                .containsExactly("copies: it was started from v2/try.sh, but could also start from v1/calc.sh");
    }
}
