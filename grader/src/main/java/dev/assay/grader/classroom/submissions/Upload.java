package dev.assay.grader.classroom.submissions;

import dev.assay.grader.model.Review;
import dev.assay.grader.model.Student;
import dev.assay.grader.support.Buildable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one student submitted.
 *
 * @param name its name in the results
 * @param path a file, a folder or an archive
 * @param original what stands for it in the class's directory; null if its files were gathered from several entries
 * @param student null unless a course system named the entries
 * @param review what was guessed about its owner, its attempt or its files
 */
@Buildable
record Upload(
        String name,
        Path path,
        @Nullable Path original,
        @Nullable Student student,
        List<Review> review) implements UploadBuilder.With {
    Upload with(List<Review> more) {
        return withReview(Stream.concat(review.stream(), more.stream()).toList());
    }
}
