package dev.assay.grader.suite;

/**
 * Where the files of a new case go, so that a suite with these settings reads them.
 *
 * @param input relative to the folder in which the case was asked for
 */
public record CasePlace(String input, String answer) {
    /** @param stem the case's name, which may start with folders */
    public static CasePlace of(String stem, Settings settings) {
        return new CasePlace(
                settings.get(Setting.INPUT_PATTERN)
                        .map(pattern -> fill(pattern, stem))
                        .orElse(stem + PlannedCase.INPUT),
                settings.get(Setting.ANSWER_PATTERN)
                        .map(pattern -> fill(pattern, stem))
                        .orElse(stem + PlannedCase.ANSWER));
    }

    /** A pattern matches the end of a path. One without a star needs a folder for each case. */
    private static String fill(String pattern, String stem) {
        int name = stem.lastIndexOf('/') + 1;
        return pattern.contains("*")
                ? stem.substring(0, name) + pattern.replace("*", stem.substring(name))
                : stem + "/" + pattern;
    }
}
