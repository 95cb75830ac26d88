package dev.assay.grader.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.grade.BatchRequest;
import dev.assay.grader.grade.Watch;
import dev.assay.grader.grade.WatchListener;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.SessionOptions;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class WatchTest implements WatchListener {
    private static final String RIGHT = "read n; echo $((2 * n))\n";

    @TempDir
    Path home;

    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
    private final Interruption interruption = new Interruption();
    private FutureTask<Void> watch;

    @Override
    public RunListener runStarts(List<Path> changed) {
        events.add("start " + changed.stream().map(Path::getFileName).toList());
        return RunListener.NONE;
    }

    @Override
    public void caseRan(CaseResult result, boolean failedBefore) {
        events.add(result.caseName() + " " + result.verdict() + (failedBefore ? " after a failure" : ""));
    }

    @Override
    public void runFinished(Results results) {
        new Assay(home).write("double/report.txt", "written " + System.nanoTime());
        events.add("end with " + results.results().size());
    }

    @Override
    public void runRefused(InputException problem) {
        events.add("end: " + problem.diagnostics().get(0).problem());
    }

    private void start(ProgramSelection programs) {
        new Assay(home).suite("double", "1\n", "2\n", "2\n", "4\n", "3\n", "6\n");
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("ASSAY_CACHE", home.resolve("cache").toString());
        Watch loop = new Watch(
                BatchRequest.of(SuiteSelection.of(Path.of("double")))
                        .withPrograms(programs)
                        .withSession(SessionOptions.DEFAULT.withJobs(1)),
                (batch, invocation, listener) -> Grade.run(new Grade.Request(batch, List.of()), invocation, listener),
                List.of(Path.of("double/report.txt")),
                new Invocation(home, environment, interruption, new Invocation.Launcher("assay", "", "", "")),
                this);
        watch = new FutureTask<>(() -> {
            loop.run();
            return null;
        });
        new Thread(watch).start();
    }

    @AfterEach
    void stop() throws Exception {
        interruption.request();
        if (watch != null) {
            watch.get(30, TimeUnit.SECONDS);
        }
    }

    /** Saves in one step, as most editors do. */
    private void save(String name, String text) throws IOException {
        Files.move(
                Files.writeString(home.resolve(".saving"), text), home.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private String next() throws InterruptedException {
        String event = events.poll(30, TimeUnit.SECONDS);
        assertThat(event).as("an event within 30 s").isNotNull();
        return event;
    }

    private List<String> untilEnd() throws InterruptedException {
        List<String> run = new ArrayList<>();
        do {
            run.add(next());
        } while (!run.get(run.size() - 1).startsWith("end"));
        return run;
    }

    @Test
    void runsWhatChangedWithEarlierFailuresFirst() throws Exception {
        save("double.sh", "read n; echo $((n == 3 ? 0 : 2 * n))\n");
        start(ProgramSelection.NONE.withSolution("double.sh"));
        assertThat(untilEnd()).containsExactly("start []", "1 AC", "2 AC", "3 WA", "end with 3");

        Files.writeString(home.resolve("double/.1.in.swp"), "an editor's file");
        save("double.sh", RIGHT);
        assertThat(untilEnd())
                .containsExactly("start [double.sh]", "3 AC after a failure", "1 AC", "2 AC", "end with 3");

        save("double/2.ans", "5\n");
        assertThat(untilEnd()).containsExactly("start [2.ans]", "2 WA", "end with 3");

        save("double/assay.yaml", "time-limit: soon\n");
        assertThat(untilEnd().get(1)).contains("soon");
        Files.delete(home.resolve("double/assay.yaml"));
        assertThat(untilEnd()).containsExactly("start [assay.yaml]", "end with 3");
    }

    @Test
    void aSaveCutsARunShort() throws Exception {
        save("double.sh", "read n; [ $n = 1 ] || sleep 4; echo $((2 * n))\n");
        start(ProgramSelection.NONE.withSolution("double.sh"));
        assertThat(List.of(next(), next())).containsExactly("start []", "1 AC");
        save("double.sh", RIGHT);
        assertThat(untilEnd()).containsExactly("start [double.sh]", "1 AC", "2 AC", "3 AC", "end with 3");
    }

    @Test
    void aCommandsOwnOutputDoesNotKeepItRunning() throws Exception {
        save("double.sh", "echo ran >>double/log; " + RIGHT);
        start(ProgramSelection.NONE.withCommand("sh double.sh"));
        assertThat(untilEnd()).hasSize(5);
        assertThat(untilEnd()).containsExactly("start [log]", "1 AC", "2 AC", "3 AC", "end with 3");
        assertThat(events.poll(300, TimeUnit.MILLISECONDS)).isNull();
        save("double.sh", "mktemp double/logXXXXXX >&2; " + RIGHT);
        assertThat(untilEnd()).startsWith("start [double.sh]", "1 AC");
        assertThat(untilEnd()).hasSize(5);
        assertThat(events.poll(300, TimeUnit.MILLISECONDS))
                .as("output under new names")
                .isNull();
    }

    @Test
    void validateCanBeWatchedFromTheCommandLine() throws Exception {
        Assay assay = new Assay(home);
        assay.suite("double", "1\n", "2\n");
        assay.write("double/solutions/accepted/double.sh", "echo 3\n");
        Process process = assay.process("validate", "double", "--watch", "--html", "double/page.html")
                .start();
        try {
            Assay.await(
                    "it waits",
                    () -> Files.readString(assay.path("process.err")).contains("Waiting"));
            save("double/solutions/accepted/double.sh", RIGHT);
            Assay.await(
                    "it waits again",
                    () -> Files.readString(assay.path("process.err")).matches("(?s)(.*Waiting){2}.*"));
        } finally {
            process.destroy();
        }
        Assay.Run run = assay.finish(process);
        assertThat(run.out()).containsOnlyOnce("error[accepted-solution-fails]");
        assertThat(run.err())
                .containsOnlyOnce("Changed: double/solutions/accepted/double.sh")
                .contains("case 1: AC");
        assertThat(assay.run("grade", "double", "--watch", "--shard", "1/2").code())
                .isEqualTo(2);
    }
}
