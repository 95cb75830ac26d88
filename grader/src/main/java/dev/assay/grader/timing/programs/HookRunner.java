package dev.assay.grader.timing.programs;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.LogTail;
import dev.assay.grader.timing.sides.Side;
import dev.assay.grader.timing.sides.SideCheck;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the commands of {@code --setup}, {@code --prepare} and {@code --cleanup}. They do not go through a worker, because
 * a server that one of them starts must outlive it, and because cleaning up must still work after Ctrl-C.
 */
public final class HookRunner {
    private static final int LOG_LINES = 25;
    private static final int POLL_MILLIS = 50;

    private final Session session;
    private final Map<String, String> environment;
    private final @Nullable SideCheck sides;

    /** The hooks whose first run a side has been told of, so that the files that it wrote can be known. */
    private final Set<Variant.Hook> noted = ConcurrentHashMap.newKeySet();

    /** @param sides null unless the programs are versions of a project, each in its own copy */
    public HookRunner(Session session, Map<String, String> environment, @Nullable SideCheck sides) {
        this.sides = sides;
        this.session = session;
        this.environment = environment;
    }

    /**
     * Does nothing once the run is cancelled.
     *
     * @throws InputException if the command fails
     */
    void run(Variant.@Nullable Hook hook) {
        if (hook != null && !session.runners().isCancelled()) {
            Instant start = sides != null && noted.add(hook) ? Side.startOfStep() : null;
            Optional<String> failure = failureOf(hook, session.runners()::isCancelled);
            if (sides != null && start != null) {
                sides.side(hook.directory()).ran(hook.flag(), start);
            }
            if (failure.isPresent() && !session.runners().isCancelled()) {
                throw new InputException(
                        hook.flag(),
                        failure.get(),
                        "make the command succeed, or end it with \"|| true\" if it may fail");
            }
        }
    }

    /** @throws InputException if a command fails */
    void setUp(List<Variant> variants, Progress progress) {
        for (Variant.Hook setup : distinct(variants, Variant::setup)) {
            progress.begin("Running --setup", 1);
            run(setup);
        }
    }

    /** Runs even after the run is cancelled. Returns an error for each command that failed. */
    List<Finding> cleanUp(List<Variant> variants, Progress progress) {
        List<Finding> errors = new ArrayList<>();
        for (Variant.Hook cleanup : distinct(variants, Variant::cleanup)) {
            progress.begin("Running --cleanup", 1);
            failureOf(cleanup, () -> false)
                    .ifPresent(failure -> errors.add(Finding.error(
                            FindingCode.CLEANUP_FAILED,
                            null,
                            null,
                            failure,
                            "make the command of --cleanup succeed, or end it with \"|| true\" if it may fail")));
        }
        return errors;
    }

    /** Programs in one directory share a set-up and a clean-up. */
    private static List<Variant.Hook> distinct(List<Variant> variants, Function<Variant, Variant.@Nullable Hook> kind) {
        return variants.stream().map(kind).filter(Objects::nonNull).distinct().toList();
    }

    private Optional<String> failureOf(Variant.Hook hook, BooleanSupplier stopped) {
        try {
            Path log = session.work().newPath("hook");
            ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", hook.command())
                    .directory(hook.directory().toFile())
                    .redirectInput(new File("/dev/null"))
                    .redirectOutput(log.toFile())
                    .redirectErrorStream(true);
            builder.environment().clear();
            builder.environment().putAll(sides == null ? environment : sides.environment(hook.directory()));
            int code = await(builder.start(), stopped);
            List<String> lines = code == 0 ? List.of() : LogTail.read(log, LOG_LINES);
            Files.delete(log);
            return code == 0
                    ? Optional.empty()
                    : Optional.of(Shell.quote(hook.command()) + " exited with " + code + hook.place()
                            + (lines.isEmpty() ? "" : ":\n" + String.join("\n", lines)));
        } catch (IOException e) {
            return Optional.of(Shell.quote(hook.command()) + " could not be run: " + FileTrees.reason(e));
        }
    }

    private static int await(Process process, BooleanSupplier stopped) throws IOException {
        try {
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (stopped.getAsBoolean()) {
                    List<ProcessHandle> descendants = process.descendants().toList();
                    process.destroyForcibly();
                    descendants.forEach(ProcessHandle::destroyForcibly);
                }
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }
}
