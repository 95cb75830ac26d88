package dev.assay.grader.classroom.submissions;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Review;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.EntryPointFinder;
import dev.assay.grader.program.source.PathHints;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.program.source.SourceGraph;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Joins the entries of a class's directory that are one student's, although no known course system named them. */
final class LooseEntries {
    /** More files than this with one start of their names are a class, and are not read. */
    private static final int MAX_PARTS = 20;

    private final Languages languages;
    private final SuiteIndex suites;
    private final OriginalNames originals;

    LooseEntries(Languages languages, SuiteIndex suites, OriginalNames originals) {
        this.languages = languages;
        this.suites = suites;
        this.originals = originals;
    }

    /** Those that a course system named stay as they are. */
    List<Upload> join(List<Upload> uploads) throws IOException {
        Set<Upload> rest = new LinkedHashSet<>(uploads);
        List<Upload> named = uploads.stream()
                .filter(upload -> upload.student() != null || !upload.review().isEmpty())
                .toList();
        named.forEach(rest::remove);
        List<Upload> joined = new ArrayList<>();
        if (suites.size() > 1) {
            joinAcrossSuites(rest, joined);
        }
        joinParts(rest, joined);
        if (joined.isEmpty()) {
            return uploads;
        }
        joined.addAll(rest);
        joined.addAll(named);
        joined.sort(Comparator.comparing(Upload::name, NaturalOrder.INSTANCE));
        return joined;
    }

    /** {@code ann_sum.py} and {@code ann_largest.py} are both Ann's. */
    private void joinAcrossSuites(Set<Upload> rest, List<Upload> joined) throws IOException {
        Map<String, List<Upload>> byOwner = new LinkedHashMap<>();
        for (Upload upload : rest) {
            byOwner.computeIfAbsent(suites.without(stem(upload)), owner -> new ArrayList<>())
                    .add(upload);
        }
        byOwner.remove("");
        for (Map.Entry<String, List<Upload>> group : byOwner.entrySet()) {
            List<Upload> own = group.getValue();
            if (own.stream()
                            .map(upload -> suites.longestIn(stem(upload)))
                            .distinct()
                            .count()
                    > 1) {
                joined.add(new Upload(group.getKey(), originals.gather(byName(own, "")), null, null, List.of()));
                own.forEach(rest::remove);
            }
        }
    }

    private static String stem(Upload upload) {
        return Files.isDirectory(upload.path()) ? upload.name() : PathHints.stem(upload.name());
    }

    /** {@code ann_main.py} and {@code ann_helper.py} are one program, if the first imports {@code helper}. */
    private void joinParts(Set<Upload> rest, List<Upload> joined) throws IOException {
        Map<String, List<Upload>> byStart = new TreeMap<>(Comparator.reverseOrder());
        for (Upload upload : rest) {
            String name = Files.isRegularFile(upload.path()) ? PathHints.stem(upload.name()) : "";
            for (int end = 2; end < name.length(); end++) {
                if ("_- ".indexOf(name.charAt(end - 1)) >= 0) {
                    byStart.computeIfAbsent(name.substring(0, end), start -> new ArrayList<>())
                            .add(upload);
                }
            }
        }
        for (Map.Entry<String, List<Upload>> group : byStart.entrySet()) {
            List<Upload> own = group.getValue();
            if (own.size() < 2 || own.size() > MAX_PARTS || !rest.containsAll(own)) {
                continue;
            }
            Map<String, Path> parts = byName(own, group.getKey());
            if (isOneProgram(parts)) {
                Review guess = Review.of(
                        FindingCode.UNCLEAR_DOWNLOAD,
                        Text.some(own.stream().map(Upload::name).toList(), 5) + " were taken for one student's files",
                        "give each student a folder");
                String owner = group.getKey().replaceFirst("(?<=.)[-_ ]+$", "");
                joined.add(new Upload(owner, originals.gather(parts), null, null, List.of(guess)));
                own.forEach(rest::remove);
            }
        }
    }

    private static Map<String, Path> byName(List<Upload> uploads, String start) {
        Map<String, Path> files = new TreeMap<>();
        uploads.forEach(upload -> files.put(FileNames.name(upload.path()).substring(start.length()), upload.path()));
        return files;
    }

    /** Whether just one of them is a program, and uses another. */
    private boolean isOneProgram(Map<String, Path> parts) {
        try {
            SourceGraph graph = new SourceGraph(SourceFiles.of(parts), languages, null);
            EntryPointFinder finder = new EntryPointFinder(graph);
            List<String> programs = new ArrayList<>();
            for (String source : graph.sources()) {
                if (finder.isProgram(source)) {
                    programs.add(source);
                }
            }
            return programs.size() == 1 && graph.reachedFrom(programs.get(0)).size() > 1;
        } catch (IOException e) {
            return false; // The build of the file that cannot be read reports it.
        }
    }
}
