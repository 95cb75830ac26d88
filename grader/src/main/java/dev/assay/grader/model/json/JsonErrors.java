package dev.assay.grader.model.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.assay.grader.support.InputException;

/** Explains why a JSON file cannot be read. Every reader of saved results uses these messages. */
public final class JsonErrors {
    private static final String WRITE_AGAIN = "copy the file again, or repeat the run that wrote it";

    private JsonErrors() {}

    /** Words a failure of {@code json}, with the line and with the limits that this parser has. */
    public static InputException explain(String file, JsonParser json, JsonProcessingException failure) {
        String where = at(file, failure.getLocation() != null ? failure.getLocation() : json.currentLocation());
        if (failure instanceof RecordReader.WrongValue) {
            return damaged(where, failure.getOriginalMessage());
        }
        if (failure instanceof StreamConstraintsException) {
            StreamReadConstraints limits = json.streamReadConstraints();
            return damaged(
                    where,
                    "it is nested over " + limits.getMaxNestingDepth()
                            + " deep, or a value is too long (a text may have " + limits.getMaxStringLength()
                            + " characters)");
        }
        return damaged(where, isCutShort(failure) ? "it is cut short" : "this is not valid JSON in UTF-8");
    }

    /** Whether the text is not JSON at all. Otherwise it ends early, passes a limit, or holds a wrong value. */
    static boolean isSyntaxError(JsonProcessingException failure) {
        return !(failure instanceof RecordReader.WrongValue
                || failure instanceof StreamConstraintsException
                || isCutShort(failure));
    }

    private static boolean isCutShort(JsonProcessingException failure) {
        return failure instanceof JsonEOFException
                || failure.getOriginalMessage().contains("end-of-input");
    }

    public static InputException empty(String file) {
        return new InputException(file, "the file is empty", WRITE_AGAIN);
    }

    public static InputException damaged(String where, String problem) {
        return new InputException(where, "the file is damaged: " + problem, WRITE_AGAIN);
    }

    /** For a parser that has found a second value after the first one. */
    public static InputException moreFollows(String file, JsonParser json) {
        return new InputException(
                at(file, json.currentLocation()),
                "more JSON follows the results",
                "keep each run in a file of its own");
    }

    static String at(String file, JsonLocation location) {
        return file + ":" + location.getLineNr();
    }
}
