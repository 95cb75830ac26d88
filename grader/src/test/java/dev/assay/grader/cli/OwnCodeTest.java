package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each version's program prints a figure of its own, 1 in the base and 2 in the working tree, so no time is measured. */
@Tag("slow")
class OwnCodeTest {
    private static final String C_PROGRAM = """
            echo 'int figure(void) { return 1; }' >lib.c
            printf '#include <stdio.h>\\nint figure(void);\\nint main(void) { printf("work %%d ns\\\\n", figure()); }' >main.c
            """;
    private static final String C_BUILD = "gcc -shared -fPIC -o libf.so lib.c && gcc -o app main.c -L. -lf";

    private Assay assay;
    private Path root;
    private Path outside;

    @BeforeEach
    void setUp(@TempDir Path home) throws Exception {
        root = Files.createDirectory(home.toRealPath().resolve("project"));
        outside = Files.createDirectory(home.toRealPath().resolve("outside"));
        Files.writeString(outside.resolve("gitconfig"), "[user]\nname=test\nemail=test@example.org\n");
        assay = new Assay(root).with("GIT_CONFIG_GLOBAL", outside.resolve("gitconfig"));
        sh("""
                git init -q -b main
                mkdir bin
                printf '#!/bin/sh\\necho work 1 ns\\n' >bin/tool
                chmod +x bin/tool
                printf '%s\\n' .venv __pycache__ _version.py ignored 'saved-*' >.gitignore
                """);
    }

    private String sh(String script) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder("sh", "-ec", script).directory(root.toFile()).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        builder.environment()
                .put("GIT_CONFIG_GLOBAL", outside.resolve("gitconfig").toString());
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private void commitThenChange(String file) throws Exception {
        sh("git add . && git commit -qm first && touch " + file + " && sed -i 's/ 1/ 2/' " + file);
    }

    private Assay.Run gate(String command, Object... words) {
        return assay.saving("gate", "--base", "HEAD", "--self-timed", "--runs", 5, "-c", command, List.of(words));
    }

    private static void assertFigures(Assay.Run run, double old, double now) {
        assertThat(run.code()).as(run.toString()).isEqualTo(old == now ? 0 : 1);
        assertThat(run.results().comparisons())
                .as(run.toString())
                .extracting(Comparison::oldValue, Comparison::newValue)
                .containsExactly(tuple(old, now));
    }

    private static void assertRefused(Assay.Run run, String reason) {
        assertThat(run.err()).contains("the versions' code", reason);
        assertThat(run.code()).isEqualTo(2);
    }

    @Test
    void aSearchPathLeadsIntoEachCopyEvenThroughALink() throws Exception {
        commitThenChange("bin/tool");
        Path alias = Files.createSymbolicLink(outside.resolve("alias"), root);
        assay.with("PATH", alias + "/bin:" + System.getenv("PATH"));

        assertFigures(gate("tool"), 1, 2);
        assertFigures(gate("cat a b | uniq", "--build", "tool >a", "--setup", "tool >b"), 1, 2);
    }

    @Test
    void anAbsoluteLinkLeadsIntoEachCopy() throws Exception {
        sh("ln -s \"$PWD/bin/tool\" link");
        commitThenChange("bin/tool");

        assertFigures(gate("./link"), 1, 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$PWD/src",
                "import sys, importlib.machinery as m; sys.meta_path.append(type('F', (), {'find_spec':"
                        + " lambda n, *a, m=m: m.PathFinder.find_spec(n, ['$PWD/src'])}))"
            })
    void anEditableInstallLeadsIntoEachCopy(String pathFile) throws Exception {
        sh("""
                mkdir -p src/tally
                echo 'from . import _version; N = 1' >src/tally/__init__.py
                touch src/tally/_version.py
                python3 -m venv --without-pip --copies .venv
                echo "%s" >"$(echo .venv/lib/*/site-packages)/tally.pth"
                """.formatted(pathFile));
        commitThenChange("src/tally/__init__.py");
        assay.with("PATH", root + "/.venv/bin:" + System.getenv("PATH"));

        assertFigures(gate("python -c 'import tally; print(\"work\", tally.N, \"ns\")'"), 1, 2);
    }

