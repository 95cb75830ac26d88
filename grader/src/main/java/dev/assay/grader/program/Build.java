package dev.assay.grader.program;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.support.Text;
import org.jspecify.annotations.Nullable;

/** The result of building a source. */
public sealed interface Build {
    /** It can run. */
    record Ready(Program program) implements Build {}

    /**
     * It cannot run.
     *
     * @param verdict CE if that is its own fault, JE if ours, SKIPPED if this machine lacks what it needs
     * @param message a line that says why, then any lines from the compiler; not escaped
     */
    record Failed(Verdict verdict, String message, @Nullable Language language) implements Build {
        public String headline() {
            return Text.visible(message.lines().findFirst().orElse(""));
        }
    }
}
