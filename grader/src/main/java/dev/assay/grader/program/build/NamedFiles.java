package dev.assay.grader.program.build;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds the files that a shell would take a command line to name, without running it. */
final class NamedFiles {
    private static final String SEPARATORS = " \t\n;|&<>()`";
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{(\\w+)}|(\\w+))");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)(\\w+)=(.*)");

    private final Map<String, String> variables;
    private final SortedSet<File> found = new TreeSet<>();
    private File directory;
    private String previous = "";

    private NamedFiles(Path directory, Map<String, String> environment) {
        this.directory = directory.toFile();
        this.variables = new TreeMap<>(environment);
        variables.put("PWD", directory.toString());
    }

    /** It follows quotes, backslashes, variables, {@code ~}, {@code cd}, and wildcards in a file's own name. */
    static SortedSet<File> in(String line, Path directory, Map<String, String> environment) {
        NamedFiles files = new NamedFiles(directory, environment);
        files.read(line.replace("$(pwd)", "${PWD}").replace("`pwd`", "${PWD}") + " ");
        return files.found;
    }

    private void read(String line) {
        StringBuilder word = new StringBuilder();
        Matcher variable = VARIABLE.matcher(line);
        char quote = 0;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c == quote || (quote == 0 && "'\"".indexOf(c) >= 0)) {
                quote = c == quote ? 0 : c;
            } else if (quote != '\'' && c == '\\' && i + 1 < line.length()) {
                word.append(line.charAt(++i));
            } else if (quote != '\'' && variable.region(i, line.length()).lookingAt()) {
                word.append(variables.getOrDefault(variable.group(variable.group(1) == null ? 2 : 1), ""));
                i = variable.end() - 1;
            } else if (quote == 0 && c == '~' && word.isEmpty()) {
                word.append(variables.getOrDefault("HOME", "~"));
            } else if (quote != 0 || SEPARATORS.indexOf(c) < 0) {
                word.append(c);
            } else if (!word.isEmpty()) {
                take(word.toString());
                word.setLength(0);
            }
        }
    }

    private void take(String word) {
        Matcher assignment = ASSIGNMENT.matcher(word);
        if (assignment.matches()) {
            variables.put(assignment.group(1), assignment.group(2));
        } else if (previous.equals("cd")) {
            directory = resolve(word);
            variables.put("PWD", directory.toString());
        }
        previous = word;
        List<File> candidates = new ArrayList<>(List.of(resolve(word), resolve(word.substring(word.indexOf('=') + 1))));
        if (word.contains("*") || word.contains("?")) {
            addMatches(resolve(word), candidates);
        }
        for (File file : candidates) {
            if (file.isFile() && file.canRead()) {
                found.add(file);
            }
        }
    }

    private static void addMatches(File pattern, List<File> into) {
        try (DirectoryStream<Path> matches =
                Files.newDirectoryStream(pattern.toPath().resolveSibling("."), pattern.getName())) {
            for (Path match : matches) {
                into.add(new File(pattern.getParentFile(), match.toFile().getName()));
            }
        } catch (IOException | PatternSyntaxException | InvalidPathException e) {
            // The word is not a pattern of files.
        }
    }

    private File resolve(String word) {
        return word.startsWith("/") ? new File(word) : new File(directory, word);
    }
}
