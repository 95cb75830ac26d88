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
    private static final int REPLY_FIELDS = 16;
    private static final StopReason[] STOPS = StopReason.values();

    private final InputStream in;
    private final OutputStream out;
    private final ByteArrayOutputStream request = new ByteArrayOutputStream(1024);

    /** A run's outcome, whether it left anything in its scratch directory, and whether the next of its series follows. */
    record Reply(Outcome outcome, boolean scratchUsed, boolean more) {}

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
        long[] n = readNumbers(REPLY_FIELDS);
        StopReason stop = STOPS[(int) n[0]];
        String fault = new String(read(n[11]), UTF_8);
        byte[] output = read(n[12]);
        Stderr stderr = new Stderr(read(n[13] + n[14]), n[9]);
        if (stop == StopReason.FAULT || stop == StopReason.NOT_STARTED) {
            return new Reply(Outcome.without(stop, fault), true, false);
        }
        var usage = new Outcome.Usage(
                n[3], n[4], n[5], n[8], stop == StopReason.WALL_LIMIT ? n[6] : Outcome.Usage.UNKNOWN, n[7]);
        ByteSource source = n[8] > output.length ? ByteSource.of(spill) : ByteSource.of(output);
        return new Reply(
                new Outcome(stop, (int) n[1], (int) n[2], usage, source, stderr, fault), n[10] != 0, n[15] != 0);
    }

    private byte[] read(long length) throws IOException {
        byte[] bytes = new byte[(int) length];
        if (in.readNBytes(bytes, 0, bytes.length) < length) {
            throw new EOFException("it ended unexpectedly");
        }
        return bytes;
    }
}
