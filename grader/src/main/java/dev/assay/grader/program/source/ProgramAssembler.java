package dev.assay.grader.program.source;

import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.program.EntryPoint;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a program of a set of files: finds its language and its start, and adds what its suite supplies. */
public final class ProgramAssembler {
    private final Source.Recipe recipe;
    private final SourceFiles files;
    private final Languages languages;
    private final WorkDirectory work;
    private final SubmissionArchives archives;
    private final List<String> rivals = new ArrayList<>();
    private SourceGraph graph;

    /** What to build, and how its start was chosen. */
    public record Assembled(DetectedLanguage found, EntryPoint entryPoint) {}

    /** It changes {@code files}. */
    public ProgramAssembler(
            Source.Recipe recipe,
            SourceFiles files,
            Languages languages,
            WorkDirectory work,
            SubmissionArchives archives)
            throws IOException {
        this.recipe = recipe;
        this.files = files;
        this.languages = languages;
        this.work = work;
        this.archives = archives;
        graph = new SourceGraph(files, languages, recipe.language());
    }

    /** Empty if nothing there is a program. */
    public Optional<Assembled> assemble() throws IOException {
        boolean loneBinary = files.places().size() == 1
                && recipe.language() == null
                && DetectedLanguage.isBinary(
                        files.file(files.places().iterator().next()));
        if (!loneBinary && !isSuitesOwn()) {
            openArchives();
            dropTextExtensions();
        }
        if (loneBinary || graph.sources().isEmpty()) {
            return recipe.language() == null ? executable() : Optional.empty();
        }
        String start = ownStart();
        Language language = graph.language(start);
        String shown = start;
        boolean hasChoice = graph.sources().size() > 1;
        Set<String> required = Set.of();
        if (!recipe.buildExtras().isEmpty() || recipe.assignment().include() != null) {
            Overlay overlay = Overlay.lay(recipe, graph, start, work);
            graph = new SourceGraph(files, languages, language.id());
            List<String> drivers = overlay.drivers(graph, named(graph.sources()));
            String driver = drivers.isEmpty() ? null : drivers.get(0);
            start = driver != null ? driver : overlay.start();
            if (driver != null) {
                shown = driver;
                // The driver settles the start, but not which of two copies of the solution it uses.
                String ownName = PathHints.fileName(overlay.start());
                rivals.removeIf(rival -> !PathHints.fileName(rival).equals(ownName));
                rivals.addAll(drivers.subList(1, drivers.size()));
                hasChoice = true;
            }
            required = overlay.required(graph, start);
        }
        String missing = lacksMain(start, hasChoice) ? recipe.assignment().main() : null;
        String mainClass = isSuitesOwn() || !language.id().equals("java") ? null : mainClass(start);
        return Optional.of(new Assembled(
                detected(language, start, required).startingFrom(mainClass), new EntryPoint(shown, rivals, missing)));
    }

    /** The only source of a submission is its start under any name, unless it is a part for included files to use. */
    private boolean lacksMain(String start, boolean hasChoice) throws IOException {
        return recipe.assignment().main() != null
                && !isSuitesOwn()
                && named(List.of(start)).isEmpty()
                && (hasChoice || (recipe.assignment().include() != null && !graph.text(start).isProgram));
    }

    /**
     * Of a file's classes with a main method, the one that {@code main} names, or else the file's own. Any other choice
     * is a guess. Null if the text shows none.
     */
    private @Nullable String mainClass(String start) throws IOException {
        SourceText text = graph.text(start);
        List<String> classes = new ArrayList<>(text.mainClasses);
        for (String meant : Arrays.asList(askedClass(start), text.publicType, PathHints.stem(start))) {
            if (classes.contains(meant)) {
                return text.packagePrefix + meant;
            }
        }
        if (classes.isEmpty()) {
            return null;
        }
        String chosen = classes.remove(Math.max(0, classes.indexOf("Main")));
        classes.forEach(other -> rivals.add("its class " + other + " in place of " + chosen));
        return text.packagePrefix + chosen;
    }

    /** The class with a main method that the suite's {@code main} names in a file; null if there is none. */
    private @Nullable String askedClass(String place) throws IOException {
        String main = recipe.assignment().main();
        if (main == null
                || !graph.sources().contains(place)
                || !graph.language(place).id().equals("java")) {
            return null;
        }
        SourceText text = graph.text(place);
        return text.mainClasses.stream()
                .filter(name -> main.equals(name) || main.equals(text.packagePrefix + name))
                .findFirst()
                .orElse(null);
    }

    private boolean isSuitesOwn() {
        return recipe.trusted() || recipe.isPackaged();
    }

    /** An archive beside a real program is more likely a backup or data, and stays closed. */
    private void openArchives() throws IOException {
        List<String> closed =
                files.places().size() == graph.sources().size() ? List.of() : SubmissionArchives.among(files);
        String entry = recipe.entry();
        if (closed.isEmpty() || (entry != null && graph.sources().contains(entry))) {
            return;
        }
        String suite = PathHints.plain(recipe.assignment().name());
        if (entry == null && !graph.sources().isEmpty()) {
            EntryPointFinder finder = new EntryPointFinder(graph);
            EntryPointFinder.Choice choice = finder.choose(finder.candidates(), suite);
            if (choice.isLikely()) {
                Set<String> quoted = graph.text(choice.start()).quotedNames;
                closed.stream()
                        .filter(place -> !PathHints.isOldCopy(place) && !PathHints.isTest(place))
                        .filter(place -> !quoted.contains(PathHints.fileName(place)))
                        .forEach(rivals::add);
                return;
            }
        }
        String failure = archives.expand(files);
        graph = new SourceGraph(files, languages, recipe.language());
        if (!failure.isEmpty() && graph.sources().isEmpty()) {
            throw new SourceFiles.Unreadable(failure);
        }
    }

