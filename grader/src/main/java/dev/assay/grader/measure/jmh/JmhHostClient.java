package dev.assay.grader.measure.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.Commands;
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

/** Assay's end of one {@link JmhHostMain}. The host runs under a worker, which ends it and its fork however Assay ends. */
final class JmhHostClient implements AutoCloseable {
    private static final int POLL_MILLIS = 100;
    private static final int GREETING_MILLIS = 10_000;
    private static final long CLOSING_SECONDS = 2;

    /** A host mostly waits. These options reach no fork. */
    private static final List<String> JVM_OPTIONS =
            List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xms16m");

    private final CompletableFuture<Outcome> outcomeOfHost;
    private final Socket socket;
    private final DataInputStream in;
    private final DataOutputStream out;
    private final Path home;
    private final long pid;

    /** The host has ended, or never started. The message says how. */
    static final class Gone extends IOException {
        Gone(Outcome outcome) {
            super((outcome.fault() + " " + outcome.stderr().end(500)).strip());
        }
    }

    JmhHostClient(JmhJar.Setup setup, List<Path> entries, Path directory) throws IOException {
        home = setup.session().work().newDirectory();
        String classFile = JmhHostMain.class.getName().replace('.', '/') + ".class";
        Path copy = home.resolve("host").resolve(classFile);
        Files.createDirectories(FileTrees.parent(copy));
        try (InputStream packed = requireNonNull(JmhHostMain.class.getResourceAsStream("/" + classFile))) {
            Files.copy(packed, copy);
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
        String token = HexFormat.of().formatHex(secret);
        try (ServerSocket listener = new ServerSocket(0, 4, JmhHostMain.loopback())) {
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
            Launch launch = Launch.of(command, Commands.entries(environment), Limits.NONE)
                    .in(directory);
            Worker worker = setup.session().runners().newWorker();
            outcomeOfHost =
                    CompletableFuture.supplyAsync(() -> worker.run(launch), work -> new Thread(work, "jmh").start());
            socket = accept(listener, token.getBytes(UTF_8));
        }
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        pid = Long.parseLong(receive().get(0));
    }

    /** Any local process can connect, so only the one that knows the token is kept. */
    private Socket accept(ServerSocket listener, byte[] token) throws IOException {
        listener.setSoTimeout(POLL_MILLIS);
        while (!outcomeOfHost.isDone()) {
            Socket caller = null;
            try {
                caller = listener.accept();
                caller.setSoTimeout(GREETING_MILLIS);
                if (MessageDigest.isEqual(caller.getInputStream().readNBytes(token.length), token)) {
                    caller.setSoTimeout(0);
                    return caller;
                }
            } catch (SocketTimeoutException e) {
                // Look again whether the host has ended.
            }
            if (caller != null) {
                caller.close();
            }
        }
        throw new Gone(outcomeOfHost.join());
    }

    long pid() {
        return pid;
    }

    /** A place for the files of this host's forks. */
    Path file(String name) {
        return home.resolve(name);
    }

    void send(List<String> message) throws Gone {
        try {
            JmhHostMain.send(out, message);
        } catch (IOException e) {
            throw new Gone(outcomeOfHost.join());
        }
    }

    /** Waits for a message, and tells whether none came. */
    boolean isSilentFor(int millis) throws IOException {
        socket.setSoTimeout(millis);
        try {
            in.mark(1);
            if (in.read() >= 0) {
                in.reset();
            }
            return false;
        } catch (SocketTimeoutException e) {
            return true;
        } finally {
            socket.setSoTimeout(0);
        }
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
