package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Output of Google Benchmark 1.7.1, Go 1.19, pytest-benchmark 3.2.2 and criterion 0.3.6, and short forms of results. */
final class Recorded {
    static final Path FOLDER = Path.of("src/test/resources/harnesses");

    private Recorded() {}

    static String text(String name) {
        try {
            return Files.readString(FOLDER.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Results file(String name) {
        return SavedResults.read(FOLDER.resolve(name));
    }

    /** As a saved file that holds the text. */
    static Results output(String text) {
        try {
            return SavedResults.read(SavedFile.of("output", text, false))
                    .orElseThrow()
                    .results();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each measurement as {@code name | metric | samples unit}, with five digits. */
    static List<String> rows(Results results) {
        return results.measurements().stream().map(Recorded::row).toList();
    }

    private static String row(Measurement one) {
        return one.name() + " | " + one.metric() + " | "
                + (one.samples().stream().map(Recorded::digits).collect(Collectors.joining(" ")) + " " + one.unit())
                        .strip();
    }

    private static String digits(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(5))
                .stripTrailingZeros()
                .toPlainString();
    }

    static List<String> messages(Results results, String code) {
        return results.findings().stream()
                .filter(finding -> finding.code().equals(code))
                .map(Finding::message)
                .toList();
    }
}
