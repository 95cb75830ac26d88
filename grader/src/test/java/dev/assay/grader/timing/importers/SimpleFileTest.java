package dev.assay.grader.timing.importers;

import static dev.assay.grader.timing.importers.Recorded.output;
import static dev.assay.grader.timing.importers.Recorded.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimpleFileTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"name\": \"sort\", \"unit\": \"ms\", \"value\": 4.2, \"range\": \"± 0.1\", \"extra\": \"x\"}]",
                "building\n[\n {\"name\": \"sort\", \"unit\": \"ms\", \"value\": \"4.2\"}\n]\ndone\n",
                "loading 3 files\nname,unit,value\nsort,ms,4.2\n,,\ndone\n",
                "Value;Note;Name;Unit\r\n4200;\"a;b\";sort;µs\r\n",
                "name\tunit\tvalue\nsort\ts\t4.2e-3",
                "# times\n\nsort 4.2 ms\n",
                "sort\u00a0ms 4.2",
                "make: Nothing to be done for 'all'.\nloading 3 files\nsort 4.2 ms\ndone\n",
                "sort 4.2 msec",
                "sort 4200 microseconds",
                "sort 0.0042 secs",
                "sort 9 ms\nsort 4.2 ms\nsort 1 ms"
            })
    void everyFormGivesTheSameFigure(String printed) {
        assertThat(rows(output(printed))).containsExactly("sort | score | 4200000 ns/op");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a 2 ops/sec      ; a | score | 2 ops/s
            a 2 MiB/s        ; a | score | 2 MiB/s↑
            a 2 errors/s     ; a | counter | 2 errors/s
            a 2 MB           ; a | counter | 2 MB
            a 2 req/s higher ; a | score | 2 req/s↑
            a 2 s higher     ; a | score | 2 s↑
            a 0 B lower      ; a | score | 0 bytes
            a 2 ops/s lower  ; a | score | 2 operations/s
            """)
    void aDirectionIsStatedOrBeyondDoubtOrUnknown(String line, String row) {
        assertThat(rows(output(line))).containsExactly(row);
    }

    @Test
    void otherTextIsInNoKnownFormat() {
        assertThat(SavedResults.readOutput("output", "")).isEmpty();
        assertThat(SavedResults.readOutput("output", "loading 3 files\nall is well\ndone"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            start~a 1 MB~b 2 MB                   | output:1: "start" is not a name, a value and a unit
            start~a 1 ms~sort 4,2 ms              | output:3: the value "4,2" is not a number
            a 1 MB~a 1 kB                         | "a" is given in "MB" and in "kB"
            name;unit;value~sort;ms;1,234         | output:2: the value "1,234" is not a number
            name,unit,value~sort,ms,4,2           | does not fit the header
            name,unit,value~"sort,ms,4            | does not fit the header
            name,unit,value~"a~b",ms,4            | does not fit the header
            name,unit,value,better~sort,ms,4,more | "more" is not a direction
            """)
    void whatIsUnclearIsRefused(String lines, String reason) {
        assertThatThrownBy(() -> output(lines.replace('~', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void amongOtherOutputOnlyCertainFiguresCountAndTheRestIsNamed() {
        Results results = output("start\nheap 5 MB\nsize 7 kB lower\nquick sort 4 ms\n# old 1 ms\nrate 2 ops/s");

        assertThat(rows(results)).containsExactly("size | score | 7 kB", "rate | score | 2 ops/s");
        assertThat(Recorded.messages(results, "lines-ignored"))
                .singleElement()
                .asString()
                .endsWith(": \"heap 5 MB\", \"quick sort 4 ms\"");
    }

    @Test
    void plainLinesDoNotCountBesideAHarness() {
        assertThat(rows(output("setup 3 ms\nBenchmarkA 1 5 ns/op\n"))).containsExactly("BenchmarkA | score | 5 ns/op");
    }
}
