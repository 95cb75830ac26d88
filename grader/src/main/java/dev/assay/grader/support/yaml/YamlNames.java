package dev.assay.grader.support.yaml;

import dev.assay.grader.support.InputException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds a settings file by its name. Each {@code name} ends in {@code .yaml}, and {@code .yml} does as well. */
public final class YamlNames {
    private YamlNames() {}

    /** The name with the extension {@code .yml}. */
    public static String shortForm(String name) {
        return name.substring(0, name.length() - "yaml".length()) + "yml";
    }

    /** The name under which a directory holds the file; {@code name} if it holds none. */
    public static String in(Path directory, String name) {
        return !Files.exists(directory.resolve(name)) && Files.exists(directory.resolve(shortForm(name)))
                ? shortForm(name)
                : name;
    }

    /**
     * Whether an entry was meant to be the file. Letter case, separators and a leading dot do not count, nor does the
     * {@code .txt} that Notepad adds.
     */
    public static boolean resembles(String entry, String name) {
        if (entry.length() < name.length() - 2
                || !entry.toLowerCase(Locale.ROOT).contains("ml")) {
            return false;
        }
        String letters = letters(entry);
        String plain = letters.endsWith("txt") ? letters.substring(0, letters.length() - "txt".length()) : letters;
        return plain.equals(letters(name)) || plain.equals(letters(shortForm(name)));
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT)
                .replace(".", "")
                .replace("-", "")
                .replace("_", "")
                .replace(" ", "");
    }

    /** An entry that was meant to be the file and is not read: a misnamed one, or {@code .yml} beside {@code .yaml}. */
    public static Optional<String> unread(Collection<String> entries, String name) {
        boolean hasShortForm = entries.contains(shortForm(name));
        if (entries.contains(name) || hasShortForm) {
            return entries.contains(name) && hasShortForm ? Optional.of(shortForm(name)) : Optional.empty();
        }
        String first = null;
        for (String entry : entries) {
            if (resembles(entry, name) && (first == null || entry.compareTo(first) < 0)) {
                first = entry;
            }
        }
        return Optional.ofNullable(first);
    }

    /** The fix for what {@link #unread} finds. */
    public static String fix(String name) {
        return "keep these settings in one file, named " + name;
    }

    /**
     * The file in a directory, if it is there.
     *
     * @throws InputException if the directory has an entry that is {@link #unread}
     */
    public static Optional<Path> find(Path directory, String name) {
        String[] entries = new File(directory.toString()).list();
        Optional<String> unread = entries == null ? Optional.empty() : unread(List.of(entries), name);
        if (unread.isPresent()) {
            throw new InputException(directory + "/" + unread.get(), "this file is not read", fix(name));
        }
        Path file = directory.resolve(in(directory, name));
        return Files.exists(file) ? Optional.of(file) : Optional.empty();
    }
}
