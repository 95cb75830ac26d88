package dev.assay.grader.suite.formats.kattis;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.suite.Dialect;
import dev.assay.grader.suite.SourceExtensions;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The format's language table, where it differs from Assay's own. */
final class KattisLanguages {
    /** The codes that stand for a language with a library. */
    private static final Map<String, String> WITH_LIBRARY = Map.of(
            "cgmp", Dialect.code("c", Dialect.GMP),
            "cppgmp", Dialect.code("cpp", Dialect.GMP),
            "python3numpy", Dialect.code("python", Dialect.PLAIN),
            "javaalgs4", Dialect.code("java", Dialect.PLAIN));

    private static final int SEARCHED_BYTES = 1 << 18;

    private KattisLanguages() {}

    /** What Assay calls the language with one of the format's codes, or names such as {@code Python 3}. */
    static String ofCode(String code) {
        String plain = code.toLowerCase(Locale.ROOT).replace(" ", "");
        return plain.equals(Dialect.SPIDERMONKEY)
                ? Dialect.code("javascript", plain)
                : WITH_LIBRARY.getOrDefault(plain, plain);
    }

    /** The dialect of each language, in a problem that lists these codes. Python is PyPy, as in problemtools. */
    static Map<String, String> dialects(List<String> allowed) {
        Map<String, String> dialects =
                new TreeMap<>(Map.of("python", Dialect.PYPY, "python2", Dialect.PYPY, "cpp", Dialect.NEWEST));
        WITH_LIBRARY.forEach((code, own) -> {
            if (allowed.contains(code) && !allowed.contains(code.replaceFirst("(gmp|numpy|algs4)$", ""))) {
                dialects.put(Dialect.languageOf(own), requireNonNull(Dialect.of(own)));
            }
        });
        return dialects;
    }

    /** The language of a file or a folder, if Assay's own table would give another; otherwise null. */
    static @Nullable String of(Path program) throws IOException {
        List<Path> files = Files.isDirectory(program)
                ? FileTrees.list(program).stream()
                        .filter(Files::isRegularFile)
                        .filter(SourceExtensions::includes)
                        .toList()
                : List.of(program);
        if (files.stream().anyMatch(file -> FileNames.name(file).endsWith(".pm"))) {
            return "perl";
        }
        boolean isProlog = !files.isEmpty();
        for (Path file : files) {
            isProlog &= FileNames.name(file).endsWith(".pl") && !firstLine(file).matches("#!.*perl.*");
        }
        if (isProlog) {
            return "prolog";
        }
        if (files.size() == 1 && needsSpiderMonkey(files.get(0))) {
            return ofCode(Dialect.SPIDERMONKEY);
        }
        for (Path file : files) {
            String language = ProgramFinder.language(file);
            if (language != null
                    && files.stream().allMatch(other -> FileNames.name(other).endsWith(".py"))) {
                return language;
            }
        }
        return null;
    }

    /** Older judges ran JavaScript in SpiderMonkey's shell, which has a {@code readline()} that Node.js lacks. */
    private static boolean needsSpiderMonkey(Path file) throws IOException {
        if (!FileNames.name(file).endsWith(".js") || !Files.isRegularFile(file)) {
            return false;
        }
        String text = CleanText.head(file, SEARCHED_BYTES);
        List<String> tokens = CodeScanner.tokens(
                CodeScanner.scan(text, CodeScanner.Style.JAVASCRIPT).code());
        boolean usesNode = tokens.contains("require")
                || tokens.contains("import")
                || Collections.indexOfSubList(tokens, List.of("process", ".")) >= 0;
        return !usesNode && Collections.indexOfSubList(tokens, List.of("readline", "(", ")")) >= 0;
    }

    private static String firstLine(Path file) throws IOException {
        return Files.isRegularFile(file)
                ? CleanText.head(file, 256).lines().findFirst().orElse("")
                : "";
    }
}
