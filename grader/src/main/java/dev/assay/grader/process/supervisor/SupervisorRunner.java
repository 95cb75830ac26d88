package dev.assay.grader.process.supervisor;

import dev.assay.grader.process.FreshExecutable;
import dev.assay.grader.process.InteractiveOutcome;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.MachineFaults;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Runner;
import dev.assay.grader.process.SandboxLayer;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.Scratch;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs programs through the C supervisor. If the supervisor dies, one run fails, and the next run starts a new one. */
public final class SupervisorRunner implements Runner {
    private static final int COLD = -1;

    private final Path executable;
    private final Set<SandboxLayer> layers;
    private final Scratch scratch;
    private final Path spill;
    private @Nullable Process process;
    private volatile @Nullable SupervisorProtocol protocol;
    private volatile boolean cancelled;
    private @Nullable SandboxPaths shown;
    private Map<SandboxLayer, String> states = Map.of();
    private final Deque<Path> announced = new ArrayDeque<>();
    private boolean trustsHints = true;
    private boolean allowsUnixSockets;

    /** The launch of the series whose next reply is on its way; null if there is none. */
    private @Nullable Launch series;

    private int seriesServer = COLD;

    /** The supervisor ended, or could not be started. */
    public static final class Lost extends IOException {
        Lost(IOException cause) {
            super("lost the supervisor: " + FileTrees.reason(cause), cause);
        }
    }

    public SupervisorRunner(Path executable, Set<SandboxLayer> layers, Scratch scratch) {
        this.executable = executable;
        this.layers = layers;
        this.scratch = scratch;
        this.spill = scratch.privateFile("output");
    }

    /** Starts the supervisor, and returns the state of each sandbox layer. */
    public Map<SandboxLayer, String> start() throws IOException {
        connect();
        return states;
    }

