package dev.assay.grader.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.process.SystemLimits.Resource;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Recognises a failed run that might have passed on another machine. Each check throws for such a run, which makes it
 * Assay's failure: it is never stored, and never scored.
 */
public final class MachineFaults {
    private static final int SIGABRT = 6;
    private static final int SIGKILL = 9;
    private static final int SIGSEGV = 11;
    private static final int SIGXCPU = 24;
    private static final int SIGXFSZ = 25;

    /** A quoted name directly in /tmp. One further down is not there in a complete sandbox either. */
    private static final String NAME_IN_TMP = "['\"‘]/tmp/[^/'\"’]+['\"’]";

    private MachineFaults() {}

    /** Throws if the run failed in a way that one of the machine's limits would cause. */
    public static void checkLimits(Outcome outcome, Limits limits) throws IOException {
        if (hasFailed(outcome)) {
            checkLimits(outcome, limits, SystemLimits.INHERITED);
        }
    }

    /** Throws if the machine may be why a run got a failing verdict. It may have caught the error, and exited with 0. */
    public static void checkRejected(Outcome outcome, Limits limits) throws IOException {
        if (outcome.stop() != StopReason.FAULT
                && outcome.stop() != StopReason.NOT_STARTED
                && !outcome.fault().isEmpty()) {
            throw needsNamespaces("to create " + outcome.fault());
        }
        if (outcome.exitedWith(0)) {
            checkLimits(outcome, limits, SystemLimits.INHERITED);
        }
    }

    static void checkLimits(Outcome outcome, Limits limits, SystemLimits system) throws IOException {
        if (outcome.refusedBytes() > 0 && outcome.refusedBytes() <= limits.memoryBytes()) {
            throw new IOException("it asked for " + Units.size(outcome.refusedBytes())
                    + ", which the memory limit allows, but this machine has less; use a larger machine");
        }
        for (Resource resource : Resource.values()) {
            if (system.hard(resource) != SystemLimits.NONE && explains(resource, system, outcome, limits)) {
                throw new IOException("it failed, perhaps because " + system.describe(resource)
                        + " here; start Assay from a shell without that limit");
            }
        }
    }

    private static boolean explains(Resource resource, SystemLimits system, Outcome outcome, Limits limits) {
        long hard = system.hard(resource);
        // A shell reports its child's signal as an exit code.
        int signal = outcome.signal() != 0 ? outcome.signal() : outcome.exitCode() - 128;
        return switch (resource) {
            case STACK -> hard < limits.memoryBytes() && (signal == SIGSEGV || says(outcome, "overflowed its stack"));
            case ADDRESS_SPACE, DATA ->
                signal == SIGSEGV || signal == SIGABRT || says(outcome, "memory", "allocat", "reserve", "thread");
            case FILE_SIZE -> hard < limits.fileBytes() && (signal == SIGXFSZ || says(outcome, "file too large"));
            case CPU_SECONDS -> hard <= limits.cpuNanos() / 1_000_000_000 && (signal == SIGKILL || signal == SIGXCPU);
            case PROCESSES ->
                system.isLow(resource) && says(outcome, "temporarily unavailable", "native thread", "new thread");
        };
    }

    /** Throws if the run failed, and a directory that its command uses is gone, as when the cache was deleted. */
    public static void checkFiles(Outcome outcome, Launch launch) throws IOException {
        SandboxPaths paths = launch.sandboxPaths();
        if (paths == null || !(hasFailed(outcome) || outcome.stop() == StopReason.NOT_STARTED)) {
            return;
        }
        for (Path path : paths.readable()) {
            String name = path.toString();
            if (launch.command().stream().anyMatch(word -> (word + "/").startsWith(name + "/"))
                    && !Files.exists(path)) {
                throw new IOException(path + " was removed while it was in use; run the command again");
            }
        }
    }

    /** Throws if the run failed, and says that it was refused something that a complete sandbox gives. */
    public static void checkSandbox(Outcome outcome, boolean lacksNamespaces, boolean lacksUnixSockets)
            throws IOException {
        if (lacksNamespaces && hasFailed(outcome) && pytestCouldNotList(outcome)) {
            throw needsNamespaces("to list the folders above its own, for pytest");
        }
        if (!hasFailed(outcome)
                || !(lacksNamespaces || lacksUnixSockets)
                || !says(outcome, "permission", "not permitted", "accessdenied")) {
            return;
        }
        if (lacksNamespaces && says(outcome, "_multiprocessing.semlock", "_posixshmem")) {
            throw needsNamespaces("/dev/shm");
        }
        if (lacksNamespaces
                && Pattern.compile(NAME_IN_TMP).matcher(outcome.stderr().text()).find()) {
            throw needsNamespaces("/tmp");
        }
        if (lacksNamespaces
                && says(outcome, "not permitted")
                && says(outcome, "chmod", "utime", "truncate", "permissions")) {
            throw needsNamespaces("to change a file's mode, times or length");
        }
        if (lacksUnixSockets && says(outcome, "multiprocessing/forkserver.py", "multiprocessing/connection.py")) {
            throw new IOException("its multiprocessing needs a Unix socket, which the sandbox can allow only with"
                    + " the Landlock of Linux 7.1; use that, or --no-sandbox, or for a pool Python 3.13");
        }
    }

    /** pytest reports on standard output. */
    private static boolean pytestCouldNotList(Outcome outcome) throws IOException {
        String output = new String(outcome.output().head(1 << 16), UTF_8);
        return output.contains("ERROR collecting") && output.contains("PermissionError");
    }

    private static IOException needsNamespaces(String what) {
        return new IOException("it needs " + what + ", which the sandbox can allow only with its namespaces layer;"
                + " assay doctor says how to get that, and --no-sandbox runs without the sandbox");
    }

    private static boolean hasFailed(Outcome outcome) {
        return outcome.stop() == StopReason.ENDED && !outcome.exitedWith(0);
    }

    private static boolean says(Outcome outcome, String... phrases) {
        String text = outcome.stderr().text().toLowerCase(Locale.ROOT);
        for (String phrase : phrases) {
            if (text.contains(phrase)) {
                return true;
            }
        }
        return false;
    }
}
