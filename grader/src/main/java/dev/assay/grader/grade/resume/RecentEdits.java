package dev.assay.grader.grade.resume;

import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.program.Source;
import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.stream.Stream;

/** Notices a source or a case that was edited after the run began. Its digest may then describe other bytes than were used. */
final class RecentEdits {
    private final Instant start = Instant.now();

    boolean affect(Source source) {
        return source.command() == null
                && (affect(source.path()) || source.recipe().overlays().stream().anyMatch(this::affect));
    }

    boolean affect(TestCase test) {
        Path files = test.caseConfig().files();
        return affect(test.input()) || affect(test.answer()) || (files != null && affect(files));
    }

    private boolean affect(Path path) {
        try (Stream<Path> files = Files.walk(path.toRealPath())) {
            return !WorkDirectory.holds(path) && files.anyMatch(this::isEdited);
        } catch (IOException | UncheckedIOException e) {
            return true;
        }
    }

    /** Unlike the time of modification, this time cannot be set back, and a rename changes it too. */
    private boolean isEdited(Path file) {
        try {
            return Files.isRegularFile(file)
                    && ((FileTime) Files.getAttribute(file, "unix:ctime"))
                            .toInstant()
                            .isAfter(start);
        } catch (IOException e) {
            return true;
        }
    }
}
