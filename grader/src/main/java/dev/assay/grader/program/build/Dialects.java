package dev.assay.grader.program.build;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.suite.Dialect;
import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Builds a program in the {@link Dialect} that its package's judge uses, and remembers what was used. A language that
 * the user has redefined is built as the user says. Thread-safe.
 */
final class Dialects {
    private static final int MAX_SCANNED = 1 << 18;
    private static final Set<String> CPYTHON_LIBRARIES = Set.of("numpy", "scipy", "sympy", "pandas", "networkx");

    /** Gives Node.js the input and output of SpiderMonkey's shell. It has no braces, since those mark placeholders. */
    private static final String SPIDERMONKEY_SHELL = String.join(
            " ",
            "((fs, buffer, lines, next, rest, size) => (",
            "globalThis.readline = () => next < lines.length ? lines[next++]",
            ": (size = fs.readSync(0, buffer)) > 0",
            "? (lines = (rest + buffer.latin1Slice(0, size)).split('\\n'), rest = lines.pop(), next = 0, readline())",
            ": ([size, rest] = [rest, ''], size || null),",
            "globalThis.putstr = (text) => void process.stdout.write(String(text)),",
            "globalThis.print = (...words) => putstr(words.map(String).join(' ') + '\\n'),",
            "globalThis.quit = process.exit))(require('fs'), Buffer.alloc(1 << 16), [], 0, '');",
            "require(require('path').resolve(process.argv[1]));");

    private final Languages languages;
    private final Map<String, DialectRemark> remarks = new ConcurrentHashMap<>();

    /** Builds one program with a row of the language table. */
    @FunctionalInterface
    interface Attempt {
        Build with(Language row) throws IOException;
    }

    /** Compiled only when a program has a dialect. */
    private static final class Patterns {
        static final Pattern UNKNOWN_VERSION = Pattern.compile(
                "(?:unrecognized command.line option|invalid value).*-std=|release version \\d+ not supported");
    }

    Dialects(Languages languages) {
        this.languages = languages;
    }

    /** How a source that has been built was built, as in "PyPy 3, as the format's judges use". */
    Optional<DialectRemark> remark(Source source) {
        return Optional.ofNullable(remarks.get(source.buildKey()));
    }

    Build build(Language language, Source source, SourceFiles files, Attempt attempt) throws IOException {
        String dialect = dialectOf(language, source.recipe());
        if (dialect == null || dialect.equals(Dialect.PLAIN)) {
            return attempt.with(language);
        }
        if (dialect.equals(Dialect.SPIDERMONKEY)) {
            return inSpiderMonkeyShell(language, source, attempt);
        }
        if (languages.isRedefined(language)) {
            return dialect.equals(Dialect.NEWEST)
                    ? attempt.with(language)
                    : noting(source, attempt.with(language), language.name() + " as your language table defines it");
        }
        int macros = dialect.indexOf(Dialect.MACRO);
        return macros < 0
                ? inDialect(language, dialect, source, files, attempt)
                : inDialect(
                        withFlags(
                                language,
                                language.buildCommand(),
                                dialect.substring(macros).split(" ")),
                        dialect.substring(0, macros).strip(),
                        source,
                        files,
                        attempt);
    }

    private Build inDialect(Language language, String dialect, Source source, SourceFiles files, Attempt attempt)
            throws IOException {
        return switch (dialect) {
            case "" -> attempt.with(language);
            case Dialect.PYPY -> withPyPy(language, source, files, attempt);
            case Dialect.GMP -> noting(source, attempt.with(withGmp(language)), language.name() + " with GMP");
            case Dialect.NEWEST -> withNewestIfNeeded(language, source, attempt);
            default -> inVersion(language, dialect, source, attempt);
        };
    }

    private static @Nullable String dialectOf(Language language, Source.Recipe recipe) {
        String own = recipe.language() == null ? null : Dialect.of(recipe.language());
        return own != null ? own : recipe.buildExtras().dialects().get(language.id());
    }

