package dev.assay.grader.program.build;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A class-data archive of the JDK classes that solutions commonly load, with which each case's JVM starts sooner. It
 * holds nothing of any solution, and a JVM cannot write to it.
 */
public final class ClassArchive {
    /** Making it takes as long as it saves in about this many runs. */
    private static final int RUNS_THAT_PAY = 60;

    /** More than the archive saves in one run. */
    private static final long TIME_MARGIN_NANOS = 250_000_000;

    private static final long MEMORY_MARGIN = 16 * Units.MIB;

    /** A JVM with a much larger heap uses wider pointers, and could not use the archive. */
    private static final long LARGEST_MEMORY = 16 * Units.GIB;

    private static final String FILE = "classes.jsa";
    private static final String JAVA = Toolchain.JAVA_HOME + "/bin/java";

    private final BuildCache cache;
    private final WorkDirectory work;
    private @Nullable Path directory;
    private boolean unavailable;

    /** With {@code coldStart} there is never an archive. */
    ClassArchive(BuildCache cache, WorkDirectory work, boolean coldStart) {
        this.unavailable = coldStart;
        this.cache = cache;
        this.work = work;
    }

    /** Whether it is a solution on Assay's JVM, under limits that a JVM's start does not come near. */
    public static boolean suits(Launch launch) {
        Limits limits = launch.limits();
        return launch.sandboxPaths() != null
                && launch.command().get(0).equals(JAVA)
                && launch.command().stream()
                        .noneMatch(word -> word.startsWith("-Xshare") || word.contains("SharedArchive"))
                && (limits.cpuNanos() == 0 || limits.cpuNanos() > 2 * TIME_MARGIN_NANOS)
                && limits.memoryBytes() > 4 * MEMORY_MARGIN
                && limits.memoryBytes() <= LARGEST_MEMORY;
    }

    /** Whether a run with the archive came so near a limit that a run without it must decide. */
    public static boolean leavesDoubt(Outcome outcome, Limits limits) {
        Outcome.Usage usage = outcome.usage();
        return outcome.stop() == StopReason.MEMORY_LIMIT
                || (outcome.stop() == StopReason.ENDED
                        && (isNear(usage.cpuNanos(), limits.cpuNanos(), TIME_MARGIN_NANOS)
                                || isNear(usage.wallNanos(), limits.wallNanos(), TIME_MARGIN_NANOS)
                                || isNear(usage.peakBytes(), limits.memoryBytes(), MEMORY_MARGIN)));
    }

    private static boolean isNear(long used, long limit, long margin) {
        return limit > 0 && used + margin > limit;
    }

    /** Finds the archive in the cache, or makes it if that pays for so many runs. */
    public synchronized void prepare(long runs, Worker worker) {
        if (directory != null || unavailable) {
            return;
        }
        File modules = Toolchain.JAVA_HOME.resolve("lib/modules").toFile();
        String key = "classes-"
                + new Digest()
                        .add(JAVA + " " + Runtime.version() + " " + modules.length() + " " + modules.lastModified())
                        .hex();
        directory = cache.find(key).orElse(null);
        if (directory == null && runs >= RUNS_THAT_PAY) {
            try {
                Path made = make(worker);
                directory = cache.store(key, entry -> Files.copy(made, entry.resolve(FILE)));
                FileTrees.delete(FileTrees.parent(made));
            } catch (IOException e) {
                unavailable = true;
            }
        }
    }

    /** The launch itself if there is no archive, or if it does not suit. */
    public synchronized Launch addTo(Launch launch) {
        SandboxPaths paths = launch.sandboxPaths();
        if (directory == null || paths == null || !suits(launch)) {
            return launch;
        }
        List<String> command = new ArrayList<>(launch.command());
        command.add(1, "-XX:SharedArchiveFile=" + directory.resolve(FILE));
        Launch quick = Launch.of(command, launch.environment(), launch.limits())
                .in(launch.directory())
                .confinedTo(paths.plus(List.of(directory)));
        Launch.Setup setup = launch.setup();
        return setup == null ? quick : quick.after(setup);
    }

    private Path make(Worker worker) throws IOException {
        Path folder = work.newDirectory();
        PackedClass.copy(ClassArchiveMain.class, folder);
        java(worker, folder, "-XX:DumpLoadedClassList=loaded", "-cp", ".", ClassArchiveMain.class.getName());
        // It replaces the JDK's own archive, so it has those classes too.
        Set<String> classes = new LinkedHashSet<>();
        for (Path list : List.of(Toolchain.JAVA_HOME.resolve("lib/classlist"), folder.resolve("loaded"))) {
            for (String line : Files.readAllLines(list)) {
                if (!line.contains("dev/assay/")) {
                    classes.add(line.replaceFirst(" id: \\d+$", ""));
                }
            }
        }
        Files.write(folder.resolve("classes"), classes);
        String archive = "-XX:SharedArchiveFile=" + FILE;
        // Only G1 also archives objects, which newer JVMs load under any collector.
        java(worker, folder, "-Xshare:dump", "-XX:+UseG1GC", "-XX:SharedClassListFile=classes", archive, "-cp", "");
        java(worker, folder, "-Xshare:on", "-XX:+UseSerialGC", archive, "-cp", ".", "-version");
        return folder.resolve(FILE);
    }

    private static void java(Worker worker, Path folder, String... arguments) throws IOException {
        Limits limits = Limits.of(Duration.ofSeconds(30), Units.GIB, Units.MIB);
        Launch launch = Launch.of(List.of(JAVA, "-XX:-UsePerfData", "-Xmx128m"), List.of("LANG=C.UTF-8"), limits);
        if (!worker.run(launch.withArguments(List.of(arguments)).in(folder)).exitedWith(0)) {
            throw new IOException("this JVM makes no class-data archive");
        }
    }
}
