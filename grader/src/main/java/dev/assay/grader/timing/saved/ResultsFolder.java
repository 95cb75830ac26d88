package dev.assay.grader.timing.saved;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What {@link EarlierRuns} and {@code CommitStore} have in common: a folder whose JSON files are results. */
public final class ResultsFolder {
    private ResultsFolder() {}

    /** Its results files, by name. A folder that does not exist has none. */
    public static List<Path> files(Path folder) {
        try {
            return Files.exists(folder)
                    ? FileTrees.list(folder).stream()
                            .filter(ResultsFolder::holdsResults)
                            .toList()
                    : List.of();
        } catch (IOException e) {
            throw cannotRead(folder, e);
        }
    }

    private static boolean holdsResults(Path file) {
        String name = FileNames.name(file);
        return name.toLowerCase(Locale.ROOT).endsWith(".json")
                && !name.startsWith(".")
                && !name.equals(BaselineFile.NAME)
                && Files.isRegularFile(file);
    }

    static InputException cannotRead(Path path, IOException cause) {
        return new InputException(
                path.toString(), "cannot read it: " + FileTrees.reason(cause), "check its permissions");
    }

    public static InputException cannotWrite(String where, String problem, IOException cause) {
        return new InputException(
                where, problem + ": " + FileTrees.reason(cause), "check the folder's permissions and the free space");
    }
}