    private SupervisorProtocol connect() throws IOException {
        SupervisorProtocol current = protocol;
        if (current != null) {
            return current;
        }
        List<String> command = new ArrayList<>(List.of(executable.toString()));
        for (SandboxLayer layer : layers) {
            command.add("--" + layer.label());
            if (layer == SandboxLayer.NAMESPACES) {
                command.add(Files.createDirectories(scratch.privateFile("view")).toString());
            }
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().clear();
        Process started = FreshExecutable.start(builder);
        process = started;
        current = new SupervisorProtocol(started.getInputStream(), started.getOutputStream());
        long[] greeting = current.readNumbers(4);
        Map<SandboxLayer, String> found = new LinkedHashMap<>();
        int index = 0;
        for (SandboxLayer layer : SandboxLayer.values()) {
            found.put(layer, SandboxLayer.state(greeting[index++]));
        }
        if (!states.isEmpty() && !states.equals(found)) {
            throw new IOException("the kernel no longer gives the same sandbox");
        }
        states = found;
        allowsUnixSockets = greeting[index] != 0 || !hasLayer(SandboxLayer.SECCOMP);
        shown = null;
        protocol = current;
        return current;
    }

    private boolean hasLayer(SandboxLayer layer) {
        return SandboxLayer.ON.equals(states.get(layer));
    }

    /** Makes this runner fail if it cannot get the layers that another one got. It never runs with fewer. */
    public void expect(Map<SandboxLayer, String> expected) {
        states = expected;
    }

    @Override
    public Outcome run(Launch launch, InteractiveOutcome.@Nullable Channel channel) throws IOException {
        return run(launch, channel, COLD);
    }

    /** Starts a fork server in an empty directory, and returns what it has printed when it is ready. */
    Outcome startServer(int slot, Launch server) throws IOException {
        scratch.prepare(server);
        try {
            return exchange("server", server, null, slot).outcome();
        } catch (IOException e) {
            close();
            throw new Lost(e);
        }
    }

    /** Forks the program from the server in a slot. If that fails, the run ends as {@link StopReason#NOT_STARTED}. */
    Outcome run(Launch launch, InteractiveOutcome.@Nullable Channel channel, int server) throws IOException {
        boolean asAnnounced = channel == null
                && launch.setup() == null
                && launch.input() != null
                && launch.input().equals(announced.poll());
        SupervisorProtocol.Reply reply;
        if (!asAnnounced || (series != null && !isSame(series, launch))) {
            trustsHints &= series == null;
            announced.clear();
            abandonSeries();
        }
        if (series == null) {
            scratch.prepare(launch);
        }
        try {
            reply = series != null ? connect().readReply(spill) : exchange("run", launch, channel, server);
            seriesServer = server;
            series = reply.more() ? launch : null;
        } catch (IOException e) {
            close();
            scratch.markUsed();
            throw new Lost(e);
        }
        if (reply.temporaryUsed()) {
            shown = null;
        }
        if (reply.scratchUsed()) {
            scratch.markUsed();
            scratch.requireRoom();
        }
        boolean lacksNamespaces = (hasLayer(SandboxLayer.LANDLOCK) || hasLayer(SandboxLayer.SECCOMP))
                && !hasLayer(SandboxLayer.NAMESPACES);
        MachineFaults.checkSandbox(reply.outcome(), lacksNamespaces, !allowsUnixSockets);
        return reply.outcome();
    }

    @SuppressWarnings("ReferenceEquality") // The runs of a series are all made from one launch.
    private static boolean isSame(Launch a, Launch b) {
        return a.command() == b.command()
                && a.environment() == b.environment()
                && a.limits() == b.limits()
                && a.sandboxPaths() == b.sandboxPaths();
    }

    @Override
    public void announceInputs(List<Path> inputs) {
        abandonSeries();
        announced.clear();
        announced.addAll(trustsHints ? inputs : List.of());
    }

    @Override
    public boolean hasRunAhead() {
        return series != null && !cancelled;
    }

    boolean hasColdRunAhead() {
        return series != null && seriesServer == COLD;
    }

    /** Discards the runs that were started in advance and are no longer wanted. */
    private void abandonSeries() {
        SupervisorProtocol current = protocol;
        try {
            if (series != null && current != null) {
                current.sendCancellation();
                scratch.markUsed();
                for (boolean more = true; more; ) {
                    SupervisorProtocol.Reply reply = current.readReply(spill);
                    shown = reply.temporaryUsed() ? null : shown;
                    more = reply.more();
                }
            }
        } catch (IOException e) {
            close();
        }
        series = null;
    }

    @SuppressWarnings("ReferenceEquality") // A program reuses one object, and comparing paths would slow each run.
    private SupervisorProtocol.Reply exchange(
            String operation, Launch launch, InteractiveOutcome.@Nullable Channel channel, int server)
            throws IOException {
        SupervisorProtocol to = connect();
        SandboxPaths sandboxPaths = launch.sandboxPaths();
        if (sandboxPaths != null && sandboxPaths != shown && !layers.isEmpty()) {
            shown = null;
            scratch.clearTemporary();
            describe(to.begin("view"), sandboxPaths).send();
            SupervisorProtocol.Reply reply = to.readReply(spill);
            if (reply.outcome().stop() == StopReason.FAULT) {
                return reply;
            }
            shown = sandboxPaths;
        }
        describe(to.begin(operation).add('V', server), launch);
        for (Path input : announced) {
            to.add('i', input);
        }
        if (channel != null) {
            to.add('i', channel.from())
                    .add('f', channel.to())
                    .add('t', channel.transcript())
                    .add('k', channel.speaker());
        }
        to.send();
        if (cancelled) {
            to.sendCancellation();
        }
        return to.readReply(spill);
    }

    private SupervisorProtocol describe(SupervisorProtocol request, SandboxPaths sandboxPaths) throws IOException {
        for (Path path : sandboxPaths.readable()) {
            request.add('r', path);
        }
        for (Path path : SandboxPaths.WRITABLE_DEVICES) {
            request.add('w', path);
        }
        for (Path path : sandboxPaths.writable()) {
            request.add('w', path);
        }
        if (sandboxPaths.isJury()) {
            request.add('r', scratch.juryReads()).add('w', scratch.juryWrites());
        }
        return request.add('w', scratch.directory()).add('m', scratch.temporary());
    }

    private void describe(SupervisorProtocol request, Launch launch) {
        for (String word : launch.wrappedCommand()) {
            request.add('a', word);
        }
        for (String entry : launch.environmentIn(scratch.directory())) {
            request.add('e', entry);
        }
        Limits limits = launch.limits();
        request.add('C', launch.cpuCutoffNanos()).add('W', limits.wallNanos()).add('M', limits.memoryBytes());
        request.add('O', limits.outputBytes())
                .add('S', limits.stackBytes())
                .add('A', launch.core())
                .add('o', spill);
        // A wall limit alone only guards a user's own command against a hang, and that may start any number of
        // processes.
        if (limits.wallNanos() > 0 && (limits.cpuNanos() > 0 || launch.sandboxPaths() != null)) {
            request.add('P', Limits.MAX_PROCESSES).add('T', Limits.MAX_THREADS);
        }
        if (launch.instruments().background()) {
            request.add('G', 1);
        }
        if (launch.instruments().ignoresPeak()) {
            request.add('L', 1);
        }
        if (launch.measuresQueueing()) {
            request.add('Q', 1);
        }
        if (launch.instruments().instructions()) {
            request.add('I', 1);
        }
        Path directory = launch.directory();
        if (directory == null) {
            request.add('d', scratch.directory()).add('s', scratch.directory());
            request.add('B', scratch.maxBytes(limits)).add('F', scratch.maxFiles());
            if (hasLayer(SandboxLayer.NAMESPACES)) {
                request.add('m', scratch.temporary());
            }
        } else {
            request.add('d', directory);
        }
        Path input = launch.input();
        if (input != null) {
            request.add('i', input);
        }
    }

    @Override
    public void cancel() {
        cancelled = true;
        cancelCurrentRun();
    }

    @Override
    public void cancelCurrentRun() {
        SupervisorProtocol current = protocol;
        try {
            if (current != null) {
                current.sendCancellation();
            }
        } catch (IOException e) {
            // The supervisor is gone, and its run with it.
        }
    }

    /** The supervisor ends its run and exits when its input closes. Tearing down namespaces is slow, so nobody waits. */
    @Override
    public void close() {
        Process ending = process;
        series = null;
        protocol = null;
        process = null;
        try {
            if (ending != null) {
                ending.getOutputStream().close();
            }
        } catch (IOException e) {
            ending.destroyForcibly();
        }
    }
}
