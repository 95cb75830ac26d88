package dev.assay.grader.process;

import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The two ends of what a program wrote to stderr: up to 4 KiB of each. */
public final class Stderr {
    static final int KEPT = 4096;
    public static final Stderr EMPTY = new Stderr(new byte[0], 0);

    /** A program that says one of these lacked a library or a tool, or lost a child, and may do better now. */
    private static final List<String> PASSING_TROUBLES = List.of(
            "No module named",
            "Cannot find module",
            "LoadError",
            "Can't locate",
            "command not found",
            "error while loading shared libraries",
            "Terminated\n",
            "Killed\n");

    private final byte[] ends;
    private final long length;

    /** {@code ends} is the start followed by the end, and {@code length} is how much was written in all. */
    public Stderr(byte[] ends, long length) {
        this.ends = ends;
        this.length = length;
    }

    public Stderr plus(byte[] more) {
        byte[] all = Arrays.copyOf(ends, ends.length + more.length);
        System.arraycopy(more, 0, all, ends.length, more.length);
        if (all.length > 2 * KEPT) {
            System.arraycopy(all, all.length - KEPT, all, KEPT, KEPT);
            all = Arrays.copyOf(all, 2 * KEPT);
        }
        return new Stderr(all, length + more.length);
    }

    public byte[] ends() {
        return ends.clone();
    }

    /** All of its bytes if they were kept, and else {@link #text}. */
    public byte[] whole() {
        return length <= ends.length ? ends() : text().getBytes(StandardCharsets.UTF_8);
    }

    public long length() {
        return length;
    }

    /** Whether the failure may not happen again, although the program and its input are the same. */
    public boolean showsPassingTrouble() {
        return !isEmpty() && showsPassingTrouble(text());
    }

    public static boolean showsPassingTrouble(String text) {
        return PASSING_TROUBLES.stream().anyMatch(text::contains);
    }

    public boolean isEmpty() {
        return length == 0;
    }

    /** All that was kept, not escaped, with a line in place of the middle that was not. */
    public String text() {
        if (length <= ends.length) {
            return Text.decode(ends, 0, ends.length);
        }
        return Text.decode(ends, 0, KEPT) + "\n[" + Units.size(length - ends.length) + " left out]\n"
                + Text.decode(ends, KEPT, ends.length);
    }

    /** The error above the first stack of lines like {@code at f (a.js:1)}, as Node.js, Java and C# print them. */
    public Optional<String> lineAboveStack() {
        String error = "";
        for (String line : text().split("\n", -1)) {
            boolean indented = line.startsWith(" ") || line.startsWith("\t");
            if (indented && line.strip().startsWith("at ") && !error.isEmpty()) {
                return Optional.of(error);
            }
            if (!indented && (line.contains("Error") || line.contains("Exception"))) {
                error = line.strip();
            }
        }
        return Optional.empty();
    }

    /** What a runtime reported itself, without the source lines that a traceback quotes, which are indented. */
    public Stderr withoutQuotedSource() {
        byte[] own = text().replaceAll("(?m)^ {4}.*", "").getBytes(StandardCharsets.UTF_8);
        return new Stderr(own, own.length);
    }

    /** Up to {@code max} bytes from the end, not escaped. */
    public String end(int max) {
        int from = Math.max(0, ends.length - Math.min(max, KEPT));
        return (from > 0 ? "…" : "") + Text.decode(ends, from, ends.length);
    }
}
