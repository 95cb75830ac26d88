package dev.assay.grader.timing.importers;

import java.io.IOException;

/** Reads what {@code vitest bench --outputJson} writes. Its times are in milliseconds, and all come from one process. */
final class VitestFile implements HarnessImporter {
    private static final ReportedUnit MILLISECONDS = ReportedUnit.NANOSECONDS.scaled(1e6);

    /** Its {@code rme} is half of a 95% interval, as a percentage of the mean. */
    private static final double PERCENT_PER_STANDARD_ERROR = 196;

    @Override
    public String name() {
        return "vitest";
    }

    @Override
    public String tool() {
        return "vitest";
    }

    @Override
    public String writtenBy() {
        return "vitest bench --outputJson";
    }

    @Override
    public boolean recognises(SavedFile file) throws IOException {
        return file.hasJsonField("files")
                && file.json()
                        .filter(json -> json.get("files").isListOf(one -> one.has("filepath") && one.has("groups")))
                        .isPresent();
    }

    /** A group's full name starts with its file's path in the project, which unlike {@code filepath} is the same in every copy. */
    @Override
    public void readJson(JsonValue json, MeasurementCollector figures) {
        for (JsonValue file : json.get("files").items()) {
            for (JsonValue group : file.get("groups").items()) {
                for (JsonValue benchmark : group.get("benchmarks").items()) {
                    String name = group.get("fullName").text() + " > "
                            + benchmark.get("name").text();
                    figures.ran(name);
                    if (!benchmark.get("mean").isNumber()) {
                        figures.failed(name, "it has no time");
                        continue;
                    }
                    // The median of calls that are shorter than the clock's step says little.
                    figures.add(name, MILLISECONDS, benchmark.get("mean").number());
                    if (benchmark.get("rme").isNumber()) {
                        figures.standardError(name, benchmark.get("rme").number() / PERCENT_PER_STANDARD_ERROR);
                    }
                }
            }
        }
    }
}
