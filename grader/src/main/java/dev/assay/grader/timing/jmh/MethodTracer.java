package dev.assay.grader.timing.jmh;

import dev.assay.grader.process.FileTrace;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.changes.BuildChange;
import dev.assay.grader.timing.changes.Probes;
import dev.assay.grader.timing.changes.ProjectFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the new build's benchmarks for a moment, to see which changes they meet. A method's trace is cached by content. */
final class MethodTracer {
    private static final Duration LONGEST_TRACE = Duration.ofSeconds(10);
    private static final int MAX_BENCHMARKS = 100;

    private static final String MAIN = "TraceMain";
    private static final String PROBES = "probes";
    private static final String FILES = "files";

    /** In the list of files, it stands for a changed resource. */
    private static final String RESOURCE = "/";

    private final Session session;
    private final JmhJar.Source source;
    private final ProjectFiles project;
    private final Path overlay;
    private final Path host;
    private final List<Path> classPath;
    private final Probes probes;
    private final String key;

    /**
     * What one benchmark met.
     *
     * @param touched whether it ran a changed method or a method of a changed class, or read a changed file
     */
    record Trace(boolean touched, Set<String> methods) {}

    MethodTracer(Session session, JmhJar.Source source, BuildChange change, ProjectFiles project) throws IOException {
        this.session = session;
        this.source = source;
        this.project = project;
        overlay = FileTrees.real(session.work().newDirectory());
        host = session.work().newDirectory();
        JmhHostClient.copyClass(MAIN, host);
        probes = new Probes(change, overlay, mainClass());
        classPath = source.classPath().files(source.directory()).stream()
                .map(FileTrees::real)
                .toList();
        key = change.digest();
    }

    private static String mainClass() {
        return MethodTracer.class.getPackageName() + "." + MAIN;
    }

    /**
     * The traces of the first benchmarks, as far as they ran without a failure and in time.
     *
     * @param specs all of one method
     * @param untilMet whether the first that runs changed code is the last
     */
    List<Trace> trace(
            List<BenchmarkSpec> specs, List<String> jvmOptions, boolean untilMet, Worker worker, Deadline deadline)
            throws IOException {
        List<String> benchmarks =
                new ArrayList<>(List.of(Boolean.toString(untilMet), specs.get(0).method()));
        specs.stream().limit(MAX_BENCHMARKS).map(MethodTracer::argument).forEach(benchmarks::add);
        String entry = new Digest()
                .addAll(List.of(MAIN, key, Runtime.version().toString()))
                .addAll(jvmOptions)
                .addAll(benchmarks)
                .hex();
        Optional<Path> cached = session.cache().find(entry);
        if (cached.isPresent() || deadline.hasPassed()) {
            return cached.isPresent() ? read(cached.get()) : List.of();
        }
        Path folder = session.work().newDirectory();
        long nanos = Math.max(1, Math.min(LONGEST_TRACE.toNanos(), deadline.nanosLeft()));
        Outcome outcome = run(jvmOptions, benchmarks, folder, nanos, worker);
        // A failure may be the machine's. A method that used all its time would do so again.
        if (outcome.exitedWith(0) || (outcome.stop() == StopReason.WALL_LIMIT && nanos == LONGEST_TRACE.toNanos())) {
            session.cache().store(entry, into -> {
                Files.copy(folder.resolve(PROBES), into.resolve(PROBES));
                Files.copy(folder.resolve(FILES), into.resolve(FILES));
            });
        }
        return read(folder);
    }

    private static String argument(BenchmarkSpec spec) {
        StringBuilder lines = new StringBuilder(spec.mode());
        spec.params()
                .forEach((name, value) ->
                        lines.append('\n').append(name).append('\n').append(value));
        return lines.toString();
    }

    private Outcome run(List<String> jvmOptions, List<String> benchmarks, Path folder, long nanos, Worker worker)
            throws IOException {
        Path log = folder.resolve("log");
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of("-XX:-UsePerfData", "-Djmh.ignoreLock=true", "-Djava.io.tmpdir=" + folder));
        command.addAll(jvmOptions);
        command.addAll(List.of(
                "-cp",
                Stream.concat(Stream.of(host, overlay), classPath.stream())
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator)),
                mainClass(),
                Files.createFile(folder.resolve(PROBES)).toString(),
                Integer.toString(probes.count())));
        command.addAll(benchmarks);
        Outcome outcome = worker.run(
                Launch.of(command, ShellPrograms.entries(source.environment()), Limits.NONE.withWallNanos(nanos))
                        .in(source.directory())
                        .wrappedIn(session.runners().tracer(log)));
        FileTrace used = FileTrace.take(log);
        Set<String> files = new TreeSet<>();
        for (Path file : Stream.concat(used.read().stream(), used.missing().stream())
                .map(FileTrees::real)
                .toList()) {
            if (file.startsWith(overlay)
                    && Files.isRegularFile(file)
                    && !file.toString().endsWith(".class")) {
                files.add(RESOURCE);
            } else if (file.startsWith(project.newRoot()) && classPath.stream().noneMatch(file::startsWith)) {
                files.add(project.newRoot().relativize(file).toString());
            }
        }
        Files.write(folder.resolve(FILES), files);
        return outcome;
    }

    /** Files are known for the whole method only. */
    private List<Trace> read(Path folder) throws IOException {
        boolean readsChange = false;
        for (String file : Files.readAllLines(folder.resolve(FILES))) {
            readsChange |= file.equals(RESOURCE) || project.differs(Path.of(file));
        }
        List<Trace> traces = new ArrayList<>();
        for (String line : Files.readAllLines(folder.resolve(PROBES))) {
            Set<String> methods = Arrays.stream(line.split(" "))
                    .filter(probe -> !probe.isEmpty())
                    .flatMap(probe -> probes.methodsOf(Integer.parseInt(probe)).stream())
                    .collect(Collectors.toCollection(TreeSet::new));
            traces.add(new Trace(readsChange || !line.isEmpty(), methods));
        }
        return traces;
    }
}
