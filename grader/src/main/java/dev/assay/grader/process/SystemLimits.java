package dev.assay.grader.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.Units;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** The limits that Assay cannot lift for a run: the machine's memory, and the hard limits that it inherited. */
public final class SystemLimits {
    /** No limit, or none that this system shows. */
    public static final long NONE = Long.MAX_VALUE;

    private static final long MEMORY_BYTES = scaled(number(read("/proc/meminfo"), "MemTotal:", 0));

    /** The limits of this process, which its children inherit. */
    public static final SystemLimits INHERITED = new SystemLimits(read("/proc/self/limits"));

    private final String table;

    /** A limit of the shell's {@code ulimit}. */
    enum Resource {
        STACK("Max stack size", "the stack", 's', 4 * Units.GIB),
        ADDRESS_SPACE("Max address space", "the address space", 'v', NONE),
        DATA("Max data size", "the data", 'd', NONE),
        FILE_SIZE("Max file size", "a file", 'f', 4 * Units.GIB),
        CPU_SECONDS("Max cpu time", "CPU time", 't', 3600),
        PROCESSES("Max processes", "processes and threads", 'u', 2L * Limits.MAX_THREADS);

        private final String label;
        private final String subject;
        private final char flag;
        private final long ample;

        Resource(String label, String subject, char flag, long ample) {
            this.label = label;
            this.subject = subject;
            this.flag = flag;
            this.ample = ample;
        }
    }

    /** {@code table} has the form of {@code /proc/self/limits}. */
    SystemLimits(String table) {
        this.table = table;
    }

    /** The most that a stack or a heap should reserve in one piece. */
    public static long largestReservation() {
        return MEMORY_BYTES / 4 * 3;
    }

    long hard(Resource resource) {
        return number(table, resource.label, 1);
    }

    /** Whether the limit is low enough to stop an ordinary run. */
    boolean isLow(Resource resource) {
        return hard(resource) < resource.ample;
    }

    /** Such as {@code ulimit -s limits the stack to 8 MiB}. */
    String describe(Resource resource) {
        long limit = hard(resource);
        return "ulimit -" + resource.flag + " limits " + resource.subject + " to "
                + (resource == Resource.CPU_SECONDS
                        ? limit + " s"
                        : resource == Resource.PROCESSES ? Long.toString(limit) : Units.size(limit));
    }

    /** Describes each limit that is low enough to stop an ordinary run. */
    public List<String> low() {
        List<String> found = new ArrayList<>();
        for (Resource resource : Resource.values()) {
            if (isLow(resource)) {
                found.add(describe(resource));
            }
        }
        return found;
    }

    private static long scaled(long kibibytes) {
        return kibibytes == NONE ? NONE : kibibytes * Units.KIB;
    }

    /** The word in a column after a label, if it is a number. */
    private static long number(String text, String label, int column) {
        int at = text.indexOf(label);
        String rest = at < 0 ? "" : text.substring(at + label.length());
        for (int i = 0; i < column; i++) {
            rest = rest.stripLeading();
            rest = rest.substring(rest.indexOf(' ') + 1);
        }
        rest = rest.stripLeading();
        int digits = 0;
        while (digits < rest.length() && Character.isDigit(rest.charAt(digits))) {
            digits++;
        }
        return digits == 0 || digits > 18 ? NONE : Long.parseLong(rest.substring(0, digits));
    }

    /** A small file of the kernel's; empty where there is none. */
    public static String read(String file) {
        try (InputStream in = new FileInputStream(file)) {
            byte[] bytes = new byte[2048];
            return new String(bytes, 0, in.readNBytes(bytes, 0, bytes.length), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }
}
