package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The errors which say that a suite would not be judged as its author meant. Any verdict or mark could then be wrong, so
 * only {@code validate} goes on after one.
 */
public final class MisreadSettings {
    private static final Set<FindingCode> CODES = Set.of(
            FindingCode.ARCHIVE_NOT_READ,
            FindingCode.DATA_NOT_GENERATED,
            FindingCode.DEFAULT_POINTS,
            FindingCode.LARGE_TOLERANCE,
            FindingCode.MISSPELT_FOLDER,
            FindingCode.NOT_CHECKED,
            FindingCode.SETTINGS_NOT_READ,
            FindingCode.TESTS_DISABLED,
            FindingCode.TIME_LIMIT_CONFLICT,
            FindingCode.TIME_LIMIT_UNIT,
            FindingCode.UNKNOWN_KEY,
            FindingCode.UNKNOWN_VERSION);

    private MisreadSettings() {}

    /**
     * One fault for each such error of a suite.
     *
     * @param needsData false for a command that makes inputs of its own, and so can do without those not yet generated
     */
    public static List<Diagnostic> of(Suite suite, boolean needsData) {
        List<Diagnostic> faults = new ArrayList<>();
        for (Finding finding : suite.findings()) {
            if (finding.severity() == Finding.Severity.ERROR
                    && CODES.stream().anyMatch(finding::is)
                    && (needsData || !finding.is(FindingCode.DATA_NOT_GENERATED))) {
                faults.add(new Diagnostic(
                        finding.suite() == null
                                ? requireNonNullElse(finding.path(), "the command line")
                                : suite.origin() + "/" + requireNonNullElse(finding.path(), ""),
                        finding.message() + " (" + finding.code() + ")",
                        finding.fix() + "; or, to run the suite as it is, add \"accept: [" + finding.code() + "]\" to "
                                + SuiteFile.NAME));
            }
        }
        return faults;
    }
}
