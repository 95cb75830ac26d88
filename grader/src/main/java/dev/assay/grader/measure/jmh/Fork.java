package dev.assay.grader.measure.jmh;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assay's end of one fork, which runs an iteration only when it is ordered to. {@link TurnProfiler} is the other end. */
final class Fork implements AutoCloseable {
    final Workload workload;
    final List<Turn> warmups = new ArrayList<>();
    final List<Turn> turns = new ArrayList<>();

    /** An iteration of no length, which shows what the fixtures of an iteration allocate. */
    @Nullable
    Turn emptyTurn;

    private final JmhJar jar;
    private final JmhHostClient host;
    private final ServerSocket listener;
    private @Nullable Link link;
    private boolean ended;

    private record Link(Socket socket, DataInputStream in, DataOutputStream out, ThreadClock clock, String jvm) {}

    /** A fork gave no score. The message says why. */
    static final class Crash extends Exception {
        final transient JmhJar jar;

        Crash(JmhJar jar, String why) {
            super(why);
            this.jar = jar;
        }
    }

    /**
     * Starts the fork, and does not wait for it.
     *
     * @param inLockstep whether it will take turns with another
     */
    Fork(JmhJar jar, Workload workload, boolean inLockstep) throws Crash {
        this.jar = jar;
        this.workload = workload;
        try {
            host = jar.host();
            listener = JmhHostClient.listen();
            host.startFork(workload, listener.getLocalPort(), inLockstep && workload.allowsForegroundCompilation());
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
            link = new Link(socket, in, out, new ThreadClock(in.readUTF(), workload.method()), in.readUTF());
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

    private Link link() {
        return requireNonNull(link);
    }

    /**
     * Starts an iteration, which {@link #await} must follow. The first one has the planned length.
     *
     * @param measured how many measured iterations the fork runs in all; 0 for an iteration of the warm-up
     */
    void order(long nanos, int measured) throws Crash {
        try {
            link().out().writeLong(nanos);
            link().out().writeInt(measured);
            link().out().flush();
        } catch (IOException e) {
            throw failure();
        }
    }

    Turn await() throws Crash {
        try {
            return Turn.read(link().in(), clock());
        } catch (IOException e) {
            throw failure();
        }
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
            try {
                String failure = host.awaitFork();
                if (failure != null) {
                    throw new Crash(jar, failure);
                }
            } catch (IOException e) {
                throw jar.hostEnded(e);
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
