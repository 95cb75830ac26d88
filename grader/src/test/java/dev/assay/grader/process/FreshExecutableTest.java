package dev.assay.grader.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.grader.cli.Fixtures;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.process.workers.Worker;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FreshExecutableTest {
    /** A script that exits with 7, and stays open for writing a little longer. */
    private static String stillOpen(Path file) throws IOException {
        OutputStream out = Files.newOutputStream(file);
        out.write("#!/bin/sh\nexit 7\n".getBytes(UTF_8));
        assertThat(file.toFile().setExecutable(true)).isTrue();
        CompletableFuture.delayedExecutor(100, MILLISECONDS).execute(() -> {
            try {
                out.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return file.toString();
    }

    @Test
    void theJvmWaitsUntilTheFileIsClosed(@TempDir Path directory) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(stillOpen(directory.resolve("program")));

        assertThat(FreshExecutable.start(builder).waitFor()).isEqualTo(7);
    }

    @Test
    void noChildStartsWhileADirectoryIsFilled(@TempDir Path directory) throws Exception {
        FutureTask<Process> start = new FutureTask<>(() -> FreshExecutable.start(new ProcessBuilder("true")));
        FreshExecutable.fill(
                scratch -> {
                    new Thread(start).start();
                    assertThatThrownBy(() -> start.get(200, MILLISECONDS)).isInstanceOf(TimeoutException.class);
                },
                directory);

        assertThat(start.get().waitFor()).isZero();
    }

    @Test
    void theSupervisorWaitsUntilTheFileIsClosed() throws IOException {
        assumeTrue(Fixtures.hasSupervisor(), "needs the supervisor");
        try (WorkDirectory work = WorkDirectory.create(System.getenv());
                Runners runners = new Runners(work, Set.of(), false, false)) {
            Worker worker = runners.newWorker();
            worker.layers();
            Launch launch = Launch.of(List.of(stillOpen(work.newPath("program"))), List.of(), new Limits(0, 0, 0, 0));

            assertThat(worker.run(launch).exitedWith(7)).isTrue();
        }
    }
}
