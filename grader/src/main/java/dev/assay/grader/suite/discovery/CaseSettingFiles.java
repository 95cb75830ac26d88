package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Finding;
import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files beside one plain suite's cases that say how a case runs, and those that only seem to. */
final class CaseSettingFiles {
    static final String FILES = ".files";
    private static final String ARGS = ".args";
    private static final String EXIT_CODE = ".rc";
    private static final List<String> READ = List.of(ARGS, EXIT_CODE, FILES);
    private static final String RUN = ".run";
    private static final String RUN_IN_FOLDER = "/run.sh";
    private static final String OTHER = ".other";
    private static final List<String> ERROR_ANSWERS = List.of(".err", "/err");
    private static final int MAX_BYTES = 64 * 1024;

    /** A run keeps this much of the start of its standard error. */
    private static final int MAX_ERROR_BYTES = 4096;

    /** The names of the cases that have a file with their exit code. */
    final Set<String> withExitCode = new HashSet<>();

    /** The points and limits that cases' own files give. */
    final List<PerCaseEntry> perCase = new ArrayList<>();

    private final SuiteLocation location;
    private final CommandFiles commandFiles;

    /** The name of the case that each expected output belongs to. */
    private final Map<Path, String> answers = new HashMap<>();

    private @Nullable Set<Path> namedByCommands;
    private final Map<String, DataFile> byPath = new HashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> caseStems = new HashSet<>();

    /** How many answers lie directly in each folder that has a case's file in it or below it. */
    private final Map<Path, Integer> casesByFolder = new HashMap<>();

