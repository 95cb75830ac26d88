package dev.assay.grader.suite.formats;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.CaseFiles;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.TextFiles;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNames;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One package while it is read: its files, and what has been found wrong with them. */
public final class PackageContext {
    /** Keys that cannot change a verdict or a score, whether or not a format has them. */
    private static final List<String> DESCRIPTIVE_KEYS = List.of(
            ("name title short_name label id uuid version author authors credits source source_url url origin contest year"
                            + " license rights_owner copyright embargo_until keywords tags category categories difficulty color"
                            + " description comment notes hint full_feedback show_test_data_groups model_solution")
                    .split(" "));

    public final SuiteLocation location;
    public final List<Finding> findings = new ArrayList<>();
    private final Path realRoot;

    public PackageContext(SuiteLocation location) {
        this.location = location;
        this.realRoot = FileTrees.real(location.root());
    }

    /** For reading more of a suite that was found earlier. */
    public static PackageContext of(Suite suite) {
        return new PackageContext(new SuiteLocation(
                suite.name(),
                suite.origin(),
                suite.root(),
                suite.origin().toString(),
                false,
                suite.config().boundary()));
    }

    /** @throws InputException if the package may not reach that file */
    public Path path(String relative) {
        return location.boundary().checked(location.root().resolve(FileNames.path(relative)), location.shown());
    }

    public boolean hasDirectory(String relative) {
        return Files.isDirectory(path(relative));
    }

    public boolean hasFile(String relative) {
        return Files.isRegularFile(path(relative));
    }

    /** An absent file reads as an empty one. */
    public YamlNode yaml(String relative) {
        return hasFile(relative)
                ? Yaml.read(path(relative), location.where(relative))
                : Yaml.parse("", location.where(relative));
    }

    /** A settings file of up to 1 MiB. */
    public String text(String relative) throws IOException {
        byte[] bytes = ByteSource.of(path(relative)).head(Yaml.MAX_BYTES + 1);
        if (bytes.length > Yaml.MAX_BYTES) {
            throw new InputException(
                    location.where(relative),
                    "it is larger than " + Units.size(Yaml.MAX_BYTES),
                    "check that it is the right file");
        }
        try {
            return TextFiles.read(ByteSource.of(bytes));
        } catch (BadValueException e) {
            throw new InputException(List.of(e.at(location.where(relative))));
        }
    }

    /** The names in a directory, except hidden ones; none if it is absent. */
    public List<String> names(String relative) throws IOException {
        Path folder = relative.isEmpty() ? location.root() : path(relative);
        return Files.isDirectory(folder)
                ? FileTrees.list(folder).stream()
                        .map(FileNames::name)
                        .filter(name -> !name.startsWith("."))
                        .toList()
                : List.of();
    }

    public void error(FindingCode code, @Nullable String path, String message, String fix) {
        findings.add(Finding.error(code, null, path, message, fix));
    }

    public void warning(FindingCode code, @Nullable String path, String message, String fix) {
        findings.add(Finding.warning(code, null, path, message, fix));
    }

    public void notChecked(String path, String message, String fix) {
        warning(FindingCode.NOT_CHECKED, path, message, fix);
    }

    /**
     * Reports the keys of a map that are not among {@code known}, which are separated by spaces. Such a key is an error,
     * unless it is empty or only describes the problem.
     */
    public void expectKeys(String file, String prefix, YamlNode map, String known) {
        List<String> keys = List.of(known.split(" "));
        for (Map.Entry<String, YamlNode> entry : map.map().entrySet()) {
            String key = entry.getKey();
            if (!keys.contains(key)) {
                Optional<String> meant = Spelling.closest(key, keys);
                boolean describes = meant.or(() -> Spelling.closest(key, DESCRIPTIVE_KEYS))
                        .filter(DESCRIPTIVE_KEYS::contains)
                        .isPresent();
                findings.add(new Finding(
                        describes || entry.getValue().isNull() ? Finding.Severity.WARNING : Finding.Severity.ERROR,
                        FindingCode.UNKNOWN_KEY,
                        null,
                        file,
                        "the key " + Text.quote(prefix + key) + " is not part of the format, and is ignored",
                        meant.map(word -> "did you mean " + word + "?").orElse("remove it")));
            }
        }
    }

    /** Reports a file that has {@code .yml} where the format wants this name, which ends in {@code .yaml}. */
    public void expectExtension(String relative) {
        String other = YamlNames.shortForm(relative);
        if (hasFile(other) && !hasFile(relative)) {
            error(
                    FindingCode.SETTINGS_NOT_READ,
                    other,
                    "the format has no such file, so it is not read",
                    "rename it to " + relative);
        }
    }

