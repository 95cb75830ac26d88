package dev.assay.grader.timing.importers;

import static dev.assay.grader.timing.importers.Recorded.messages;
import static dev.assay.grader.timing.importers.Recorded.output;
import static dev.assay.grader.timing.importers.Recorded.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import java.util.List;
import org.junit.jupiter.api.Test;

class TablesAndTestTimesTest {
    private static final String TABLE = """
            # Benchmark: org.example.Sort.quick
            Iteration   1: 118.000 ns/op

            Benchmark                       (n)     (order)   Mode  Cnt    Score   Error   Units
            Sort.quick                       10  nearly all   avgt    5  120.500 ± 2.100   ns/op
            Sort.quick:gc.alloc.rate.norm    10  nearly all   avgt    5   64.000 ± 0.001    B/op
            Sort.quick:gc.count              10  nearly all   avgt    5    4.000          counts
            Sort.none                       N/A         N/A  thrpt        12.250          ops/ms
            """;

    private static final List<String> ROWS = List.of(
            "org.example.Sort.quick(n=10, order=nearly all) avgt | score | 120.5 ns/op",
            "org.example.Sort.quick(n=10, order=nearly all) avgt | allocation | 64 B/op",
            "org.example.Sort.quick(n=10, order=nearly all) avgt | profiler:gc.count | 4 counts",
            "Sort.none thrpt | score | 12.25 ops/ms");

    @Test
    void jmhsTableReadsAlikeInEveryLocaleAndEncoding() {
        String german = TABLE.replaceAll("(?<=\\d)\\.(?=\\d)", ",");
        String arabic = TABLE.replace("120.500", "١٢٠٫٥٠٠");
        for (String table : List.of(TABLE, german, arabic, TABLE.replace("±", "?"), TABLE.replace("\n", "\r\n"))) {
            assertThat(rows(output(table))).as(table).isEqualTo(ROWS);
        }
    }

    @Test
    void jmhsOwnErrorIsKeptAndLabelledAndProfilersAreNotCompared() {
        Results results = output(TABLE);
        Measurement score = results.measurements().get(0);

        assertThat(List.of(score.low(), score.high())).containsExactly(120.5 - 2.1, 120.5 + 2.1);
        assertThat(score.ownError()).isTrue();
        assertThat(score.samples()).containsExactly(120.5);
        assertThat(Measurement.forHistory(results))
                .extracting(Measurement::metric)
                .containsExactly("score", "allocation", "score");
    }

    @Test
    void aScoreThatWasRoundedAwayIsNotMeasured() {
        Results results = output(
                "Benchmark Mode Cnt Score Error Units\nA.fast avgt 5 ≈ 10⁻⁴ ms/op\nA.slow avgt 5 0.002 ± 0.001 ms/op");

        assertThat(messages(results, "no-score")).singleElement().asString().contains("A.fast");
        assertThat(results.measurements())
                .singleElement()
                .extracting(Measurement::noiseFloor)
                .isEqualTo(0.0015);
    }

    @Test
    void aTinyScoreIsReadFromALogInAscii() {
        String table = TABLE + "Sort.none:gc.alloc.rate.norm N/A N/A thrpt 5 ≈ 10⁻⁶ B/op\n";

        assertThat(rows(output(table.replaceAll("\\P{ASCII}", "?"))))
                .isEqualTo(rows(output(table)))
                .contains("Sort.none thrpt | allocation | 0 B/op");
    }

    @Test
    void theMethodsOfAGroupAreFoundDespiteRounding() {
        assertThat(rows(output("""
                Benchmark Mode Cnt Score Error Units
                Q.both thrpt 5 3.001 ± 0.1 ops/us
                Q.both:put thrpt 5 1.000 ± 0.1 ops/us
                Q.both:take thrpt 5 2.000 ± 0.1 ops/us
                """))).contains("Q.both:put thrpt | score | 1 ops/us");
    }

    @Test
    void jmhsCsvReadsAlikeWithCommasAndSemicolons() {
        String csv = """
                "Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit","Param: n"
                "a.Sort.quick","avgt",1,5,"120,500000","2,100000","ns/op",10
                "a.Sort.none","ss",1,1,3.500000,NaN,"ms/op",
                """;
        for (String text : List.of(csv, csv.replaceAll(",(?!\\d{6})", ";"))) {
            assertThat(rows(output(text)))
                    .containsExactly(
                            "a.Sort.quick(n=10) avgt | score | 120.5 ns/op", "a.Sort.none ss | score | 3.5 ms/op");
        }
        assertThatThrownBy(() -> output(csv.replace("\"120,500000\"", "120,500000")))
                .hasMessageContaining(":2", "columns");
    }

    @Test
    void vitestsMeansAreMilliseconds() {
        Results results = output("""
                {"files": [{"filepath": "/copy/a.bench.js", "groups": [{"fullName": "a.bench.js > text", "benchmarks": [
                  {"name": "join", "mean": 0.002, "rme": 0.5}, {"name": "throws", "samples": []}]}]}]}
                """);

        assertThat(rows(results)).containsExactly("a.bench.js > text > join | score | 2000 ns/op");
        assertThat(messages(results, "failed-runs")).singleElement().asString().contains("throws");
    }

    @Test
    void junitGivesTheTimesOfTestsThatPassed() {
        String xml = """
                <?xml version="1.0"?>
                <testsuites><testsuite name="s">
                  <testcase classname="a.T" name="big" time="1,234.5"/><testcase classname="a.T" name="small" time="0,25"/>
                  <testcase classname="a.T" name="bad" time="1"><failure message="no"/></testcase>
                  <testcase classname="a.T" name="off" time="0"><skipped/></testcase>
                </testsuite></testsuites>
                """;
        Results results = output(xml);

        assertThat(rows(results)).containsExactly("a.T.big | wall | 1234.5 s", "a.T.small | wall | 0.25 s");
        assertThat(messages(results, "failed-runs")).singleElement().asString().contains("a.T.bad");
        assertThat(messages(results, "no-score")).singleElement().asString().contains("a.T.off");
        assertThatThrownBy(() -> output(xml.replace("0,25", "1,250"))).hasMessageContaining("decimals or thousands");
    }
}
