package dev.assay.grader.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ParallelTest {
    private final Path home;
    private final Session session;

    ParallelTest(@TempDir Path home) {
        this.home = home;
        Map<String, String> environment =
                Map.of("ASSAY_CACHE", home.resolve("cache").toString());
        session = new Session(SessionOptions.DEFAULT, home, environment, new Interruption());
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void theCallerGetsAStepsExceptionAndNoLaterItemStarts() {
        IOException failure = new IOException("the disk is full");
        List<String> started = new ArrayList<>();

        assertThatThrownBy(() -> new Parallel(session, 1, Progress.NONE)
                        .forEach(List.of("a", "b", "c"), (item, worker) -> {
                            started.add(item);
                            if (item.equals("b")) {
                                throw failure;
                            }
                        }))
                .isSameAs(failure);

        assertThat(started).containsExactly("a", "b");
    }

    @Test
    void noItemStartsAfterAnInterruption() throws IOException {
        List<Integer> started = new ArrayList<>();
        new Parallel(session, 1, Progress.NONE).forEachIndex(3, (index, worker) -> {
            started.add(index);
            session.runners().cancel();
        });
        assertThat(started).containsExactly(0);
    }

    @Test
    void aWorkerIsAloneOnlyAfterTheOthersProgramsHaveEnded() throws Exception {
        Worker other = session.worker(1);
        Launch launch = Launch.of(
                        List.of("/bin/sh", "-c", ": > started; sleep 0.3; : > ended"),
                        List.of("PATH=/usr/bin:/bin"),
                        Limits.NONE)
                .in(home);
        var running = CompletableFuture.supplyAsync(() -> other.run(launch));
        Assay.await("the program starts", () -> Files.exists(home.resolve("started")));

        boolean hadEnded = session.worker(0).alone(() -> Files.exists(home.resolve("ended")));

        assertThat(hadEnded).isTrue();
        assertThat(running.get().exitedWith(0)).isTrue();
    }
}
