package dev.assay.grader.model.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.support.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsFileTest {
    private static final Path SCHEMA = Path.of("../docs/results.schema.json");

    @TempDir
    Path folder;

    @BeforeAll
    static void silenceTheValidatorsLogging() {
        System.setProperty("slf4j.internal.verbosity", "ERROR");
    }

    private static String json(Results results) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ResultsFile.write(results, out);
        return out.toString(UTF_8);
    }

    private Results read(String json) throws IOException {
        return ResultsFile.read(Files.writeString(folder.resolve("r.json"), json));
    }

    static Stream<Results> samples() {
        return Stream.of(
                SampleResults.graded(),
                SampleResults.gated(),
                SampleResults.validated(),
                SampleResults.named(SampleResults.HOSTILE + "😀é"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("samples")
    void readsBackWhatItWroteAndFollowsTheSchema(Results results) throws IOException {
        assertThat(read(json(results))).isEqualTo(results);
        assertThat(violations(json(results))).isEmpty();
    }

    private static List<?> violations(String json) throws IOException {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(SCHEMA), InputFormat.JSON)
                .validate(json, InputFormat.JSON);
    }

    @Test
    void theSchemaRefusesAnUnknownVerdict() throws IOException {
        assertThat(violations(json(SampleResults.graded()).replace("\"RTE\"", "\"BOOM\"")))
                .hasSize(1);
    }

    @Test
    void theSchemaHasEveryFieldOfTheModel() throws IOException {
        JsonNode root = new ObjectMapper().readTree(SCHEMA.toFile());
        List<String> faults = new ArrayList<>();
        compare(RecordSchema.of(Results.class), root, root, "", faults);
        assertThat(faults).as("fix docs/results.schema.json").isEmpty();
    }

    private static void compare(RecordSchema shape, JsonNode given, JsonNode root, String path, List<String> faults) {
        JsonNode schema = given.has("$ref") ? root.at(given.get("$ref").asText().substring(1)) : given;
        if (schema.isMissingNode()) {
            faults.add(path + " is not described");
            return;
        }
        switch (shape.kind) {
            case LIST, SET -> compare(shape.element(), schema.path("items"), root, path + "[]", faults);
            case MAP -> compare(shape.element(), schema.path("additionalProperties"), root, path + "{}", faults);
            case ENUM ->
                shape.constants.keySet().stream()
                        .filter(label -> !schema.path("enum").toString().contains('"' + label + '"'))
                        .forEach(label -> faults.add(path + " lacks the value " + label));
            case RECORD ->
                shape.fields.forEach((name, field) ->
                        compare(field.schema(), schema.path("properties").path(name), root, path + "/" + name, faults));
            default -> {
                if (!schema.has("type")) {
                    faults.add(path + " has no type");
                }
            }
        }
    }

    /** These files are never edited: every release must open them. */
    @ParameterizedTest
    @ValueSource(strings = {"version-1.json", "version-1-minimal.json"})
    void keepsEveryValueOfAVersionOneFile(String name) throws IOException {
        Path file = SampleResults.fixture(name);
        ObjectMapper mapper = new ObjectMapper();
        assertContains(mapper.readTree(json(ResultsFile.read(file))), mapper.readTree(file.toFile()), "");
        assertThat(violations(Files.readString(file))).isEmpty();
    }

    private static void assertContains(JsonNode actual, JsonNode old, String path) {
        if (old.isObject()) {
            old.fieldNames()
                    .forEachRemaining(name -> assertContains(actual.path(name), old.get(name), path + "/" + name));
        } else if (old.isArray()) {
            assertThat(actual.size()).as(path).isEqualTo(old.size());
            IntStream.range(0, old.size()).forEach(i -> assertContains(actual.get(i), old.get(i), path + "/" + i));
        } else if (!path.equals("/formatVersion")) {
            assertThat(actual.toString()).as(path).isEqualTo(old.toString());
        }
    }

    @Test
    void writesAResultOnALineWithNullForWhatWasNotMeasured() throws IOException {
        assertThat(json(SampleResults.graded()).lines())
                .contains("    {\"suite\":\"sort\",\"solution\":\"slow.c\",\"case\":\"10\",\"verdict\":\"SKIPPED\","
                        + "\"cpuSeconds\":null,\"wallSeconds\":null,\"peakMemoryBytes\":null,\"message\":null}");
    }

    @Test
    void writesAnInfiniteValueAsNull() throws IOException {
        Comparison open =
                SampleRows.comparison("a", Comparison.Status.INCONCLUSIVE, 1, 0, "high", Double.POSITIVE_INFINITY);
        Results results =
                SampleResults.run("compare").set("comparisons", List.of(open)).build();
        assertThat(read(json(results)).comparisons().get(0).high()).isNull();
    }

    @Test
    void sharesNamesBetweenFiles() throws IOException {
        String json = json(SampleResults.graded());
        assertThat(read(json).results().get(0).solution())
                .isSameAs(read(json).results().get(1).solution());
    }

    @Test
    void skipsWhatALaterReleaseMayAdd() throws IOException {
        String later = json(SampleResults.graded())
                .replace("\"verdict\":", "\"novelty\":{\"verdict\":[1,{}]},\"verdict\":")
                .replace("[\"near-time-limit\"]", "[\"near-time-limit\",\"lucky\"]");
        assertThat(read(later)).isEqualTo(SampleResults.graded());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsAFileAsWindowsSavesIt(String charset) throws IOException {
        Results results = SampleResults.named("é");
        byte[] saved = ("\ufeff" + json(results).replace("\n", "\r\n")).getBytes(Charset.forName(charset));
        assertThat(ResultsFile.read(Files.write(folder.resolve("r.json"), saved)))
                .isEqualTo(results);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                           | the file is empty
            [{"benchmark": "a"}]                                         | this is not a results file
            {"results": [{"command": "ls"}]}                             | this is not a results file
            <html>                                                       | this is not a results file
            {"format": "assay-results", "formatVersion": 2}              | format version 2, and this Assay reads up to version 1
            {"results": [7], "format": "assay-results", "formatVersion": 3} | format version 3
            {"format": "assay-results"}                                  | it has no "formatVersion"
            {"format": "assay-results", "formatVersion": "one"}          | "formatVersion" is "one"
            HEAD "results": [{"suite": "a"}]}                            | /results/0 has no "solution"
            HEAD "results": [{"verdict": "OK"}]}                         | /results/0/verdict should be one of AC, WA
            HEAD "results": [{"cpuSeconds": "1,5"}]}                     | /results/0/cpuSeconds should be a number
            HEAD "results": [{"cpuSeconds": 1e999}]}                     | should be a number
            HEAD "results": [null]}                                      | /results/0 is null
            HEAD "results": {}}                                          | /results should be a list
            HEAD "results": [,]}                                         | not valid JSON
            HEAD "results": []} {}                                       | more JSON follows
            """)
    void saysWhatIsWrong(String content, String message) {
        String json = content.replace("HEAD", "{\"format\": \"assay-results\", \"formatVersion\": 1,");
        assertThatThrownBy(() -> read(json))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("r.json", message, "fix:");
    }

    @Test
    void refusesAFileThatIsCutAnywhere() throws IOException {
        String json = json(SampleResults.graded()).strip();
        for (int length = 60; length < json.length(); length += 13) {
            String cut = json.substring(0, length);
            assertThatThrownBy(() -> read(cut))
                    .as(cut)
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("damaged");
        }
    }

    @Test
    void refusesEndlessNestingAndAnAbsentFile() {
        assertThatThrownBy(() -> read("{\"format\": \"assay-results\", \"x\": " + "[".repeat(100_000)))
                .hasMessageContaining("nested over 200 deep");
        assertThatThrownBy(() -> ResultsFile.read(folder.resolve("absent.json")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no such file");
    }
}
