package dev.assay.grader.suite.formats.kattis;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.Dialect;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.yaml.Yaml;
import dev.assay.grader.support.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The {@code languages.yaml} beside a package, in which a contest gives problemtools and BAPCtools its judge's commands. They
 * name that judge's tools, so they are not run: only their choice of Python and their macros are taken over.
 */
final class ContestLanguages {
    private static final String FILE = "../languages.yaml";

    /** Options that change what a program does, and not only how it is linked or which warnings it gets. */
    private static final String CHANGES_BEHAVIOUR =
            "-fsanitize=.*|-ftrapv|-fwrapv|-ffast-math|-Ofast|-O0|-m32|-funsigned-char|-ea|-enableassertions";

    private ContestLanguages() {}

    static BuildExtras apply(PackageContext context, BuildExtras extras) {
        Path file = context.location.root().resolveSibling("languages.yaml");
        if (!Files.isRegularFile(file)) {
            return extras;
        }
        Map<String, String> dialects = new TreeMap<>(extras.dialects());
        // Its fixed name keeps it within the boundary, unless it is a link.
        Yaml.read(Files.isSymbolicLink(file) ? context.path(FILE) : file, context.location.where(FILE))
                .map()
                .forEach((code, entry) -> {
                    List<String> run = words(entry, "run");
                    List<String> all = Stream.concat(words(entry, "compile").stream(), run.stream())
                            .toList();
                    List<String> macros = all.stream()
                            .filter(word -> word.startsWith(Dialect.MACRO))
                            .toList();
                    if (code.matches("python[23]")
                            && !run.isEmpty()
                            && !run.get(0).contains("pypy")) {
                        dialects.put(code.equals("python2") ? code : "python", Dialect.PLAIN);
                    } else if (code.matches("c|cpp") && !macros.isEmpty()) {
                        dialects.merge(code, String.join(" ", macros), (usual, added) -> usual + " " + added);
                    }
                    all.stream()
                            .filter(word -> word.matches(CHANGES_BEHAVIOUR))
                            .forEach(word -> context.error(
                                    FindingCode.NOT_CHECKED,
                                    FILE,
                                    "its option " + word + " for " + code + " can change a verdict, and is not applied",
                                    "write it in a table for --languages, and accept this finding"));
                });
        context.findings.add(new Finding(
                Finding.Severity.NOTE,
                FindingCode.LANGUAGE_VERSION,
                null,
                FILE,
                "its choice of Python and its macros apply, but not its compilers, their versions or their other options",
                "if those matter, write them in a table for --languages"));
        return extras.withDialects(dialects);
    }

    /** A command that is a list belongs to a table for {@code --languages}, which may have the same name. */
    private static List<String> words(YamlNode entry, String key) {
        return entry.get(key)
                .filter(YamlNode::isScalar)
                .map(command -> List.of(command.text()
                        .strip()
                        .replaceAll("(?U)(?<=\\s-D)\\s+", "")
                        .split("(?U)\\s+")))
                .orElse(List.of());
    }
}
