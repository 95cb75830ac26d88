package dev.assay.grader.model.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads a results file in one pass, so that it may be a pipe, and says what is wrong with one that cannot be read. */
final class ResultsParser {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_TEXT = 20_000_000;
    private static final String MAKE_AGAIN = "copy the file again, or repeat the run that wrote it";
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(MAX_TEXT)
                    .build())
            .build();

    private final String file;
    private final JsonParser json;
    private boolean hasFormat;
    private boolean hasVersion;

    private ResultsParser(String file, JsonParser json) {
        this.file = file;
        this.json = json;
    }

    static Results parse(String file, InputStream in) throws IOException {
        try (JsonParser json = FACTORY.createParser(in)) {
            ResultsParser parser = new ResultsParser(file, json);
            try {
                return parser.results();
            } catch (JsonProcessingException e) {
                throw parser.explain(e);
            }
        }
    }

    static CaseResult parseRow(byte[] row) throws IOException {
        try (JsonParser json = FACTORY.createParser(row)) {
            json.nextToken();
            return (CaseResult) requireNonNull(new RecordReader(json).value(RecordSchema.of(CaseResult.class)));
        }
    }

    private Results results() throws IOException {
        if (json.nextToken() != JsonToken.START_OBJECT) {
            throw json.hasCurrentToken() ? foreign() : new InputException(file, "the file is empty", MAKE_AGAIN);
        }
        RecordSchema shape = RecordSchema.of(Results.class);
        RecordReader reader = new RecordReader(json);
        @Nullable Object[] values = new Object[shape.fields.size()];
        values[requireNonNull(shape.fields.get("command")).index()] = "report";
        values[requireNonNull(shape.fields.get("complete")).index()] = true;
        RecordReader.WrongValue wrong = null;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            checkHeader(name);
            try {
                reader.field(shape, name, values);
            } catch (RecordReader.WrongValue e) {
                // A tool may have sorted the keys. Another format or version explains more, so look for that first.
                wrong = wrong == null ? e : wrong;
                while (json.getParsingContext().getNestingDepth() > 1) {
                    json.nextToken();
                }
            }
        }
        if (!hasFormat) {
            throw foreign();
        }
        if (wrong != null) {
            throw wrong;
        }
        if (!hasVersion) {
            throw damaged("it has no \"formatVersion\"");
        }
        Results results = (Results) reader.finish(shape, values);
        if (json.nextToken() != null) {
            throw new InputException(
                    here(), "more JSON follows the results", "keep each run in a file of its own, and name them all");
        }
        return results;
    }

    private void checkHeader(String name) throws IOException {
        if (name.equals("format")) {
            hasFormat = json.getText().equals(ResultsFile.FORMAT);
            if (!hasFormat) {
                throw foreign();
            }
        } else if (name.equals("formatVersion")) {
            hasVersion = json.currentToken().isNumeric() && json.getDoubleValue() >= 1;
            if (!hasVersion) {
                throw damaged("\"formatVersion\" is " + Text.quote(json.getText()) + ", not a number from 1 up");
            }
            if (json.getDoubleValue() > ResultsFile.VERSION) {
                throw new InputException(
                        file,
                        "the results are in format version " + json.getText() + ", and this Assay reads up to version "
                                + ResultsFile.VERSION,
                        "use a newer Assay, such as the one that wrote the file");
            }
        }
    }

    private InputException explain(JsonProcessingException e) {
        if (e instanceof RecordReader.WrongValue) {
            return new InputException(
                    file + ":" + e.getLocation().getLineNr(),
                    "the results file is damaged: " + e.getOriginalMessage(),
                    MAKE_AGAIN);
        }
        if (e instanceof StreamConstraintsException) {
            return damaged("it is nested over " + MAX_DEPTH + " deep, or a value is too long (a text may have "
                    + MAX_TEXT + " characters)");
        }
        if (e instanceof JsonEOFException || e.getOriginalMessage().contains("end-of-input")) {
            return damaged("it is cut short");
        }
        return hasFormat ? damaged("this is not valid JSON in UTF-8") : foreign();
    }

    private InputException damaged(String how) {
        return new InputException(here(), "the results file is damaged: " + how, MAKE_AGAIN);
    }

    private InputException foreign() {
        return new InputException(
                file,
                "this is not a results file: it is not JSON with \"format\": \"" + ResultsFile.FORMAT + "\"",
                "name a file that Assay wrote with --json");
    }

    private String here() {
        return file + ":" + json.currentLocation().getLineNr();
    }
}
