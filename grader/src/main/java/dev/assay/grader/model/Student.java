package dev.assay.grader.model;

import org.jspecify.annotations.Nullable;

/**
 * Who made a submission, as a course system's download says.
 *
 * @param name as the download writes it; null if the marking is anonymous
 * @param id the system's id for the student; null if the download has none
 * @param late null if the download does not say
 */
public record Student(
        @Nullable String name,
        @Nullable String id,
        @Nullable Boolean late) {}
