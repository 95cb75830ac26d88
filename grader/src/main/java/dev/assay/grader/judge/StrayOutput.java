package dev.assay.grader.judge;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.support.Text;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Explains an empty output where the program wrote its answer to a file, as many do outside an online judge. */
final class StrayOutput {
    private StrayOutput() {}

    /** {@code directory} is where the run took place. */
    static JudgedRun withHint(JudgedRun run, Path directory) {
        String name = run.verdict() == Verdict.WA ? fileIn(directory, run.outcome()) : null;
        return name == null
                ? run
                : run.withMessage(run.message() + "; it printed nothing, but its directory has " + Text.quote(name)
                        + ": --input-file and --output-file judge a program that uses files");
    }

    /** The file that may hold the answer of a run that printed nothing; else null. */
    static @Nullable String fileIn(Path directory, Outcome outcome) {
        if (outcome.usage().outputBytes() > 0) {
            return null;
        }
        for (String name : requireNonNullElse(directory.toFile().list(), new String[0])) {
            if (name.toLowerCase(Locale.ROOT).contains("out")) {
                return name;
            }
        }
        return null;
    }
}
