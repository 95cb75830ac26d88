package dev.assay.grader.process.plain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.process.InteractiveOutcome;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One side of an interactive run for the plain-Java runner. It does what the supervisor's {@code streams.c} does. */
final class PlainRelay implements Closeable {
    private static final int KEPT_TRANSCRIPT = 16384;
    private static final long DRAIN_MILLIS = 1000;

    private final InteractiveOutcome.Channel channel;
    private final InputStream from;
    private final OutputStream to;
    private final AtomicLong sentBytes = new AtomicLong();
    private @Nullable Thread sender;

    PlainRelay(InteractiveOutcome.Channel channel) throws IOException {
        this.channel = channel;
        if (channel.speaker().equals(InteractiveOutcome.SOLUTION)) {
            to = new FileOutputStream(channel.to().toFile());
            from = new FileInputStream(channel.from().toFile());
        } else {
            from = new FileInputStream(channel.from().toFile());
            to = new FileOutputStream(channel.to().toFile());
        }
    }

    void connect(Process process) {
        start(() -> {
            try (InputStream in = from;
                    OutputStream out = process.getOutputStream()) {
                copy(in, out, false);
            } catch (IOException e) {
                // The program has ended.
            }
        });
        sender = start(() -> {
            try {
                copy(process.getInputStream(), to, true);
            } catch (IOException e) {
                // The program has ended.
            }
        });
    }

    private static Thread start(Runnable work) {
        Thread thread = new Thread(work, "relay");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** Goes on reading when the reader has gone, so that the writer never gets SIGPIPE. */
    private void copy(InputStream in, OutputStream out, boolean recorded) throws IOException {
        byte[] chunk = new byte[8192];
        boolean readerIsOpen = true;
        for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
            if (recorded && sentBytes.getAndAdd(length) < KEPT_TRANSCRIPT) {
                ByteBuffer record =
                        ByteBuffer.allocate(1 + Integer.BYTES + length).order(ByteOrder.nativeOrder());
                record.put(channel.speaker().getBytes(UTF_8)).putInt(length).put(chunk, 0, length);
                Files.write(channel.transcript(), record.array(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
            try {
                if (readerIsOpen) {
                    out.write(chunk, 0, length);
                    out.flush();
                }
            } catch (IOException e) {
                readerIsOpen = false;
            }
        }
    }

    long sentBytes() {
        return sentBytes.get();
    }

    /** The other side sees the end of its input only now, after this side's exit time was recorded. */
    @Override
    public void close() throws IOException {
        try {
            if (sender == null) {
                from.close();
            } else {
                sender.join(DRAIN_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            to.close();
        }
    }
}
