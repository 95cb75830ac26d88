package dev.assay.grader.judge;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;

/** Explains an empty output where the program wrote its answer to a file, as many do outside an online judge. */
final class StrayOutput {
    private StrayOutput() {}

    /** {@code directory} is where the run took place. */
    static JudgedRun withHint(JudgedRun run, Path directory) throws IOException {
        if (run.verdict() != Verdict.WA || run.outcome().usage().outputBytes() > 0) {
            return run;
        }
        for (Path file : FileTrees.list(directory)) {
            String name = FileNames.name(file);
            if (name.toLowerCase(Locale.ROOT).contains("out") && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                return run.withMessage(run.message() + "; it printed nothing, but its directory has the file "
                        + Text.quote(name) + ": --input-file and --output-file judge a program that uses files");
            }
        }
        return run;
    }
}
