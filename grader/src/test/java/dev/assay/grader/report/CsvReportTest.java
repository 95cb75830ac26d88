package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import java.io.IOException;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReportTest {
    private static List<List<String>> parse(ReportFormat format, Results results) throws IOException {
        return CSVParser.parse(Rendered.as(format, results), CSVFormat.RFC4180).stream()
                .map(CSVRecord::toList)
                .toList();
    }

    @Test
    void hasARowForEachResult() {
        assertThat(Rendered.as(ReportFormat.CSV, SampleResults.graded()).split("\r\n"))
                .hasSize(10)
                .startsWith(
                        "suite,solution,case,verdict,cpuSeconds,wallSeconds,peakMemoryBytes,message,score,marks,entryPoint")
                .contains(
                        "sort,merge.c,10,AC,0.875,1.75,3145728,,,near-time-limit,",
                        "sort,off.c,1,WA,0.001,0.002,3145728,\"line 2, token 2: expected 2, got 3\",,,",
                        "sort,slow.c,10,SKIPPED,,,,,,,");
    }

    @Test
    void hasARowForEachComparisonAndMeasurement() {
        assertThat(Rendered.as(ReportFormat.CSV, SampleResults.gated()).split("\r\n"))
                .hasSize(9)
                .startsWith(
                        "kind,name,suite,case,metric,unit,program,value,low,high,samples,baseline,old,ratio,threshold,status,schedule,note")
                .contains(
                        "comparison,sort,,,cpu,s,patch,0.5625,1.09375,1.15625,3,main,0.5,1.125,0.05,regression,duet,",
                        "measurement,sort,,,cpu,s,main,0.5,0.495,0.505,3,,,,,,,");
    }

    @Test
    void theGradebookAddsUpSuitesAndLeavesAnAbsentHandInEmpty() {
        List<SolutionResult> submissions = List.of(
                SampleRows.solution("s10", Verdict.WA, 1, 3),
                SampleRows.solution("s2", Verdict.AC, 3, 3),
                SampleRows.solution("s2", Verdict.TLE, 1, 2, "suite", "graph"));
        assertThat(Rendered.as(
                                ReportFormat.GRADEBOOK,
                                SampleResults.run("grade")
                                        .set("solutions", submissions)
                                        .build())
                        .lines())
                .containsExactly(
                        "solution,score,maxScore,passed,cases,sort score,sort verdict,graph score,graph verdict",
                        "s2,150,200,4,5,100,AC,50,TLE",
                        "s10,33.333333,200,1,3,33.333333,WA,,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "::error::x"})
    void aFormulaStaysText(String name) throws IOException {
        assertThat(parse(ReportFormat.CSV, SampleResults.named(name)).get(1))
                .startsWith("'" + name, "'" + name, "'" + name);
        List<List<String>> gradebook = parse(ReportFormat.GRADEBOOK, SampleResults.named(name));
        assertThat(gradebook.get(0)).contains("'" + name + " score");
        assertThat(gradebook.get(1)).startsWith("'" + name);
    }

    @Test
    void aNegativeScoreStaysANumberAndOddNamesStayWhole() throws IOException {
        CaseResult result = SampleRows.result("a,\"b\"", "x\ny", Verdict.AC, 1e-7, "score", -2.5);
        assertThat(parse(
                                ReportFormat.CSV,
                                SampleResults.run("grade")
                                        .set("results", List.of(result))
                                        .build())
                        .get(1))
                .containsExactly(
                        "sort", "a,\"b\"", "x\\ny", "AC", "0.0000001", "0.0000002", "3145728", "", "-2.5", "", "");
    }
}
