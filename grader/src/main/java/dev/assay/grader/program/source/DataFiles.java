package dev.assay.grader.program.source;

import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The files that a program finds in its working directory. They cost time in each run, so most programs get none. */
final class DataFiles {
    private static final int MAX_FILES = 500;
    private static final long LARGEST_COPY = Units.MIB;
    private static final Pattern NOT_DATA = Pattern.compile("readme.*|licen[sc]e.*|makefile|cmakelists\\.txt"
            + "|requirements\\.txt|pom\\.xml|build\\.xml|package(-lock)?\\.json|cargo\\..*"
            + "|.*\\.(md|pdf|docx?|iml|class|jar|o|exe|h|hpp|gradle|kts|toml|mf|sln|vcxproj|bat|cmd|zip)");

    /** Many programs read such a file if it exists, and else the case's input. */
    private static final Pattern OWN_TEST =
            Pattern.compile("(in|input|out|output|sample|test)[-_0-9]*+(\\.txt)?|.*\\.(in|inp|out|ans)");

    private DataFiles() {}

    /**
     * Returns each file's relative path in the program, by its path in the working directory. People run a program from
     * its own folder or from one above, so a file gets its path from each of those.
     */
    static Map<String, String> of(SourceGraph graph, String start, Set<String> parts) throws IOException {
        Set<String> quoted = new HashSet<>();
        boolean opens = false;
        for (String part : parts) {
            quoted.addAll(graph.text(part).quotedNames);
            opens |= graph.text(part).opensFiles();
        }
        List<String> named = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (String place : graph.files().places()) {
            String name = PathHints.fileName(place).toLowerCase(Locale.ROOT);
            if (parts.contains(place) || OWN_TEST.matcher(name).matches() || place.contains("node_modules/")) {
                continue;
            }
            if (quoted.contains(PathHints.fileName(place))) {
                named.add(place);
            } else if (opens
                    && !graph.sources().contains(place)
                    && !NOT_DATA.matcher(name).matches()) {
                boolean inNamedFolder = !Collections.disjoint(PathHints.folderNames(place), quoted);
                if (inNamedFolder || !PathHints.isGenerated(place)) {
                    (inNamedFolder ? named : others).add(place);
                }
            }
        }
        named.addAll(others);
        NavigableMap<String, String> placed = new TreeMap<>();
        for (String folder : PathHints.folders(start)) {
            for (String place : named.subList(0, Math.min(named.size(), MAX_FILES))) {
                if (place.startsWith(folder) && isFree(placed, place.substring(folder.length()))) {
                    placed.put(place.substring(folder.length()), place);
                }
            }
        }
        return placed;
    }

    private static boolean isFree(NavigableMap<String, String> placed, String path) {
        String next = placed.ceilingKey(path + "/");
        return !placed.containsKey(path)
                && (next == null || !next.startsWith(path + "/"))
                && PathHints.folders(path).stream()
                        .noneMatch(folder ->
                                !folder.isEmpty() && placed.containsKey(folder.substring(0, folder.length() - 1)));
    }

    /** A small file is a copy that the run may change. A large one is a link to the built program's, which is read-only. */
    static void place(Map<String, String> files, Path built, Path scratch) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path original = built.resolve(FileNames.path(file.getValue()));
            Path copy = scratch.resolve(FileNames.path(file.getKey()));
            // A build could have left a link here, which must not be followed outside the sandbox.
            if (Files.isRegularFile(original) && FileTrees.real(original).startsWith(FileTrees.real(built))) {
                Files.createDirectories(FileTrees.parent(copy));
                if (Files.size(original) > LARGEST_COPY) {
                    Files.createSymbolicLink(copy, original);
                } else {
                    Files.write(copy, Files.readAllBytes(original));
                }
            }
        }
    }
}
