package dev.assay.grader.program.source;

import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Chooses the file that a program starts from. People's folders also hold tests, generators, old copies, an IDE's
 * template and other problems.
 */
public final class EntryPointFinder {
    private static final Set<String> PROJECT_FILES = Set.of(
            "package.json",
            "pom.xml",
            "build.gradle",
            "build.gradle.kts",
            "MANIFEST.MF",
            "manifest.mf",
            "project.properties",
            "Cargo.toml",
            "CMakeLists.txt");
    private static final List<String> PROJECT_KEYS =
            List.of("\"main\"", "\"start\"", "mainClass", "Main-Class", "main.class", "path = ", "add_executable");
    private static final int MAX_PROJECT_FILE = 1 << 16;
    private static final int MAX_PROJECT_FILES = 50;

    private final SourceGraph graph;
    private final List<String> sources = new ArrayList<>();
    private final Map<String, List<String>> users = new HashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> declared = new HashSet<>();
    private final Set<String> readers;
    private final Set<String> ownReaders;
    private final boolean onlyShell;

    /**
     * @param rivals other files that may be the intended start, the likeliest first
     * @param isLikely whether it looks like a real solution, and not like the best of bad choices
     */
    public record Choice(String start, List<String> rivals, boolean isLikely) {}

    /** One candidate's signs. {@code rank} has a bit for each, and each outweighs all that follow it. */
    private record Ranked(String place, long rank, boolean isSound, boolean isNamed, boolean reads) {}

    public EntryPointFinder(SourceGraph graph) throws IOException {
        this.graph = graph;
        graph.sources().stream().filter(place -> !PathHints.isGenerated(place)).forEach(sources::add);
        if (sources.stream().allMatch(this::isScriptOrJar)) {
            sources.clear();
            sources.addAll(graph.sources());
        }
        onlyShell = sources.stream().allMatch(this::isScriptOrJar);
        Set<String> seen = new HashSet<>();
        for (String place : sources) {
            graph.addReached(place, seen);
        }
        for (String place : seen) {
            List<String> parts = new ArrayList<>(graph.uses(place));
            parts.addAll(graph.behindHeader(place));
            parts.forEach(part ->
                    users.computeIfAbsent(part, unused -> new ArrayList<>()).add(place));
        }
        readers = readers(seen, true);
        ownReaders = readers(seen, false);
        for (String place : sources) {
            if (graph.text(place).isProgram && (isMainLike(place) || ownReaders.contains(place))) {
                markUsedBy(place);
            }
        }
        readProjectFiles();
    }

    private boolean isScriptOrJar(String place) {
        return Set.of("bash", "jar").contains(graph.language(place).id());
    }

    private static boolean isMainLike(String place) {
        return PathHints.isMainName(place) || PathHints.isLikelyName(place);
    }

    /** The files that read input, or use one that does. A script that only tries out a program reads through it. */
    private Set<String> readers(Set<String> all, boolean throughPrograms) throws IOException {
        Set<String> found = new HashSet<>();
        for (String place : all) {
            if (graph.text(place).readsInput) {
                found.add(place);
            }
        }
        Deque<String> waiting = new ArrayDeque<>(found);
        while (!waiting.isEmpty()) {
            String place = waiting.remove();
            if (throughPrograms || !graph.text(place).isProgram) {
                users.getOrDefault(place, List.of()).stream().filter(found::add).forEach(waiting::add);
            }
        }
        return found;
    }

    private void markUsedBy(String program) throws IOException {
        for (String part : graph.uses(program)) {
            String rest =
                    program.substring(PathHints.sharedFolder(program, part).length());
            if (!PathHints.isTest(rest) && !PathHints.isOldCopy(rest) && !PathHints.isTool(rest)) {
                used.add(part);
            }
        }
    }

    /** Collects the words of the lines in which a build tool's file names the start. */
    private void readProjectFiles() throws IOException {
        for (String place : graph.files().places().stream()
                .filter(file -> PROJECT_FILES.contains(PathHints.fileName(file)))
                .limit(MAX_PROJECT_FILES)
                .toList()) {
            CleanText.head(graph.files().file(place), MAX_PROJECT_FILE)
                    .lines()
                    .filter(line -> PROJECT_KEYS.stream().anyMatch(line::contains))
                    .forEach(line -> declared.addAll(CodeScanner.tokens(line.replace("\"main\"", "")
                            .replace("main.class", "")
                            .replace("Main-Class", ""))));
        }
    }

    /** The sources that are worth starting from: not those that tools wrote. */
    public List<String> candidates() {
        return sources;
    }

    /** Whether starting the file would do something. */
    public boolean isProgram(String source) throws IOException {
        return graph.text(source).isProgram;
    }

    /** The programs, other than tests, that use one of these files. */
    public Set<String> programsUsing(List<String> parts) throws IOException {
        Set<String> programs = new TreeSet<>();
        for (String part : parts) {
            for (String user : users.getOrDefault(part, List.of())) {
                if (graph.sources().contains(user) && isProgram(user) && !PathHints.isTest(PathHints.fileName(user))) {
                    programs.add(user);
                }
            }
        }
        return programs;
    }