    @Test
    void anInstalledPackageIsRefusedOnlyIfItsSourceChanged() throws Exception {
        sh("""
                mkdir -p src/tally
                echo 'N = 1' >src/tally/__init__.py
                python3 -m venv --without-pip --copies .venv
                cp -r src/tally .venv/lib/*/site-packages
                """);
        commitThenChange("README");
        String command = root + "/.venv/bin/python -c 'import tally; print(\"work\", tally.N, \"ns\")'";
        assertFigures(gate(command), 1, 1);

        sh("echo 'N = 2' >src/tally/__init__.py");
        assertRefused(gate(command), "in place of its own src/tally/__init__.py");
    }

    @Test
    void aChangedFileOfTheCheckoutIsRefusedHoweverItIsReached() throws Exception {
        sh("echo \"$PWD/bin/tool\" >run.sh; ln -s \"$PWD/bin/tool\" ../outside/link");
        commitThenChange("bin/tool");

        assertRefused(gate("sh run.sh"), "the command of HEAD read bin/tool from your checkout");
        assertRefused(gate(outside + "/link"), "the command of HEAD read bin/tool");
        assertRefused(gate("cat out", "--build", "sh run.sh >out"), "the build of HEAD read bin/tool");
        assertRefused(gate("./copy", "--setup", "cp " + root + "/bin/tool copy"), "of HEAD read bin/tool");
    }

    @Test
    void withoutATracerTheNamedFilesAreChecked() throws Exception {
        commitThenChange("bin/tool");
        assay.with("ASSAY_RUNNER", "plain-java");

        assertRefused(gate(root + "/bin/tool"), "read bin/tool from your checkout");
        assertThat(gate("bin/tool", "--allow-empty").results().findings())
                .extracting(Finding::code, Finding::severity)
                .contains(tuple("not-traced", Finding.Severity.ERROR));
    }

    @Test
    void allowUntracedLiftsNoOtherCheck() throws Exception {
        sh("echo work 1 ns >input.txt");
        commitThenChange("input.txt");
        assay.with("ASSAY_RUNNER", "plain-java");

        assertThat(gate("cat input.txt", "--allow-untraced").results().findings())
                .extracting(Finding::code, Finding::severity)
                .contains(
                        tuple("not-traced", Finding.Severity.WARNING), tuple("input-differs", Finding.Severity.ERROR));
    }

    @Test
    void dataAndUnchangedFilesOfTheCheckoutMayBeRead() throws Exception {
        sh("echo data >ignored; echo true >same.sh");
        commitThenChange("bin/tool");

        assertFigures(gate("cat " + root + "/ignored >/dev/null; sh " + root + "/same.sh; bin/tool"), 1, 2);
    }

    @Test
    void aSearchOverCommitsEndsAtOnce() throws Exception {
        commitThenChange("bin/tool");
        sh("git commit -qam second");
        List<Object> workload = List.of("--self-timed", "-c", root + "/bin/tool");

        assertRefused(assay.run("bisect", "--good", "HEAD~1", workload), "read bin/tool");
        assertRefused(assay.run("history", "HEAD~1..HEAD", "--store", outside + "/store", workload), "read bin/tool");
    }

