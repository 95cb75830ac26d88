package dev.assay.grader.model.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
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
            throw json.hasCurrentToken() ? notResults() : JsonErrors.empty(file);
        }
        RecordSchema schema = RecordSchema.of(Results.class);
        RecordReader reader = new RecordReader(json);
        @Nullable Object[] values = new Object[schema.fields.size()];
        values[requireNonNull(schema.fields.get("command")).index()] = "report";
        values[requireNonNull(schema.fields.get("complete")).index()] = true;
        RecordReader.WrongValue wrong = null;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            checkHeader(name);
            try {
                reader.field(schema, name, values);
            } catch (RecordReader.WrongValue e) {
                // A tool may have sorted the keys. A wrong format or version is the better explanation, so read on.
                wrong = wrong == null ? e : wrong;
                while (json.getParsingContext().getNestingDepth() > 1) {
                    json.nextToken();
                }
            }
        }
        if (!hasFormat) {
            throw notResults();
        }
        if (wrong != null) {
            throw wrong;
        }
        if (!hasVersion) {
            throw damaged("it has no \"formatVersion\"");
        }
        Results results = (Results) reader.finish(schema, values);
        if (json.nextToken() != null) {
            throw JsonErrors.moreFollows(file, json);
        }
        return results;
    }

    private void checkHeader(String name) throws IOException {
        if (name.equals("format")) {
            hasFormat = json.getText().equals(ResultsFile.FORMAT);
            if (!hasFormat) {
                throw notResults();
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
        return JsonErrors.isSyntaxError(e) && !hasFormat ? notResults() : JsonErrors.explain(file, json, e);
    }

    private InputException damaged(String problem) {
        return JsonErrors.damaged(JsonErrors.at(file, json.currentLocation()), problem);
    }

    private InputException notResults() {
        return new InputException(
                file,
                "this is not a results file: it is not JSON with \"format\": \"" + ResultsFile.FORMAT + "\"",
                "name a file that Assay wrote with --json");
    }
}
