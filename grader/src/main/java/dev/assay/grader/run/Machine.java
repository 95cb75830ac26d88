package dev.assay.grader.run;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Environment;
import dev.assay.grader.process.SystemLimits;
import dev.assay.grader.support.Units;
import java.io.File;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.CodeSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Facts about this machine. They come from files, since the JDK's management classes are slow to start. */
public final class Machine {
    private static final double USABLE_MEMORY = 0.8;

    private Machine() {}

    public static String assayVersion() {
        return requireNonNullElse(Machine.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    /** Equal on machines whose runs take the same time and end the same way, under the same build of Assay. */
    static String kind() {
        CodeSource code = Machine.class.getProtectionDomain().getCodeSource();
        String jar = code == null
                ? ""
                : URLDecoder.decode(code.getLocation().getPath().replace("+", "%2B"), StandardCharsets.UTF_8);
        return String.join(
                " ",
                assayVersion(),
                Long.toString(new File(jar).length()),
                System.getProperty("os.arch"),
                field("/proc/cpuinfo", "model name"),
                field("/proc/cpuinfo", "CPU part"),
                SystemLimits.read("/etc/os-release"));
    }

    /** The cores that this process may use. */
    public static int cores() {
        return Runtime.getRuntime().availableProcessors();
    }

    /** As many jobs as there are cores, or fewer if their memory limits would not fit. */
    public static int jobsFor(long memoryLimitBytes) {
        return jobsFor(memoryLimitBytes, cores(), memoryBytes());
    }

    static int jobsFor(long memoryLimitBytes, int cores, @Nullable Long memoryBytes) {
        return memoryBytes == null
                ? cores
                : (int) Math.max(1, Math.min(cores, USABLE_MEMORY * memoryBytes / (double) memoryLimitBytes));
    }

    /** The RAM, or a container's share of it; null where that is unknown. */
    public static @Nullable Long memoryBytes() {
        String total = field("/proc/meminfo", "MemTotal");
        if (total == null) {
            return null;
        }
        long bytes = Long.parseLong(total.substring(0, total.indexOf(' '))) * Units.KIB;
        return Math.min(bytes, groupLimit(SystemLimits.read("/proc/self/cgroup"), "/sys/fs/cgroup"));
    }

    /** The least memory limit of this process's control group and those above it. Slurm sets it on a parent. */
    static long groupLimit(String groups, String mount) {
        long bytes = Long.MAX_VALUE;
        for (String line : groups.split("\n")) {
            String[] parts = line.split(":", 3);
            if (parts.length < 3 || !(parts[1].isEmpty() || parts[1].contains("memory"))) {
                continue;
            }
            String path = parts[2] + "/";
            for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
                String group = path.substring(0, end);
                String file = parts[1].isEmpty() ? group + "/memory.max" : "/memory" + group + "/memory.limit_in_bytes";
                String limit = SystemLimits.read(mount + file).strip();
                if (!limit.isEmpty() && limit.length() < 19 && Character.isDigit(limit.charAt(0))) {
                    bytes = Math.min(bytes, Long.parseLong(limit));
                }
            }
        }
        return bytes;
    }

    public static Environment environment(
            long startedMillis, @Nullable String runner, Map<String, String> sandbox, Map<String, String> toolchains) {
        // Instant's own text needs the date formatter, which is slow to load.
        var started = java.time.LocalDateTime.ofEpochSecond(startedMillis / 1000, 0, java.time.ZoneOffset.UTC);
        return new Environment(
                assayVersion(),
                started + (started.getSecond() == 0 ? ":00Z" : "Z"),
                (double) (System.currentTimeMillis() - startedMillis) / 1000,
                System.getProperty("os.name") + " " + System.getProperty("os.version") + " "
                        + System.getProperty("os.arch"),
                field("/proc/cpuinfo", "model name"),
                cores(),
                memoryBytes(),
                System.getProperty("java.vm.name") + " " + System.getProperty("java.version"),
                runner,
                sandbox,
                toolchains,
                null,
                Map.of());
    }

    /** The text after the colon on the line that starts with {@code name}. */
    private static @Nullable String field(String file, String name) {
        for (String line : SystemLimits.read(file).split("\n")) {
            if (line.startsWith(name) && line.indexOf(':', name.length()) >= 0) {
                return line.substring(line.indexOf(':', name.length()) + 1).strip();
            }
        }
        return null;
    }
}