    @Test
    void aLibraryMustBeTheCopysOwn() throws Exception {
        sh(C_PROGRAM);
        commitThenChange("lib.c");
        sh("mkdir ignored; gcc -shared -fPIC -o ignored/libf.so lib.c; cp ignored/libf.so ../outside");

        assertRefused(gate("./app", "--build", C_BUILD + " -Wl,-rpath," + root + "/ignored"), "ignored/libf.so");
        assertRefused(gate("./app", "--build", C_BUILD + " -Wl,-rpath," + outside), "in place of its own libf.so");
        assay.with("LD_LIBRARY_PATH", root);
        assertFigures(gate("./app", "--build", C_BUILD), 1, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--build", "--setup", "--prepare"})
    void anInstallationOutsideTheCopyIsRefused(String flag) throws Exception {
        commitThenChange("bin/tool");

        assertRefused(gate(outside + "/app", flag, "cp -p bin/tool " + outside + "/app"), "which " + flag + " of");
    }

    @Test
    void aProductThatOnlyTheFirstBuildMakesIsRefused() throws Exception {
        commitThenChange("bin/tool");
        String app = outside + "/app";

        assertRefused(gate(app, "--build", "test -f " + app + " || cp bin/tool " + app), "never read its own sources");
    }

    @Test
    void eachCopyHasItsOwnCargoFolder() throws Exception {
        commitThenChange("bin/tool");
        assay.with("CARGO_TARGET_DIR", outside + "/app");

        assertFigures(gate("$CARGO_TARGET_DIR", "--build", "cp bin/tool $CARGO_TARGET_DIR"), 1, 2);
    }

    @Test
    void aToolThatTheFirstBuildFetchesIsNoInstallation() throws Exception {
        commitThenChange("bin/tool");
        String helper = outside + "/helper.sh";

        assertFigures(gate("sh " + helper, "--build", "test -f " + helper + " || echo bin/tool >" + helper), 1, 2);
    }

    @Test
    void theUsersOwnBuildProductIsMadeAgain() throws Exception {
        sh(C_PROGRAM);
        commitThenChange("README");
        sh("sed 's/ 1/ 2/' lib.c | gcc -o app main.c -xc -");

        assertFigures(gate("./app", "--build", "test app -nt lib.c || gcc -o app main.c lib.c"), 1, 1);
    }

    @Test
    void aProgramThatCannotBeTracedStillRuns() throws Exception {
        sh(C_PROGRAM);
        commitThenChange("lib.c");

        // The leak check at its end attaches to the program as a debugger does.
        assertFigures(gate("./app", "--build", "gcc -fsanitize=address -o app main.c lib.c && ./app"), 1, 2);
    }

    @Test
    void aCommandThatGoesOnWithoutItsDataFails() throws Exception {
        sh("echo data >ignored");
        commitThenChange("README");
        String command = "cat ignored >/dev/null; bin/tool";

        Assay.Run run = gate(command);

        assertThat(run.code()).isEqualTo(1);
        assertThat(run.results().findings())
                .extracting(Finding::code, Finding::severity)
                .contains(tuple("not-copied", Finding.Severity.ERROR));
        assertFigures(gate(command, "--share", "ignored"), 1, 1);
    }

    @Test
    void changedInputFailsUntilItIsShared() throws Exception {
        sh("echo work 1 ns >input.txt");
        commitThenChange("input.txt");

        assertThat(gate("cat input.txt").results().findings())
                .extracting(Finding::code, Finding::severity)
                .containsOnlyOnce(tuple("input-differs", Finding.Severity.ERROR));
        assertThat(gate("cat ./*.txt").out()).contains("error[input-differs]");
        assertFigures(gate("cat input.txt", "--all", "--share", "input.txt"), 2, 2);
    }

    @Test
    void scriptsAndBuildProductsAreNoInput() throws Exception {
        sh("echo 'echo work 1 ns # 1' >script");
        commitThenChange("script");
        sh("echo 'echo work 1 ns # 2' >script");

        assertFigures(gate("sh -e script; cat made >/dev/null", "--build", "sleep 0.02; cp script made"), 1, 1);
    }

    @Test
    void sharingLeavesEachVersionItsCode() throws Exception {
        commitThenChange("bin/tool");

        assertFigures(gate("bin/tool", "--share", "bin/tool"), 1, 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bothVersionsGetLargeFilesAndTheUsersStoreIsLeftAlone(boolean hasPointers) throws Exception {
        sh("""
                git lfs install --skip-repo
                git lfs track '*.dat'
                echo work 1 ns >input.dat
                """);
        commitThenChange("README");
        if (hasPointers) {
            sh("rm input.dat; GIT_LFS_SKIP_SMUDGE=1 git checkout -q input.dat");
        } else {
            assay.with("GIT_LFS_SKIP_SMUDGE", 1);
        }
        sh("echo new >other.dat; git add other.dat; echo now >other.dat");
        String listing = "find .git/lfs .git/hooks -printf '%p %s %T@\\n' | sort";
        String before = sh(listing);

        assertFigures(gate("cat input.dat"), 1, 1);
        assertThat(sh(listing)).isEqualTo(before);

        if (hasPointers) {
            assay.with("GIT_LFS_SKIP_SMUDGE", 1);
            Assay.Run onPointers = gate("cat input.dat >/dev/null; bin/tool");
            assertThat(onPointers.results().findings())
                    .extracting(Finding::code)
                    .contains("lfs-pointer");
            assertThat(onPointers.code()).isEqualTo(1);
        }
    }
}
