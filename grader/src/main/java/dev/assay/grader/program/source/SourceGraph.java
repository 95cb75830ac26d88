package dev.assay.grader.program.source;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.program.language.Language;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A folder's sources in all languages, and which of them use which. Its work is linear in their size. */
public final class SourceGraph {
    static final int MAX_SCANNED = 1 << 20;
    static final long MAX_SCANNED_IN_ALL = 16 * Units.MIB;
    private static final int HEAD = 256;

    /** Among more files of one name, the nearest is sought only in the first ones. */
    private static final int MAX_NAMESAKES = 32;

    private final SourceFiles files;
    private final SortedMap<String, Language> sources = new TreeMap<>();
    private final Map<String, SourceText> texts = new HashMap<>();
    private final Map<String, Set<String>> uses = new HashMap<>();
    private final Map<String, Map<String, List<String>>> indexes = new HashMap<>();
    private final Map<String, List<String>> companions = new HashMap<>();
    private long scanned;

    /**
     * It reads a file only when it is first asked about it.
     *
     * @param declared the only language that counts, whatever the files are called if none is in it; null for all
     */
    public SourceGraph(SourceFiles files, Languages languages, @Nullable String declared) throws IOException {
        this.files = files;
        for (String place : files.places()) {
            if (!PathHints.folderNames(place).contains("node_modules")) {
                languageOf(place, languages).ifPresent(language -> sources.put(place, language));
            }
        }
        if (declared != null) {
            Language only = languages.named(declared).orElse(null);
            Set<String> known = Set.copyOf(sources.isEmpty() ? files.places() : sources.keySet());
            sources.values().removeIf(language -> only == null || !language.id().equals(only.id()));
            if (only != null && sources.isEmpty()) {
                known.forEach(place -> sources.put(place, only));
            }
        }
    }

    /** The extension decides, unless the {@code #!} line names another version of the language, or there is none. */
    private Optional<Language> languageOf(String place, Languages languages) throws IOException {
        String name = PathHints.fileName(place);
        Optional<Language> named = languages.ofFile(name);
        boolean mayBeScript = named.isPresent()
                ? !named.get().interpreters().isEmpty()
                : files.places().size() == 1 || !name.contains(".");
        if (!mayBeScript) {
            return named;
        }
        Optional<Language> scripted =
                languages.ofScript(CleanText.head(files.file(place), HEAD).split("\n", 2)[0]);
        return scripted.isPresent()
                        && (named.isEmpty()
                                || scripted.get().id().startsWith(named.get().id()))
                ? scripted
                : named;
    }

    SourceFiles files() {
        return files;
    }

    /** The relative paths of the files that are in a known language. */
    public Set<String> sources() {
        return sources.keySet();
    }

    List<String> sourcesIn(Language language) {
        List<String> found = new ArrayList<>();
        for (Map.Entry<String, Language> source : sources.entrySet()) {
            if (source.getValue().id().equals(language.id())) {
                found.add(source.getKey());
            }
        }
        return found;
    }

    Language language(String source) {
        return requireNonNull(sources.get(source));
    }

    /** Any other file that a source uses is a C header. */
    private String languageId(String place) {
        Language language = sources.get(place);
        return language == null ? "c" : language.id();
    }

    private boolean isJava(String place) {
        return sources.containsKey(place) && language(place).startsFromClass();
    }

    SourceText text(String place) throws IOException {
        SourceText text = texts.get(place);
        if (text == null) {
            String id = languageId(place);
            String source = id.equals("jar") ? "" : CleanText.head(files.file(place), MAX_SCANNED);
            scanned += source.length();
            if (scanned > MAX_SCANNED_IN_ALL) {
                throw new SourceFiles.Refused("it has more than " + Units.size(MAX_SCANNED_IN_ALL) + " of source text");
            }
            text = new SourceText(source, id);
            texts.put(place, text);
        }
        return text;
    }

    /** The files that those in the language of {@code place} can use, by each name that they can be called. */
    private Map<String, List<String>> index(String place) throws IOException {
        boolean c = SourceText.isC(languageId(place));
        String key = c ? "c" : languageId(place);
        Map<String, List<String>> index = indexes.get(key);
        if (index == null) {
            index = new HashMap<>();
            for (String other : c ? files.places() : sourcesIn(language(place))) {
                for (String name : c ? Set.of(PathHints.fileName(other)) : namesOf(other)) {
                    index.computeIfAbsent(name, unused -> new ArrayList<>()).add(other);
                }
            }
            indexes.put(key, index);
        }
        return index;
    }

    private Set<String> namesOf(String source) throws IOException {
        if (isJava(source)) {
            return text(source).defined;
        }
        String stem = PathHints.stem(source);
        List<String> folders = PathHints.folderNames(source);
        return Set.of("__init__", "index", "mod").contains(stem) && !folders.isEmpty()
                ? new HashSet<>(List.of(folders.get(folders.size() - 1), stem))
                : Set.of(stem);
    }

    /** The other files that one imports, includes, or takes a class from. */
    Set<String> uses(String place) throws IOException {
        Set<String> used = uses.get(place);
        if (used == null) {
            used = new TreeSet<>();
            Map<String, List<String>> index = index(place);
            for (String name : namesIn(place)) {
                List<String> bearers = index.get(name);
                if (bearers != null) {
                    used.addAll(meant(place, name, bearers, isJava(place)));
                }
            }
            used.remove(place);
            uses.put(place, used);
        }
        return used;
    }

