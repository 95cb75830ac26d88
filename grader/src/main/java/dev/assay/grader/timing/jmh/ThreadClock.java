package dev.assay.grader.timing.jmh;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads from Linux how long each thread of a fork ran, and how long it was queued for a core. Elsewhere all is 0. */
final class ThreadClock {
    /** The name of JMH's own thread, which starts the workers. */
    static final String MAIN = "java";

    /** Linux cuts a thread's name to 15 characters, and some JVMs keep only its first 7. */
    private static final int KEPT_OF_NAME = 7;

    private static final String VM = "VM Thread";
    private static final Pattern COLLECTOR = Pattern.compile("(Par)?GC Thread.*");
    private static final Pattern COMPILER = Pattern.compile("C[12] Compiler.*|JVMCI.*");
    private static final Pattern CONCURRENT = Pattern.compile("G1 .*|[XZ][A-Z].*|Shenandoah.*");
    private static final Pattern HARNESS =
            Pattern.compile(MAIN + "|Sweeper.*|VM Periodic.*|Service Thread|Monitor Defl.*|JFR .*");

    private final File tasks;
    private final String workerPrefix;
    private long pages;
    private Predicate<String> wanted = name -> true;
    private Map<String, Use> threads = new HashMap<>();

    /** What a thread has had. */
    record Use(String name, long ranNanos, long queuedNanos) {}

    /**
     * How a fork spent a period, in nanoseconds.
     *
     * @param ran the running time of the worker, and of the pauses in which it stood still for the JVM
     * @param queued the time for which those were ready, but had no core
     * @param beside the running time of the benchmark's other threads
     * @param compiling the time for which the compilers ran or were queued
     * @param collecting the running time of collectors that work while the benchmark runs
     * @param paused the part of {@code ran} that the pauses took
     */
    record Times(long ran, long queued, long beside, long compiling, long collecting, long paused) {}

    /** @param process its folder in {@code /proc} */
    ThreadClock(String process, String benchmark) {
        tasks = new File(process, "task");
        String worker = benchmark + "-jmh-worker";
        workerPrefix = worker.substring(0, KEPT_OF_NAME);
    }

    /**
     * From now on, a lap reads only the worker and the threads that pause it, since both forks wait while it reads. Of its
     * times, only {@code ran}, {@code queued} and {@code paused} are then complete.
     */
    void limitToWorkerAndPauses() {
        wanted = name -> name.startsWith(workerPrefix)
                || name.equals(VM)
                || COLLECTOR.matcher(name).matches();
    }

    /** The times since the last call. */
    Times lap() {
        Map<String, Use> now = new HashMap<>();
        List<Use> used = new ArrayList<>();
        for (String id : requireNonNullElse(tasks.list(), new String[0])) {
            try {
                Use before = threads.get(id);
                // A new thread has its parent's name for a moment.
                Use named = before != null && before.ranNanos() > 0 ? before : null;
                if (named != null && !wanted.test(named.name())) {
                    now.put(id, named);
                    continue;
                }
                String[] times = read(id, "schedstat").split(" ");
                String name = named != null ? named.name() : read(id, "comm");
                Use use = new Use(name, Long.parseLong(times[0]), Long.parseLong(times[1]));
                now.put(id, use);
                used.add(
                        before == null
                                ? use
                                : new Use(
                                        name,
                                        use.ranNanos() - before.ranNanos(),
                                        use.queuedNanos() - before.queuedNanos()));
            } catch (IOException | NumberFormatException | IndexOutOfBoundsException e) {
                // The thread ended while it was read.
            }
        }
        threads = now;
        return classify(used, workerPrefix);
    }

    /** By how many pages the fork's resident memory exceeds its largest size at an earlier call. */
    long grownPages() {
        long before = pages;
        try {
            pages = Math.max(pages, Long.parseLong(read("..", "statm").split(" ")[1]));
        } catch (IOException | NumberFormatException | IndexOutOfBoundsException e) {
            // The fork has ended, or this is not Linux.
        }
        return pages - before;
    }

    static Times classify(List<Use> used, String workerPrefix) {
        Use none = new Use("", 0, 0);
        Use worker = none;
        Use collector = none;
        Use vm = none;
        long own = 0;
        long compiling = 0;
        long collecting = 0;
        for (Use use : used) {
            if (use.ranNanos() == 0 && use.queuedNanos() == 0) {
                continue;
            }
            if (use.name().equals(VM)) {
                vm = use;
            } else if (COLLECTOR.matcher(use.name()).matches()) {
                // They work side by side, so the busiest gives the length of the pauses.
                collector = use.ranNanos() > collector.ranNanos() ? use : collector;
            } else if (COMPILER.matcher(use.name()).matches()) {
                compiling += use.ranNanos() + use.queuedNanos();
            } else if (CONCURRENT.matcher(use.name()).matches()) {
                collecting += use.ranNanos();
            } else if (!HARNESS.matcher(use.name()).matches()) {
                own += use.ranNanos();
                worker = use.name().startsWith(workerPrefix) && use.ranNanos() > worker.ranNanos() ? use : worker;
            }
        }
        return new Times(
                worker.ranNanos() + collector.ranNanos() + vm.ranNanos(),
                worker.queuedNanos() + collector.queuedNanos() + vm.queuedNanos(),
                own - worker.ranNanos(),
                compiling,
                collecting,
                collector.ranNanos() + vm.ranNanos());
    }

    /** The ids of JMH's workers, as of the last lap. */
    List<String> workers() {
        return threads.entrySet().stream()
                .filter(thread -> thread.getValue().name().startsWith(workerPrefix))
                .map(Map.Entry::getKey)
                .toList();
    }

    List<String> named(String name) {
        return threads.entrySet().stream()
                .filter(thread -> thread.getValue().name().equals(name))
                .map(Map.Entry::getKey)
                .toList();
    }

    private String read(String id, String file) throws IOException {
        try (InputStream in = new FileInputStream(new File(new File(tasks, id), file))) {
            byte[] bytes = new byte[128];
            return new String(bytes, 0, Math.max(0, in.read(bytes)), StandardCharsets.ISO_8859_1).strip();
        }
    }
}
