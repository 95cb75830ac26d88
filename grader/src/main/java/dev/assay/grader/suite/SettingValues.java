package dev.assay.grader.suite;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.yaml.YamlNode;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Parsers for the values of settings. Each throws {@link BadValueException}. */
public final class SettingValues {
    private SettingValues() {}

    /** The constant whose name is the text, in any letter case. */
    static <E extends Enum<E>> E choice(String text, E[] choices) {
        List<String> names = new ArrayList<>();
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(text.strip())) {
                return choice;
            }
            names.add(choice.name().toLowerCase(Locale.ROOT));
        }
        throw new BadValueException(
                Text.quote(text) + " is not one of the choices", "use one of " + String.join(", ", names));
    }

    public static Boolean toggle(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default ->
                throw new BadValueException(Text.quote(text) + " is neither true nor false", "write true or false");
        };
    }

    /** A boolean of a settings file. Unlike the other parsers, it throws an {@link InputException} with the place. */
    public static boolean toggleAt(YamlNode node) {
        try {
            return toggle(node.text());
        } catch (BadValueException e) {
            throw new InputException(List.of(e.at(node.where())));
        }
    }

    static Double tolerance(String text) {
        double tolerance = number(text);
        if (!Double.isFinite(tolerance) || tolerance < 0) {
            throw new BadValueException(
                    Text.quote(text) + " is not a tolerance", "write a number of 0 or more, like 1e-6");
        }
        return tolerance;
    }

    static Double fullMarks(String text) {
        double points = number(text);
        if (!Double.isFinite(points) || points <= 0) {
            throw new BadValueException(Text.quote(text) + " is not a number above 0", "write it like 10 or 100");
        }
        return points;
    }

    static Map<String, Double> timeFactor(String text) {
        int equals = text.indexOf('=');
        double factor = number(text.substring(equals + 1));
        if (equals <= 0 || !(factor > 0 && factor <= 1000)) {
            throw new BadValueException(
                    Text.quote(text) + " is not a language and a factor above 0 and up to 1000",
                    "write it like python=3");
        }
        return Map.of(text.substring(0, equals).strip().toLowerCase(Locale.ROOT), factor);
    }

    static Path program(String text, Path base) {
        Path path = base.resolve(FileNames.path(text)).normalize();
        if (text.isBlank() || !Files.exists(path)) {
            throw new BadValueException(
                    Text.quote(text) + " does not exist", "name a source file, a source directory or an executable");
        }
        return path;
    }

    static Path included(String text, Path base) {
        Path path = base.resolve(FileNames.path(text)).normalize();
        if (text.isBlank() || !Files.exists(path)) {
            throw new BadValueException(
                    Text.quote(text) + " does not exist", "name a folder of files to add to each solution");
        }
        return path;
    }

    static Path folder(String text, Path base) {
        Path path = base.resolve(FileNames.path(text));
        if (text.isBlank() || !Files.isDirectory(path)) {
            throw new BadValueException(Text.quote(text) + " is not a folder", "name a folder that exists");
        }
        return path;
    }

    static String entryPoint(String text) {
        String place = text.startsWith("./") ? text.substring(2) : text;
        String framed = "/" + place + "/";
        if (place.isBlank() || framed.contains("//") || framed.contains("/../")) {
            throw new BadValueException(
                    Text.quote(text) + " is not a file inside a solution", "write it like hw1.py or src/Main.java");
        }
        return place;
    }

    static String fileName(String text) {
        if (text.isBlank() || text.equals(".") || text.equals("..") || text.contains("/") || text.contains("\0")) {
            throw new BadValueException(
                    Text.quote(text) + " is not a plain file name", "give a name with no folder, like input.txt");
        }
        return text;
    }

    /** A pattern for the names of inputs or of answers. */
    static String namePattern(String text) {
        String pattern = text.startsWith("./") ? text.substring(2) : text;
        String framed = "/" + pattern + "/";
        if (pattern.indexOf('*') != pattern.lastIndexOf('*') || framed.contains("//") || framed.contains("/../")) {
            throw new BadValueException(
                    Text.quote(text) + " is not a relative file name with at most one *",
                    "write it like 'q*.txt' or 'questions/*.txt'; it applies in every subfolder");
        }
        return pattern;
    }

    static Map<String, Double> union(Map<String, Double> earlier, Map<String, Double> later) {
        Map<String, Double> both = new TreeMap<>(earlier);
        both.putAll(later);
        return both;
    }

    static <T> List<T> concat(List<T> earlier, List<T> later) {
        return Stream.concat(earlier.stream(), later.stream()).toList();
    }

    /** A plain decimal number, or NaN. */
    private static double number(String text) {
        try {
            return new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
