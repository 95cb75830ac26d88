package dev.assay.grader.classroom.submissions;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Review;
import dev.assay.grader.program.EntryPoint;
import dev.assay.grader.support.Text;
import java.util.List;

/** The reasons to check the mark of a solution whose start was a guess. */
public final class EntryPointReview {
    private EntryPointReview() {}

    /** Empty if there was no doubt. */
    public static List<Review> of(EntryPoint entryPoint) {
        if (entryPoint.missingMain() == null) {
            return ofChoice(entryPoint.file(), entryPoint.rivals());
        }
        return List.of(Review.of(
                FindingCode.MAIN_NOT_FOUND,
                "it has no " + entryPoint.missingMain() + ", so it was started from " + entryPoint.file()
                        + (entryPoint.rivals().isEmpty() ? "" : ", and not from " + Text.some(entryPoint.rivals(), 5)),
                "correct main: in assay.yaml or --main, or give the right file that name"));
    }

    static List<Review> ofChoice(String start, List<String> rivals) {
        return rivals.isEmpty()
                ? List.of()
                : List.of(Review.of(
                        FindingCode.AMBIGUOUS_HAND_IN,
                        "it was started from " + start + ", but could also start from " + Text.some(rivals, 5),
                        "name the right file with main: in assay.yaml or with --main, or remove the others"));
    }
}