    private Build withPyPy(Language python, Source source, SourceFiles files, Attempt attempt) throws IOException {
        Language pypy = languages
                .named(python.id().equals("python2") ? "pypy2" : "pypy3")
                .orElseThrow();
        String library = cpythonLibrary(files);
        if (library != null) {
            return noting(source, attempt.with(python), "CPython and not PyPy, because of " + library);
        }
        Build build = attempt.with(pypy);
        if (!(build instanceof Build.Failed failed)) {
            return noting(source, build, pypy.name() + ", as the package's judge does");
        }
        boolean absent = failed.verdict() == Verdict.SKIPPED;
        return noting(
                source,
                attempt.with(python),
                absent,
                absent
                        ? "CPython, but the package's judge uses PyPy, which is often many times faster (install "
                                + pypy.install() + ")"
                        : "CPython, since the installed PyPy does not accept the syntax");
    }

    private static @Nullable String cpythonLibrary(SourceFiles files) throws IOException {
        for (String place : files.places()) {
            String text = place.contains(".py") ? CleanText.head(files.file(place), MAX_SCANNED) : "";
            for (CodeScanner.Import one : CodeScanner.pythonImports(
                    CodeScanner.scan(text, CodeScanner.Style.HASH).code())) {
                if (CPYTHON_LIBRARIES.contains(one.top())) {
                    return one.top();
                }
            }
        }
        return null;
    }

    private Build withNewestIfNeeded(Language cpp, Source source, Attempt attempt) throws IOException {
        Build usual = attempt.with(cpp);
        if (!(usual instanceof Build.Failed failed && failed.rejected())) {
            return usual;
        }
        if (attempt.with(withStandard(cpp, "23")) instanceof Build.Ready ready) {
            return noting(source, ready, "C++23, as the package's judge does");
        }
        // An old package's own programs may use names that the library has taken since, such as size.
        return (source.isTrusted() || source.recipe().isPackaged())
                        && attempt.with(withStandard(cpp, "14")) instanceof Build.Ready ready
                ? noting(source, ready, "C++14, and would not compile on a judge with a newer version")
                : usual;
    }

    private Build inVersion(Language language, String version, Source source, Attempt attempt) throws IOException {
        boolean isJava = language.startsFromClass();
        String name = language.name() + (isJava ? " " : "") + version;
        Language row = isJava
                ? withFlags(language, language.buildCommand(), "--release", version)
                : withFlags(language, withStandard(language, version).buildCommand(), "-DONLINE_JUDGE");
        Build build = attempt.with(row);
        if (build instanceof Build.Failed failed
                && Patterns.UNKNOWN_VERSION.matcher(failed.message()).find()) {
            return noting(
                    source,
                    attempt.with(isJava ? language : withFlags(language, language.buildCommand(), "-DONLINE_JUDGE")),
                    "the usual " + language.name() + ", since the installed compiler lacks " + name);
        }
        return noting(source, build, name + ", as the package declares");
    }

    private static Language withStandard(Language language, String version) {
        List<String> build = new ArrayList<>(language.buildCommand());
        build.replaceAll(word -> word.startsWith("-std=") ? word.replaceFirst("\\d+$", version) : word);
        return language.withBuildCommand(build);
    }

    private static Language withFlags(Language language, List<String> command, String... flags) {
        List<String> build = new ArrayList<>(command);
        build.addAll(1, List.of(flags));
        return language.withBuildCommand(build);
    }

    private static Language withGmp(Language language) {
        List<String> build = new ArrayList<>(language.buildCommand());
        build.addAll(language.id().equals("c") ? List.of("-lgmp") : List.of("-lgmpxx", "-lgmp"));
        return language.withBuildCommand(build);
    }

    private Build inSpiderMonkeyShell(Language node, Source source, Attempt attempt) throws IOException {
        Language own = languages.named(Dialect.SPIDERMONKEY).orElse(null);
        if (own != null) {
            return attempt.with(own);
        }
        List<String> run = new ArrayList<>(node.run());
        run.addAll(Math.max(1, run.indexOf("{main}")), List.of("-e", SPIDERMONKEY_SHELL));
        return noting(
                source,
                attempt.with(node.withRun(run)),
                "Node.js, with the readline() and print() of SpiderMonkey's shell");
    }

    private Build noting(Source source, Build build, String remark) {
        return noting(source, build, false, remark);
    }

    private Build noting(Source source, Build build, boolean isStandIn, String remark) {
        if (!(build instanceof Build.Failed failed) || failed.verdict() == Verdict.CE) {
            remarks.put(source.buildKey(), new DialectRemark(remark, isStandIn));
        }
        return build;
    }
}
