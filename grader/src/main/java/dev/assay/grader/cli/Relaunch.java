package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.support.Shell;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A JVM that starts under a locale such as {@code C} loses every character beyond ASCII in its arguments and in the name
 * of its directory. The launcher script prevents that. When the jar is run directly and that matters, a second JVM does
 * the work under UTF-8.
 */
final class Relaunch {
    /** Holds the user's {@code LC_ALL}, which is restored for the user's commands; a dash if it was unset. */
    private static final String CALLER_LOCALE = "ASSAY_CALLER_LC_ALL";

    private static final String SECOND_JVM = "assay.relaunched";

    private Relaunch() {}

    static boolean isNeeded(String[] args) {
        boolean lost = System.getProperty("user.dir").indexOf('\uFFFD') >= 0;
        for (String arg : args) {
            lost |= arg.indexOf('\uFFFD') >= 0;
        }
        return lost
                && !"UTF-8".equals(System.getProperty("sun.jnu.encoding"))
                && System.getenv(CALLER_LOCALE) == null
                && new File("/proc/self/cmdline").exists();
    }

    /** Starts the second JVM. A shell reads the original bytes of our own command line, which Java could not pass on. */
    static Process start() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        String[] words = new String(Files.readAllBytes(Path.of("/proc/self/cmdline")), StandardCharsets.ISO_8859_1)
                .split("\0", -1);
        for (int i = 1; i < words.length - 1; i++) {
            for (byte b : (" " + Shell.quoteLiterally(words[i])).getBytes(StandardCharsets.ISO_8859_1)) {
                line.writeBytes(("\\0" + Integer.toOctalString(b & 0xFF)).getBytes(UTF_8));
            }
        }
        String script = "eval \"exec \\\"\\$0\\\" -D" + SECOND_JVM + "=true $(printf %b \"$1\")\"";
        ProcessBuilder builder = new ProcessBuilder(
                "/bin/sh", "-c", script, System.getProperty("java.home") + "/bin/java", line.toString(UTF_8));
        builder.environment().put(CALLER_LOCALE, requireNonNullElse(System.getenv("LC_ALL"), "-"));
        builder.environment().put("LC_ALL", "C.UTF-8");
        return builder.inheritIO().start();
    }

    /** A second JVM must not outlive the first, even if that is killed. */
    @SuppressWarnings("FutureReturnValueIgnored")
    static void followParent() {
        if (System.getProperty(SECOND_JVM) != null) {
            ProcessHandle.current()
                    .parent()
                    .ifPresent(parent -> parent.onExit().thenRun(() -> System.exit(ExitCode.FAULT)));
        }
    }

    static void restoreLocale(Map<String, String> environment) {
        String caller = environment.remove(CALLER_LOCALE);
        if ("-".equals(caller)) {
            environment.remove("LC_ALL");
        } else if (caller != null) {
            environment.put("LC_ALL", caller);
        }
    }
}
