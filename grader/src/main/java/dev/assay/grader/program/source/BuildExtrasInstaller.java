package dev.assay.grader.program.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.Encoding;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds to a program's files what its package supplies: included files, and the values of constants. */
public final class BuildExtrasInstaller {
    private static final long LARGEST_TEXT = 4 * Units.MIB;

    private BuildExtrasInstaller() {}

    /**
     * Returns the program's language and sources after the additions. Its own files decide its language.
     *
     * @throws SourceFiles.Refused if the package does not allow that language
     */
    public static DetectedLanguage apply(
            Source.Recipe recipe, SourceFiles files, DetectedLanguage found, Languages languages, WorkDirectory work)
            throws IOException {
        BuildExtras buildExtras = recipe.buildExtras();
        Language language = found.language();
        String driver = language == null ? null : pythonDriver(buildExtras, language);
        if (driver != null && files.places().size() == 1) {
            files.move(found.main(), "solution.py");
        }
        Map<String, Path> own = new HashMap<>();
        files.places().forEach(place -> own.put(place, files.file(place)));
        Path include = language == null ? null : include(buildExtras, language);
        if (include != null) {
            files.add(include);
        }
        for (Path resource : language == null ? List.<Path>of() : buildExtras.resources()) {
            files.add(resource);
        }
        fillConstants(recipe, files, own, work);
        if (language == null) {
            return found;
        }
        String entry = driver != null
                ? driver
                : recipe.entry() == null
                                && own.size() == 1
                                && !language.startsFromClass()
                                && !hasMain(files, own.keySet(), language, languages)
                        ? found.main()
                        : recipe.entry();
        return DetectedLanguage.of(
                        files, new Source.Recipe(recipe.trusted(), language.id(), entry, List.of()), languages)
                .orElse(found);
    }

    private static void fillConstants(
            Source.Recipe recipe, SourceFiles files, Map<String, Path> own, WorkDirectory work) throws IOException {
        BuildExtras buildExtras = recipe.buildExtras();
        for (String place : buildExtras.constants().isEmpty() ? List.<String>of() : List.copyOf(files.places())) {
            Path file = files.file(place);
            // In a student's source, {{n}} is more likely an initialiser than a constant.
            if ((recipe.isPackaged() || !file.equals(own.get(place))) && Files.size(file) <= LARGEST_TEXT) {
                fill(buildExtras, files, place, work);
            }
        }
    }

    /** The name of the resource that imports a Python solution, which Polygon calls {@code solution}; null if none does. */
    private static @Nullable String pythonDriver(BuildExtras buildExtras, Language language) throws IOException {
        for (Path resource : language.id().startsWith("python") ? buildExtras.resources() : List.<Path>of()) {
            String name = FileNames.name(resource);
            if (name.endsWith(".py")
                    && Pattern.compile("(?m)^[ \\t]*+(?:from|import(?:.*,)?)[ \\t]*+solution\\b")
                            .matcher(Encoding.decode(ByteSource.of(resource).head((int) LARGEST_TEXT)))
                            .find()) {
                return name;
            }
        }
        return null;
    }

    /** Whether the package supplied a driver, which is then the program's entry point. */
    private static boolean hasMain(SourceFiles files, Set<String> own, Language language, Languages languages) {
        return files.places().stream()
                .anyMatch(place -> !own.contains(place)
                        && DetectedLanguage.isMainName(place)
                        && languages.ofFile(place).filter(language::equals).isPresent());
    }

    private static @Nullable Path include(BuildExtras buildExtras, Language language) throws SourceFiles.Refused {
        List<String> names = new ArrayList<>(List.of(language.id()));
        names.addAll(language.aliases());
        // A code such as cppgmp is the same language with a library.
        for (String code : buildExtras.languages()) {
            if (names.contains(code.replaceFirst("(gmp|numpy|algs4)$", ""))) {
                names.add(code);
            }
        }
        if (!buildExtras.languages().isEmpty() && Collections.disjoint(names, buildExtras.languages())) {
            throw new SourceFiles.Refused("the problem allows only " + String.join(", ", buildExtras.languages()));
        }
        Path include = buildExtras.include();
        names.add("default");
        return include == null
                ? null
                : names.stream()
                        .map(include::resolve)
                        .filter(Files::isDirectory)
                        .findFirst()
                        .orElse(null);
    }

    /** Works on bytes, so that a file in any encoding keeps the rest of its content. */
    private static void fill(BuildExtras buildExtras, SourceFiles files, String place, WorkDirectory work)
            throws IOException {
        Map<String, String> asBytes = new HashMap<>();
        buildExtras
                .constants()
                .forEach((name, value) ->
                        asBytes.put(name, new String(value.getBytes(UTF_8), StandardCharsets.ISO_8859_1)));
        String text = Files.readString(files.file(place), StandardCharsets.ISO_8859_1);
        String filled = new BuildExtras(null, List.of(), asBytes, List.of()).fill(text);
        if (!filled.equals(text)) {
            files.replace(place, Files.writeString(work.newPath("filled"), filled, StandardCharsets.ISO_8859_1));
        }
    }
}
