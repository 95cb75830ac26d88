package dev.assay.grader.program.build;

import dev.assay.grader.support.ShellLine;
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
        String plain = line.replace("$(pwd)", "${PWD}").replace("`pwd`", "${PWD}");
        for (ShellLine.Word word : ShellLine.of(plain, SEPARATORS).words()) {
            String text = files.expand(word);
            if (!text.isEmpty()) {
                files.take(text);
            }
        }
        return files.found;
    }

    private String expand(ShellLine.Word word) {
        StringBuilder text = new StringBuilder();
        for (ShellLine.Part part : word.parts()) {
            String raw = part.text();
            if (text.isEmpty() && part.quote() == ShellLine.UNQUOTED && raw.startsWith("~")) {
                text.append(variables.getOrDefault("HOME", "~"));
                raw = raw.substring(1);
            }
            Matcher variable = VARIABLE.matcher(raw);
            while (part.quote() != '\'' && variable.find()) {
                variable.appendReplacement(text, "");
                text.append(variables.getOrDefault(variable.group(variable.group(1) == null ? 2 : 1), ""));
            }
            variable.appendTail(text);
        }
        return text.toString();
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
