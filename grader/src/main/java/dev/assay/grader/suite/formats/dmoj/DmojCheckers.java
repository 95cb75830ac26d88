package dev.assay.grader.suite.formats.dmoj;

import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.SettingValues;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.SourceExtensions;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what judges a DMOJ problem: standard checkers, which may differ by case, a bridged one, or an interactor. */
final class DmojCheckers {
    private static final int USUAL_PRECISION = 6;
    private static final int MAX_PRECISION = 300;

    private final DmojFiles files;
    private final @Nullable JuryProgram interactor;
    private final boolean isReplaced;

    /** Of each case so far, its bridged checker. */
    private final Set<Optional<JuryProgram>> programs = new HashSet<>();

    DmojCheckers(DmojFiles files, Level top, Settings given) throws IOException {
        this.files = files;
        YamlNode interactive = top.get("interactive").orElse(null);
        this.interactor = interactive == null ? null : program(interactive, "interactive");
        this.isReplaced = interactor != null || CheckerConfig.isReplacedBy(given);
    }

    boolean isInteractive() {
        return interactor != null;
    }

    /** Call it after {@link #arguments} has seen every case. */
    CheckerConfig config() {
        List<JuryProgram> checkers = programs.stream().flatMap(Optional::stream).toList();
        return new CheckerConfig(
                isReplaced || !checkers.isEmpty() ? null : CheckerConfig.DMOJ,
                checkers,
                interactor,
                1,
                CheckerConfig.Points.ABSOLUTE,
                null);
    }

    /** A case's standard checker, as {@link CheckerConfig#DMOJ} describes it; empty if something else judges it. */
    List<String> arguments(Level level) throws IOException {
        if (isReplaced) {
            return List.of();
        }
        YamlNode checker = level.get("checker").orElse(null);
        YamlNode none = Yaml.parse("", level.map().where());
        YamlNode args = none;
        String name = "standard";
        if (checker != null && checker.isMap()) {
            checker.allowOnly(List.of("name", "args"));
            name = PackageContext.section(checker, "name").text();
            args = PackageContext.section(checker, "args");
        } else if (checker != null) {
            name = checker.text();
        }
        boolean bridged = name.equals("bridged");
        programs.add(bridged ? Optional.of(program(args, "checker.args")) : Optional.empty());
        if (programs.size() > 1) {
            throw PackageContext.unsupported(
                    level.map(), "a bridged checker for only some cases", "name one checker, at the top of the file");
        }
        return bridged ? List.of() : standard(name, args, checker == null ? none : checker);
    }

    private List<String> standard(String name, YamlNode args, YamlNode checker) {
        // DMOJ ignores the arguments that a checker does not know.
        return switch (name) {
            case "standard", "identical", "unordered" -> List.of(name);
            case "sorted" ->
                List.of(choice(args, "split_on", "lines", "whitespace").equals("lines") ? name : "unordered");
            case "rstripped" ->
                PackageContext.value(args, "filter_new_line")
                                .filter(SettingValues::toggleAt)
                                .isPresent()
                        ? List.of(name, "filter_new_line")
                        : List.of(name);
            case "floats" -> floats(args, choice(args, "error_mode", "default", "absolute", "relative"));
            case "floatsabs" -> floats(args, "absolute");
            case "floatsrel" -> floats(args, "relative");
            default ->
                throw PackageContext.unsupported(
                        checker,
                        "the checker " + Text.quote(name),
                        "use standard, identical, rstripped, floats, floatsabs, floatsrel, sorted, unordered or bridged,"
                                + " or give a program with --checker");
        };
    }

    private static List<String> floats(YamlNode args, String mode) {
        int digits = PackageContext.value(args, "precision")
                .map(node -> PackageContext.wholeNumber(node, -MAX_PRECISION, MAX_PRECISION))
                .orElse(USUAL_PRECISION);
        return List.of("floats", Integer.toString(digits), mode);
    }

    /** The first choice is the default. */
    private static String choice(YamlNode map, String key, String... choices) {
        YamlNode node = PackageContext.value(map, key).orElse(null);
        if (node != null && !List.of(choices).contains(node.text())) {
            throw PackageContext.unsupported(
                    node, key + " " + Text.quote(node.text()), "use one of " + String.join(", ", choices));
        }
        return node == null ? choices[0] : node.text();
    }

    /** The first of its files that is a source is the program, and the others are built with it. */
    private JuryProgram program(YamlNode map, String key) throws IOException {
        for (String unsupported : List.of("flags", "args_format_string")) {
            YamlNode node = PackageContext.value(map, unsupported).orElse(null);
            if (node != null && !node.texts().isEmpty()) {
                throw PackageContext.unsupported(
                        node, key + "." + unsupported, "change the program so that it needs none, and remove the key");
            }
        }
        map.allowOnly(List.of(("files lang type feedback flags args_format_string unbuffered time_limit memory_limit"
                        + " compiler_time_limit preprocessing_time")
                .split(" ")));
        JuryProgram.Protocol protocol =
                choice(map, "type", "default", "testlib").equals("testlib")
                        ? JuryProgram.Protocol.TESTLIB
                        : JuryProgram.Protocol.DMOJ;
        YamlNode named = PackageContext.section(map, "files");
        List<YamlNode> names = named.isScalar() ? List.of(named) : named.list();
        YamlNode main = names.stream()
                .filter(name -> SourceExtensions.includes(name.text()))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        map.where(), key + ".files names no source file", "name one, as in \"files: checker.cpp\""));
        JuryProgram program = ProgramFinder.juryProgram(main.text(), files.own(main));
        Set<Path> resources = new LinkedHashSet<>(program.resources());
        names.stream()
                .map(files::own)
                .filter(file -> !file.equals(program.path()))
                .forEach(resources::add);
        return program.withProtocol(protocol).withResources(List.copyOf(resources));
    }
}
