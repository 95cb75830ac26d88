package dev.assay.grader.timing.programs;

import dev.assay.grader.model.Results;
import dev.assay.grader.process.Launch;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.importers.SavedResults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Where a harness's figures are after a run: in what it printed, or in the file that {@link #PLACEHOLDER} stands for. */
final class HarnessOutput {
    static final String PLACEHOLDER = "{results}";

    private static final int MAX_BYTES = 64 << 20;

    /** @param sign matches a command line or an output that is probably this harness's */
    private record Advice(String harness, Pattern sign, String how) {
        Advice(String harness, String sign, String how) {
            this(harness, Pattern.compile(sign), how);
        }
    }

    private static final List<Advice> ADVICE = List.of(
            new Advice("Google Benchmark", "--benchmark_|name,iterations,real_time", "add --benchmark_format=json"),
            new Advice("Go", "\\bgo test\\b|-test\\.|^PASS\\n", "add -bench . to go test, and leave -json out"),
            new Advice("pytest-benchmark", "pytest|test session starts", "add --benchmark-json=" + PLACEHOLDER),
            new Advice("criterion", "\\bcargo\\b", "run cargo bench, without --quiet, --list or --test"),
            new Advice(
                    "BenchmarkDotNet",
                    "\\bdotnet\\b",
                    "add --exporters json, and print the report with && cat BenchmarkDotNet.Artifacts/results/*.json"));

    private final String name;
    private final String commandLine;
    private final Path file;
    private final boolean usesFile;

    /** {@code file} lies in a directory that exists, and is this harness's alone. */
    HarnessOutput(String name, String commandLine, Path file) {
        this.name = name;
        this.commandLine = commandLine;
        this.file = file;
        this.usesFile = commandLine.contains(PLACEHOLDER);
    }

    /** The launch with the file's path in place of the placeholder. */
    Launch adapt(Launch launch) {
        boolean shell = launch.command().get(0).equals("/bin/sh");
        String path = shell ? Shell.quote(file.toString()) : file.toString();
        return !usesFile
                ? launch
                : launch.withCommand(launch.command().stream()
                        .map(word -> word.replace(PLACEHOLDER, path))
                        .toList());
    }

    /**
     * Reads the latest run's figures. It removes the file, so that no later run can seem to have written it.
     *
     * @throws InputException if there are none, or they are damaged
     */
    Results read(ByteSource printed) {
        String text;
        try {
            if (usesFile && !Files.isRegularFile(file)) {
                throw new InputException(
                        name,
                        "it wrote no file at " + PLACEHOLDER,
                        "give " + PLACEHOLDER + " as the name of its results file, or leave it out if it prints them");
            }
            byte[] bytes = (usesFile ? ByteSource.of(file) : printed).head(MAX_BYTES + 1);
            Files.deleteIfExists(file);
            if (bytes.length > MAX_BYTES) {
                throw new InputException(
                        name,
                        "its output is larger than " + Units.size(MAX_BYTES),
                        "make it print less, or write its results to the file " + PLACEHOLDER);
            }
            text = new String(bytes, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new InputException(name, "cannot read its results: " + FileTrees.reason(e), "check the disk");
        }
        return SavedResults.readOutput(name, text)
                .filter(results ->
                        !results.measurements().isEmpty() || !results.findings().isEmpty())
                .orElseThrow(() -> noFigures(text));
    }

    private InputException noFigures(String text) {
        String verb = usesFile ? "wrote" : "printed";
        String problem = text.lines()
                .filter(line -> !line.isBlank())
                .findFirst()
                .map(line -> "it " + verb + " no figures that Assay can read; the first line is "
                        + Text.quote(Text.shorten(line.strip(), 100)))
                .orElse("it " + verb + " nothing" + (usesFile ? "" : " on standard output"));
        List<Advice> likely = ADVICE.stream()
                .filter(advice -> advice.sign().matcher(commandLine).find()
                        || advice.sign().matcher(Text.shorten(text, 2000)).find())
                .toList();
        String fix = (likely.isEmpty() ? ADVICE : likely)
                .stream()
                        .map(advice -> "for " + advice.harness() + ", " + advice.how())
                        .collect(Collectors.joining("; "));
        return new InputException(
                name,
                problem,
                likely.isEmpty()
                        ? fix + "; any other harness can print lines like \"sort 4.2 ms\""
                        : fix + "; and check that its filter matches a benchmark");
    }
}
