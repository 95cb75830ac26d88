package dev.assay.grader.report.view;

import dev.assay.grader.support.Glob;
import dev.assay.grader.support.Shell;

/** Writes the part of a rerun command that selects one case. */
public final class Rerun {
    private Rerun() {}

    /**
     * The {@code --cases} flag with its value, ready for a shell. The value is a pattern, so the name is escaped twice:
     * first as a pattern, and then for the shell.
     */
    public static String caseFlag(String caseName) {
        // After a space, a value that starts with a dash would be read as another flag.
        return "--cases" + (caseName.startsWith("-") ? "=" : " ") + Shell.quote(Glob.escape(caseName));
    }
}