    /** Notepad adds {@code .txt} to a name, and some course systems accept nothing else. */
    private void dropTextExtensions() throws IOException {
        if (graph.sources().isEmpty()) {
            for (String place : List.copyOf(files.places())) {
                if (place.endsWith(".txt")
                        && languages.ofFile(PathHints.stem(place)).isPresent()) {
                    files.move(place, FileNames.stem(place));
                }
            }
            graph = new SourceGraph(files, languages, recipe.language());
        }
    }

    private Optional<Assembled> executable() throws IOException {
        String suite = PathHints.plain(recipe.assignment().name());
        List<String> programs = files.places().stream()
                .filter(place -> files.places().size() == 1 || !place.matches(".*\\.(o|so|dylib)"))
                .filter(place -> DetectedLanguage.isProgram(files.file(place)))
                .sorted(Comparator.comparing(
                        place -> !PathHints.plain(PathHints.stem(place)).equals(suite)))
                .toList();
        if (programs.isEmpty()) {
            return Optional.empty();
        }
        List<String> asked = named(programs);
        String start = (asked.isEmpty() ? programs : asked).get(0);
        List<String> texts = DetectedLanguage.isBinary(files.file(start)) ? List.of() : List.of(start);
        return Optional.of(new Assembled(
                new DetectedLanguage(null, texts, start, ProjectLayout.PLAIN, null),
                new EntryPoint(start, asked.isEmpty() ? programs.subList(1, programs.size()) : List.of(), null)));
    }

    /** Where it would start if the suite added nothing. */
    private String ownStart() throws IOException {
        String entry = recipe.entry();
        if (entry != null && graph.sources().contains(entry)) {
            return entry;
        }
        Collection<String> among = named(graph.sources());
        if (!among.isEmpty()) {
            rivals.clear();
        } else if (isSuitesOwn()) {
            among = packagedCandidates();
        } else {
            among = inDriversLanguage();
        }
        if (among.size() == 1 || graph.sources().size() == 1) {
            return (among.isEmpty() ? graph.sources() : among).iterator().next();
        }
        EntryPointFinder finder = new EntryPointFinder(graph);
        EntryPointFinder.Choice choice = finder.choose(
                among.isEmpty() ? finder.candidates() : among,
                recipe.assignment().name());
        rivals.addAll(0, choice.rivals());
        return choice.start();
    }

    /** The sources in the language of the included file that {@code main} names. Empty if there is no such file. */
    private List<String> inDriversLanguage() throws IOException {
        Path include = recipe.assignment().include();
        if (include == null || recipe.assignment().main() == null) {
            return List.of();
        }
        SourceFiles included = files.emptyCopy();
        included.add(include);
        Set<String> ids = new HashSet<>();
        named(included.places())
                .forEach(place -> languages.ofFile(PathHints.fileName(place)).ifPresent(one -> ids.add(one.id())));
        return graph.sources().stream()
                .filter(place -> !PathHints.isGenerated(place)
                        && ids.contains(graph.language(place).id()))
                .toList();
    }

    /** Package formats go by the language with most files, and by the name main. Scripts and jars count only when alone. */
    private List<String> packagedCandidates() {
        List<String> best = List.of();
        int bestWeight = 0;
        for (Language language : graph.sources().size() == 1 ? List.<Language>of() : languages.all()) {
            List<String> sources = graph.sourcesIn(language);
            int weight =
                    Set.of("bash", "jar").contains(language.id()) ? Math.min(sources.size(), 1) : 2 * sources.size();
            if (weight > bestWeight) {
                best = sources;
                bestWeight = weight;
            }
        }
        return best.stream()
                .filter(PathHints::isMainName)
                .min(Comparator.comparingInt(String::length))
                .map(List::of)
                .orElse(best);
    }

    /** The files that the suite's {@code main} can mean. It may leave out folders and the extension, or name a class. */
    private List<String> named(Collection<String> places) throws IOException {
        String main = recipe.assignment().main();
        List<String> named = new ArrayList<>();
        if (main != null) {
            places.stream().filter(place -> PathHints.isCalled(place, main)).forEach(named::add);
            for (String place : named.isEmpty() ? places : List.<String>of()) {
                if (askedClass(place) != null) {
                    named.add(place);
                }
            }
        }
        return named;
    }

    private DetectedLanguage detected(Language language, String chosen, Set<String> required) throws IOException {
        String start = chosen;
        if (recipe.trusted() || (files.places().size() == 1 && !files.hasNodeModules())) {
            // A jury's program may use files in ways that the text does not show.
            return new DetectedLanguage(language, graph.sourcesIn(language), start, ProjectLayout.PLAIN, null);
        }
        if (language.id().startsWith("python")
                && graph.text(start).relativeImportDepth
                        > PathHints.folderNames(start).size()) {
            // The program's folder is itself the package, so it needs a name.
            start = files.nest("program/") + start;
            graph = new SourceGraph(files, languages, language.id());
        }
        List<String> sources = CompiledSources.of(graph, start, required);
        Set<String> parts = new HashSet<>();
        for (String source :
                SourceText.hasMainFunctions(language.id()) && !language.id().equals("rust")
                        ? sources
                        : List.of(start)) {
            graph.addReached(source, parts);
        }
        if (language.id().equals("javascript")) {
            NodeModules.addUsed(graph, parts);
        }
        if (language.startsFromClass()) {
            JavaSources.dropStaleClasses(files, graph.sources());
        }
        return new DetectedLanguage(language, sources, start, ProjectLayout.of(graph, start, parts), null);
    }
}
