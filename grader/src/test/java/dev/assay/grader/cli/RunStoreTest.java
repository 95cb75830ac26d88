package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The store of runs, and the sandbox of a package's own programs, on which it rests. */
@Tag("slow")
class RunStoreTest {
    private static final String CHECKER = "p/output_validators/check/run";
    private static final String VALIDATOR = "p/input_validators/valid/run";
    private static final String RIGHT = "p/submissions/accepted/right.sh";

    @TempDir
    Path home;

    private Assay assay;

    @BeforeEach
    void writePackage() {
        assay = new Assay(home).with("ASSAY_CACHE", home.resolve("cache"));
        limits(5, 256, 8);
        for (int number = 1; number <= 3; number++) {
            addCase("c" + number, number, 2 * number);
        }
        checker(0);
        script(VALIDATOR, "read n; [ \"$n\" -le 50 ] && exit 42; exit 43");
        assay.write("p/input_validators/format.ctd", "INT(1, 60) NEWLINE\n");
        script(RIGHT, "read n; echo $((2 * n))");
        script("p/submissions/wrong_answer/wrong.sh", "read n; echo $((n + 1))");
    }

    private void script(String place, String body) {
        assay.write(place, "#!/bin/sh\n" + body + "\n");
    }

    private void limits(int seconds, int mebibytes, int output) {
        assay.write(
                "p/problem.yaml",
                "name: Double\nvalidation: custom\nlimits:\n  memory: " + mebibytes + "\n  output: " + output + "\n");
        assay.write("p/.timelimit", seconds + "\n");
    }

    /** Until {@link #limits} brings the checker back. */
    private void compareBuiltIn(int slack) {
        assay.write("p/problem.yaml", "name: Double\nvalidator_flags: float_absolute_tolerance " + slack + "\n");
    }

    private void moveWrongSolution() throws IOException {
        Path wrong = assay.path("p/submissions/wrong_answer/wrong.sh");
        Path accepted = assay.path("p/submissions/accepted/moved.sh");
        boolean isWrong = Files.exists(wrong);
        Files.move(isWrong ? wrong : accepted, isWrong ? accepted : wrong);
    }

    private void addCase(String name, int input, int answer) {
        assay.write("p/data/secret/" + name + ".in", input + "\n");
        assay.write("p/data/secret/" + name + ".ans", answer + "\n");
    }

    private void checker(int slack) {
        script(
                CHECKER,
                "read got; read want <\"$2\"; case $got in ''|*[!0-9]*|?????*) exit 43;; esac\n"
                        + "[ $got -ge $want ] && [ $got -le $((want + " + slack + ")) ] && exit 42\n"
                        + "echo \"$got for $want\" >\"$3/judgemessage.txt\"; exit 43");
    }

    private Assay.Run validate(Object... flags) {
        Assay.Run run = assay.saving("validate", "p", List.of(flags));
        Map<String, String> layers = run.results().environment().sandbox();
        assumeTrue("on".equals(layers.get("namespaces")) || "on".equals(layers.get("landlock")), "no sandbox");
        return run;
    }

    /** The runs that took place, as "solution case". */
    private static List<String> ran(Assay.Run run) {
        return run.results().results().stream()
                .filter(row -> row.verdict() != Verdict.SKIPPED && !row.marks().contains(CaseResult.Mark.REUSED))
                .map(row -> Path.of(row.solution()).getFileName() + " "
                        + row.caseName().replace("secret/", ""))
                .toList();
    }

    /** All that a validation says, but for times and marks. */
    private static List<String> said(Assay.Run run) {
        Results results = run.results();
        List<String> lines = new ArrayList<>(List.of("exit " + run.code()));
        results.results().forEach(row -> lines.add(row.solution() + row.caseName() + row.verdict() + row.message()));
        results.solutions().forEach(row -> lines.add(row.solution() + row.verdict() + row.score()));
        results.findings().stream()
                .filter(finding -> !finding.code().contains("time"))
                .forEach(finding -> lines.add(finding.code() + finding.path() + finding.message()));
        return lines;
    }

    private void rename(String from, String to) throws IOException {
        for (String extension : List.of(".in", ".ans")) {
            Files.move(assay.path("p/data/secret/" + from + extension), assay.path("p/data/secret/" + to + extension));
        }
    }

