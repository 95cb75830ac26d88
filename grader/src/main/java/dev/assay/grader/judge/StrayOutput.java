package dev.assay.grader.judge;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Text;
import java.nio.file.Path;
import java.util.Locale;

/** Explains an empty output where the program wrote its answer to a file, as many do outside an online judge. */
final class StrayOutput {
    private StrayOutput() {}

    /** {@code directory} is where the run took place. */
    static JudgedRun withHint(JudgedRun run, Path directory) {
        if (run.verdict() != Verdict.WA || run.outcome().usage().outputBytes() > 0) {
            return run;
        }
        for (String name : requireNonNullElse(directory.toFile().list(), new String[0])) {
            if (name.toLowerCase(Locale.ROOT).contains("out")) {
                return run.withMessage(run.message() + "; it printed nothing, but its directory has " + Text.quote(name)
                        + ": --input-file and --output-file judge a program that uses files");
            }
        }
        return run;
    }
}
