package dev.assay.grader.suite.discovery;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides where one suite ends and the next begins, from the names of the folders that hold cases. */
final class SuiteBoundaries {
    /** Names that always mean a group of one problem's cases. Folders in or beside such a folder are groups too. */
    private static final Set<String> GROUPS =
            Set.of("sample", "secret", "subtask", "subtasks", "group", "batch", "pretests");
    /** Folders that are a part of one problem, unless they contain problems or have problems beside them. */
    private static final Set<String> PARTS = Set.of(
            "test",
            "tests",
            "case",
            "cases",
            "testcase",
            "testcases",
            "testdata",
            "testset",
            "data",
            "set",
            "samples",
            "example",
            "examples",
            "public",
            "private",
            "hidden",
            "visible",
            "system",
            "official",
            "extra",
            "manual",
            "custom",
            "generated",
            "tiny",
            "small",
            "medium",
            "large",
            "big",
            "huge",
            "easy",
            "hard",
            "basic",
            "random",
            "edge",
            "corner",
            "stress",
            "g",
            "st",
            "sub",
            "tc");

    private enum Kind {
        EMPTY,
        /** One case's own directory. */
        CASE,
        GROUP,
        /** Named like {@code tests}. */
        PART,
        /** Named like {@code 1}: a subtask, unless it has parts of its own. */
        NUMBERED,
        /** Holds cases, and its name gives no hint. */
        OTHER,
        /** Clearly a problem, or several. */
        APART
    }

    /** Which subfolders' cases belong to a folder's own suite. */
    private enum Reach {
        NONE,
        PARTS,
        ALL
    }

    private final Map<Folder, Kind> kinds = new HashMap<>();
    private final Map<Folder, Reach> reaches = new HashMap<>();

    private SuiteBoundaries() {}

    /** Sets {@link Folder#suite} throughout a tree whose cases have been counted. */
    static void assignSuites(Folder top) {
        SuiteBoundaries boundaries = new SuiteBoundaries();
        boundaries.survey(top);
        boundaries.assign(top, null, top.isRoot);
    }

    /** Whether a folder with just this case is the case's own directory, not a problem with one case. */
    static boolean isCaseDirectory(String folder, String stem) {
        if (stem.isEmpty() || stem.equals(folder)) {
            return true;
        }
        FileNameTokens words = new FileNameTokens(stem);
        return !words.hasNumber() && !words.lower().endsWith("ample") && !isLetter(folder);
    }

    /** Whether a name is like {@code secret} or {@code tests}. */
    static boolean namesCases(String name) {
        Kind kind = byName(name);
        return kind == Kind.GROUP || kind == Kind.PART;
    }

    private static boolean isLetter(String name) {
        return name.length() == 1 && Character.isLetter(name.charAt(0));
    }

    private Kind survey(Folder folder) {
        if (folder.isRoot && folder.parent != null) {
            return Kind.APART;
        }
        if (folder.children.isEmpty() && folder.hasPlainCase && folder.parent != null) {
            return Kind.CASE;
        }
        Set<Kind> below = EnumSet.noneOf(Kind.class);
        for (Folder child : folder.children) {
            Kind kind = survey(child);
            kinds.put(child, kind);
            below.add(kind);
        }
        below.remove(Kind.EMPTY);
        Kind named = byName(folder.name);
        Reach reach = reach(folder, named, below);
        reaches.put(folder, reach);
        if (below.isEmpty()) {
            return folder.cases == 0 ? Kind.EMPTY : folder.hasPlainCase ? Kind.CASE : named;
        }
        boolean hasParts = below.contains(Kind.GROUP) || below.contains(Kind.PART);
        return reach == Reach.NONE || (hasParts && (named == Kind.OTHER || named == Kind.NUMBERED))
                ? Kind.APART
                : named;
    }

    private static Reach reach(Folder folder, Kind named, Set<Kind> below) {
        if (named == Kind.GROUP || below.contains(Kind.GROUP)) {
            return Reach.ALL;
        }
        boolean onlyParts = !below.isEmpty() && !below.contains(Kind.OTHER) && !below.contains(Kind.APART);
        return folder.cases > 0 || below.contains(Kind.CASE) || onlyParts ? Reach.PARTS : Reach.NONE;
    }

    /** Looks at the words up to the first number that follows one, so {@code subtask2-trees} is a subtask. */
    private static Kind byName(String name) {
        if (isLetter(name)) {
            return Kind.APART;
        }
        FileNameTokens words = new FileNameTokens(name);
        Kind kind = name.length() <= 2 ? Kind.NUMBERED : Kind.OTHER;
        boolean seenWord = false;
        for (int i = 0; i < words.count && !(seenWord && words.isNumber(i)); i++) {
            if (GROUPS.contains(words.get(i))) {
                kind = Kind.GROUP;
            } else if (PARTS.contains(words.get(i))) {
                kind = kind == Kind.GROUP ? kind : Kind.PART;
            } else if (!words.isNumber(i)) {
                return Kind.OTHER;
            }
            seenWord |= !words.isNumber(i);
        }
        return kind;
    }

    private void assign(Folder folder, @Nullable Folder inherited, boolean takesAll) {
        Reach reach = reaches.getOrDefault(folder, Reach.NONE);
        folder.suite = inherited != null ? inherited : takesAll || reach != Reach.NONE ? folder : null;
        for (Folder child : folder.children) {
            Kind kind = kinds.get(child);
            if (!child.isRoot) {
                boolean joins = takesAll || (kind != Kind.APART && (kind != Kind.OTHER || reach == Reach.ALL));
                assign(child, joins ? folder.suite : null, takesAll || (joins && kind == Kind.GROUP));
            }
        }
    }
}
