package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.suite.discovery.DataFile.Likeness;
import dev.assay.grader.suite.discovery.DataFile.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts the files of a tree into pairs, files that lack a partner, and sets that could be paired in several ways. */
final class CasePairer {
    /**
     * A case.
     *
     * @param home the deepest folder that holds both files
     */
    record Pair(DataFile input, DataFile answer, Folder home, String stem) {}

    /**
     * A file without a partner.
     *
     * @param isCase whether it is surely half of a case, not just named a little like one
     */
    record Single(DataFile file, Folder home, boolean isCase) {}

    /** Inputs and equally good answers, of which there is more than one pair. */
    record Choice(List<DataFile> files, Folder home) {}

    final List<Pair> pairs = new ArrayList<>();
    final List<Single> singles = new ArrayList<>();
    final List<Choice> ambiguous = new ArrayList<>();

    private final NamingRule rule;
    private final List<DataFile> unpaired = new ArrayList<>();

    CasePairer(List<DataFile> files, NamingRule rule) {
        this.rule = rule;
        Map<String, DataFile> groups = new HashMap<>(files.size());
        for (DataFile file : files) {
            String key = rule.classify(file);
            if (key != null) {
                file.next = groups.put(key, file);
            }
        }
        for (DataFile first : groups.values()) {
            DataFile second = first.next;
            if (second != null && second.next == null && first.role != second.role && isSure(first) && isSure(second)) {
                pair(first.role == Role.INPUT ? first : second, first.role == Role.INPUT ? second : first);
            } else {
                resolve(first);
            }
        }
        if (!unpaired.isEmpty()) {
            classifyUnpaired();
        }
    }

    private static boolean isSure(DataFile file) {
        return file.role != Role.BARE && !file.name.equals("a.out");
    }

    /** Pairs files that share a key: first those that differ in one word, then those in one folder, then the rest. */
    private void resolve(DataFile first) {
        List<DataFile> group = new ArrayList<>();
        for (DataFile file = first; file != null; file = file.next) {
            if (first.next == null || !file.name.equals("a.out") || !IgnoredFiles.isCompiled(file)) {
                group.add(file);
            }
        }
        List<DataFile> inputs = withRole(group, Role.INPUT);
        if (inputs.size() > 1
                || (inputs.size() == 1
                        && (inputs.get(0).isMarkedByExtension()
                                || bestAnswers(group).size() > 1))) {
            group = resolveEach(group, true);
        }
        if (withRole(group, Role.INPUT).size() > 1) {
            group = resolveEach(group, false);
        }
        if (inputs.isEmpty()) {
            promoteBare(group);
        }
        if (!resolve(group)) {
            unpaired.addAll(group);
        }
    }

    /** A bare name is an input only if it looks like data and has an answer of its own name: {@code 01}, but not {@code main}. */
    private void promoteBare(List<DataFile> group) {
        Set<String> answered = new HashSet<>();
        for (DataFile answer : withRole(group, Role.ANSWER)) {
            if (answer.markEnd > 0 && !answer.name.endsWith(".o")) {
                answered.add(answer.folder.prefix + rule.stem(answer));
            }
        }
        for (DataFile file : withRole(group, Role.BARE)) {
            boolean isPlausible = new FileNameTokens(file.name).hasNumber()
                    || file.name.endsWith(".dat")
                    || file.name.endsWith(".txt");
            if (isPlausible && answered.contains(file.folder.prefix + rule.stem(file))) {
                file.role = Role.INPUT;
            }
        }
    }

    private List<DataFile> resolveEach(List<DataFile> group, boolean byName) {
        Map<String, List<DataFile>> parts = new HashMap<>();
        for (DataFile file : group) {
            String key = byName
                    ? file.folder.prefix + file.name.substring(0, file.markStart) + "/"
                            + file.name.substring(file.markEnd)
                    : file.folder.prefix;
            parts.putIfAbsent(key, new ArrayList<>());
            requireNonNull(parts.get(key)).add(file);
        }
        List<DataFile> left = new ArrayList<>();
        for (List<DataFile> part : parts.values()) {
            if (!resolve(part)) {
                left.addAll(part);
            }
        }
        return left;
    }

