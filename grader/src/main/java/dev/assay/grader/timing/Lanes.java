package dev.assay.grader.timing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;

/** Runs the rounds of different benchmarks side by side. One thread starts them all, and takes their results. */
public final class Lanes implements AutoCloseable {
    private static final ThreadLocal<Integer> CURRENT = ThreadLocal.withInitial(() -> 0);

    private final int count;
    private final Deque<Integer> free = new ArrayDeque<>();
    private final BlockingQueue<Runnable> ended = new LinkedBlockingQueue<>();
    private final ReadWriteLock machine = new ReentrantReadWriteLock(true);
    private final ExecutorService threads;

    /** With one lane, all work runs on the caller's thread. */
    public Lanes(int count) {
        this.count = count;
        this.threads = Executors.newFixedThreadPool(count, work -> new Thread(work, "lane"));
        for (int lane = 0; lane < count; lane++) {
            free.add(lane);
        }
    }

    /** The lane of the calling thread, from 0. No two rounds have the same one at a time. */
    public static int current() {
        return CURRENT.get();
    }

    public int count() {
        return count;
    }

    /** Does a part of a round while other lanes may work too. */
    public boolean beside(BooleanSupplier work) {
        return holding(machine.readLock(), work);
    }

    /** Does a part of a round while no other lane works. */
    public boolean alone(BooleanSupplier work) {
        return holding(machine.writeLock(), work);
    }

    private static boolean holding(Lock lock, BooleanSupplier work) {
        lock.lock();
        try {
            return work.getAsBoolean();
        } finally {
            lock.unlock();
        }
    }

    /** Returns once a lane is free again. {@code then} runs after the work, on the caller's thread, in this call or a later one. */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes into the queue.
    void start(Runnable work, Runnable then) {
        if (count == 1) {
            work.run();
            then.run();
            return;
        }
        int lane = free.pop();
        CompletableFuture<Void> round = CompletableFuture.runAsync(
                () -> {
                    CURRENT.set(lane);
                    work.run();
                },
                threads);
        round.whenComplete((none, failure) -> ended.add(() -> {
            free.push(lane);
            round.join();
            then.run();
        }));
        if (free.isEmpty()) {
            awaitOne();
        }
    }

    /** Waits until some work ends, and throws what it threw. False if none is running. */
    boolean awaitOne() {
        if (free.size() == count) {
            return false;
        }
        try {
            ended.take().run();
            return true;
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while rounds were running", e);
        }
    }

    void awaitAll() {
        while (free.size() < count) {
            awaitOne();
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
