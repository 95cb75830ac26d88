package dev.assay.grader.timing.bisect;

import java.util.List;

/**
 * Commits among which a part of the slowdown came.
 *
 * @param before the commit before the first of them
 * @param confirmed whether the last of them was shown to be slower than {@code before}
 */
record Slowdown(String before, List<String> commits, boolean confirmed) {
    String last() {
        return commits.get(commits.size() - 1);
    }
}
