package dev.assay.grader.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * How an interactive run ended. Neither side gets SIGPIPE, and each sees the end of its input only after the other's
 * exit time was recorded, so the order of the two exits can be trusted.
 *
 * @param transcript the start of what was said, not escaped: lines from the solution begin with {@code >}, and lines to
 *     it with {@code <}
 */
public record InteractiveOutcome(Outcome solution, Outcome interactor, String transcript) {
    public static final String SOLUTION = ">";
    public static final String INTERACTOR = "<";

    /** One side's named pipes, and the file that both sides record in. */
    public record Channel(Path from, Path to, Path transcript, String speaker) {}

    public boolean interactorEndedFirst() {
        return interactor.usage().endedAtNanos() < solution.usage().endedAtNanos();
    }

    /** A record is the speaker's sign, a 32-bit length and the bytes. */
    public static String readTranscript(Path file) throws IOException {
        ByteBuffer records = ByteBuffer.wrap(Files.exists(file) ? Files.readAllBytes(file) : new byte[0])
                .order(ByteOrder.nativeOrder());
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        int speaking = 0;
        while (records.remaining() > 1 + Integer.BYTES) {
            byte speaker = records.get();
            for (int left = records.getInt(); left > 0 && records.hasRemaining(); left--) {
                if (speaking != speaker) {
                    lines.writeBytes(((speaking == 0 ? "" : "\n") + (char) speaker + " ").getBytes(UTF_8));
                }
                byte said = records.get();
                lines.write(said);
                speaking = said == '\n' ? 0 : speaker;
            }
        }
        return Text.decode(lines.toByteArray(), 0, lines.size());
    }
}