    /** {@code suite} is the name of the problem that it should solve, or empty. {@code among} must not be empty. */
    public Choice choose(Collection<String> among, String suite) throws IOException {
        boolean someoneReads = among.stream().anyMatch(readers::contains);
        String plain = PathHints.plain(suite);
        String top = among.stream()
                .reduce(PathHints::sharedFolder)
                .map(PathHints::folder)
                .orElse("");
        List<Ranked> ranked = new ArrayList<>();
        for (String place : among) {
            ranked.add(rank(place, place.substring(top.length()), plain, someoneReads));
        }
        // Of hw.py, hw2.py and hw_final.py, the last is likeliest to be the newest.
        ranked.sort((a, b) -> a.rank() != b.rank()
                ? Long.compare(b.rank(), a.rank())
                : NaturalOrder.INSTANCE.compare(
                        PathHints.plain(withoutExtension(b)), PathHints.plain(withoutExtension(a))));
        Ranked best = ranked.get(0);
        Set<String> reached = graph.reachedFrom(best.place());
        List<String> rivals = new ArrayList<>();
        for (Ranked other : ranked.subList(1, ranked.size())) {
            if (!reached.contains(other.place()) && isRival(other, best)) {
                rivals.add(other.place());
            }
        }
        return new Choice(best.place(), rivals, best.isSound() && best.reads());
    }

    private static String withoutExtension(Ranked ranked) {
        return PathHints.folder(ranked.place()) + PathHints.stem(ranked.place());
    }

    /** {@code rest} is its path below the folder that holds all candidates. */
    private Ranked rank(String place, String rest, String suite, boolean someoneReads) throws IOException {
        SourceText text = graph.text(place);
        boolean named = PathHints.plain(PathHints.stem(place)).equals(suite);
        boolean inNamedFolder = PathHints.folderNames(rest).stream()
                .anyMatch(folder -> PathHints.plain(folder).equals(suite));
        // A suite may itself be called copy or test.
        String telling = named ? PathHints.folder(rest) : inNamedFolder ? PathHints.fileName(rest) : rest;
        boolean reads = ownReaders.contains(place) || ((named || isMainLike(place)) && readers.contains(place));
        boolean helper = isHelper(place, named || inNamedFolder, reads);
        boolean template =
                text.isTemplate && !readers.contains(place) && graph.uses(place).isEmpty();
        boolean test = PathHints.isTest(telling);
        boolean[] sound = {
            !helper && !PathHints.isGenerated(rest),
            text.isProgram,
            !(template && someoneReads),
            !(test && text.usesTestLibrary()),
            !PathHints.isOldCopy(telling)
        };
        boolean[] likely = {
            named && !used.contains(place) && (reads || !someoneReads || !PathHints.isTest(rest)),
            inNamedFolder && !test,
            reads,
            !test,
            !PathHints.isTool(telling),
            !template,
            declared.contains(PathHints.stem(place)),
            !used.contains(place),
            PathHints.isMainName(place),
            PathHints.mentions(rest, suite),
            PathHints.isLikelyName(place),
            !graph.uses(place).isEmpty()
        };
        long soundness = bits(sound);
        long rank = ((soundness << likely.length) + bits(likely)) * 64
                - PathHints.folderNames(rest).size();
        return new Ranked(place, rank, soundness == (1L << sound.length) - 1, named || inNamedFolder, reads);
    }

    /** Beside sources in other languages, a jar is a library or an old build, and a script mostly builds or runs them. */
    private boolean isHelper(String place, boolean named, boolean reads) {
        if (onlyShell || !isScriptOrJar(place)) {
            return false;
        }
        return graph.language(place).id().equals("jar")
                || !(named || PathHints.isMainName(place) || (reads && !isMainLike(place)));
    }

    private static long bits(boolean[] signs) {
        long bits = 0;
        for (boolean sign : signs) {
            bits = 2 * bits + (sign ? 1 : 0);
        }
        return bits;
    }

    private boolean isRival(Ranked other, Ranked best) throws IOException {
        SourceText text = graph.text(other.place());
        boolean sameCode = text.contentHash == graph.text(best.place()).contentHash
                && (PathHints.folder(other.place()).equals(PathHints.folder(best.place()))
                        || graph.uses(other.place()).isEmpty());
        if (sameCode || (isScriptOrJar(other.place()) && !isScriptOrJar(best.place()) && !other.isSound())) {
            return false;
        }
        if (!best.isSound()) {
            return text.isProgram || !PathHints.isOldCopy(other.place());
        }
        if (!best.reads()) {
            return text.isProgram && (other.reads() || (other.isSound() && !best.isNamed() && !isAside(other)));
        }
        return other.isSound() && (other.reads() || other.isNamed()) && (!isAside(other) || isAside(best));
    }

    private static boolean isAside(Ranked ranked) {
        return !ranked.isNamed() && PathHints.isTool(PathHints.fileName(ranked.place()));
    }
}
