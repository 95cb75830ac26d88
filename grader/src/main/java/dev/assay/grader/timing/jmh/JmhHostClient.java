package dev.assay.grader.timing.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.run.Machine;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Assay's end of one {@link JmhHostMain}. The host runs under a worker, which ends it and its fork however Assay ends. */
final class JmhHostClient implements AutoCloseable {
    private static final int POLL_MILLIS = 100;
    private static final int GREETING_MILLIS = 10_000;
    private static final long CLOSING_SECONDS = 2;

    private static final List<String> HOST_CLASSES =
            List.of("JmhHostMain", "Trait", "TraitScanner", JmhHostMain.PROFILER);

    /** The place of the version in a class file, and the value for Java 8. */
    private static final int VERSION_OFFSET = 7;

    private static final byte JAVA_8 = 52;

    /** A host mostly waits. These options reach no fork. */
    private static final List<String> JVM_OPTIONS =
            List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xms16m");

    private final CompletableFuture<Outcome> outcomeOfHost;
    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;
    private final Path home;
    private final String token;

    /** The host has ended, or never started. The message says how. */
    static final class Gone extends IOException {
        Gone(Outcome outcome) {
            super((outcome.fault() + " " + outcome.stderr().end(500)).strip());
        }
    }

    JmhHostClient(JmhJar.Setup setup, List<Path> entries, Path directory) throws IOException {
        home = setup.session().work().newDirectory();
        for (String type : HOST_CLASSES) {
            copyClass(type, home.resolve("host"));
        }
        // The host comes first, since the jar may hold another version of Assay.
        List<String> classPath = new ArrayList<>(List.of(home.resolve("host").toString()));
        for (Path entry : entries) {
            // Links keep the class path of equal length on every side, and free of the separator.
            Path link = home.resolve(classPath.size() + (Files.isDirectory(entry) ? "" : ".jar"));
            classPath.add(Files.createSymbolicLink(link, entry).toString());
        }
        byte[] secret = new byte[16];
        new SecureRandom().nextBytes(secret);
        token = HexFormat.of().formatHex(secret);
        try (ServerSocket listener = listen()) {
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(JVM_OPTIONS);
            // JMH keeps its lock in the temporary directory, so with one of its own, a host collides with nobody.
            command.add("-Djava.io.tmpdir=" + home);
            command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), JmhHostMain.class.getName()));
            command.add(Integer.toString(listener.getLocalPort()));
            command.addAll(setup.options());
            Map<String, String> environment = new HashMap<>(setup.environment());
            environment.put(JmhHostMain.TOKEN_VARIABLE, token);
            Launch launch = Launch.of(command, ShellPrograms.entries(environment), Limits.NONE)
                    .in(directory);
            Worker worker = setup.session().runners().newWorker();
            outcomeOfHost =
                    CompletableFuture.supplyAsync(() -> worker.run(launch), work -> new Thread(work, "jmh").start());
            socket = acceptHost(listener);
        }
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    }

    /** By name, since Assay's own JVM has no JMH with which to load them. */
    static void copyClass(String name, Path folder) throws IOException {
        String file = JmhHostMain.class.getPackageName().replace('.', '/') + "/" + name + ".class";
        Path copy = folder.resolve(file);
        Files.createDirectories(FileTrees.parent(copy));
        try (InputStream packed = requireNonNull(JmhHostMain.class.getResourceAsStream("/" + file))) {
            byte[] bytes = packed.readAllBytes();
            if (name.equals(JmhHostMain.PROFILER)) {
                bytes[VERSION_OFFSET] = JAVA_8;
            }
            Files.write(copy, bytes);
        }
    }

    static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 4, JmhHostMain.loopback());
    }

    /** Any local process can connect, so only the one that knows the token is kept. Null if none came in time. */
    private @Nullable Socket accept(ServerSocket listener) throws IOException {
        listener.setSoTimeout(POLL_MILLIS);
        byte[] expected = token.getBytes(UTF_8);
        Socket caller = null;
        try {
            caller = listener.accept();
            caller.setSoTimeout(GREETING_MILLIS);
            if (MessageDigest.isEqual(caller.getInputStream().readNBytes(expected.length), expected)) {
                caller.setSoTimeout(0);
                caller.setTcpNoDelay(true);
                return caller;
            }
        } catch (SocketTimeoutException e) {
            // The caller looks whether it is worth waiting longer.
        }
        if (caller != null) {
            caller.close();
        }
        return null;
    }

    private Socket acceptHost(ServerSocket listener) throws IOException {
        while (!outcomeOfHost.isDone()) {
            Socket caller = accept(listener);
            if (caller != null) {
                return caller;
            }
        }
        throw new Gone(outcomeOfHost.join());
    }

    /**
     * Starts a fork that connects to {@code port}. {@link #awaitFork} must follow.
     *
     * @param foreground whether a thread waits while its method is compiled. Otherwise the compilers race with the
     *     benchmark, and two forks of the same code can end with code of very different speed.
     */
    void startFork(BenchmarkSpec spec, int port, boolean foreground, List<String> jvmOptions) throws IOException {
        List<String> options = new ArrayList<>(jvmOptions);
        Files.deleteIfExists(log());
        List<String> request = new ArrayList<>(
                List.of(JmhHostMain.FORK, spec.method(), spec.mode(), Integer.toString(port), log().toString()));
        // A pinned thread would count one processor.
        options.add("-XX:ActiveProcessorCount=" + Machine.cores());
        if (foreground) {
            options.add("-Xbatch");
        }
        request.add(String.join("\n", options));
        request.addAll(spec.iterations().texts());
        spec.params().forEach((param, value) -> request.addAll(List.of(param, value)));
        try {
            JmhHostMain.send(out, request);
        } catch (IOException e) {
            throw new Gone(outcomeOfHost.join());
        }
    }

    /** Null if the fork or the host ended before the fork connected. */
    @Nullable
    Socket acceptFork(ServerSocket listener) throws IOException {
        Socket caller = null;
        while (caller == null && !outcomeOfHost.isDone() && in.available() == 0) {
            caller = accept(listener);
        }
        return caller;
    }

    /** Waits until the fork has ended. Returns why it failed, or null if it did not. */
    @Nullable
    String awaitFork() throws IOException {
        List<String> reply = receive();
        return reply.get(0).equals(JmhHostMain.FAILED) ? reply.get(1) + jvmMessage(reply.get(1)) : null;
    }

    /** When a JVM dies or refuses its options, JMH reports just the exit code, and logs what the JVM said. */
    private String jvmMessage(String failure) throws IOException {
        if (!failure.contains("Forked VM failed") || !Files.exists(log())) {
            return "";
        }
        String text = new String(ByteSource.of(log()).head(1 << 20), UTF_8);
        String said = text.substring(Math.max(0, text.indexOf("<stdout last")))
                .replaceAll("(?s)</stderr>.*|</?std(out|err)[^>]*>", "")
                .strip()
                .replaceAll("\\s+", " ");
        return text.contains("<stdout last") && !said.isEmpty() ? ": " + Text.shorten(said, 300) : "";
    }

    private Path log() {
        return home.resolve("log");
    }

    List<String> receive() throws Gone {
        try {
            return JmhHostMain.receive(in);
        } catch (IOException e) {
            throw new Gone(outcomeOfHost.join());
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
        // A host that is still in a fork is stopped when the session closes.
        outcomeOfHost
                .copy()
                .completeOnTimeout(Outcome.without(StopReason.CANCELLED, ""), CLOSING_SECONDS, TimeUnit.SECONDS)
                .join();
    }
}
