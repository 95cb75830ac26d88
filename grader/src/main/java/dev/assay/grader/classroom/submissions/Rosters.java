package dev.assay.grader.classroom.submissions;

import dev.assay.grader.model.Student;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.TextFiles;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads students' names from the files that course systems add to a download. */
final class Rosters {
    static final String GRADESCOPE_FILE = "submission_metadata.yml";
    private static final int RECEIPT_HEAD = 1000;

    private Rosters() {}

    /**
     * The submitters of each Gradescope folder. The file also holds the output of every autograder run, and can be far
     * too large to load, so only the lists of submitters are parsed. One that cannot be read is left out.
     */
    static Map<String, List<Student>> ofGradescope(Path file) throws IOException {
        Map<String, StringBuilder> blocks = new HashMap<>();
        try (BufferedReader lines = TextFiles.reader(ByteSource.of(file))) {
            String folder = "";
            StringBuilder block = null;
            int indent = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String text = line.stripLeading();
                int depth = line.length() - text.length();
                if (block != null && (depth > indent || (depth == indent && text.startsWith("- ")))) {
                    block.append(line).append('\n');
                    continue;
                }
                block = null;
                if (depth == 0 && !text.isEmpty()) {
                    folder = text.replaceAll("[\"':]", "").strip();
                } else if (text.startsWith(":submitters:") && !blocks.containsKey(folder)) {
                    block = new StringBuilder(line).append('\n');
                    indent = depth;
                    blocks.put(folder, block);
                }
            }
        }
        Map<String, List<Student>> students = new HashMap<>();
        blocks.forEach((folder, block) -> students.put(folder, submitters(block.toString())));
        return students;
    }

    private static List<Student> submitters(String block) {
        List<Student> students = new ArrayList<>();
        try {
            for (YamlNode list : Yaml.parse(block, GRADESCOPE_FILE).map().values()) {
                for (YamlNode one : list.list()) {
                    students.add(new Student(text(one, ":name"), text(one, ":sid"), null));
                }
            }
            return students;
        } catch (InputException e) {
            return List.of();
        }
    }

    private static @Nullable String text(YamlNode map, String key) {
        return map.get(key).filter(node -> !node.isNull()).map(YamlNode::text).orElse(null);
    }

    /**
     * A Blackboard student. A receipt starts like {@code Name: Ann Lee (alee)}.
     *
     * @param owner {@code ASSIGNMENT_USERNAME}, where both may hold {@code _}
     * @param assignment what {@link #sharedStart} gives for all owners
     */
    static Student ofBlackboard(String owner, String assignment, @Nullable Path receipt) throws IOException {
        String line = "";
        if (receipt != null) {
            try (BufferedReader lines =
                    TextFiles.reader(ByteSource.of(ByteSource.of(receipt).head(RECEIPT_HEAD)))) {
                line = lines.lines().findFirst().orElse("").strip();
            }
        }
        int open = line.lastIndexOf('(');
        int colon = line.indexOf(':');
        if (colon >= 0 && colon < open && line.endsWith(")")) {
            String id = line.substring(open + 1, line.length() - 1);
            if (owner.endsWith("_" + id)) {
                return new Student(line.substring(colon + 1, open).strip(), id, null);
            }
        }
        String id = owner.substring(assignment.length());
        return new Student(id, id, null);
    }

    /** The longest start of all names that ends in {@code _}. */
    static String sharedStart(Collection<String> names) {
        String shared = names.stream().findFirst().orElse("");
        for (String name : names) {
            while (!name.startsWith(shared)) {
                shared = shared.substring(0, shared.length() - 1);
            }
        }
        return shared.substring(0, shared.lastIndexOf('_') + 1);
    }
}