    private Set<String> namesIn(String place) throws IOException {
        SourceText text = text(place);
        String id = languageId(place);
        Set<String> names = new HashSet<>();
        if (SourceText.isC(id)) {
            text.includes.forEach(path -> names.add(PathHints.fileName(path.substring(1))));
        } else if (isJava(place)) {
            names.addAll(text.words);
            for (String quoted : text.words.contains("forName") ? text.quotedNames : Set.<String>of()) {
                names.add(quoted.substring(quoted.lastIndexOf('.') + 1));
            }
            text.defined.forEach(names::remove);
        } else if (id.startsWith("python") || id.equals("rust")) {
            names.addAll(text.imported);
            // A program calls its own library by the package's name, which only Cargo.toml has.
            names.addAll(id.equals("rust") && text.isProgram ? Set.of("lib") : Set.of());
        } else {
            names.addAll(text.imported);
            text.quotedNames.forEach(name -> names.add(FileNames.stem(name)));
        }
        return names;
    }

    /** Of the files that bear a name, the nearest. In Java, the nearest in each package that the user can see. */
    private List<String> meant(String user, String name, List<String> bearers, boolean isClass) throws IOException {
        Map<String, String> best = new HashMap<>();
        List<String> near = new ArrayList<>(bearers.subList(0, Math.min(bearers.size(), MAX_NAMESAKES)));
        int beside = Collections.binarySearch(bearers, PathHints.folder(user));
        near.addAll(bearers.subList(Math.min(bearers.size(), -beside - 1), Math.min(bearers.size(), -beside)));
        for (String bearer : near) {
            String group = isClass ? text(bearer).packagePrefix : "";
            String rival = best.get(group);
            if ((!isClass || isVisible(user, name, bearer))
                    && (rival == null || closeness(user, name, bearer) > closeness(user, name, rival))) {
                best.put(group, bearer);
            }
        }
        return List.copyOf(best.values());
    }

    /** Classes inside other programs are not meant, unless they are the only ones of their name. */
    private boolean isVisible(String user, String name, String bearer) throws IOException {
        String itsPackage = text(bearer).packagePrefix;
        boolean inScope = itsPackage.equals(text(user).packagePrefix)
                || (!itsPackage.isEmpty() && text(user).words.containsAll(List.of(itsPackage.split("\\."))));
        return inScope
                && (PathHints.stem(bearer).startsWith(name)
                        || !text(bearer).isProgram
                        || index(user).getOrDefault(name, List.of()).size() == 1);
    }

    private static int closeness(String user, String name, String bearer) {
        String shared = PathHints.sharedFolder(user, bearer);
        String rest = bearer.substring(shared.length());
        return 1000 * shared.length()
                + (PathHints.stem(bearer).equals(name) ? 200 : 0)
                - (rest.contains("/") && (PathHints.isOldCopy(PathHints.folder(rest)) || PathHints.isGenerated(rest))
                        ? 400
                        : 0)
                - PathHints.folderNames(rest).size();
    }

    /** The start, and all files that it uses. In C those include the sources behind its headers. */
    public Set<String> reachedFrom(String start) throws IOException {
        Set<String> reached = new TreeSet<>();
        addReached(start, reached);
        return reached;
    }

    /** What the start reaches, with the data, libraries and project files that it may need. */
    public Set<String> neededBy(String start) throws IOException {
        if (companions.isEmpty()) {
            indexCompanions();
        }
        Set<String> needed = reachedFrom(start);
        Set<String> names = new HashSet<>(List.of("." + languageId(start)));
        for (String part : needed) {
            names.addAll(text(part).quotedNames);
            for (String word : SourceText.isC(languageId(part)) ? text(part).words : Set.<String>of()) {
                names.add(text(start).defined.contains(word) ? "" : word + "(");
            }
        }
        for (String name : names) {
            needed.addAll(meant(start, name, companions.getOrDefault(name, List.of()), false));
        }
        return needed;
    }

    /** Other files by their name or folder, C functions as {@code name(}, and project files as {@code .language}. */
    private void indexCompanions() throws IOException {
        companions.put("", List.of());
        for (String place : files.places()) {
            String name = PathHints.fileName(place);
            List<String> keys = new ArrayList<>();
            if (name.endsWith(".jar") || name.equals("Cargo.toml") || name.equals("package.json")) {
                keys.add(name.endsWith(".jar") ? ".java" : name.endsWith(".toml") ? ".rust" : ".javascript");
            } else if (!sources.containsKey(place)) {
                keys.add(name);
                keys.addAll(PathHints.folderNames(place));
            } else if (SourceText.isC(languageId(place)) && !text(place).isProgram) {
                text(place).defined.forEach(function -> keys.add(function + "("));
            }
            keys.forEach(key ->
                    companions.computeIfAbsent(key, unused -> new ArrayList<>()).add(place));
        }
    }

    /** What is in {@code reached} already is not followed again. */
    void addReached(String start, Set<String> reached) throws IOException {
        Deque<String> waiting = new ArrayDeque<>(List.of(start));
        while (!waiting.isEmpty()) {
            String place = waiting.remove();
            if (reached.add(place)) {
                waiting.addAll(uses(place));
                waiting.addAll(behindHeader(place));
            }
        }
    }

    /** The source that is named like a header, unless it is a program. Empty for other files. */
    List<String> behindHeader(String header) throws IOException {
        for (String extension :
                sources.containsKey(header) ? List.<String>of() : List.of(".cpp", ".cc", ".cxx", ".c")) {
            String name = PathHints.stem(header) + extension;
            for (String source : meant(header, name, index(header).getOrDefault(name, List.of()), false)) {
                if (sources.containsKey(source) && !text(source).isProgram) {
                    return List.of(source);
                }
            }
        }
        return List.of();
    }
}
