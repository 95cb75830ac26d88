package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.files.FileTrees;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The state of the machine never becomes a solution's mark. */
@Tag("slow")
class StableMarksTest {
    private Assay assay;
    private Path suite;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        suite = assay.suite("suite", "recurse 20\n", "ok\n");
    }

    /** A language whose build costs nothing. */
    private Assay.Run gradeCopied(String build) {
        Path languages = assay.write(
                "languages.yaml",
                "copied: {extensions: .cp, tools: sh, build: ['{tool}', -c, '" + build + "'], run: 'sh {dir}/built'}");
        return assay.saving("grade", suite, "-s", assay.write("a.cp", "echo ok"), "--languages", languages);
    }

    @Test
    void aDamagedBuildIsMadeAgain() throws Exception {
        assay.with("ASSAY_CACHE", assay.path("cache"));
        gradeCopied("cp a.cp built");
        Path built = FileTrees.list(assay.path("cache/builds")).stream()
                .filter(Files::isDirectory)
                .findFirst()
                .orElseThrow()
                .resolve("built");
        Files.writeString(built, "echo no");
        assertThat(gradeCopied("cp a.cp built").only().verdict()).isEqualTo(Verdict.AC);
        Files.delete(built);
        assertThat(gradeCopied("cp a.cp built").only().verdict()).isEqualTo(Verdict.AC);
        assertThat(built).hasContent("echo ok");
    }

    @Test
    void anEditDuringTheBuildIsNotStoredUnderTheNewContent() {
        Path source = assay.write("a.ed", "echo wrong");
        Path languages = assay.write(
                "languages.yaml",
                "edited: {extensions: .ed, tools: sh, build: ['{tool}', -c, 'echo echo ok >" + source
                        + "'], run: 'sh {main}'}");
        List<Object> words =
                List.of(suite, "-s", source, "--languages", languages, "--no-sandbox", "--resume", "resume");
        assertThat(assay.saving("grade", words).only().verdict()).isEqualTo(Verdict.WA);
        assertThat(assay.saving("grade", words).only().verdict()).isEqualTo(Verdict.AC);
    }

    @Test
    void anAnswerInAFileGetsAHint() {
        assertThat(assay.saving("grade", suite, "-s", assay.write("a.sh", "echo ok >output.txt"))
                        .only()
                        .message())
                .contains("output.txt", "--output-file");
    }

    @Test
    void aColonInTheCachesPathDoesNotSplitAClassPath() {
        assay.with("ASSAY_CACHE", assay.path("a:b"));
        Path source = assay.write(
                "A.java", "public class A { public static void main(String[] a) { System.out.println(\"ok\"); } }");
        assertThat(assay.saving("grade", suite, "-s", source, "-t", "20").only().verdict())
                .isEqualTo(Verdict.AC);
    }

    @Test
    void aHardLimitOfTheShellGivesAWarningAndNoMarkAndIsNotStored() throws Exception {
        Fixtures.assume(Fixtures.hasSupervisor(), "the supervisor");
        List<Object> words = List.of("suite", "-s", Fixtures.built("misbehave"), "--resume", "resume");
        ProcessBuilder builder = assay.process("grade", words, "--json", "results.json", "--gradebook", "marks.csv");
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -s 8192; exec \"$@\"", "sh"));
        command.addAll(builder.command());
        Assay.Run limited = assay.finish(builder.command(command).start());
        assertThat(limited.only().verdict()).isEqualTo(Verdict.JE);
        assertThat(limited.err())
                .contains(
                        "ulimit -s limits the stack to 8 MiB",
                        "warning[mark-missing]: the gradebook has no score for 1");
        assertThat(limited.results().findings())
                .extracting(finding -> finding.code())
                .contains("inherited-limit");
        assertThat(Files.readAllLines(assay.path("marks.csv")).get(1)).contains("misbehave,,100,0,1,,JE");
        assertThat(assay.saving("grade", words).only().verdict()).isEqualTo(Verdict.AC);
    }

    @Test
    void aSetHasOneOrderInEveryRun() {
        Fixtures.assumeInstalled("python3");
        suite = assay.suite("suite", "", "none", "", "none", "", "none");
        Path source = assay.write("a.py", "print(''.join(set('abcdefghijkl')))");
        List<CaseResult> rows =
                assay.saving("grade", suite, "-s", source).results().results();
        assertThat(rows)
                .hasSize(3)
                .extracting(CaseResult::message)
                .containsOnly(rows.get(0).message());
    }

    /** The listener lies inside a toolchain, which the program may read. */
    @Test
    void aSocketOutsideTheRunCannotBeReachedEvenWhereItsFileCanBeSeen() throws Exception {
        Fixtures.assumeInstalled("perl");
        Path tool = assay.write("kit/v1/bin/kit", "#!/bin/sh\nexec perl \"$@\"\n");
        assertThat(tool.toFile().setExecutable(true)).isTrue();
        assay.with("PATH", tool.getParent() + ":/usr/bin:/bin");
        Path languages = assay.write("languages.yaml", "kit: {extensions: .kit, tools: kit, run: '{tool} {main}'}");
        Path socket = assay.path("kit/v1/socket");
        suite = assay.suite("suite", socket.toString(), "seen refused");
        Path source = assay.write("a.kit", """
                use Socket; $path = <STDIN>; socket(S, PF_UNIX, SOCK_STREAM, 0);
                print -S $path ? "seen " : "unseen ", connect(S, pack_sockaddr_un($path)) ? "connected" : "refused";
                """);
        try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            listener.bind(UnixDomainSocketAddress.of(socket));
            List<Object> words = List.of(suite, "-s", source, "--languages", languages);
            Assay.Run run = assay.saving("grade", words);
            Fixtures.assumeSandbox(
                    "on".equals(run.results().environment().sandbox().get("seccomp")), "seccomp");
            assertThat(run.only().verdict()).as(run.out()).isEqualTo(Verdict.AC);
            assertThat(assay.saving("grade", words, "--no-sandbox").out()).contains("connected");
        }
    }
}
