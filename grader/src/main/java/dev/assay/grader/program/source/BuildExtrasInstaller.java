package dev.assay.grader.program.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.CleanText;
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
import org.jspecify.annotations.Nullable;

/** Adds to a program's files what its package supplies: included files, and the values of constants. */
public final class BuildExtrasInstaller {
    private static final long LARGEST_TEXT = 4 * Units.MIB;

    private BuildExtrasInstaller() {}

    /**
     * The files and directories to add to a program in a language.
     *
     * @throws SourceFiles.Refused if the package does not allow that language
     */
    static List<Path> additions(BuildExtras buildExtras, Language language) throws SourceFiles.Refused {
        List<Path> paths = new ArrayList<>(buildExtras.resources());
        Path include = include(buildExtras, language);
        if (include != null) {
            paths.add(0, include);
        }
        return paths;
    }

    /** {@code added} are the relative paths of the package's files. */
    public static void fillConstants(Source.Recipe recipe, SourceFiles files, Set<String> added, WorkDirectory work)
            throws IOException {
        BuildExtras buildExtras = recipe.buildExtras();
        for (String place : buildExtras.constants().isEmpty() ? List.<String>of() : List.copyOf(files.places())) {
            // In a student's source, {{n}} is more likely an initialiser than a constant.
            if ((recipe.isPackaged() || added.contains(place)) && Files.size(files.file(place)) <= LARGEST_TEXT) {
                fill(buildExtras, files, place, work);
            }
        }
    }

    /** Whether a resource imports a Python solution, under the name that its package gives it. */
    static boolean importsSolution(BuildExtras buildExtras, Language language) throws IOException {
        for (Path resource : language.id().startsWith("python") ? buildExtras.resources() : List.<Path>of()) {
            if (FileNames.name(resource).endsWith(".py")
                    && new SourceText(CleanText.head(resource, SourceGraph.MAX_SCANNED), "python")
                            .topImports.contains(buildExtras.module())) {
                return true;
            }
        }
        return false;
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
        String filled = BuildExtras.NONE.withConstants(asBytes).fill(text);
        if (!filled.equals(text)) {
            files.replace(place, Files.writeString(work.newPath("filled"), filled, StandardCharsets.ISO_8859_1));
        }
    }
}
