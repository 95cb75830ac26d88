package dev.assay.grader.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.grade.BatchRequest;
import dev.assay.grader.grade.Distribution;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.SessionOptions;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Grades through the application layer, in directories that are not the JVM's. */
class GradeTest {
    @TempDir
    Path directory;

    private static final class Recorder implements RunListener {
        final List<String> events = new ArrayList<>();

        @Override
        public void suitesFound(List<Suite> suites) {
            events.add("found " + suites.get(0).name());
        }

        @Override
        public void warnings(List<Finding> findings) {
            events.add("warnings");
        }

        @Override
        public void caseFinished(CaseResult result) {
            events.add(result.solution() + " " + result.verdict());
        }
    }

    /** A project with the suite {@code tests}, on which {@code cat} passes case 1 and gives "2" for case 2. */
    private Invocation project(String name, String secondAnswer) throws IOException {
        Path project = directory.resolve(name);
        Map<String, String> files = Map.of(
                "tests/1.in", "1\n",
                "tests/1.ans", "1\n",
                "tests/2.in", "2\n",
                "tests/2.ans", secondAnswer,
                "src/echo.sh", "cat\n",
                "class/ada.sh", "cat\n");
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(project.resolve(file.getKey()).getParent());
            Files.writeString(project.resolve(file.getKey()), file.getValue());
        }
        return new Invocation(
                project,
                Map.of(
                        "PATH",
                        "/usr/bin:/bin",
                        "ASSAY_CACHE",
                        directory.resolve("cache").toString()),
                new Interruption(),
                new Invocation.Launcher("assay", "java", "assay.jar", "Main"));
    }

    private static Grade.Request request() {
        return new Grade.Request(
                BatchRequest.of(SuiteSelection.of(Path.of("tests")))
                        .withPrograms(ProgramSelection.NONE.withSolution("src/echo.sh")),
                List.of());
    }

    @Test
    void relativePathsStartInTheGivenDirectoryAndNothingIsPrinted() throws IOException {
        Invocation invocation = project("project", "wrong\n");
        Grade.Request request = new Grade.Request(
                request()
                        .batch()
                        .withPrograms(ProgramSelection.NONE
                                .withSolution("src/echo.sh")
                                .withCommand("sh src/echo.sh")
                                .withSubmissionDirectories(List.of(Path.of("class"))))
                        .withSession(SessionOptions.DEFAULT.withJobs(1))
                        .withDistribution(Distribution.LOCAL.withResumeDirectory(Path.of("saved")))
                        .withRerunFlags(List.of()),
                List.of());
        Recorder listener = new Recorder();
        PrintStream out = System.out;
        PrintStream err = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Results results;
        try (PrintStream capture = new PrintStream(printed)) {
            System.setOut(capture);
            System.setErr(capture);
            results = Grade.run(request, invocation, listener);
        } finally {
            System.setOut(out);
            System.setErr(err);
        }

        assertThat(printed.size()).isZero();
        assertThat(listener.events)
                .hasSize(9)
                .startsWith("found tests", "warnings")
                .containsSubsequence("echo.sh AC", "echo.sh WA")
                .containsSubsequence("sh src/echo.sh AC", "sh src/echo.sh WA")
                .containsSubsequence("ada.sh AC", "ada.sh WA")
                .endsWith("warnings");
        assertThat(invocation.resolve(Path.of("saved"))).isNotEmptyDirectory();
        assertThat(results.suites()).extracting(SuiteInfo::path).containsExactly("tests");
        assertThat(results.solutions())
                .extracting(SolutionResult::rerun)
                .containsExactly(
                        "assay grade tests -s src/echo.sh",
                        "assay grade tests -c 'sh src/echo.sh'",
                        "assay grade tests -s class/ada.sh");
    }

    @Test
    void anErrorShowsThePathAsItWasGiven() throws IOException {
        Invocation invocation = project("project", "2\n");
        Grade.Request request = new Grade.Request(BatchRequest.of(SuiteSelection.of(Path.of("absent"))), List.of());
        assertThatThrownBy(() -> Grade.run(request, invocation, RunListener.NONE))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("absent: there is no such folder");
    }

    @Test
    void twoRunsAtOnceKeepToTheirOwnDirectories() throws Exception {
        Invocation passing = project("passing", "2\n");
        Invocation failing = project("failing", "3\n");
        FutureTask<Results> other = new FutureTask<>(() -> Grade.run(request(), failing, RunListener.NONE));
        new Thread(other).start();
        assertThat(Grade.run(request(), passing, RunListener.NONE).results())
                .extracting(CaseResult::verdict)
                .containsExactly(Verdict.AC, Verdict.AC);
        assertThat(other.get().results()).extracting(CaseResult::verdict).containsExactly(Verdict.AC, Verdict.WA);
    }

    @Test
    void aListenerThatThrowsStopsTheRun() throws IOException {
        Invocation invocation = project("project", "2\n");
        RunListener listener = new RunListener() {
            @Override
            public void caseFinished(CaseResult result) {
                throw new IllegalStateException("from the listener");
            }
        };
        assertThatThrownBy(() -> Grade.run(request(), invocation, listener)).hasMessage("from the listener");
    }
}
