package dev.assay.grader.program.source;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.Archives;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.TarArchives;
import dev.assay.grader.support.files.UnpackBudget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Unpacks the archives of one submission, within one budget for them all. */
public final class SubmissionArchives {
    private static final int MAX_ENTRIES = 50_000;
    private static final int MAX_NESTING = 3;
    private static final int MAX_ARCHIVES = 1000;
    private static final List<String> EXTENSIONS = List.of(".zip", ".tar.gz", ".tgz", ".tar.bz2", ".tar");

    private final Supplier<Path> newDirectory;
    private final UnpackBudget budget;

    /** A failure of this machine, such as a full disk, and not of the archive. */
    public static final class MachineFailure extends IOException {
        MachineFailure(String message) {
            super(message);
        }
    }

    public SubmissionArchives(Supplier<Path> newDirectory) {
        this(newDirectory, new UnpackBudget(SourceFiles.MAX_BYTES, MAX_ENTRIES, SourceFiles::isWanted, () -> false));
    }

    private SubmissionArchives(Supplier<Path> newDirectory, UnpackBudget budget) {
        this.newDirectory = newDirectory;
        this.budget = budget;
    }

    /** For the archive of a whole class. Once it is cancelled, it unpacks no more. */
    public static SubmissionArchives ofClass(Supplier<Path> newDirectory, BooleanSupplier isCancelled) {
        return new SubmissionArchives(
                newDirectory,
                new UnpackBudget(Archives.MAX_BYTES, Archives.MAX_ENTRIES, SourceFiles::isWanted, isCancelled));
    }

    public static boolean isArchive(Path path) {
        return hasArchiveName(FileNames.name(path)) && Files.isRegularFile(path);
    }

    public static boolean hasArchiveName(String name) {
        return withoutExtension(name).length() < name.length();
    }

    /** {@code hw.tar.gz} gives {@code hw}. The name of any other file stays whole. */
    public static String withoutExtension(String name) {
        for (String extension : EXTENSIONS) {
            int start = name.length() - extension.length();
            if (start > 0 && name.regionMatches(true, start, extension, 0, extension.length())) {
                return name.substring(0, start);
            }
        }
        return name;
    }

    /**
     * Returns a new directory with the archive's content.
     *
     * @throws SourceFiles.Refused if it is past the budget
     * @throws InputException if it is damaged
     */
    public Path unpack(Path archive) throws IOException {
        Path into;
        try {
            into = newDirectory.get();
        } catch (UncheckedIOException e) {
            throw new MachineFailure(FileTrees.reason(requireNonNull(e.getCause())));
        }
        try {
            if (FileNames.name(archive).toLowerCase(Locale.ROOT).endsWith(".zip")) {
                Archives.unzip(archive, into, archive.toString(), budget);
            } else {
                TarArchives.untar(archive, into, archive.toString(), budget);
            }
            return into;
        } catch (UnpackBudget.Exceeded e) {
            FileTrees.delete(into);
            throw new SourceFiles.Refused(String.valueOf(e.getMessage()));
        } catch (UncheckedIOException e) {
            FileTrees.delete(into);
            throw new MachineFailure(FileTrees.reason(requireNonNull(e.getCause())));
        } catch (InputException e) {
            FileTrees.delete(into);
            String problem = e.diagnostics().get(0).problem();
            if (problem.contains("No space left on device") || problem.contains("quota exceeded")) {
                throw new MachineFailure(problem + "; free some space, or set TMPDIR");
            }
            throw e;
        }
    }

    static List<String> among(SourceFiles files) {
        return files.places().stream()
                .filter(SubmissionArchives::hasArchiveName)
                .limit(MAX_ARCHIVES)
                .toList();
    }

    /** Replaces each archive among the files by a folder of its name. Returns why the first that failed did, or nothing. */
    public String expand(SourceFiles files) throws IOException {
        String failure = "";
        for (int level = 0; level < MAX_NESTING; level++) {
            for (String place : among(files)) {
                Path archive = files.remove(place);
                try {
                    files.add(unpack(archive), place + "/");
                } catch (InputException e) {
                    failure = failure.isEmpty()
                            ? place + ": " + e.diagnostics().get(0).problem()
                            : failure;
                }
            }
        }
        return failure;
    }
}
