package dev.assay.grader.program.source;

import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.language.Language;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The files that a suite laid over a solution.
 *
 * @param start where the solution starts if they hold no driver
 * @param added their relative paths
 */
record Overlay(Language language, String start, Set<String> added) {
    private static final Set<String> DRIVER_NAMES = Set.of("driver", "grader", "runner");

    /** Adds the package's files and then those of {@code include}, where the solution's own sources are. */
    static Overlay lay(Source.Recipe recipe, SourceGraph graph, String ownStart, WorkDirectory work)
            throws IOException {
        SourceFiles files = graph.files();
        Language language = graph.language(ownStart);
        SourceFiles extra = files.emptyCopy();
        for (Path path : BuildExtrasInstaller.additions(recipe.buildExtras(), language)) {
            extra.add(path);
        }
        Path include = recipe.assignment().include();
        if (include != null) {
            extra.add(include);
        }
        String start =
                files.places().size() == 1 && BuildExtrasInstaller.importsSolution(recipe.buildExtras(), language)
                        ? files.move(ownStart, recipe.buildExtras().module() + ".py")
                        : ownStart;
        String folder = folderFor(files, extra, start);
        Set<String> added = new TreeSet<>();
        for (String place : extra.places()) {
            files.replace(folder + place, extra.file(place));
            added.add(folder + place);
        }
        BuildExtrasInstaller.fillConstants(recipe, files, added, work);
        return new Overlay(language, start, added);
    }

    /** Of the folders above the start, the one that has most in common with the added files, or else the deepest. */
    private static String folderFor(SourceFiles files, SourceFiles extra, String start) {
        String best = "";
        int most = -1;
        for (String folder : PathHints.folders(start)) {
            int common = files.places().contains(folder + "__init__.py") ? 0 : 1;
            for (String place : extra.places()) {
                boolean shared = files.places().contains(folder + place)
                        || (place.contains("/") && start.startsWith(folder + PathHints.folder(place)));
                common += shared ? 2 : 0;
            }
            if (common > most) {
                best = folder;
                most = common;
            }
        }
        return best;
    }

    /**
     * The added files that could start the program, the likeliest first.
     *
     * @param asked the files that the suite's {@code main} can mean
     */
    List<String> drivers(SourceGraph graph, List<String> asked) throws IOException {
        if (!asked.isEmpty()) {
            return asked.stream().filter(added::contains).limit(1).toList();
        }
        Set<String> usedByOwn = graph.reachedFrom(start);
        List<String> drivers = new ArrayList<>();
        for (String place : graph.sourcesIn(language)) {
            if (added.contains(place) && PathHints.isMainName(place)) {
                return List.of(place);
            }
            if (added.contains(place) && !usedByOwn.contains(place) && isDriver(graph, place)) {
                drivers.add(place);
            }
        }
        if (drivers.size() > 1) {
            Collections.swap(
                    drivers,
                    0,
                    drivers.indexOf(
                            new EntryPointFinder(graph).choose(drivers, "").start()));
        }
        return drivers;
    }

    private boolean isDriver(SourceGraph graph, String place) throws IOException {
        return graph.text(place).isProgram
                && (SourceText.hasMainFunctions(language.id())
                        || DRIVER_NAMES.contains(PathHints.plain(PathHints.stem(place)))
                        || !added.containsAll(graph.uses(place)));
    }

    /** The sources to compile although {@code entry} may not name them, since C links by symbol. */
    Set<String> required(SourceGraph graph, String entry) throws IOException {
        Set<String> required = new HashSet<>();
        for (String place : graph.sourcesIn(language)) {
            if (added.contains(place) && !graph.text(place).isProgram) {
                required.add(place);
            }
        }
        // A solution's own main function is often behind an #ifdef.
        boolean onlyOwn = graph.sourcesIn(language).stream()
                        .filter(place -> !added.contains(place))
                        .count()
                == 1;
        if (!entry.equals(start) && onlyOwn) {
            required.add(start);
        }
        return required;
    }
}
