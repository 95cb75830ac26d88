package dev.assay.grader.classroom.submissions;

import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.DetectedLanguage;
import dev.assay.grader.program.source.EntryPointFinder;
import dev.assay.grader.program.source.PathHints;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.program.source.SourceGraph;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds one student's program for each of several suites. The student's files are read once. */
final class SuitePairing {
    private static final Pattern NO_WORK =
            Pattern.compile("(?is)(readme|notes?|licen[sc]e|makefile|requirements)[^.]*(\\.txt)?"
                    + "|.*\\.(md|pdf|docx?|odt|png|jpe?g|csv|json|xml|iml|toml|ya?ml|in|out|ans|class|o)");

    private final SourceFiles files;
    private final SourceGraph graph;
    private final EntryPointFinder finder;
    private final Map<String, Set<String>> exact = new HashMap<>();
    private final Map<String, Set<String>> loose = new HashMap<>();
    private final Map<String, String> namedFolders = new HashMap<>();
    private final Set<String> unmatched = new TreeSet<>();

    /**
     * @param start the relative path of the file that it starts from
     * @param part the file or folder that holds all that it needs; empty for the whole submission
     */
    record Match(String start, String part, List<String> rivals) {}

    SuitePairing(SourceFiles files, Languages languages, SuiteIndex names) throws IOException {
        this.files = files;
        graph = new SourceGraph(files, languages, null);
        finder = new EntryPointFinder(graph);
        for (String place : files.places()) {
            boolean matched =
                    add(exact, names.exactly(PathHints.stem(place).replaceFirst("\\(\\d{1,3}\\)$", "")), place);
            boolean mentioned = !matched && add(loose, names.within(PathHints.stem(place)), place);
            for (String folder : PathHints.folders(place)) {
                String name = folder.isEmpty() ? "" : PathHints.fileName(folder.substring(0, folder.length() - 1));
                if (add(exact, names.exactly(name), place)) {
                    namedFolders.put(place, folder);
                    matched = true;
                }
                mentioned |= !matched && !mentioned && add(loose, names.within(name), place);
            }
            if (!matched && !mentioned) {
                unmatched.add(place);
            }
        }
    }

    private static boolean add(Map<String, Set<String>> index, List<Suite> suites, String place) {
        suites.forEach(suite -> index.computeIfAbsent(suite.name(), name -> new LinkedHashSet<>())
                .add(place));
        return !suites.isEmpty();
    }

    /** The files that are named after no suite, and that no match so far needs. */
    Set<String> unmatched() {
        return unmatched;
    }

    /** Those of {@link #unmatched} that could be a solution: all but documents, pictures, data and tools' files. */
    List<String> unmatchedWork() {
        return unmatched.stream()
                .filter(place -> !NO_WORK.matcher(PathHints.fileName(place)).matches()
                        || graph.sources().contains(place))
                .toList();
    }

    /** Null if nothing is named after the suite. */
    @Nullable
    Match match(Suite suite) throws IOException {
        List<String> named = new ArrayList<>(exact.getOrDefault(suite.name(), Set.of()));
        List<String> sources = sourcesAmong(named);
        if (!hasProgram(sources)) {
            sources.addAll(sourcesAmong(loose.getOrDefault(suite.name(), Set.of())));
        }
        if (sources.isEmpty()) {
            // An executable runs, and for any other file the build says why it cannot.
            String file = named.stream()
                    .filter(place -> DetectedLanguage.isProgram(files.file(place)))
                    .findFirst()
                    .orElse(named.isEmpty() ? null : named.get(0));
            return file == null ? null : new Match(file, file, List.of());
        }
        if (!hasProgram(sources)) {
            sources.addAll(finder.programsUsing(sources));
        }
        String main = suite.settings().get(Setting.MAIN).orElse(null);
        List<String> asked = sources.stream()
                .filter(place -> main != null && PathHints.isCalled(place, main))
                .toList();
        EntryPointFinder.Choice choice = finder.choose(asked.isEmpty() ? sources : asked, SuiteIndex.shortName(suite));
        Set<String> needed = graph.neededBy(choice.start());
        needed.forEach(unmatched::remove);
        Set<String> rivals = new LinkedHashSet<>(choice.rivals());
        if (asked.isEmpty()) {
            rivals.addAll(otherVersions(suite, choice.start(), needed));
        }
        return new Match(choice.start(), part(choice.start(), needed), List.copyOf(rivals));
    }

    /** The programs that may be meant in place of {@code start}, as {@code sum_v2.py} may for {@code sum.py}. */
    private List<String> otherVersions(Suite suite, String start, Set<String> needed) throws IOException {
        Set<String> among = new LinkedHashSet<>(sourcesAmong(loose.getOrDefault(suite.name(), Set.of())));
        among.removeAll(needed);
        if (among.isEmpty()) {
            return List.of();
        }
        among.add(start);
        EntryPointFinder.Choice choice = finder.choose(among, SuiteIndex.shortName(suite));
        return Stream.concat(Stream.of(choice.start()), choice.rivals().stream())
                .filter(place -> !place.equals(start))
                .toList();
    }

    private List<String> sourcesAmong(Iterable<String> places) {
        List<String> sources = new ArrayList<>();
        for (String place : places) {
            if (graph.sources().contains(place)) {
                sources.add(place);
            }
        }
        return sources;
    }

    private boolean hasProgram(List<String> sources) throws IOException {
        for (String source : sources) {
            if (finder.isProgram(source)) {
                return true;
            }
        }
        return false;
    }

    private String part(String start, Set<String> needed) {
        String folder = namedFolders.get(start);
        if (folder != null
                && needed.stream().allMatch(place -> place.startsWith(folder))
                && !files.places().contains(folder + "__init__.py")) {
            return folder;
        }
        return needed.size() == 1 ? start : "";
    }
}
