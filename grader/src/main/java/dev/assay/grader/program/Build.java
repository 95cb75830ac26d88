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
     * @param problem a line that says why, then any lines from the compiler; not escaped
     * @param advice what the user of Assay can do about it, which is not for a student; may be empty
     * @param rejected whether the compiler ran to its end, and refused the source
     */
    record Failed(Verdict verdict, String problem, @Nullable Language language, String advice, boolean rejected)
            implements Build {
        /** How the problem of a rejected source starts. */
        public static final String REJECTED = "it does not compile";

        public Failed(Verdict verdict, String problem, @Nullable Language language) {
            this(verdict, problem, language, "", false);
        }

        /** The problem, with the advice after its first line. */
        public String message() {
            int end = problem.contains("\n") ? problem.indexOf('\n') : problem.length();
            return advice.isEmpty() ? problem : problem.substring(0, end) + "; " + advice + problem.substring(end);
        }

        /** The problem without the compiler's words; null if it has none. */
        public @Nullable String brief() {
            return rejected ? REJECTED : null;
        }

        public String headline() {
            return Text.visible(message().lines().findFirst().orElse(""));
        }
    }
}
