package dev.assay.grader.suite.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.generators.DataPlans;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The package {@code contest/p} lies in a repository, and {@code private} lies outside it. */
class PackageBoundaryTest {
    private static final String LEAVES = "leads out of the package";

    private final Path top;

    PackageBoundaryTest(@TempDir Path top) throws IOException {
        this.top = Layouts.make(
                top,
                "contest/.git/config",
                "contest/.env",
                "contest/shared/v.h",
                "private/notes.txt",
                "private/x.in",
                "private/x.h",
                "private/x.py",
                "other/problem.yaml",
                "other/data/secret/1.in",
                "other/data/secret/1.ans");
    }

    /** A Kattis package with more files. A {@code ~} stands for the folder above the contest. */
    private void kattis(String... more) throws IOException {
        Layouts.make(top.resolve("contest/p"), "problem.yaml", "data/secret/1.in", "data/secret/1.ans");
        for (String file : more) {
            Layouts.make(top.resolve("contest/p"), file.replace("~", top.toString()));
        }
    }

    private void write(String file, String text) throws IOException {
        Path path = top.resolve("contest/p").resolve(file);
        Files.createDirectories(path.getParent());
        Files.writeString(path, text.replace("~", top.toString()));
    }

    private Suite read(String path, Settings flags) throws IOException {
        Suite suite = SuiteFinder.find(top, List.of(Path.of(path)), flags, List.of(), Layouts.temp(top))
                .get(0);
        DataPlans.of(suite);
        return suite;
    }

    private Suite read() throws IOException {
        return read("contest/p", Settings.NONE);
    }

