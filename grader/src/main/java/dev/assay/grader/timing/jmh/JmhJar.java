package dev.assay.grader.timing.jmh;

import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.Lanes;
import dev.assay.grader.timing.changes.ClassPathFiles;
import dev.assay.grader.timing.sides.SideCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** One JMH jar, and the hosts that start its forks. */
public final class JmhJar implements AutoCloseable {
    /** More combinations than this could never be run, and would only fill the memory. */
    private static final int MAX_BENCHMARKS = 100_000;

    private static final String LIST = "META-INF/BenchmarkList";

    final String name;
    final Source source;
    final HangWatch hangs = new HangWatch();

    /** By name, in the jar's order. */
    final Map<String, BenchmarkSpec> specs = new LinkedHashMap<>();

    /** The value of JMH's {@code -f}; null if it was not given. */
    @Nullable
    Integer forks;

    private final Setup setup;

    /** By lane, since a host runs one fork at a time. */
    private final Map<Integer, JmhHostClient> hosts = new ConcurrentHashMap<>();

    /** What all jars of a run share. {@code options} are JMH's, and {@code environment} is the user's. */
    public record Setup(Session session, Map<String, String> environment, List<String> options) {}

    /** A jar or a class path, what to call it, and the directory in which its benchmarks run, with which variables. */
    public record Source(String name, JmhClassPath classPath, Path directory, Map<String, String> environment) {
        ClassPathFiles open() throws IOException {
            return new ClassPathFiles(SideCheck.searched(classPath.files(directory)));
        }
    }

    JmhJar(Setup setup, Source source) {
        this.setup = new Setup(setup.session(), source.environment(), setup.options());
        this.source = source;
        this.name = source.name();
    }

    /** Whether an old version's build did not make the benchmarks. */
    boolean isAbsent() throws IOException {
        return source.classPath().missing(source.directory()).isPresent() && !hasList();
    }

    /** Finds the benchmarks that the options select. */
    void list() throws IOException {
        if (!hasList()) {
            throw new InputException(
                    name,
                    "this is not a JMH jar or class path: it has no " + LIST,
                    "build it with JMH's annotation processor; from JDK 23 on, javac needs -proc:full or a processor path for that");
        }
        host();
    }

    private boolean hasList() throws IOException {
        for (Path entry : source.classPath().files(source.directory())) {
            if (Files.isDirectory(entry) ? Files.exists(entry.resolve(LIST)) : jarHasList(entry)) {
                return true;
            }
        }
        return false;
    }

    private static boolean jarHasList(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.getEntry(LIST) != null;
        } catch (IOException e) {
            throw new InputException(
                    FileNames.name(jar),
                    "cannot read it as a jar: " + FileTrees.reason(e),
                    "name the jar that the build made, such as target/benchmarks.jar");
        }
    }

    /** Whether the run was interrupted or is out of time. A fork that ends then has not crashed. */
    boolean isStopped() {
        return setup.session().runners().isCancelled();
    }

    JmhHostClient host() throws IOException {
        if (isStopped()) {
            throw new JmhHostClient.Gone(Outcome.without(StopReason.CANCELLED, ""));
        }
        JmhHostClient host = hosts.get(Lanes.current());
        if (host == null) {
            host = new JmhHostClient(setup, source.classPath().files(source.directory()), source.directory());
            hosts.put(Lanes.current(), host);
            readList(host);
        }
        return host;
    }

    private void readList(JmhHostClient host) throws IOException {
        List<Map<String, String>> combinations = List.of(Map.of());
        for (List<String> message = host.receive(); ; message = host.receive()) {
            switch (message.get(0)) {
                case JmhHostMain.PARAMETER ->
                    combinations = combine(combinations, message.get(1), message.subList(2, message.size()));
                case JmhHostMain.BENCHMARK -> {
                    Iterations iterations =
                            Iterations.of(message.subList(4, 10), message.subList(10, 16), message.get(2));
                    Set<Trait> traits =
                            message.stream().skip(16).map(Trait::valueOf).collect(Collectors.toSet());
                    for (Map<String, String> params : combinations) {
                        BenchmarkSpec spec = new BenchmarkSpec(
                                message.get(1),
                                message.get(2),
                                params,
                                Integer.parseInt(message.get(3)),
                                iterations,
                                traits);
                        specs.putIfAbsent(spec.name(), spec);
                    }
                    combinations = List.of(Map.of());
                }
                case JmhHostMain.DONE -> {
                    forks = message.get(1).isEmpty() ? null : Integer.valueOf(message.get(1));
                    return;
                }
                default ->
                    throw new InputException(
                            name,
                            "JMH cannot start: " + message.get(1).replaceFirst("^[\\w.]+Exception: ", ""),
                            "check the options after -- against java -jar JAR -h, and that the jar holds JMH and suits this JDK");
            }
        }
    }

    private List<Map<String, String>> combine(
            List<Map<String, String>> combinations, String param, List<String> values) {
        if (values.isEmpty()) {
            throw new InputException(
                    name,
                    "the parameter " + Text.quote(param) + " has no value",
                    "give it one, like -- -p " + param + "=10");
        }
        if (specs.size() + (long) combinations.size() * values.size() > MAX_BENCHMARKS) {
            throw new InputException(
                    name,
                    "the parameters make over " + MAX_BENCHMARKS + " benchmarks",
                    "choose values with -- -p NAME=VALUE");
        }
        List<Map<String, String>> longer = new ArrayList<>();
        for (Map<String, String> combination : combinations) {
            for (String value : values) {
                Map<String, String> params = new TreeMap<>(combination);
                params.put(param, value);
                longer.add(params);
            }
        }
        return longer;
    }

    /** The next fork gets a new host. */
    Fork.Crash hostEnded(IOException failure) {
        hosts.remove(Lanes.current());
        return new Fork.Crash(this, "JMH itself ended: " + FileTrees.reason(failure));
    }

    @Override
    public void close() throws IOException {
        for (JmhHostClient host : hosts.values()) {
            host.close();
        }
    }
}
