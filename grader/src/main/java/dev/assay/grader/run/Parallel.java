package dev.assay.grader.run;

import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.support.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Shares work among up to {@code jobs} of a session's workers, each on its own thread. Items start in their order.
 * None starts after an interruption, or after a step has thrown; the first exception is then thrown to the caller.
 */
public record Parallel(Session session, int jobs, Progress progress) {
    /** The work on one item. */
    @FunctionalInterface
    public interface Task<T> {
        void run(T item, Worker worker) throws IOException;
    }

    /** The work on the item with this index. */
    @FunctionalInterface
    public interface IndexStep {
        void run(int index, Worker worker) throws IOException;
    }

    public <T> void forEach(List<T> items, Task<T> task) throws IOException {
        forEachIndex(items.size(), (index, worker) -> task.run(items.get(index), worker));
    }

    /** As a phase of the progress display, which names {@code subject} after each item. */
    public <T> void forEach(String phase, String subject, List<T> items, Task<T> task) throws IOException {
        progress.begin(phase, items.size());
        forEach(items, (item, worker) -> {
            task.run(item, worker);
            progress.advance(subject, false);
        });
    }

    /** Builds the sources as a phase of the progress display. The builder keeps the builds for later calls. */
    public void build(String phase, ProgramMaker builder, List<Source> sources) throws IOException {
        progress.begin(phase, sources.size());
        builder.expect(sources, jobs);
        forEach(
                sources,
                (source, worker) ->
                        progress.advance(source.name(), builder.build(source, worker) instanceof Build.Failed));
    }

    public void forEachIndex(int count, IndexStep task) throws IOException {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        List<Thread> threads = new ArrayList<>();
        for (int number = 0; number < Math.min(jobs, count); number++) {
            Worker worker = session.worker(number);
            Thread thread = new Thread(
                    () -> {
                        for (int i = next.getAndIncrement();
                                i < count && !session.runners().isCancelled() && failure.get() == null;
                                i = next.getAndIncrement()) {
                            try {
                                task.run(i, worker);
                            } catch (IOException | RuntimeException | Error e) {
                                failure.compareAndSet(null, e);
                            }
                        }
                    },
                    "worker");
            thread.start();
            threads.add(thread);
        }
        for (Thread thread : threads) {
            join(thread);
        }
        if (failure.get() instanceof IOException exception) {
            throw exception;
        }
        if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        }
        if (failure.get() instanceof Error error) {
            throw error;
        }
    }

    private void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException e) {
            session.runners().cancel();
            join(thread);
            Thread.currentThread().interrupt();
        }
    }
}
