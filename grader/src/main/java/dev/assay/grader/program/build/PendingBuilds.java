package dev.assay.grader.program.build;

import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** The sources that a command is about to build. They show whether work done in advance will pay. Thread-safe. */
final class PendingBuilds {
    /** For a source that was not announced. */
    static final PendingBuilds UNKNOWN = new PendingBuilds(List.of(), 0, (source, worker) -> Optional.empty());

    private static final int MAX_PLANNED = 100;

    private final Map<String, Source> waiting = new LinkedHashMap<>();
    private final Map<String, Optional<Planned>> planned = new HashMap<>();
    private final BiFunction<Source, Worker, Optional<Planned>> planner;
    private final int workers;

    /** What a source needs a compiler for. */
    interface Planned {}

    /** {@code planner} gives the job that a source needs, unless its build is cached. */
    PendingBuilds(List<Source> sources, int workers, BiFunction<Source, Worker, Optional<Planned>> planner) {
        for (Source source : sources) {
            waiting.put(source.buildKey(), source);
        }
        this.workers = workers;
        this.planner = planner;
    }

    boolean isKnown() {
        return workers > 0;
    }

    /** How many builds run at once. */
    int workers() {
        return workers;
    }

    /** Notes that a source's build starts. Returns this list if the source was in it, and else {@link #UNKNOWN}. */
    synchronized PendingBuilds start(Source source) {
        planned.remove(source.buildKey());
        return waiting.remove(source.buildKey()) == null ? UNKNOWN : this;
    }

    /** The next jobs that will need a compiler. Finding them takes time, so it is empty if fewer than {@code least} wait. */
    synchronized <T extends Planned> List<T> uncachedJobs(Class<T> type, int least, Worker worker) {
        List<T> jobs = new ArrayList<>();
        waiting.values().stream()
                .limit(waiting.size() < least ? 0 : MAX_PLANNED)
                .forEach(source -> planned.computeIfAbsent(source.buildKey(), key -> planner.apply(source, worker))
                        .filter(type::isInstance)
                        .map(type::cast)
                        .ifPresent(jobs::add));
        return jobs;
    }
}
