package dev.assay.grader.judge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.files.FileNames;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One process of unit tests, and what it reported. The other ends are {@code program.junit.Channel} and {@code
 * unit_tests.py}. A line is fields in Base64, with a space between them.
 *
 * <p>The request is the process's standard input, which it reads and closes before any test is loaded. Its lines are:
 * the mode, a random mark, the nanoseconds of CPU time allowed outside a test (with three times as much wall time), and
 * what is compiled of each test file; the places of the teacher's files; the test files
 * to load; and for each test its id, file, random token, and limits of CPU and wall time.
 *
 * <p>A record is a line of standard output that starts with the mark, so nothing that a submission prints is one. A
 * test's token is sent only when the test has passed or given a score, so even a submission that learns the mark cannot report a pass.
 *
 * <pre>
 * test ID NAME FILE WEIGHT VISIBILITY DISABLED FIRST-LINE LAST-LINE     in the mode "list", as are "problem TEXT" and "missing PACKAGE"
 * compiled FILE DATA                               likewise
 * start ID
 * end ID VERDICT TOKEN CPU WALL MESSAGE EXPECTED ACTUAL TRACE SCORE
 * stopped VERDICT                                  a limit was passed outside any test
 * done
 * </pre>
 *
 * @param printed the end of what was printed after the last record
 */
record UnitExchange(Outcome outcome, List<Entry> entries, String printed) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int KEPT_OUTPUT = 4096;

    /** A record, and the end of what was printed since the one before. */
    record Entry(List<String> fields, String printed) {
        boolean is(String kind) {
            return field(0).equals(kind);
        }

        String field(int index) {
            return index < fields.size() ? fields.get(index) : "";
        }
    }

    /**
     * What to ask for.
     *
     * @param mode "list", "run" or "reversed"
     * @param files the test files that the process needs; it does not get the others
     */
    record Request(
            String mode, long loadingNanos, List<String> files, List<List<String>> tests, UnitTests.Secrets secrets) {}

    static String secret() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    static UnitExchange run(Worker worker, Launch launch, UnitTests tests, Request request) throws IOException {
        String mark = secret();
        List<List<String>> lines = new ArrayList<>();
        List<String> first = new ArrayList<>(List.of(request.mode(), mark, Long.toString(request.loadingNanos())));
        for (String file : request.files()) {
            first.add(
                    request.secrets().abridged().containsKey(file)
                            ? ""
                            : tests.compiled().getOrDefault(file, ""));
        }
        lines.add(first);
        lines.add(List.copyOf(tests.files().keySet()));
        lines.add(request.files());
        lines.addAll(request.tests());
        Path input = Files.write(
                worker.privateFile("unit-tests"),
                lines.stream().map(UnitExchange::encode).toList());
        Outcome outcome = worker.run(launch.withInput(input).after(scratch -> withhold(tests, request, scratch)));
        return read(outcome, mark + " ");
    }

    private static String encode(List<String> fields) {
        return fields.stream()
                .map(field -> Base64.getEncoder().encodeToString(field.getBytes(UTF_8)))
                .collect(Collectors.joining(" "));
    }

    /** Removes what only hidden tests need, and the tests that do not run unless others use them. */
    private static void withhold(UnitTests tests, Request request, Path scratch) throws IOException {
        if (request.files().contains("")) {
            return;
        }
        Set<String> places = new HashSet<>(request.secrets().places());
        tests.testFiles().stream()
                .filter(file ->
                        !request.files().contains(file) && !tests.words().contains(UnitTests.stem(file)))
                .forEach(places::add);
        for (Map.Entry<String, String> source : request.secrets().abridged().entrySet()) {
            Path file = scratch.resolve(FileNames.path(source.getKey()));
            Files.delete(file);
            Files.writeString(file, source.getValue(), ISO_8859_1);
        }
        if (places.isEmpty()) {
            return;
        }
        Set<String> classes = places.stream()
                .filter(UnitTests.Framework.JUNIT::isSource)
                .map(UnitTests::stem)
                .collect(Collectors.toSet());
        tests.files().keySet().stream()
                .filter(place -> !places.contains(place) && UnitTests.Framework.JUNIT.isSource(place))
                .forEach(place -> classes.remove(UnitTests.stem(place)));
        try (Stream<Path> tree = Files.walk(scratch)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                String place = scratch.relativize(file).toString();
                if (places.contains(place)
                        || (place.matches("(?s).*\\.(class|java)") && classes.contains(UnitTests.stem(place)))) {
                    Files.delete(file);
                }
            }
        }
    }

    private static UnitExchange read(Outcome outcome, String mark) throws IOException {
        List<Entry> entries = new ArrayList<>();
        StringBuilder printed = new StringBuilder();
        try (var lines =
                new BufferedReader(new InputStreamReader(outcome.output().open(), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith(mark)) {
                    entries.add(new Entry(decode(line.substring(mark.length())), end(printed)));
                    printed.setLength(0);
                } else {
                    printed.append(line, Math.max(0, line.length() - KEPT_OUTPUT), line.length())
                            .append('\n');
                    printed.delete(0, printed.length() > 2 * KEPT_OUTPUT ? printed.length() - KEPT_OUTPUT : 0);
                }
            }
        }
        return new UnitExchange(outcome, entries, end(printed));
    }

    /** Each record starts a new line, which the submission did not print. */
    private static String end(StringBuilder printed) {
        return printed.substring(0, Math.max(0, printed.length() - 1));
    }

    /** A record that was cut short has no fields, and so counts as one that did not arrive. */
    private static List<String> decode(String line) {
        try {
            return Stream.of(line.split(" ", -1))
                    .map(field -> new String(Base64.getDecoder().decode(field), UTF_8))
                    .toList();
        } catch (IllegalArgumentException e) {
            return List.of();
        }
    }
}
