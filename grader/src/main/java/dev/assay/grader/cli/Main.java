package dev.assay.grader.cli;

import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.support.Interruption;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The entry point of {@code assay.jar}. */
public final class Main {
    /** After a signal, a command that does not wind up by itself is cut short. */
    private static final long WIND_UP_SECONDS = 60;

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Locale.setDefault(Locale.ROOT);
        Preloader.giveTo(args);
        Interruption interruption = new Interruption();
        CountDownLatch finished = new CountDownLatch(1);
        // On SIGINT or SIGTERM the JVM exits with 130 or 143 once this returns. Until then, the command writes what it
        // has.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                if (finished.getCount() > 0) {
                    interruption.request();
                    if (!finished.await(interruption.isAwaited() ? WIND_UP_SECONDS : 0, TimeUnit.SECONDS)) {
                        System.err.println("assay: interrupted");
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
        int code;
        try {
            if (Relaunch.isNeeded(args)) {
                Process second = Relaunch.start();
                interruption.onRequest(second::destroy);
                code = second.waitFor();
            } else {
                Relaunch.followParent();
                Context context = Context.ofProcess(interruption);
                code = Cli.run(List.of(args), context);
                code = code != ExitCode.FAULT && context.lostOutput()
                        ? Cli.fault(
                                context,
                                "the results could not be written to standard output",
                                "free some space, or send them elsewhere")
                        : code;
                context.err().stream().flush();
            }
        } finally {
            finished.countDown();
        }
        if (!interruption.isRequested()) {
            System.exit(code);
        }
    }
}