    private void assertRefused(String reason) {
        assertThatThrownBy(this::read).isInstanceOf(InputException.class).hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "data/secret/2.ans>~/private/notes.txt",
                "data/secret/2.in>../../../../private/x.in",
                "data/secret/2.in>../../../.git/config",
                "data/secret/2.in>../../../.env",
                "data/secret/2.in>~/private/not-yet-there",
                "data/secret/1.files/a>~/private/notes.txt",
                "data/secret/1.files>~/private",
                "data/secret/group>~/private",
                "data/secret/group>~/other/data/secret",
                "include/default>~/private",
                "input_validators/v/.hidden/a>~/private/notes.txt",
                "submissions/accepted/a.py>~/private/x.py",
                "assay.yaml>~/private/notes.txt",
                ".timelimit>~/private/notes.txt"
            })
    void aLinkOutOfTheContestIsRefused(String link) throws IOException {
        kattis(link);
        assertRefused(LEAVES);
    }

    @Test
    void aLinkInALinkedFolderIsCheckedToo() throws IOException {
        kattis("include/default>../../shared", "../shared/a>~/private/notes.txt");
        assertRefused(LEAVES);
    }

    @Test
    void aLinkToTheWholeRepositoryIsRefused() throws IOException {
        kattis("data/secret/1.files>../../..");
        assertRefused("makes a loop");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "assay.yaml | checker: ../../private/x.py",
                "assay.yaml | include: ~/private",
                "assay.yaml | solutions: [~/private/x.py]",
                "assay.yaml | solutions: [statement/x.py]",
                "assay.yaml | generate: [../../private/x.py]",
                "generators/generators.yaml | data: {secret: {data: {a: {copy: ../../../private/x}}}}",
                "generators/generators.yaml | data: {secret: {data: {a: ../../../private/x.py}}}",
                "generators/generators.yaml | data: {secret: {data: {a: {in: a, solution: /../../private/x.py}}}}",
                "input_validators/x.h | ../../../private/x.h"
            })
    void aPathOutOfTheContestIsRefused(String file, String text) throws IOException {
        kattis("statement/x.py>~/private/x.py");
        write(file, text);
        assertRefused(LEAVES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../private/x.in", "~/private/x.in", "../.git/config"})
    void polygonsPathsAreChecked(String input) throws IOException {
        write(
                "problem.xml",
                "<problem><judging><testset name='tests'><input-path-pattern>tests/%d</input-path-pattern>"
                        + "<answer-path-pattern>tests/%d.a</answer-path-pattern><tests><test/></tests></testset></judging>"
                        + "<assets><checker><source path='" + input
                        + "' type='cpp.g++17'/></checker></assets></problem>");
        Layouts.make(top.resolve("contest/p"), "tests/1", "tests/1.a");
        assertRefused(LEAVES);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "task.yaml | n_input: 1 | input/input0.txt",
                "init.yml | archive: a.zip | a.zip",
                "init.yml | test_cases: [{in: a.in}] | a.in"
            })
    void cmsAndDmojLinksAreChecked(String file, String text, String link) throws IOException {
        write(file, text);
        Layouts.make(top.resolve("contest/p"), link + ">" + top.resolve("private/x.in"));
        assertRefused(LEAVES);
    }

    @Test
    void aContestMayShareFilesAndAUserMayLinkAFolderOfCases() throws IOException {
        Layouts.make(top, "contest/q/data/5.ans", "disk/g/7.in", "disk/g/7.ans", "disk/README.md");
        Layouts.make(top, "contest/.git/annex/objects/a/key");
        kattis(
                "data/secret/2.in>1.in",
                "data/secret/2.ans>../../../q/data/5.ans",
                "data/secret/3.in>../../../.git/annex/objects/a/key",
                "data/secret/3.ans",
                "data/secret/big>~/disk",
                "input_validators/v.h>../../shared/v.h",
                "statement/logo.png>~/private/notes.txt",
                ".venv/bin/python>~/private/x.py",
                "venv/bin/python>~/private/x.py");
        Suite suite = read();
        assertThat(Layouts.outline(List.of(suite))).isEqualTo("p[secret/1 secret/2 secret/3 secret/big/g/7]");
        assertThat(suite.config().boundary().mayChange(suite.root().resolve("data/secret")))
                .isTrue();
        assertThat(suite.config().boundary().mayChange(suite.root().resolve("data/secret/big/g")))
                .isFalse();
    }

    @Test
    void withoutARepositoryTheContestIsTheGivenFolderOrWhatIsSharedBesideThePackage() throws IOException {
        Layouts.make(
                top.resolve("loose"),
                "a/problem.yaml",
                "a/data/secret/1.in",
                "a/data/secret/1.ans>../../../b/data/secret/1.ans",
                "b/problem.yaml",
                "b/data/secret/1.in",
                "b/data/secret/1.ans",
                "b/input_validators/v.h>../../v.h",
                "b/input_validators/w.py>../../common/w.py",
                "common/w.py",
                "notes.txt",
                "project/x.h",
                "v.h");
        assertThat(read("loose/a", Settings.NONE).cases()).hasSize(1);
        assertThat(read("loose", Settings.NONE).cases()).hasSize(1);
        assertThat(read("loose/b", Settings.NONE).cases()).hasSize(1);
        for (String target : List.of("notes.txt", "project/x.h")) {
            Layouts.make(top.resolve("loose"), "b/input_validators/x.h>../../" + target);
            assertThatThrownBy(() -> read("loose/b", Settings.NONE)).hasMessageContaining(LEAVES);
            Files.delete(top.resolve("loose/b/input_validators/x.h"));
        }
    }

    @Test
    void onlyTheUserCanAllowAnotherFolder() throws IOException {
        kattis("data/secret/2.in>~/private/x.in", "data/secret/2.ans");
        assertThat(read("contest/p", Settings.NONE.withText(Setting.FOLLOW_LINKS, "private", top))
                        .cases())
                .hasSize(2);
        Files.delete(top.resolve("contest/p/data/secret/2.in"));
        write("assay.yaml", "follow-links: /");
        assertRefused("follow-links");
    }
}
