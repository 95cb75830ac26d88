package dev.assay.grader.report.html;

import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Student;
import dev.assay.grader.report.view.Gradebook;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The gradebook, as the page shows it.
 *
 * @param maxScores in the order of the page's suites
 */
record ClassData(Score maxScore, List<Score> maxScores, List<StudentData> students) {
    /** The value is for sorting, and is null where the gradebook has an empty cell. */
    record Score(@Nullable Double value, String text) {
        static Score of(@Nullable Double value) {
            return new Score(value != null && Double.isFinite(value) ? value : null, Numbers.score(value, 0));
        }
    }

    /**
     * One row of the gradebook.
     *
     * @param incomplete whether some suite could not be judged
     * @param marks in the order of the page's suites
     * @param review why its marks must be checked
     */
    record StudentData(
            String solution,
            @Nullable String name,
            @Nullable String id,
            boolean late,
            Score total,
            boolean incomplete,
            int passed,
            int cases,
            List<Score> marks,
            List<String> review) {}

    /** Null unless the run is of a class: a course system's download, mostly the same names on several suites, or several solutions with a mark to review. */
    static @Nullable ClassData of(ReportModel model) {
        if (model.results().kind() != RunKind.GRADE) {
            return null;
        }
        Gradebook book = Gradebook.of(model);
        long students = book.rows().size();
        int suites = model.suites().size();
        boolean sharesNames =
                students > 1 && suites > 1 && 2L * model.solutions().size() > students * suites;
        if (!sharesNames && !book.hasStudents() && !(students > 1 && book.needsReview())) {
            return null;
        }
        return new ClassData(
                bound(book.maxScore()),
                book.maxScores().stream().map(ClassData::bound).toList(),
                book.rows().stream().map(row -> student(row, model)).toList());
    }

    private static Score bound(double max) {
        return Score.of(max > 0 ? max : null);
    }

    private static StudentData student(Gradebook.Row row, ReportModel model) {
        Student student = row.student();
        return new StudentData(
                Text.visible(row.name()),
                PageData.visible(student.name()),
                PageData.visible(student.id()),
                Boolean.TRUE.equals(student.late()),
                Score.of(row.total()),
                row.isIncomplete(),
                row.passed(),
                row.cases(),
                model.suites().stream()
                        .map(suite -> Score.of(row.mark(suite.name())))
                        .toList(),
                row.review().stream().map(Text::visible).toList());
    }

    /** An upper bound on its size in the page. */
    long bytes() {
        return students.stream()
                .mapToLong(one -> 150
                        + SizeBudget.bytes(one.solution())
                        + SizeBudget.bytes(one.name())
                        + SizeBudget.bytes(one.id())
                        + one.review().stream()
                                .mapToLong(reason -> 3 + SizeBudget.bytes(reason))
                                .sum()
                        + 50L * maxScores.size())
                .sum();
    }
}
