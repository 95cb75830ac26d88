package dev.assay.grader.report.feedback;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Review;
import dev.assay.grader.model.SolutionResult;
import java.util.List;
import java.util.Map;

/** Tells a student why a score may change. A review's own words are for the teacher, and can name others' files. */
final class ReviewNotes {
    private static final Map<String, String> CAUSES = Map.of(
            FindingCode.AMBIGUOUS_HAND_IN.label(),
                    "More than one part of your submission could be the program, so one was chosen.",
            FindingCode.MAIN_NOT_FOUND.label(),
                    "The file that the program should start from was not found, so another was chosen.",
            FindingCode.TESTS_REPLACED.label(),
                    "You changed a file of tests, and the teacher's version ran in its place.",
            FindingCode.UNCLEAR_DOWNLOAD.label(), "It is not clear which of your files or attempts should count.",
            FindingCode.UNMATCHED_HAND_IN.label(),
                    "You submitted files, but their names do not say which problem they are for.",
            FindingCode.UNREADABLE_HAND_IN.label(),
                    "Your submission, or a part of it, could not be read as a program.");

    private ReviewNotes() {}

    static List<String> of(SolutionResult row) {
        return row.review().stream()
                .map(Review::code)
                .map(code -> CAUSES.getOrDefault(code, "Something about this score is not settled.")
                        + " Your teacher needs to review this score.")
                .distinct()
                .toList();
    }
}
