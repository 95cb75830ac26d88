package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * A function whose cost grew in a regression, or fell in a gain. Its cost is that of its own code, and of its calls to the language's
 * standard library. All numbers are shares of the old total: 0.07 is 7%.
 *
 * @param noise a change of this size could be chance; null if the profiles do not show how much they vary
 * @param through the library function that has most of the change, if one does
 */
public record Cause(
        String function,
        double change,
        @JsonProperty("old") @Nullable Double oldShare,
        @Nullable Double noise,
        @Nullable String through) {}
