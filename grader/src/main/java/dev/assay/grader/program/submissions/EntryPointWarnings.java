package dev.assay.grader.program.submissions;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.EntryPoint;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Text;
import java.util.List;
import java.util.Optional;

/** The warnings about a solution whose start was a guess. */
public final class EntryPointWarnings {
    private EntryPointWarnings() {}

    /** Empty if there was no doubt. */
    public static Optional<Finding> about(Suite suite, String solution, EntryPoint entryPoint) {
        if (entryPoint.missingMain() != null) {
            return Optional.of(Finding.warning(
                    FindingCode.MAIN_NOT_FOUND,
                    suite.name(),
                    null,
                    solution + ": it has no " + entryPoint.missingMain() + ", so it was started from "
                            + entryPoint.file()
                            + (entryPoint.rivals().isEmpty()
                                    ? ""
                                    : ", and not from " + Text.some(entryPoint.rivals(), 5)),
                    "check that this is the right file, or rename the one that is"));
        }
        return entryPoint.rivals().isEmpty()
                ? Optional.empty()
                : Optional.of(openChoice(suite, solution, entryPoint.file(), entryPoint.rivals()));
    }

    static Finding openChoice(Suite suite, String solution, String start, List<String> rivals) {
        return Finding.warning(
                FindingCode.AMBIGUOUS_HAND_IN,
                suite.name(),
                null,
                solution + ": it was started from " + start + ", but could also start from " + Text.some(rivals, 5),
                "name the right file with main: in assay.yaml or with --main, or remove the others");
    }
}
