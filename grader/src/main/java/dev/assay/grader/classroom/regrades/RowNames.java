package dev.assay.grader.classroom.regrades;

import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Student;
import dev.assay.grader.support.UniqueNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which row of a class a later run's solution belongs to. A second download can give a student another
 * solution name, and can give that student's old name to someone else.
 */
final class RowNames {
    private final Map<String, Identity> owners = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    private record Identity(@Nullable String name, @Nullable String id) {}

    /** The row's name for each solution name of the next run. */
    Map<String, String> namesFor(List<SolutionResult> run) {
        Map<String, Identity> students = new LinkedHashMap<>();
        for (SolutionResult row : run) {
            Student student = row.student();
            if (student != null) {
                students.put(row.solution(), new Identity(student.name(), student.id()));
            }
        }
        Map<Identity, String> earlier = withOneRow(owners);
        Map<Identity, String> later = withOneRow(students);
        Map<String, String> names = new HashMap<>();
        run.forEach(row -> taken.add(row.solution()));
        students.forEach((solution, student) -> {
            String name = later.containsKey(student) ? earlier.getOrDefault(student, solution) : solution;
            if (!owners.getOrDefault(name, student).equals(student)) {
                name = UniqueNames.claim(name, taken);
            }
            owners.put(name, student);
            names.put(solution, name);
        });
        return names;
    }

    /** The students who have just one row, and its name. */
    private static Map<Identity, String> withOneRow(Map<String, Identity> rows) {
        Map<Identity, String> names = new HashMap<>();
        Set<Identity> repeated = new HashSet<>();
        rows.forEach((name, student) -> {
            if (names.put(student, name) != null) {
                repeated.add(student);
            }
        });
        names.keySet().removeAll(repeated);
        return names;
    }
}