    @Test
    void aPassIsForgottenOnceALaterRunFailsAndCannotBeStored() {
        script("p/submissions/accepted/loud.sh", "read n; echo $((2 * n)); [ $n -lt 3 ] || head -c 2000000 /dev/zero");
        validate();
        assertThat(ran(validate())).doesNotContain("loud.sh c3");

        limits(5, 256, 1);
        assertThat(validate("--fresh").verdicts()).contains(Verdict.OLE);
        limits(5, 256, 8);

        assertThat(ran(validate())).contains("loud.sh c3").doesNotContain("loud.sh c1");
    }

    @Test
    void onlyWhatAChangeCallsForRunsAgain() throws IOException {
        assertThat(ran(validate())).hasSize(5);

        Assay.Run again = validate();
        assertThat(ran(again)).isEmpty();
        assertThat(again.err()).containsPattern("reused (\\d+) of \\1 runs");

        rename("c3", "d3");
        limits(9, 512, 16);
        checker(1);
        assertThat(ran(validate())).isEmpty();

        addCase("e4", 4, 8);
        assertThat(ran(validate())).containsExactly("right.sh e4");

        script("p/submissions/wrong_answer/wrong.sh", "echo 0");
        assertThat(ran(validate())).containsExactly("wrong.sh c1");

        Assay.Run fresh = validate("--fresh");
        assertThat(ran(fresh)).hasSize(5);
        assertThat(fresh.err()).doesNotContain("reused");
    }

    @Test
    void generateReusesItsRunsUnlessFresh() {
        script("p/generators/one.sh", "echo $1");
        assay.write("p/generators/generators.yaml", "data: {secret: {data: {g: one.sh 7}}}\n");
        validate();
        assay.run("generate", "p");
        assertThat(assay.path("p/data/secret/g.ans")).hasContent("14");

        assertThat(assay.run("generate", "p").err()).containsPattern("reused (\\d+) of \\1 runs");
        assertThat(assay.run("generate", "p", "--fresh").err()).doesNotContain("reused");
    }

    @Test
    void generatedInputsCountTowardsTheStoresSizeAndTheSuitesCopyStandsInForOne() throws IOException {
        Files.delete(assay.path("p/input_validators/format.ctd"));
        script("p/generators/long.sh", "echo 7; seq 50000");
        assay.write("p/generators/generators.yaml", "data: {secret: {data: {g: long.sh}}}\n");
        assay.with("ASSAY_STORE_SIZE", "1MiB");
        assay.run("generate", "p");
        Path input = assay.path("p/data/secret/g.in");
        long bytes = Files.size(input);
        try (Stream<Path> cached = Files.walk(assay.path("cache"))) {
            assertThat(cached).allMatch(file -> file.toFile().length() < bytes);
        }

        assertThat(assay.run("generate", "p").err()).containsPattern("reused (\\d+) of \\1 runs");
        Files.writeString(input, "8\n");
        assay.run("generate", "p", "--force");
        assertThat(input).hasSize(bytes);
    }

    @Test
    void aProgramIsKnownByWhatItsBuildScriptMade() {
        script("p/output_validators/check/build", "echo same >made");
        validate();
        assertThat(validate().err()).containsPattern("reused (\\d+) of \\1 runs");

        // As after an upgrade of its compiler, the same sources give another product each time.
        script("p/output_validators/check/build", "date +%s%N >made");
        validate();
        assertThat(validate().err()).contains("reused").doesNotContainPattern("reused (\\d+) of \\1 runs");
    }

    @Test
    @Tag("extended")
    void stressAndMutateInferAMissingTimeLimit() throws IOException {
        Files.delete(assay.path("p/.timelimit"));
        Files.delete(assay.path(RIGHT));
        assay.write("p/submissions/accepted/right.py", "print(2 * int(input()))\n");
        double inferred = validate().results().suites().get(0).timeLimitSeconds();

        for (Assay.Run run : List.of(
                assay.saving("stress", "p", "-s", "p/submissions/wrong_answer/wrong.sh"),
                assay.saving("mutate", "p", "--budget", "1ms"))) {
            assertThat(run.results().suites().get(0).timeLimitSeconds()).isEqualTo(inferred);
            assertThat(run.results().findings())
                    .anyMatch(finding -> finding.message().contains("was inferred"));
        }
    }

    @Test
    void mutateReusesItsRunsAndJudgesEachMutantAsFreshDoes() throws IOException {
        Files.delete(assay.path(RIGHT));
        assay.write("p/submissions/accepted/right.py", "n = int(input())\nprint(2 * n)\n");
        validate();
        mutate();
        checker(50);

        Assay.Run stored = mutate();
        Assay.Run fresh = mutate("--fresh");

        assertThat(stored.err()).contains("reused");
        assertThat(fresh.err()).doesNotContain("reused");
        assertThat(statuses(stored)).isNotEmpty().isEqualTo(statuses(fresh));
    }

