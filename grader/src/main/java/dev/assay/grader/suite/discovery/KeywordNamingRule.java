package dev.assay.grader.suite.discovery;

import dev.assay.grader.suite.discovery.DataFile.Likeness;
import dev.assay.grader.suite.discovery.DataFile.Role;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The general rule: the last role word in a path says whether it is an input or an answer, and two paths belong together
 * if they are the same without their role words.
 */
final class KeywordNamingRule implements NamingRule {
    private static final int INPUT = 0;
    /** Worse than the rank of every role word. */
    private static final int NONE = 5;

    /** Role words, with {@link #INPUT} or the rank of an answer. */
    private static final Map<String, Integer> WORDS = new HashMap<>();
    /** Words too common to trust. They count only as an extension or before a number, where nothing else gives a role. */
    private static final Map<String, Integer> WEAK_WORDS =
            Map.of("i", INPUT, "a", 3, "ok", 3, "exp", 2, "o", 4, "res", 4, "result", 4);

    static {
        String[] byRank = {
            "in inp input inputs stdin", "ans", "answer answers expected expect", "out ou output outputs stdout sol std"
        };
        for (int rank = 0; rank < byRank.length; rank++) {
            for (String word : byRank[rank].split(" ", -1)) {
                WORDS.put(word, rank);
            }
        }
    }

    /**
     * What the files in a folder inherit from it.
     *
     * @param rank of the nearest folder whose name ends in a role word
     */
    private record Context(String key, int rank, Likeness likeness) {}

    private final Map<Folder, Context> contexts = new HashMap<>();

    @Override
    public @Nullable String classify(DataFile file) {
        FileNameTokens words = new FileNameTokens(file.name);
        if (IgnoredFiles.includes(words.lower())) {
            return null;
        }
        Context context = context(file.folder);
        int count = words.count > 1 && isNeutralExtension(words, words.count - 1) ? words.count - 1 : words.count;
        int mark = -1;
        int rank = NONE;
        int second = context.rank();
        StringBuilder key = new StringBuilder(context.key());
        for (int i = 0; i < count; i++) {
            String word = words.get(i);
            Integer role = WORDS.get(word);
            if (role == null) {
                append(key, word);
            } else if (mark != 0 || i == 1 || isTrailing(words, i, count)) {
                second = better(second, rank);
                rank = role;
                mark = i;
            }
        }
        if (mark >= 0) {
            mark(file, words, mark, rank, second);
            boolean isPlain = mark == count - 1 || words.isNumber(count - 1);
            file.likeness =
                    words.isExtension(mark) || (isPlain && words.hasNumber()) ? Likeness.CLEAR : Likeness.POSSIBLE;
        } else if (context.rank() != NONE) {
            file.role = context.rank() == INPUT ? Role.INPUT : Role.ANSWER;
            file.rank = context.rank() * (NONE + 1) + NONE;
            file.likeness = context.likeness();
        } else {
            return classifyWeakly(file, words, count, context.key());
        }
        return key.toString();
    }

    /** A role word at the start of a name overrides one in the middle, as in {@code output-all-in-one.txt}. */
    private static boolean isTrailing(FileNameTokens words, int index, int count) {
        return index == count - 1 || (index == count - 2 && words.isNumber(count - 1));
    }

    private static @Nullable String classifyWeakly(DataFile file, FileNameTokens words, int count, String folderKey) {
        file.likeness = Likeness.FAINT;
        int mark = -1;
        if (count > 1 && words.isExtension(count - 1) && WEAK_WORDS.containsKey(words.get(count - 1))) {
            mark = count - 1;
        } else if (count == 2
                && words.isNumber(1)
                && words.end(0) < words.start(1)
                && !words.get(0).equals("a")
                && WEAK_WORDS.containsKey(words.get(0))) {
            mark = 0;
        }
        if (mark >= 0) {
            mark(file, words, mark, WEAK_WORDS.getOrDefault(words.get(mark), NONE), NONE);
        }
        StringBuilder key = new StringBuilder(folderKey);
        for (int i = 0; i < count; i++) {
            if (i != mark) {
                append(key, words.get(i));
            }
        }
        return key.toString();
    }

    /** Other answer words break ties, so that {@code expected_output.txt} beats {@code output.txt}. */
    private static void mark(DataFile file, FileNameTokens words, int index, int rank, int second) {
        file.role = rank == INPUT ? Role.INPUT : Role.ANSWER;
        file.rank = rank * (NONE + 1) + better(NONE, second);
        file.markStart = words.start(index);
        file.markEnd = words.end(index);
    }

    private static int better(int rank, int other) {
        return rank == INPUT ? other : other == INPUT ? rank : Math.min(rank, other);
    }

    /** Only numbers need a separator: {@code 1-12} is not {@code 11-2}. */
    private static void append(StringBuilder key, String word) {
        key.append(word);
        if (word.charAt(0) <= '9') {
            key.append('.');
        }
    }

    private static boolean isNeutralExtension(FileNameTokens words, int index) {
        return words.isExtension(index)
                && (words.lower().endsWith(".txt") || words.lower().endsWith(".dat"));
    }

    private Context context(Folder folder) {
        Context context = contexts.get(folder);
        if (context == null) {
            context = folder.parent == null
                    ? new Context("", NONE, Likeness.FAINT)
                    : below(context(folder.parent), folder.name);
            contexts.put(folder, context);
        }
        return context;
    }

    private static Context below(Context parent, String name) {
        FileNameTokens words = new FileNameTokens(name);
        int count = words.count;
        int rank = NONE;
        for (Integer role; count > 0 && (role = WORDS.get(words.get(count - 1))) != null; count--) {
            rank = rank == NONE || rank == INPUT ? Math.min(rank, role) : better(rank, role);
        }
        if (rank == NONE) {
            // Folders below out/ hold build output as often as they hold answers.
            return new Context(
                    parent.key() + name + "/",
                    parent.rank(),
                    parent.rank() == INPUT ? parent.likeness() : Likeness.FAINT);
        }
        if (count == 0) {
            return new Context(parent.key(), rank, Likeness.CLEAR);
        }
        return new Context(parent.key() + name.substring(0, words.end(count - 1)) + "/", rank, Likeness.FAINT);
    }

    @Override
    public String stem(DataFile input) {
        String name = input.name;
        int end = name.length();
        if (input.markEnd <= end - 4
                && (name.regionMatches(true, end - 4, ".txt", 0, 4)
                        || name.regionMatches(true, end - 4, ".dat", 0, 4))) {
            end -= 4;
        }
        int before = input.markStart;
        int after = input.markEnd;
        while (after > 0 && after < end && FileNameTokens.isSeparator(name.charAt(after))) {
            after++;
        }
        if (after == end && before > 0 && FileNameTokens.isSeparator(name.charAt(before - 1))) {
            before--;
        }
        return name.substring(0, before).concat(name.substring(after, end));
    }

    @Override
    public boolean isRoleFolder(Folder folder) {
        FileNameTokens words = new FileNameTokens(folder.name);
        return words.count > 0 && WORDS.containsKey(words.get(words.count - 1));
    }
}
