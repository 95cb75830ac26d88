package dev.assay.grader.suite.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.model.Finding;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings are read, or stop the run until they are accepted. What cannot change a verdict stops nothing. */
class MisreadSettingsTest {
    private static final String PLAIN = "1.in;1.ans;2.in;2.ans;";
    private static final String FOLDERS = "1/input;1/output;2/input;2/output;";
    private static final String KATTIS = "data/secret/1.in;data/secret/1.ans;submissions/accepted/a.py;";

    @TempDir
    Path home;

    /** Each of the files, which semicolons separate, is a path or {@code path=text}. A zip's text names its entries. */
    private Path make(String files) throws IOException {
        Path root = home.resolve("suite");
        for (String file : files.split(";", -1)) {
            String[] parts = file.split("=", 2);
            Path path = root.resolve(parts[0]);
            Files.createDirectories(path.getParent());
            if (parts[0].endsWith(".zip")) {
                zip(path, parts[1]);
            } else {
                Files.writeString(path, parts.length == 1 ? "1" : parts[1]);
            }
        }
        return root;
    }

    private static void zip(Path file, String names) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String name : names.split(" ", -1)) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write("1".getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private List<Suite> find(Path path) {
        return SuiteFinder.find(home, List.of(path), Settings.NONE, List.of(), Layouts.temp(home));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                PLAIN + "assay.yaml=;assay.yml=time-limit: 1 | settings-not-read",
                PLAIN + "task.yaml=time_limit: 1 | settings-not-read",
                PLAIN + "init.yml;assay.yaml= | settings-not-read",
                PLAIN + "problem.yaml=limits: {memory: 64} | settings-not-read",
                PLAIN + "config.json={\"timeLimit\": 1000} | settings-not-read",
                PLAIN + "weights.txt | settings-not-read",
                PLAIN + "1.stderr | settings-not-read",
                PLAIN + "9.rc | settings-not-read",
                FOLDERS + "1/run.bat | settings-not-read",
                FOLDERS + "2/cmd | settings-not-read",
                "assay.yaml=time-limit: 1;A/assay.yaml=;A/1.in;A/1.ans | settings-not-read",
                PLAIN + "more.zip=3.in 3.ans | archive-not-read",
                PLAIN + "more.zip=input/a.txt output/a.txt | archive-not-read",
                PLAIN + "assay.yaml=time-limit: 1000 | time-limit-unit",
                PLAIN + "assay.yaml=per-case: [{match: \"1\", time-limit: 500}] | time-limit-unit",
                PLAIN + "assay.yaml=float-tolerance: 6 | large-tolerance",
                PLAIN + "assay.yaml=per-case: [{match: \"1\", points: 9}] | default-points",
                PLAIN + "gen.py;assay.yaml=generate: [{command: gen.py, name: big}] | data-not-generated",
                KATTIS + "problem.yml=name: A | settings-not-read",
                KATTIS + "data/secret/testdata.yml=on_reject: continue | settings-not-read",
                KATTIS + "problem.yaml=validator_flag: float_tolerance 1e-6 | unknown-key",
                KATTIS + "problem.yaml=timelimit: 3 | unknown-key",
                KATTIS + "problem.yaml=problem_format_version: 2031-01 | unknown-version",
                KATTIS + "problem.yaml=limits: {time_limit: 1};.timelimit=2 | time-limit-conflict",
                KATTIS + "output_validatos/check.py | misspelt-folder",
                KATTIS + "data/samples/1.in | misspelt-folder",
                KATTIS + "output_validators/check.py | not-checked",
                KATTIS + "data/secret/a b.in | not-checked"
            })
    void stopsTheRunUntilItIsAccepted(String files, String code) throws IOException {
        Path root = make(files);
        assertThatThrownBy(() -> find(root)).isInstanceOf(InputException.class).hasMessageContaining("(" + code + ")");

        Files.writeString(
                root.resolve("assay.yaml"),
                "\naccept: [" + code + "]",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
        assertThat(find(root).get(0).findings()).noneMatch(finding -> finding.severity() == Finding.Severity.ERROR);
    }

    @ParameterizedTest
    @CsvSource({"Assay.yaml", "assay.yaml.txt", "ASSAY.YML", ".assay.yaml"})
    void aMisnamedFileStopsTheRun(String name) throws IOException {
        Path root = make(PLAIN + name + "=time-limit: 1");
        assertThatThrownBy(() -> find(root)).hasMessageContainingAll(name, "named assay.yaml");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                PLAIN + "task.yaml;assay.yaml=time-limit: 1",
                PLAIN + "assay.yaml=time-limit: 300s",
                PLAIN + "problem.yaml=name: Sum",
                PLAIN + "run.sh;run;check/run;rubric.txt;scores.csv=solution,score;config.json={\"theme\": 1};1.err=",
                PLAIN + "tests.zip=tests/1.in tests/1.ans",
                PLAIN + "starter.zip=src/Main.java README.md",
                KATTIS + "problem.yaml={title: A, autor: B, difficulty: 3, libraries: }",
                KATTIS + "problem.yaml=limits: {time_limit: 1};.timelimit=2;assay.yaml=time-limit: 3",
                KATTIS + "submissions/runtime_error/a.py;input_validator/v.py;data/fuzz/1.in"
            })
    void whatCannotChangeAVerdictStopsNothing(String files) throws IOException {
        assertThat(find(make(files)).get(0).findings())
                .noneMatch(finding -> finding.severity() == Finding.Severity.ERROR);
    }

    @Test
    void theShortExtensionIsRead() throws IOException {
        Suite suite = find(make(PLAIN + "assay.yml=time-limit: 7")).get(0);
        assertThat(suite.settings().timeLimit()).isEqualTo(Duration.ofSeconds(7));
        assertThat(suite.findings()).isEmpty();
    }

    @Test
    void aFolderInsideASuiteIsNotRunWithoutItsSettings() throws IOException {
        Path inside =
                make("assay.yaml=float-tolerance: 1e-6;tests/1.in;tests/1.ans").resolve("tests");
        assertThatThrownBy(() -> find(inside)).hasMessageContainingAll("../assay.yaml", "--cases");

        Files.writeString(inside.resolve("assay.yaml"), "");
        assertThat(find(inside)).hasSize(1);
    }

    @Test
    void aPackagesDataIsNotRunWithoutItsRules() throws IOException {
        Path root = make("problem.yaml=validator_flags: float_tolerance 1e-6;data/sample/1.in;data/sample/1.ans");
        Path samples = root.resolve("data/sample");
        assertThatThrownBy(() -> find(samples)).hasMessageContainingAll("../../problem.yaml", "--cases");

        Files.writeString(root.resolve("problem.yaml"), "name: Sum");
        assertThat(find(samples)).hasSize(1);
    }
}
