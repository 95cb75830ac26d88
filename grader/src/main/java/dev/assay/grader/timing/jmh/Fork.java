package dev.assay.grader.timing.jmh;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Assay's end of one fork, which runs an iteration only when it is ordered to. {@link TurnProfiler} is the other end. */
final class Fork implements AutoCloseable {
    private static final int POLL_MILLIS = 100;

    /** A first iteration is blocked once it has taken this long, and {@link #BLOCKED_FACTOR} times as long as the partner's. */
    private static final long BLOCKED_NANOS = 5_000_000_000L;

    private static final int BLOCKED_FACTOR = 5;

    final BenchmarkSpec spec;
    final List<Turn> warmups = new ArrayList<>();
    final List<Turn> turns = new ArrayList<>();

    /** See {@link TurnSchedule#pausesLeftOut}. */
    double pausesLeftOut;

    /** An iteration of no length, which shows what the fixtures of an iteration allocate. */
    @Nullable
    Turn emptyTurn;

    /** The fork with which it takes turns. */
    @Nullable
    Fork partner;

    private final JmhJar jar;
    private final JmhHostClient host;
    private final ServerSocket listener;
    private @Nullable Link link;

    /** Its folder in {@code /proc}, once it has connected. */
    private String process = "";

    private boolean ended;
    private long orderedNanos;

    /** How long its first iteration, which has the set-up, took to end or to fail; negative until then. */
    private long firstNanos = -1;

    private record Link(
            Socket socket, DataInputStream in, DataOutputStream out, ThreadClock clock, String jvm, String flags) {}

    /** A fork gave no score. The message says why. */
    static class Crash extends Exception {
        final transient JmhJar jar;

        Crash(JmhJar jar, String why) {
            super(why);
            this.jar = jar;
        }
    }

    /** A fork's set-up waits for something that its partner holds, such as a lock on a file. */
    static final class Blocked extends Crash {
        Blocked(JmhJar jar) {
            super(jar, "one did not finish its set-up while the other was running");
        }
    }

    /**
     * Starts the fork, and does not wait for it.
     *
     * @param foreground whether its threads wait for the compiler, where the benchmark allows that
     * @param jvmOptions the benchmark's own come after these, and so override them
     */
    Fork(JmhJar jar, BenchmarkSpec spec, boolean foreground, List<String> jvmOptions) throws Crash {
        this.jar = jar;
        this.spec = spec;
        requireNoHang();
        try {
            host = jar.host();
            listener = JmhHostClient.listen();
            host.startFork(spec, listener.getLocalPort(), foreground && spec.allowsForegroundCompilation(), jvmOptions);
        } catch (IOException e) {
            throw jar.hostEnded(e);
        }
    }

    /** Waits until its JVM has started. */
    void connect() throws Crash {
        try {
            Socket socket = host.acceptFork(listener);
            if (socket == null) {
                throw failure();
            }
            DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
            process = in.readUTF();
            link = new Link(socket, in, out, new ThreadClock(process, spec.method()), in.readUTF(), in.readUTF());
            clock().lap();
        } catch (IOException e) {
            throw failure();
        }
    }

    ThreadClock clock() {
        return link().clock();
    }

    String jvm() {
        return link().jvm();
    }

    List<String> flags() {
        return link().flags().lines().toList();
    }

    private Link link() {
        return requireNonNull(link);
    }

    /**
     * Starts an iteration, which {@link #await} must follow. The first one has the planned length.
     *
     * @param measured how many measured iterations the fork runs in all; 0 for an iteration of the warm-up
     */
    void order(long nanos, int measured) throws Crash {
        orderedNanos = System.nanoTime();
        try {
            link().out().writeLong(nanos);
            link().out().writeInt(measured);
            link().out().flush();
        } catch (IOException e) {
            throw failure();
        }
    }

    Turn await() throws Crash {
        Fork other = partner;
        while (other != null && !endsFirstIteration(POLL_MILLIS)) {
            if (other.endsFirstIteration(1)
                    && System.nanoTime() - orderedNanos > BLOCKED_NANOS + BLOCKED_FACTOR * other.firstNanos) {
                // This fork cannot end before its partner has.
                other.release();
                throw new Blocked(jar);
            }
        }
        Runnable answered = startWaiting();
        try {
            return Turn.read(link().in(), clock());
        } catch (IOException e) {
            throw failure();
        } finally {
            answered.run();
        }
    }

    private Runnable startWaiting() {
        return jar.hangs.startWaiting(spec.name(), this::kill);
    }

    private void kill() {
        ProcessHandle.current()
                .descendants()
                .filter(one -> process.equals("/proc/" + one.pid()))
                .forEach(ProcessHandle::destroyForcibly);
    }

    /** A benchmark that has hung once is not tried again. */
    private void requireNoHang() throws Crash {
        Optional<String> hang = jar.hangs.hang(spec.name());
        if (hang.isPresent()) {
            throw new Crash(jar, hang.get());
        }
    }

    /** Whether the first iteration has ended, or does so within this time. Its report stays unread. */
    private boolean endsFirstIteration(int millis) {
        if (firstNanos < 0) {
            try {
                link().socket().setSoTimeout(millis);
                link().in().mark(1);
                try {
                    link().in().readByte();
                    link().in().reset();
                } finally {
                    link().socket().setSoTimeout(0);
                }
            } catch (SocketTimeoutException e) {
                return false;
            } catch (IOException e) {
                // The fork has ended, and reading its report will say why.
            }
            firstNanos = System.nanoTime() - orderedNanos;
            jar.hangs.waited(spec.name(), firstNanos);
        }
        return true;
    }

    /** Lets the fork end, and does not wait for it. */
    void release() {
        try (listener) {
            if (link != null) {
                link.socket().close();
            }
        } catch (IOException e) {
            // The fork notices a broken connection as it does a closed one.
        }
    }

    /** Waits until the fork has ended. */
    void finish() throws Crash {
        release();
        if (!ended) {
            ended = true;
            Runnable answered = startWaiting();
            try {
                String failure = host.awaitFork();
                requireNoHang();
                if (failure != null) {
                    throw new Crash(jar, failure);
                }
            } catch (IOException e) {
                throw jar.hostEnded(e);
            } finally {
                answered.run();
            }
        }
    }

    private Crash failure() {
        try {
            finish();
            return noScore();
        } catch (Crash e) {
            return e;
        }
    }

    Crash noScore() {
        return new Crash(jar, "JMH gave it no score");
    }

    /** Ends a fork whose results are not wanted, because it or its partner has crashed. */
    @Override
    public void close() {
        try {
            if (!ended && link == null) {
                connect();
            }
            finish();
        } catch (Crash e) {
            // Being ended early may be the cause.
        }
    }
}
