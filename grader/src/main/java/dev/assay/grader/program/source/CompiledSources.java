package dev.assay.grader.program.source;

import dev.assay.grader.program.language.Language;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Selects the sources to give a compiler: not other programs, tests or old copies, and not those included as text. */
final class CompiledSources {
    private CompiledSources() {}

    /** {@code required} are compiled even if the start does not seem to need them. */
    static List<String> of(SourceGraph graph, String start, Set<String> required) throws IOException {
        Language language = graph.language(start);
        List<String> all = graph.sourcesIn(language);
        if (!SourceText.hasMainFunctions(language.id())
                || language.id().equals("rust")
                || !graph.text(start).isProgram) {
            return all;
        }
        Set<String> wanted = new TreeSet<>(graph.reachedFrom(start));
        wanted.addAll(required);
        if (!language.startsFromClass()) {
            addLinked(graph, start, all, wanted);
        }
        for (String place : SourceText.isC(language.id()) ? List.copyOf(wanted) : List.<String>of()) {
            wanted.removeAll(graph.uses(place));
        }
        wanted.add(start);
        wanted.retainAll(graph.sources());
        return List.copyOf(wanted);
    }

    /**
     * C links by symbol, which the text shows only in part. So the only program of a folder gets all its other sources,
     * and one of several gets those that define a function that it names.
     */
    private static void addLinked(SourceGraph graph, String start, List<String> all, Set<String> wanted)
            throws IOException {
        Set<String> defined = new HashSet<>();
        Set<String> names = new HashSet<>();
        for (String place : wanted) {
            defined.addAll(graph.text(place).defined);
            names.add(PathHints.fileName(place));
        }
        boolean alone = true;
        List<String> parts = new ArrayList<>();
        Map<String, String> definers = new HashMap<>();
        for (String place : all) {
            String rest = place.substring(PathHints.sharedFolder(start, place).length());
            boolean aside = isAside(rest);
            SourceText text = graph.text(place);
            alone &= !text.isProgram || aside || place.equals(start);
            if (!text.isProgram && !wanted.contains(place)) {
                boolean repeats = !text.defined.isEmpty() && defined.containsAll(text.defined);
                if (!aside && !repeats) {
                    parts.add(place);
                }
                for (String function : text.defined) {
                    definers.merge(function, place, (first, later) -> aside ? first : later);
                }
            }
        }
        boolean c = SourceText.isC(graph.language(start).id());
        for (String part : parts) {
            boolean sharesHeader = !Collections.disjoint(graph.uses(part), wanted);
            if (alone || !c || (sharesHeader && !names.contains(PathHints.fileName(part)))) {
                graph.addReached(part, wanted);
                defined.addAll(graph.text(part).defined);
            }
        }
        addDefiners(graph, definers, defined, wanted);
    }

    private static boolean isAside(String path) {
        return PathHints.isOldCopy(path) || PathHints.isTest(path) || PathHints.isGenerated(path);
    }

    /** Adds the files that define the functions which the wanted files name and lack. */
    private static void addDefiners(
            SourceGraph graph, Map<String, String> definers, Set<String> defined, Set<String> wanted)
            throws IOException {
        Deque<String> waiting = new ArrayDeque<>(wanted);
        while (!waiting.isEmpty()) {
            for (String word : graph.text(waiting.remove()).words) {
                String definer = defined.contains(word) ? null : definers.get(word);
                if (definer != null && wanted.add(definer)) {
                    defined.addAll(graph.text(definer).defined);
                    waiting.add(definer);
                }
            }
        }
    }
}
