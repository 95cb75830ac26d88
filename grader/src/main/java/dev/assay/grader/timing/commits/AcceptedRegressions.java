package dev.assay.grader.timing.commits;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.git.Commits;
import dev.assay.grader.timing.settings.BenchSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The regressions that the commits of a change declare as intended, with the trailer {@code Assay-Accept: PATTERN}. */
public final class AcceptedRegressions {
    private static final String TRAILER = "Assay-Accept";

    private AcceptedRegressions() {}

    /** Only the commits after {@code base} count, so a trailer expires once its commit is merged. */
    public static Results apply(Results results, Commits commits, String base) throws IOException {
        List<Comparison> rows = new ArrayList<>(results.comparisons());
        List<Finding> unused = new ArrayList<>();
        for (Commits.Trailer trailer :
                commits.exists("HEAD") ? commits.trailers(base, "HEAD", TRAILER) : List.<Commits.Trailer>of()) {
            Glob pattern = Glob.flat(trailer.value());
            String source = TRAILER + " in " + trailer.commit().substring(0, 10);
            rows.replaceAll(row -> row.gotWorse() && BenchSettings.covers(pattern, row.name())
                    ? row.with()
                            .status(Comparison.Status.ACCEPTED)
                            .likelyRegression(false)
                            .note("accepted by " + source + (row.note() == null ? "" : "; " + row.note()))
                            .build()
                    : row);
            if (results.complete() && rows.stream().noneMatch(row -> BenchSettings.covers(pattern, row.name()))) {
                unused.add(Finding.warning(
                        FindingCode.PATTERN_UNUSED,
                        null,
                        null,
                        Text.quote(trailer.value()) + " of " + source + " matches no benchmark of this run",
                        "a pattern must match a whole name, so start and end it with *"));
            }
        }
        return results.withComparisons(rows).plusFindings(unused);
    }
}
