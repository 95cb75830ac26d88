package dev.assay.grader.program.source;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.program.Source;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.Encoding;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The language, the sources and the entry point that were detected among a program's files.
 *
 * @param language null for an executable
 * @param sources the relative paths of the files in that language
 * @param main the relative path of the file that it starts from
 */
public record DetectedLanguage(@Nullable Language language, List<String> sources, String main) {
    private static final int HEAD = 256;
    private static final Set<String> MAIN_NAMES = Set.of("main", "__main__", "index");

    /** Empty if nothing there is a program. */
    public static Optional<DetectedLanguage> of(SourceFiles files, Source.Recipe recipe, Languages languages)
            throws IOException {
        String only = files.places().size() == 1 ? files.places().iterator().next() : null;
        if (only != null && recipe.language() == null && isBinary(files.file(only))) {
            return Optional.of(new DetectedLanguage(null, List.of(), only));
        }
        Map<String, List<String>> byLanguage = new TreeMap<>();
        for (String place : files.places()) {
            Optional<Language> language = languageOf(place, files.file(place), only != null, languages);
            if (language.isPresent() && !("/" + place).contains("/node_modules/")) {
                byLanguage.putIfAbsent(language.get().id(), new ArrayList<>());
                requireNonNull(byLanguage.get(language.get().id())).add(place);
            }
        }
        String id = recipe.language() != null ? recipe.language() : likeliest(byLanguage, languages);
        if (id == null) {
            return only != null && isProgram(files.file(only))
                    ? Optional.of(new DetectedLanguage(null, List.of(only), only))
                    : Optional.empty();
        }
        Language language = languages.named(id).orElse(null);
        List<String> sources =
                language == null ? List.of() : byLanguage.getOrDefault(language.id(), List.copyOf(files.places()));
        return language == null || sources.isEmpty()
                ? Optional.empty()
                : Optional.of(new DetectedLanguage(language, sources, main(files, language, sources, recipe.entry())));
    }

    /** The extension decides, unless the {@code #!} line names another version of the language, or there is none. */
    private static Optional<Language> languageOf(String place, Path file, boolean alone, Languages languages)
            throws IOException {
        Optional<Language> named = languages.ofFile(place.substring(place.lastIndexOf('/') + 1));
        if (named.isPresent() ? named.get().interpreters().isEmpty() : !alone) {
            return named;
        }
        Optional<Language> scripted = languages.ofScript(
                Encoding.decode(ByteSource.of(file).head(HEAD)).split("\n", 2)[0]);
        return scripted.isPresent()
                        && (named.isEmpty()
                                || scripted.get().id().startsWith(named.get().id()))
                ? scripted
                : named;
    }

    /** The language with most files. Shell scripts and jars are often helpers, so they count only when alone. */
    private static @Nullable String likeliest(Map<String, List<String>> byLanguage, Languages languages) {
        String best = null;
        int bestWeight = 0;
        for (Language language : languages.all()) {
            int count = byLanguage.getOrDefault(language.id(), List.of()).size();
            int weight = Set.of("bash", "jar").contains(language.id()) ? Math.min(count, 1) : 2 * count;
            if (weight > bestWeight) {
                best = language.id();
                bestWeight = weight;
            }
        }
        return best;
    }

    private static String main(SourceFiles files, Language language, List<String> sources, @Nullable String entry)
            throws IOException {
        if (entry != null && sources.contains(entry)) {
            return entry;
        }
        String best = null;
        for (String place : sources) {
            if (isMainName(place) && (best == null || place.length() < best.length())) {
                best = place;
            }
        }
        return best != null
                ? best
                : sources.size() == 1 ? sources.get(0) : new EntryPointFinder(files, language, sources).start();
    }

    /** Without the sources that are no part of the program, such as its tests. */
    public DetectedLanguage narrowed(SourceFiles files) throws IOException {
        return language == null || sources.size() < 2
                ? this
                : new DetectedLanguage(language, new EntryPointFinder(files, language, sources).toCompile(main), main);
    }

    static boolean isMainName(String place) {
        return MAIN_NAMES.contains(
                FileNames.stem(place.substring(place.lastIndexOf('/') + 1)).toLowerCase(Locale.ROOT));
    }

    /** Whether the system can start the file by itself. */
    public static boolean isProgram(Path file) {
        return isBinary(file) || startsWith(file, "#!");
    }

    /** ELF, or Mach-O for one processor or several. */
    public static boolean isBinary(Path file) {
        return startsWith(file, "\177ELF")
                || startsWith(file, "\317\372\355\376")
                || startsWith(file, "\312\376\272\276\0\0\0\2");
    }

    private static boolean startsWith(Path file, String magic) {
        try {
            return new String(ByteSource.of(file).head(magic.length()), StandardCharsets.ISO_8859_1).equals(magic);
        } catch (IOException e) {
            return false;
        }
    }

    /** The relative paths of the files that are text to a compiler or an interpreter. */
    public List<String> texts() {
        return language != null && language.id().equals("jar") ? List.of() : sources;
    }
}
