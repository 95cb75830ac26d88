package dev.assay.grader.app;

import dev.assay.grader.model.Results;
import java.util.List;

/**
 * Results, with the earlier runs from which reports draw trends.
 *
 * @param history oldest first; may be empty
 */
public record ResultsWithHistory(Results results, List<Results> history) {}
