package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.report.console.ProgressLog;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Shell;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Everything that a command uses outside itself, apart from files. Tests supply their own.
 *
 * @param out for results
 * @param err for progress, warnings and errors
 * @param log shows progress when {@code err} is not a terminal
 */
record Context(Screen out, Screen err, Invocation invocation, ProgressLog log) {
    Context(Screen out, Screen err, Invocation invocation) {
        this(out, err, invocation, new ProgressLog(err, ProgressLog.INTERVAL));
    }

    /** The context of this process. */
    static Context ofProcess(Interruption interruption) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        restoreLocale(environment);
        String script = System.getProperty("assay.command");
        String classPath = System.getProperty("java.class.path");
        Invocation.Launcher launcher = new Invocation.Launcher(
                System.getProperty(
                        "assay.self", script != null ? Shell.quote(script) : "java -jar " + Shell.quote(classPath)),
                System.getProperty("java.home") + "/bin/java",
                classPath,
                Main.class.getName());
        // The empty path is the process's directory. Paths that are resolved against it stay as the user typed them.
        return new Context(
                screen(FileDescriptor.out, 1, environment),
                screen(FileDescriptor.err, 2, environment),
                new Invocation(Path.of(""), environment, interruption, launcher));
    }

    /** The launcher sets LC_ALL for Java, and saves the user's value for the user's commands: a dash if it was unset. */
    private static void restoreLocale(Map<String, String> environment) {
        String caller = environment.remove("ASSAY_CALLER_LC_ALL");
        if ("-".equals(caller)) {
            environment.remove("LC_ALL");
        } else if (caller != null) {
            environment.put("LC_ALL", caller);
        }
    }

    /** Whether writing to this process's standard output failed, and it is a file. A pipe's reader may leave early. */
    boolean lostOutput() {
        try {
            return out.stream().checkError()
                    && !out.terminal()
                    && Files.readSymbolicLink(Path.of("/proc/self/fd/1")).isAbsolute();
        } catch (IOException e) {
            return false;
        }
    }

    private static Screen screen(FileDescriptor descriptor, int number, Map<String, String> environment) {
        PrintStream stream =
                new PrintStream(new BufferedOutputStream(new FileOutputStream(descriptor), 1 << 14), false, UTF_8);
        if (!isTerminal(number) || "dumb".equals(environment.get("TERM"))) {
            return Screen.plain(stream);
        }
        return new Screen(stream, true, environment.getOrDefault("NO_COLOR", "").isEmpty(), columns(environment));
    }

    /** Java 17 cannot test a single stream. On Linux, /proc tells; elsewhere the launcher script sets a property. */
    private static boolean isTerminal(int number) {
        try {
            String target =
                    Files.readSymbolicLink(Path.of("/proc/self/fd/" + number)).toString();
            return target.startsWith("/dev/pts/") || target.startsWith("/dev/tty") || target.equals("/dev/console");
        } catch (IOException e) {
            return System.getProperty("assay.terminals", "").contains(Integer.toString(number));
        }
    }

    private static int columns(Map<String, String> environment) {
        String columns = environment.getOrDefault("COLUMNS", System.getProperty("assay.columns", ""));
        return columns.matches("[1-9]\\d{1,3}") ? Integer.parseInt(columns) : 80;
    }
}
