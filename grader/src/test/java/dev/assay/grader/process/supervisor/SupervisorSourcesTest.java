package dev.assay.grader.process.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the dependencies between the supervisor's C files, and that Java reads the struct that they declare. */
@Tag("slow")
class SupervisorSourcesTest {
    /** Pairs each object file with those that define the symbols it uses. {@code tsort} fails on a cycle. */
    private static final String SORT_BY_DEPENDENCY = """
            set -e
            cc -std=gnu11 -O2 -Wall -Wextra -Wshadow -Werror -c "$1"/*.c
            nm -A -P -g *.o >symbols
            awk 'NR == FNR { if ($3 != "U") definer[$2] = $1; next }
                 $3 == "U" && $2 in definer { print $1, definer[$2] }' symbols symbols >uses
            tsort uses
            """;

    @TempDir
    Path work;

    private record Ended(int exitCode, String output) {}

    @Test
    void javaListsTheFieldsOfTheReplyInTheirOrder() throws IOException {
        String header = Files.readString(Path.of("src/main/c/supervisor.h"));
        String body = header.replaceAll("(?s).*struct reply \\{(.*?)}.*", "$1");
        String[] declared = body.replaceAll("/\\*.*\\*/|int64_t", "").strip().split("\\W+");

        assertThat(Stream.of(SupervisorProtocol.Field.values())
                        .map(field -> field.name().toLowerCase(Locale.ROOT)))
                .containsExactly(declared);
    }

    @Test
    void theFilesCompileWithoutWarningsAndFormNoCycle() throws Exception {
        Ended sorted = sort(Path.of("src/main/c").toAbsolutePath());

        assertThat(sorted.exitCode()).as(sorted.output()).isZero();
        assertThat(sorted.output()).startsWith("main.o").contains("run.o", "util.o");
    }

    @Test
    void theCheckFindsACycle() throws Exception {
        Files.writeString(work.resolve("a.c"), "extern int b; int a(void) { return b; }\n");
        Files.writeString(work.resolve("b.c"), "int a(void); int b = 1; int c(void) { return a(); }\n");

        Ended sorted = sort(work);

        assertThat(sorted.exitCode()).isNotZero();
        assertThat(sorted.output()).contains("tsort", "a.o", "b.o");
    }

    @Test
    void aCompilerThatFailsLeavesABuildWithoutTheSupervisor() throws Exception {
        Ended built = shell(
                "CC=false sh \"$1\"/build.sh out && ls out",
                Path.of("src/main/c").toAbsolutePath());

        assertThat(built.exitCode()).isZero();
        assertThat(built.output())
                .startsWith("warning: the supervisor does not compile")
                .doesNotContain("supervisor-");
    }

    private Ended sort(Path sources) throws IOException, InterruptedException {
        return shell(SORT_BY_DEPENDENCY, sources);
    }

    private Ended shell(String script, Path sources) throws IOException, InterruptedException {
        Fixtures.assume(Fixtures.hasSupervisor(), "the supervisor");
        Process process = new ProcessBuilder("sh", "-c", script, "sh", sources.toString())
                .directory(work.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Ended(process.waitFor(), output);
    }
}
