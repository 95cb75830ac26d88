package dev.assay.grader.program.source;

import dev.assay.grader.program.language.Language;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.Encoding;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Which of a folder's sources use which, and where the program starts. People's folders also hold tests, generators and
 * other problems. It searches the text, and does not parse any language.
 */
public final class EntryPointFinder {
    private static final int MAX_SCANNED = 1 << 20;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$-]++");
    private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}\\p{N}_$]++");
    private static final Pattern TYPE = Pattern.compile("\\b(?:class|record|enum|interface)\\s++([\\p{L}\\p{N}_$]++)");
    private static final Pattern INCLUDE = Pattern.compile("#[ \\t]*+include[ \\t]*+\"([^\"\\n]++)\"");
    private static final Pattern IMPORT = Pattern.compile("\\b(?:import|from|require\\w*+|mod|use|source)\\b(.*+)");
    private static final Pattern MAIN_FUNCTION =
            Pattern.compile("(?m)(?:^|\\b(?:int|void|signed|int32_t|auto|fn|func|fun)\\s++)main\\s*+\\(");
    private static final Pattern READS_INPUT = Pattern.compile("(?i)stdin|\\b(?:input\\(|system\\.in\\b|cin\\b|scanf)");
    private static final Pattern TEST = Pattern.compile("(?i:(?:^|[/_.-])(?:tests?|spec)[/_.-])|Tests?\\.");
    private static final Set<String> LIKELY_NAMES = Set.of("solution", "solve", "sol", "app");

    private final SourceFiles files;
    private final Language language;
    private final List<String> sources;
    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, Set<String>> uses = new HashMap<>();
    private final Map<String, List<String>> byName = new HashMap<>();

    /** {@code sources} are the relative paths of the files in the language. */
    public EntryPointFinder(SourceFiles files, Language language, List<String> sources) throws IOException {
        this.files = files;
        this.language = language;
        this.sources = sources;
        for (String place : isC() ? files.places() : sources) {
            for (String name : namesOf(place)) {
                byName.computeIfAbsent(name, key -> new ArrayList<>()).add(place);
            }
        }
    }

    private boolean isC() {
        return language.id().equals("c") || language.id().equals("cpp");
    }

    private static String fileName(String place) {
        return place.substring(place.lastIndexOf('/') + 1);
    }

    /** What other files call this one. */
    private List<String> namesOf(String place) throws IOException {
        if (isC()) {
            return List.of(fileName(place));
        }
        if (language.startsFromClass()) {
            return found(TYPE, 1, place);
        }
        return List.of(FileNames.stem(place).split("/"));
    }

    private String text(String place) throws IOException {
        String text = texts.get(place);
        if (text == null) {
            text = Encoding.decode(ByteSource.of(files.file(place)).head(MAX_SCANNED));
            text = language.startsFromClass() ? JavaSources.code(text) : text;
            texts.put(place, text);
        }
        return text;
    }

    private List<String> found(Pattern pattern, int group, String place) throws IOException {
        return pattern.matcher(text(place))
                .results()
                .map(hit -> hit.group(group))
                .toList();
    }

    private boolean hasMain(String place) throws IOException {
        return MAIN_FUNCTION.matcher(text(place)).find();
    }

    /** The other files that one imports, includes, or takes a class from. */
    private Set<String> uses(String place) throws IOException {
        Set<String> used = uses.get(place);
        if (used != null) {
            return used;
        }
        Set<String> names = new HashSet<>();
        if (isC()) {
            found(INCLUDE, 1, place).forEach(path -> names.add(fileName(path)));
        } else if (language.startsFromClass()) {
            names.addAll(found(IDENTIFIER, 0, place));
            namesOf(place).forEach(names::remove);
        } else {
            for (String line : found(IMPORT, 1, place)) {
                WORD.matcher(line).results().forEach(word -> names.add(word.group()));
            }
        }
        used = new HashSet<>();
        for (String name : names) {
            List<String> bearers = byName.getOrDefault(name, List.of());
            // A class in a file of its own is preferred to others of its name. Classes inside other programs are
            // ignored.
            List<String> own = bearers.stream()
                    .filter(other -> fileName(other).equals(name + ".java"))
                    .toList();
            used.addAll(own);
            for (String other : own.isEmpty() ? bearers : List.<String>of()) {
                if (!language.startsFromClass() || !hasMain(other)) {
                    used.add(other);
                }
            }
        }
        used.remove(place);
        uses.put(place, used);
        return used;
    }

    /** The source that looks most like the start of a solution. A tie goes to the first. */
    String start() throws IOException {
        Set<String> used = new HashSet<>();
        for (String place : sources) {
            used.addAll(TEST.matcher(place).find() ? Set.of() : uses(place));
        }
        String best = sources.get(0);
        int bestRank = -1;
        for (String place : sources) {
            String stem = FileNames.stem(fileName(place)).toLowerCase(Locale.ROOT);
            int rank = 0;
            // Each sign outweighs all that follow it.
            for (boolean sign : List.of(
                    hasMain(place)
                            && !language.build().isEmpty()
                            && language.interpreters().isEmpty(),
                    !TEST.matcher(place).find() && !stem.equals("__init__") && !stem.equals("setup"),
                    !used.contains(place),
                    LIKELY_NAMES.contains(stem),
                    READS_INPUT.matcher(text(place)).find(),
                    !uses(place).isEmpty())) {
                rank = 2 * rank + (sign ? 1 : 0);
            }
            if (rank > bestRank) {
                best = place;
                bestRank = rank;
            }
        }
        return best;
    }

    /** The start, and all files that it needs. In C those include the sources behind its headers. */
    public Set<String> reachedFrom(String start) throws IOException {
        Set<String> reached = new HashSet<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(start));
        while (!waiting.isEmpty()) {
            while (!waiting.isEmpty()) {
                String place = waiting.remove();
                waiting.addAll(reached.add(place) ? uses(place) : Set.of());
            }
            for (String place : isC() && reached.size() > 1 ? sources : List.<String>of()) {
                boolean behindHeader = !Collections.disjoint(uses(place), reached)
                        || reached.stream()
                                .anyMatch(other -> FileNames.stem(other).equals(FileNames.stem(place)));
                if (behindHeader && !reached.contains(place) && !hasMain(place)) {
                    waiting.add(place);
                }
            }
        }
        return reached;
    }

    /** The sources to give the compiler: not other programs, and not those that are included as text. */
    List<String> toCompile(String start) throws IOException {
        if (!(isC() || language.startsFromClass()) || !hasMain(start)) {
            return sources;
        }
        int programs = 0;
        for (String place : sources) {
            programs += hasMain(place) ? 1 : 0;
        }
        // C links by symbol, which the text does not show, so a folder with one program is taken whole.
        Set<String> wanted = isC() && programs == 1 ? new HashSet<>(sources) : reachedFrom(start);
        for (String place : isC() ? List.copyOf(wanted) : List.<String>of()) {
            wanted.removeAll(uses(place));
        }
        return sources.stream()
                .filter(place -> place.equals(start) || wanted.contains(place))
                .toList();
    }
}
