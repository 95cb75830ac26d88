package dev.assay.grader.timing.commits;

import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Progress;
import dev.assay.grader.timing.git.Checkout;
import dev.assay.grader.timing.project.ProjectCopy;
import dev.assay.grader.timing.sides.Side;
import dev.assay.grader.timing.sides.Sides;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A private copy of a commit or of the working tree, whose commands must not use another version's code. */
public final class Version implements ProjectCopy {
    /** The code that {@code --share} names, and in which this version differs from the user's checkout. */
    public final List<Path> unshared;

    final Checkout checkout;
    final Side side;

    private final String name;
    private final Sides sides;
    private final Progress progress;
    private final Interruption interruption;

    Version(
            String name,
            Checkout checkout,
            List<Path> unshared,
            Sides sides,
            Progress progress,
            Interruption interruption)
            throws IOException {
        this.name = name;
        this.checkout = checkout;
        this.unshared = unshared;
        this.sides = sides;
        this.progress = progress;
        this.interruption = interruption;
        side = sides.add(name, checkout.root());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Path root() {
        return checkout.root();
    }

    @Override
    public Optional<String> run(String command, Path directory) throws IOException {
        if (interruption.isRequested()) {
            return Optional.of("the run was interrupted");
        }
        Instant start = Side.startOfStep();
        Checkout.Built built = checkout.build(command, directory, sides.environment(side), progress);
        side.ran("--build", start);
        sides.checkBuild(side, command, directory, built.trace());
        return built.failure();
    }
}
