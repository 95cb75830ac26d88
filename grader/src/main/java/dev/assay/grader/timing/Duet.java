package dev.assay.grader.timing;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.run.Machine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Runs two things at once on one core, so that the same noise affects both. */
public final class Duet implements AutoCloseable {
    /** Each side has half of the core, and less while other work shares it too. */
    private static final double WALL_STRETCH = 4;

    private static final String JVM_OPTIONS = "JAVA_TOOL_OPTIONS=";

    private final int core;
    private final ExecutorService second = Executors.newSingleThreadExecutor(work -> new Thread(work, "duet"));

    public Duet(int core) {
        this.core = core;
    }

    /** Null where runs cannot be pinned. The core is drawn at random, so that two runs of Assay seldom choose the same one. */
    public static @Nullable Duet open(Runners runners) throws IOException {
        List<Integer> cores = usableCores(runners);
        return cores.isEmpty() ? null : new Duet(cores.get(0));
    }

    /** The cores to which runs can be pinned, in random order; none without the supervisor. */
    public static List<Integer> usableCores(Runners runners) throws IOException {
        List<Integer> usable = new ArrayList<>();
        if (runners.kind().equals(Runners.SUPERVISOR)) {
            for (String line : Files.readAllLines(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1)) {
                if (line.startsWith("Cpus_allowed_list:")) {
                    // The list can name cores that are offline. Those come last.
                    cores(line.substring(line.indexOf(':') + 1).strip()).stream()
                            .limit(Machine.cores())
                            .forEach(usable::add);
                }
            }
        }
        Collections.shuffle(usable);
        return usable;
    }

    /** The core that both sides share. */
    public int core() {
        return core;
    }

    /** Reads a list such as {@code 0-3,8}. */
    public static List<Integer> cores(String list) {
        List<Integer> cores = new ArrayList<>();
        for (String range : list.split(",")) {
            int last = Integer.parseInt(range.substring(range.indexOf('-') + 1));
            for (int core = Integer.parseInt(range.split("-")[0]); core <= last; core++) {
                cores.add(core);
            }
        }
        return cores;
    }

    /**
     * A run as one side of a duet. A pinned JVM would count one processor and pick another collector, so any JVM that a
     * command starts is told the true count. A solution's JVM has that on its command line.
     */
    public Launch adapt(Launch alone) {
        List<String> environment = new ArrayList<>();
        String own = "";
        for (String entry : alone.environment()) {
            if (entry.startsWith(JVM_OPTIONS)) {
                own = " " + entry.substring(JVM_OPTIONS.length());
            } else {
                environment.add(entry);
            }
        }
        environment.add(JVM_OPTIONS + "-XX:ActiveProcessorCount=" + Machine.cores() + own);
        return (alone.directory() == null ? alone : alone.withEnvironment(environment))
                .under(alone.limits().withWallScaled(WALL_STRETCH))
                .pinnedTo(core)
                .measuringQueueing();
    }

    /** Runs both at once, and returns when both have ended. Each needs its own worker. */
    public void runTogether(Runnable first, Runnable other) {
        CompletableFuture<?> started = CompletableFuture.runAsync(other, second);
        try {
            first.run();
        } finally {
            started.join();
        }
    }

    @Override
    public void close() {
        second.shutdown();
    }
}