    /** {@code location} is that of the scanned tree, where all paths here start. */
    CaseSettingFiles(SuiteLocation location, CommandFiles commandFiles) {
        this.commandFiles = commandFiles;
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

    /** Whether a case has arguments, files or a command, and so needs no input. {@code stems} are as in {@link #read}. */
    boolean replaceInput(List<String> stems) {
        return find(stems, ARGS) != null
                || find(stems, FILES) != null
                || find(stems, RUN) != null
                || find(stems, RUN_IN_FOLDER) != null;
    }

    /** Whether a file is data that some command names, and so needs no partner. */
    boolean isNamedByCommand(DataFile file) {
        if (namedByCommands == null) {
            namedByCommands = new HashSet<>();
            Map<Path, DataFile> scripts = new HashMap<>();
            byPath.values().stream()
                    .filter(one -> one.name.endsWith(RUN) || one.relative().endsWith(RUN_IN_FOLDER))
                    .forEach(script -> scripts.put(script.path, script));
            for (DataFile script : scripts.values()) {
                try {
                    CaseCommand command = CaseCommand.of(text(script), "");
                    Path folder = script.folder.path;
                    namedByCommands.addAll(
                            commandFiles.resolve(command, folder).files().values());
                    // The answers are not known yet, but a script marks a folder of cases as well.
                    namedByCommands.addAll(commandFiles
                            .matched(command, folder, scripts.keySet())
                            .values());
                } catch (BadValueException e) {
                    // Its case reports this.
                }
            }
        }
        return namedByCommands.contains(file.path);
    }

    /** Notes a case's expected outputs, which no command may get. Call it for every case before {@link #read}. */
    void addAnswers(String name, Path answer, List<String> stems) {
        answers.put(answer, name);
        for (String ending : ERROR_ANSWERS) {
            DataFile file = find(stems, ending);
            if (file != null) {
                answers.put(file.path, name);
            }
        }
        DataFile script = find(stems, RUN);
        if (script != null) {
            answers.put(script.path.resolveSibling(FileNames.path(FileNames.stem(script.name) + OTHER)), name);
        }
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
        if (DiffCases.sharedScript(test) != null) {
            readDiffSettings(test, stems, faults);
        }
        String errorAnswer = take(stems, ERROR_ANSWERS, MAX_ERROR_BYTES, faults);
        if (errorAnswer != null && !errorAnswer.isBlank() && !withExitCode.contains(test.name())) {
            exitCode = TestCase.CaseConfig.ANY_EXIT_CODE;
        }
        // A case that states its exit code, or expects nothing but a complaint, is plainly about standard error.
        boolean mayBeStray = errorAnswer != null
                && !withExitCode.contains(test.name())
                && (errorAnswer.isBlank() || test.answer().toFile().length() > 0);
        return withCommand(
                test.with(test.caseConfig()
                        .withRun(args, files, exitCode, CaseLimits.NONE)
                        .withErrorAnswer(
                                errorAnswer == null ? null : new TestCase.ErrorAnswer(errorAnswer, mayBeStray))),
                stems,
                faults);
    }

    private TestCase withCommand(TestCase test, List<String> stems, List<Diagnostic> faults) {
        Path shared = DiffCases.sharedScript(test);
        DataFile own = find(stems, RUN);
        own = own != null ? own : find(stems, RUN_IN_FOLDER);
        Path file = own != null ? own.path : shared;
        if (file == null) {
            return test;
        }
        String where = location.where(location.root().relativize(file).toString());
        if (own != null) {
            used.add(own.relative());
        }
        // It cleans up, and every run has a new directory.
        take(stems, List.of(".post"), MAX_BYTES, faults);
        String setup = requireNonNullElse(take(stems, List.of(".pre"), MAX_BYTES, faults), "");
        try {
            String script = text(file, own != null ? own.size : file.toFile().length(), MAX_BYTES);
            if (script.isBlank() || (script + setup).contains("\0")) {
                throw new BadValueException(
                        "this command is empty, or holds a NUL byte", "write a shell command, like ./program 1.in");
            }
            return test.with(test.caseConfig().withCommand(withFiles(CaseCommand.of(script, setup), test, file)));
        } catch (BadValueException e) {
            faults.add(e.at(where));
            return test;
        }
    }

    /** The command with the files that it needs, among which is no answer that says anything. */
    private CaseCommand withFiles(CaseCommand bare, TestCase test, Path script) {
        Path folder = FileTrees.parent(script);
        CaseCommand command = commandFiles.resolve(bare, folder);
        Path other = script.resolveSibling(FileNames.path(FileNames.stem(FileNames.name(script)) + OTHER));
        if (Files.isRegularFile(other)) {
            command = command.withWritten(
                    new CaseCommand.Written(CaseCommand.OUTPUT_FOLDER + "/" + FileNames.name(other), other));
        }
        Path own = test.caseConfig().files();
        Map<String, Path> files =
                own == null ? commandFiles.matched(command, folder, answers.keySet()) : new TreeMap<>();
        for (Map.Entry<String, Path> file : command.files().entrySet()) {
            String owner = answers.get(file.getValue());
            if (owner == null
                    || (!owner.equals(test.name()) && file.getValue().toFile().length() == 0)) {
                files.put(file.getKey(), file.getValue());
            } else if (owner.equals(test.name())) {
                if (command.words().contains("diff") || command.words().contains("cmp")) {
                    throw new BadValueException(
                            "this command compares with the case's answer, which is kept from the submission",
                            "let it print the output, which is then compared");
                }
            } else if (own == null || !Files.exists(own.resolve(FileNames.path(file.getKey())))) {
                throw new BadValueException(
                        Text.quote(file.getKey()) + " is an answer of the case " + Text.quote(owner)
                                + ", and is kept from the submission",
                        "use another name, or put a copy in NAME.files/ if this case needs it as an input");
            }
        }
        return command.withFiles(files);
    }

    private void readDiffSettings(TestCase test, List<String> stems, List<Diagnostic> faults) {
        DataFile file = find(stems, DiffCases.SETTINGS);
        String where = location.where(file == null ? test.name() : file.relative());
        try {
            String text = take(stems, List.of(DiffCases.SETTINGS), MAX_BYTES, faults);
            perCase.add(DiffCases.entry(test, requireNonNullElse(text, ""), where));
        } catch (BadValueException e) {
            faults.add(e.at(where));
        }
    }

    /** The text of the case's first file with one of these endings; null if it has none, or after a fault. */
    private @Nullable String take(List<String> stems, List<String> endings, int maxBytes, List<Diagnostic> faults) {
        for (String ending : endings) {
            DataFile file = find(stems, ending);
            if (file != null) {
                used.add(file.relative());
                try {
                    return text(file.path, file.size, maxBytes);
                } catch (BadValueException e) {
                    faults.add(e.at(location.where(file.relative())));
                }
            }
        }
        return null;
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
        return text(file.path, file.size, MAX_BYTES);
    }

    private static String text(Path file, long size, int maxBytes) {
        if (size < 0 || size > maxBytes) {
            throw new BadValueException(
                    "this is not a regular file of at most " + Units.size(maxBytes),
                    "replace it; large data belongs in the case's input or files");
        }
        try {
            return TextFiles.read(ByteSource.of(file));
        } catch (IOException e) {
            throw new BadValueException("cannot read it: " + FileTrees.reason(e), "check its permissions");
        }
    }
}
