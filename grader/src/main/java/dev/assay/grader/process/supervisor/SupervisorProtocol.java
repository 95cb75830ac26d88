package dev.assay.grader.process.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Stderr;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Our end of the supervisor's protocol, which its {@code main.c} describes. */
final class SupervisorProtocol {
    private static final int REPLY_FIELDS = Field.values().length;
    private static final StopReason[] STOPS = StopReason.values();

    private final InputStream in;
    private final OutputStream out;
    private final ByteArrayOutputStream request = new ByteArrayOutputStream(1024);

    /** The fields of {@code struct reply} in {@code supervisor.h}, in their order. Each is a 64-bit number. */
    enum Field {
        STOP,
        EXIT_CODE,
        SIGNAL,
        CPU_NS,
        WALL_NS,
        PEAK_BYTES,
        QUEUED_NS,
        ENDED_AT_NS,
        INSTRUCTIONS,
        OUTPUT_BYTES,
        ERROR_BYTES,
        REFUSED_BYTES,
        SCRATCH_USED,
        TEMPORARY_USED,
        FAULT_LENGTH,
        OUTPUT_LENGTH,
        ERROR_HEAD_LENGTH,
        ERROR_TAIL_LENGTH,
        MORE;

        @SuppressWarnings("EnumOrdinal") // The order is the layout of the struct.
        long in(long[] reply) {
            return reply[ordinal()];
        }
    }

    /**
     * @param scratchUsed whether the run left anything behind
     * @param temporaryUsed whether it changed the sandbox's /tmp or /dev/shm
     * @param more whether the next reply of its series follows
     */
    record Reply(Outcome outcome, boolean scratchUsed, boolean temporaryUsed, boolean more) {}

    SupervisorProtocol(InputStream in, OutputStream out) {
        this.in = in;
        this.out = out;
    }

    SupervisorProtocol begin(String operation) {
        request.reset();
        return add('!', operation);
    }

    SupervisorProtocol add(char tag, String value) {
        return add(tag, value.getBytes(UTF_8));
    }

    SupervisorProtocol add(char tag, long value) {
        return add(tag, Long.toString(value));
    }

    SupervisorProtocol add(char tag, Path value) {
        return add(tag, FileNames.bytes(value));
    }

    private SupervisorProtocol add(char tag, byte[] value) {
        request.write(tag);
        request.write(value, 0, value.length);
        request.write(0);
        return this;
    }

    synchronized void send() throws IOException {
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.nativeOrder())
                .putInt(request.size())
                .array());
        request.writeTo(out);
        out.flush();
    }

    synchronized void sendCancellation() throws IOException {
        out.write(new byte[Integer.BYTES]);
        out.flush();
    }

    long[] readNumbers(int count) throws IOException {
        long[] numbers = new long[count];
        ByteBuffer.wrap(read(count * (long) Long.BYTES))
                .order(ByteOrder.nativeOrder())
                .asLongBuffer()
                .get(numbers);
        return numbers;
    }

    /** Reads {@code struct reply}, and what follows it. */
    Reply readReply(Path spill) throws IOException {
        long[] reply = readNumbers(REPLY_FIELDS);
        StopReason stop = STOPS[(int) Field.STOP.in(reply)];
        String fault = new String(read(Field.FAULT_LENGTH.in(reply)), UTF_8);
        byte[] output = read(Field.OUTPUT_LENGTH.in(reply));
        Stderr stderr = new Stderr(
                read(Field.ERROR_HEAD_LENGTH.in(reply) + Field.ERROR_TAIL_LENGTH.in(reply)),
                Field.ERROR_BYTES.in(reply));
        if (stop == StopReason.FAULT || stop == StopReason.NOT_STARTED) {
            return new Reply(Outcome.without(stop, fault), true, true, false);
        }
        var usage = new Outcome.Usage(
                Field.CPU_NS.in(reply),
                Field.WALL_NS.in(reply),
                Field.PEAK_BYTES.in(reply),
                Field.OUTPUT_BYTES.in(reply),
                stop == StopReason.WALL_LIMIT || Field.QUEUED_NS.in(reply) > 0
                        ? Field.QUEUED_NS.in(reply)
                        : Outcome.Usage.UNKNOWN,
                Field.ENDED_AT_NS.in(reply),
                0,
                Field.INSTRUCTIONS.in(reply) > 0 ? Field.INSTRUCTIONS.in(reply) : Outcome.Usage.UNKNOWN);
        ByteSource source = Field.OUTPUT_BYTES.in(reply) > output.length ? ByteSource.of(spill) : ByteSource.of(output);
        return new Reply(
                new Outcome(
                        stop,
                        (int) Field.EXIT_CODE.in(reply),
                        (int) Field.SIGNAL.in(reply),
                        usage,
                        source,
                        stderr,
                        fault,
                        Field.REFUSED_BYTES.in(reply)),
                Field.SCRATCH_USED.in(reply) != 0,
                Field.TEMPORARY_USED.in(reply) != 0,
                Field.MORE.in(reply) != 0);
    }

    private byte[] read(long length) throws IOException {
        byte[] bytes = new byte[(int) length];
        if (in.readNBytes(bytes, 0, bytes.length) < length) {
            throw new EOFException("it ended unexpectedly");
        }
        return bytes;
    }
}
