package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.Finding;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files beside one plain suite's cases that say how a case runs, and those that only seem to. */
final class CaseSettingFiles {
    static final String FILES = ".files";
    private static final String ARGS = ".args";
    private static final String EXIT_CODE = ".rc";
    private static final List<String> READ = List.of(ARGS, EXIT_CODE, FILES);
    private static final int MAX_BYTES = 64 * 1024;

    /** The names of the cases that have a file with their exit code. */
    final Set<String> withExitCode = new HashSet<>();

    private final SuiteLocation location;
    private final Map<String, DataFile> byPath = new HashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> caseStems = new HashSet<>();

    /** How many answers lie directly in each folder that has a case's file in it or below it. */
    private final Map<Path, Integer> casesByFolder = new HashMap<>();

    /** {@code location} is that of the scanned tree, where all paths here start. */
    CaseSettingFiles(SuiteLocation location) {
        this.location = location;
    }

    /** Whether a file that is not an input or an answer belongs here. */
    static boolean isSetting(String name) {
        return isRead(name) || UnreadSettings.isSuspect(name);
    }

    static boolean isRead(String name) {
        return name.endsWith(ARGS) || name.endsWith(EXIT_CODE) || name.endsWith(FILES);
    }

    void add(DataFile file) {
        byPath.put(file.relative(), file);
    }

    /** Whether a case has arguments or files, and so needs no input. {@code stems} are as in {@link #read}. */
    boolean replaceInput(List<String> stems) {
        return find(stems, ARGS) != null || find(stems, FILES) != null;
    }

    /**
     * The case with what its files say. A file that cannot be used adds to {@code faults}.
     *
     * @param stems the paths that the case's files may have before their extension
     */
    TestCase read(TestCase test, List<String> stems, List<Diagnostic> faults) {
        caseStems.addAll(stems);
        casesByFolder.merge(FileTrees.parent(test.answer()), 1, Integer::sum);
        for (Path file : List.of(test.input(), test.answer())) {
            for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
                casesByFolder.putIfAbsent(folder, 0);
            }
        }
        List<String> args = List.of();
        int exitCode = 0;
        Path files = null;
        for (String extension : READ) {
            DataFile file = find(stems, extension);
            if (file == null) {
                continue;
            }
            used.add(file.relative());
            try {
                switch (extension) {
                    case ARGS -> args = CaseValues.arguments(text(file));
                    case EXIT_CODE -> {
                        exitCode = CaseValues.exitCode(text(file));
                        withExitCode.add(test.name());
                    }
                    default -> files = folder(file);
                }
            } catch (BadValueException e) {
                faults.add(e.at(location.where(file.relative())));
            }
        }
        return test.with(test.caseConfig().withRun(args, files, exitCode, CaseLimits.NONE));
    }

    /** Keeps the files of an input that lacks its answer from being reported as belonging to no case. */
    void reserve(List<String> stems) {
        stems.forEach(stem -> READ.forEach(extension -> used.add(stem + extension)));
    }

    /** Findings about the files that no case has read, with paths below {@code root}. */
    List<Finding> unread(Folder root) {
        UnreadSettings unread = new UnreadSettings();
        for (DataFile file : byPath.values()) {
            if (!used.contains(file.relative())) {
                unread.add(file.relative().substring(root.prefix.length()), file, caseStems, placeOf(file, root));
            }
        }
        return unread.findings();
    }

    private UnreadSettings.Place placeOf(DataFile file, Folder root) {
        Path folder = file.folder.path;
        if (!file.folder.equals(root) && casesByFolder.getOrDefault(folder, 0) == 1) {
            return UnreadSettings.Place.CASE_FOLDER;
        }
        return isRead(file.name) || casesByFolder.containsKey(folder)
                ? UnreadSettings.Place.AMONG_CASES
                : UnreadSettings.Place.ELSEWHERE;
    }

    private @Nullable DataFile find(List<String> stems, String extension) {
        for (String stem : stems) {
            DataFile file = byPath.get(stem + extension);
            if (file != null) {
                return file;
            }
        }
        return null;
    }

    private static Path folder(DataFile file) {
        if (!Files.isDirectory(file.path)) {
            throw new BadValueException("this is not a folder", "make it a folder that holds the case's files");
        }
        return file.path;
    }

    private static String text(DataFile file) {
        if (file.size < 0 || file.size > MAX_BYTES) {
            throw new BadValueException(
                    "this is not a regular file of at most " + Units.size(MAX_BYTES),
                    "replace it; large data belongs in the case's input or files");
        }
        try {
            return TextFiles.read(ByteSource.of(file.path));
        } catch (IOException e) {
            throw new BadValueException("cannot read it: " + FileTrees.reason(e), "check its permissions");
        }
    }
}