    /** Whether a file of a case holds data. If not, an error says why. */
    public boolean isUsable(String relative) throws IOException {
        Path file = path(relative);
        Optional<Finding> fault = CaseFiles.fault(file, relative);
        fault.ifPresent(findings::add);
        if (fault.isEmpty()
                && Files.isSymbolicLink(file)
                && !FileTrees.real(file).startsWith(realRoot)) {
            warning(
                    FindingCode.LINK_LEAVES_PACKAGE,
                    relative,
                    "this link leads out of the package, so a copy of the package will lack it",
                    "replace it with the file");
        }
        return fault.isEmpty();
    }

    /**
     * A file of a case, in a format whose scores would be wrong if the case were left out.
     *
     * @throws InputException if it holds no data
     */
    public Path data(String relative) throws IOException {
        if (!isUsable(relative)) {
            Finding fault = findings.get(findings.size() - 1);
            throw new InputException(
                    location.where(relative), fault.message(), Objects.requireNonNullElse(fault.fix(), "restore it"));
        }
        return path(relative);
    }

    /** The settings with one more, which the package states at {@code where}. */
    public Settings with(Settings settings, Setting<?> setting, String text, String where) {
        return parsed(text, where, value -> settings.withText(setting, value, location.root()));
    }

    public void noteMissingTimeLimit(Settings settings) {
        if (settings.get(Setting.TIME_LIMIT).isEmpty()) {
            findings.add(Finding.note(
                    FindingCode.NO_TIME_LIMIT,
                    null,
                    null,
                    "the package states no time limit, so " + Units.time(settings.timeLimit())
                            + " applies; -t sets one, and assay validate infers one"));
        }
    }

    /** The error for a part of a format that Assay cannot judge by. {@code what} names its key. */
    public static InputException unsupported(YamlNode node, String what, String fix) {
        return new InputException(node.where(), what + " is not supported", fix);
    }

    /** The normal form of a path that a package names, which must not lead out of it. */
    public static String inside(String path, String where) {
        Path normal = path.indexOf(0) >= 0 ? null : FileNames.path(path).normalize();
        if (normal == null || normal.isAbsolute() || normal.startsWith("..")) {
            throw new InputException(
                    where, Text.quote(path) + " lies outside the package", "give a path below the package's folder");
        }
        return normal.toString();
    }

    /** A regular expression that may name its groups as Python does. */
    public static Pattern pythonPattern(String regex, String where) {
        try {
            return Pattern.compile(regex.replace("(?P<", "(?<"));
        } catch (PatternSyntaxException e) {
            throw new InputException(
                    where, Text.quote(regex) + " is not a regular expression: " + e.getDescription(), "correct it");
        }
    }

    public static double points(String text, String where) {
        double points = number(text, where);
        if (points < 0) {
            throw new InputException(where, "points cannot be negative", "give 0 or more");
        }
        return points;
    }

    public static int wholeNumber(YamlNode node, int least, int most) {
        double value = number(node);
        if (value < least || value > most || value != Math.rint(value)) {
            throw new InputException(
                    node.where(),
                    Text.quote(node.text()) + " cannot be used here",
                    "give a whole number from " + least + " to " + most);
        }
        return (int) value;
    }

    /** The value of a key, unless it is absent or left empty. */
    public static Optional<YamlNode> value(YamlNode map, String key) {
        return map.get(key).filter(node -> !node.isNull());
    }

    /** The map under a key; an empty one if the key is absent. */
    public static YamlNode section(YamlNode map, String key) {
        return map.get(key).orElseGet(() -> Yaml.parse("", map.where()));
    }

    /** A list of words, or one text that is split at white space. */
    public static List<String> words(YamlNode node) {
        return node.isScalar()
                ? Stream.of(node.text().split("\\s+"))
                        .filter(word -> !word.isEmpty())
                        .toList()
                : node.texts();
    }

    public static double number(YamlNode node) {
        return number(node.text(), node.where());
    }

    public static double number(String text, String where) {
        try {
            double value = new BigDecimal(text.strip()).doubleValue();
            if (Double.isFinite(value)) {
                return value;
            }
        } catch (NumberFormatException e) {
            // Reported below.
        }
        throw new InputException(where, Text.quote(text.strip()) + " is not a number", "write it like 2 or 1.5");
    }

    /** Parses a value, and reports its location if it is invalid. */
    public static <T> T parsed(String text, String where, Function<String, T> parser) {
        try {
            return parser.apply(text.strip());
        } catch (BadValueException e) {
            throw new InputException(List.of(e.at(where)));
        }
    }
}