    /** Makes a pair of the files, or records that they are ambiguous. False if they lack an input or an answer. */
    private boolean resolve(List<DataFile> files) {
        List<DataFile> inputs = withRole(files, Role.INPUT);
        List<DataFile> best = bestAnswers(files);
        if (inputs.isEmpty() || best.isEmpty()) {
            return false;
        }
        if (inputs.size() == 1 && best.size() == 1) {
            pair(inputs.get(0), best.get(0));
        } else {
            inputs.addAll(best);
            Folder home = inputs.get(0).folder;
            for (DataFile file : inputs) {
                home = home.sharedWith(file.folder);
            }
            ambiguous.add(new Choice(inputs, home));
            count(home, rule.stem(inputs.get(0)));
        }
        return true;
    }

    private static List<DataFile> bestAnswers(List<DataFile> files) {
        List<DataFile> best = new ArrayList<>();
        for (DataFile answer : withRole(files, Role.ANSWER)) {
            if (!best.isEmpty() && answer.rank < best.get(0).rank) {
                best.clear();
            }
            if (best.isEmpty() || answer.rank == best.get(0).rank) {
                best.add(answer);
            }
        }
        return best;
    }

    private static List<DataFile> withRole(List<DataFile> files, Role role) {
        List<DataFile> chosen = new ArrayList<>();
        for (DataFile file : files) {
            if (file.role == role) {
                chosen.add(file);
            }
        }
        return chosen;
    }

    private void pair(DataFile input, DataFile answer) {
        Pair pair = new Pair(input, answer, input.folder.sharedWith(answer.folder), rule.stem(input));
        pairs.add(pair);
        input.isPaired = true;
        answer.isPaired = true;
        count(pair.home(), pair.stem());
    }

    private static void count(Folder home, String stem) {
        home.hasPlainCase = home.cases++ == 0 && SuiteBoundaries.isCaseDirectory(home.name, stem);
    }

    /** The deepest folder that would hold both a file and its partner. */
    private Folder home(DataFile file) {
        for (Folder folder = file.folder; folder.parent != null && folder.cases == 0; folder = folder.parent) {
            if (rule.isRoleFolder(folder)) {
                return folder.parent;
            }
        }
        return file.folder;
    }

    /** A file with a doubtful name counts as part of a case if paired files are named in the same way. */
    private void classifyUnpaired() {
        Set<String> shapes = null;
        for (DataFile file : unpaired) {
            if (CaseSettingFiles.isRead(file.name)) {
                continue;
            }
            boolean isCase = file.likeness == Likeness.CLEAR;
            if (file.likeness == Likeness.POSSIBLE
                    || (!isCase && (file.role != Role.BARE || new FileNameTokens(file.name).hasNumber()))) {
                shapes = shapes == null ? pairedShapes() : shapes;
                isCase = shapes.contains(shape(file));
            }
            if ((isCase || file.likeness == Likeness.POSSIBLE || file.size == DataFile.DANGLING)
                    && !IgnoredFiles.isCompiled(file)) {
                singles.add(new Single(file, home(file), isCase));
            }
        }
        for (Single single : singles) {
            if (single.isCase()) {
                count(single.home(), rule.stem(single.file()));
            }
        }
    }

    private Set<String> pairedShapes() {
        Set<String> shapes = new HashSet<>();
        for (Pair pair : pairs) {
            if (pair.input().likeness != Likeness.CLEAR) {
                shapes.add(shape(pair.input()));
            }
            if (pair.answer().likeness != Likeness.CLEAR) {
                shapes.add(shape(pair.answer()));
            }
        }
        return shapes;
    }

    /** The name without its digits. A name that only faintly looks like a case's is compared within its own folder. */
    private static String shape(DataFile file) {
        StringBuilder shape = new StringBuilder(file.likeness == Likeness.FAINT ? file.folder.prefix : "");
        if (file.likeness == Likeness.FAINT && file.markEnd > 0) {
            return shape.append('/')
                    .append(file.name, file.markStart, file.markEnd)
                    .toString();
        }
        for (char c : file.name.toCharArray()) {
            if (c < '0' || c > '9') {
                shape.append(c);
            }
        }
        return shape.toString();
    }
}