    private Assay.Run mutate(Object... flags) {
        return assay.saving("mutate", "p", "--seed", 1, "--budget", "2m", List.of(flags));
    }

    private static List<Mutant.Status> statuses(Assay.Run run) {
        return run.results().mutants().stream().map(Mutant::status).toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatWasNotAsExpectedRunsAgain(boolean resumes) {
        List<String> flags = resumes ? List.of("--resume", "progress") : List.of();
        script("p/submissions/accepted/slip.sh", "read n; echo $((n * n + 1 / n))");
        script("p/submissions/wrong_answer/wrong.sh", "read n; echo $((n + n))");
        validate(flags);

        assertThat(ran(validate(flags))).containsExactly("slip.sh c3", "wrong.sh c1", "wrong.sh c2", "wrong.sh c3");
    }

    @Test
    @Tag("extended")
    void aTooSlowSolutionReachesItsLimitOnce() throws IOException {
        for (int number = 4; number <= 9; number++) {
            addCase("c" + number, number, 2 * number);
        }
        assay.write(
                "p/submissions/time_limit_exceeded/slow.py",
                "import time\nn = int(input())\nwith open('" + assay.path("starts")
                        + "', 'a') as log: print(n, file=log)\n"
                        + "while n > 6 and time.process_time() < 5: pass\nprint(2 * n)\n");

        // Only outside the sandbox can it log its starts.
        assay.run("validate", "p", "-t", "0.3", "-j", 2, "--no-sandbox");

        assertThat(Files.readAllLines(assay.path("starts")))
                .containsOnlyOnce("7")
                .doesNotContain("8", "9");
    }

    @Test
    void whatARunDoesAfterItsTimeLimitChangesNoVerdict() {
        assay.write(
                "p/submissions/rejected/late.py",
                "#!/usr/bin/env python3\nimport time\nwhile time.process_time() < 1.12: pass\nprint('x' * 9_000_000)\n");
        assertThat(validate("-t", "1", "-s", "p/submissions/rejected/late.py").verdicts())
                .contains(Verdict.TLE)
                .doesNotContain(Verdict.OLE);
    }

    @Test
    void aTimeOutThatIsAllowedIsReused() {
        script("p/submissions/rejected/slow.sh", "while [ $((i += 1)) -lt 20000000 ]; do :; done");
        assertThat(validate("-t", "0.5").verdicts()).contains(Verdict.TLE);

        Assay.Run again = validate("-t", "0.5");
        assertThat(again.verdicts()).contains(Verdict.TLE);
        assertThat(ran(again)).isEmpty();
    }

    @Test
    @Tag("extended")
    void commandsThatShareAStoreAgreeAndACopyOfItServesElsewhere() throws IOException {
        List<String> alone = said(validate());
        FileTrees.delete(assay.path("cache"));
        CompletableFuture<Assay.Run> other = CompletableFuture.supplyAsync(() -> assay.run("validate", "p"));
        assertThat(said(validate())).isEqualTo(alone);
        assertThat(other.join().code()).isZero();

        // A CI job restores the cache and checks the package out as new files.
        PathUtils.copyDirectory(assay.path("cache"), assay.path("restored"), StandardCopyOption.COPY_ATTRIBUTES);
        PathUtils.copyDirectory(assay.path("p"), assay.path("checkout"));
        assay.with("ASSAY_CACHE", assay.path("restored"));
        assertThat(assay.run("validate", "checkout").err()).containsPattern("reused (\\d+) of \\1 runs");
    }

    @Test
    void aDamagedEntryIsAMissAndNothingIsReusedWithoutTheSandbox() throws IOException {
        List<String> first = said(validate());
        try (Stream<Path> entries = Files.walk(assay.path("cache/runs"))) {
            for (Path entry : entries.filter(Files::isRegularFile).toList()) {
                byte[] bytes = Files.readAllBytes(entry);
                bytes[bytes.length - 1] ^= 1;
                Files.write(entry, bytes);
            }
        }

        Assay.Run damaged = validate();
        assertThat(ran(damaged)).hasSize(5);
        assertThat(said(damaged)).isEqualTo(first);
        assertThat(ran(assay.saving("validate", "p", "--no-sandbox"))).hasSize(5);
    }

    @Test
    void aPackagesProgramsCanNeitherReadNorChangeOtherFiles() {
        Path secret = assay.write("secret.txt", "hunter2\n");
        String prying = "cat " + secret + " >&2; echo changed >" + secret + "; ";
        script("p/input_validators/valid/build", prying + "true");
        script(VALIDATOR, prying + "exit 43");
        script(CHECKER, prying + "ln -s " + secret + " \"$3/judgemessage.txt\"; exit 43");

        Assay.Run run = validate();

        assertThat(said(run))
                .anyMatch(line -> line.startsWith("invalid-input"))
                .noneMatch(line -> line.contains("hunter2"));
        assertThat(run.verdicts()).contains(Verdict.WA).doesNotContain(Verdict.AC, Verdict.JE);
        assertThat(secret).hasContent("hunter2");
    }

    @Test
    void aDialogueIsReusedUntilTheInteractorChanges() {
        assay.write("p/problem.yaml", "name: Double\nvalidation: custom interactive\n");
        script(CHECKER, "cat \"$1\"; read got; read want <\"$2\"; [ \"$got\" = $want ] && exit 42; exit 43");
        List<String> first = said(validate());

        Assay.Run again = validate();
        // A rejection may stop the solution just before it ends by itself, and a stopped run is not stored.
        assertThat(ran(again)).isSubsetOf("wrong.sh c2", "wrong.sh c3");
        assertThat(said(again)).isEqualTo(first);

        script(CHECKER, "cat \"$1\"; read got; exit 43");
        assertThat(validate().verdicts()).doesNotContain(Verdict.AC);
    }

    @Test
    @Tag("extended")
    void afterRandomEditsTheResultEqualsThatOfFresh() throws IOException {
        assay.write(
                "p/submissions/accepted/c/main.c",
                "#include <stdio.h>\n#include \"k.h\"\n"
                        + "int main(void) { int n; if (scanf(\"%d\", &n) != 1) return 1; printf(\"%d\\n\", K * n); }\n");
        assay.write("p/submissions/accepted/c/k.h", "#define K 2\n");
        // It prints 2 MB on the larger inputs, so the output limit decides its verdict.
        script("p/submissions/accepted/loud.sh", "read n; echo $((2 * n)); [ $n -lt 3 ] || head -c 2000000 /dev/zero");
        Random random = new Random(27);
        List<String> names = new ArrayList<>(List.of("c1", "c2", "c3"));
        long reused = 0;
        for (int step = 0; step < 27; step++) {
            int pick = random.nextInt(names.size());
            int number = 1 + random.nextInt(60);
            String name = (char) ('a' + random.nextInt(26)) + "-" + step;
            int kind = step < 12 ? step : random.nextInt(12);
            switch (kind) {
                case 0 -> {
                    addCase(name, number, 2 * number);
                    names.add(name);
                }
                case 1 -> addCase(names.get(pick), number % 4 + 1, 2 * (number % 4 + 1) - random.nextInt(2));
                case 2 -> rename(names.set(pick, name), name);
                case 3 -> limits(5 + number % 3, 256 << random.nextInt(2), random.nextBoolean() ? 1 : 8);
                case 4 -> checker(random.nextInt(3));
                case 5 -> script(RIGHT, "read n; echo $((2 * n + " + random.nextInt(2) + "))");
                case 6 -> assay.write("p/submissions/accepted/c/k.h", "#define K " + (2 + random.nextInt(2)) + "\n");
                case 7 -> script(VALIDATOR, "read n; [ \"$n\" -le " + number + " ] && exit 42; exit 43");
                case 8 -> assay.write("p/data/secret/" + names.get(pick) + ".ans", (number % 4 + 1) * 2 + "\n");
                case 9 -> compareBuiltIn(random.nextInt(2));
                case 10 -> moveWrongSolution();
                default -> assay.write("p/input_validators/format.ctd", "INT(1, " + number + ") NEWLINE\n");
            }
            List<String> flags = random.nextBoolean() ? List.of("--full-matrix") : List.of();
            Assay.Run stored = validate(flags);
            List<String> withStore = said(stored);
            reused += stored.results().results().stream()
                    .filter(row -> row.marks().contains(CaseResult.Mark.REUSED))
                    .count();
            // A fresh run refills its store, so it gets another, and stale entries stay where they could do harm.
            assay.with("ASSAY_CACHE", home.resolve("other-cache"));
            assertThat(withStore).as("step %d, edit %d", step, kind).isEqualTo(said(validate(flags, "--fresh")));
            assay.with("ASSAY_CACHE", home.resolve("cache"));
        }
        assertThat(reused).isGreaterThan(50);
    }
}
