package dev.assay.grader.timing.jmh;

import dev.assay.grader.support.Units;
import dev.assay.grader.timing.Budget;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Ends a jar's fork that stays silent for far longer than the old version's forks ever did. Benchmarks go by their names. */
final class HangWatch {
    private final Map<String, Long> longestWaits = new ConcurrentHashMap<>();
    private final Map<String, String> hangs = new ConcurrentHashMap<>();
    private Function<String, Optional<Long>> limit = benchmark -> Optional.empty();

    /** Without this call, or before the old version has run a benchmark, there is no limit. */
    void limitBy(HangWatch oldVersion, Budget budget) {
        limit = benchmark ->
                Optional.ofNullable(oldVersion.longestWaits.get(benchmark)).map(budget::hangNanos);
    }

    /** Notes how long a fork took to answer. */
    void waited(String benchmark, long nanos) {
        longestWaits.merge(benchmark, nanos, Math::max);
    }

    /** Starts a wait for a fork, and returns what ends it. {@code kill} runs if the limit comes first. */
    @SuppressWarnings("FutureReturnValueIgnored") // The fork's own end reports the outcome.
    Runnable startWaiting(String benchmark, Runnable kill) {
        long start = System.nanoTime();
        CompletableFuture<Boolean> hung = new CompletableFuture<>();
        limit.apply(benchmark).ifPresent(nanos -> {
            hung.completeOnTimeout(true, nanos, TimeUnit.NANOSECONDS).thenAccept(isHung -> {
                if (isHung) {
                    hangs.put(
                            benchmark,
                            "it hung, and was stopped after " + Units.time((double) nanos / 1e9)
                                    + " (--budget sets that time)");
                    kill.run();
                }
            });
        });
        return () -> {
            hung.complete(false);
            waited(benchmark, System.nanoTime() - start);
        };
    }

    /** Why a fork of the benchmark was ended; empty if none was. */
    Optional<String> hang(String benchmark) {
        return Optional.ofNullable(hangs.get(benchmark));
    }
}
