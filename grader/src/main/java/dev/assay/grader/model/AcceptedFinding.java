package dev.assay.grader.model;

import dev.assay.grader.support.Glob;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a suite's {@code accept} list: findings that its authors know of, and that should not fail a run.
 *
 * @param path a glob; null for every finding with the code
 */
public record AcceptedFinding(
        String code, @Nullable String path, @Nullable String reason) {
    public boolean matches(Finding finding) {
        String found = finding.path();
        return code.equals(finding.code())
                && (path == null
                        || (found != null
                                && (path.equals(found) || Glob.of(path).matches(found))));
    }
}
