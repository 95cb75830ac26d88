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
    /** After a signal, a command has this long to stop and write its results. */
    private static final long SHUTDOWN_WAIT_SECONDS = 60;

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Locale.setDefault(Locale.ROOT);
        Preloader.startFor(args);
        Interruption interruption = new Interruption();
        CountDownLatch finished = new CountDownLatch(1);
        // On SIGINT or SIGTERM, the JVM exits with 130 or 143 when this hook returns.
        // The hook waits, so that the command can write the results that it has.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                if (finished.getCount() > 0) {
                    interruption.request();
                    if (!finished.await(interruption.isAwaited() ? SHUTDOWN_WAIT_SECONDS : 0, TimeUnit.SECONDS)) {
                        System.err.println("assay: interrupted");
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
        int code;
        try {
            Context context = Context.ofProcess(interruption);
            context.log().start();
            code = Cli.run(List.of(args), context);
            context.log().stop();
            code = code != ExitCode.FAULT && context.lostOutput()
                    ? Cli.fault(
                            context,
                            "the results could not be written to standard output",
                            "free some space, or send them elsewhere")
                    : code;
            context.err().stream().flush();
        } finally {
            finished.countDown();
        }
        if (!interruption.isRequested()) {
            System.exit(code);
        }
    }
}
