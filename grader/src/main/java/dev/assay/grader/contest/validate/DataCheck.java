package dev.assay.grader.contest.validate;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks at the bytes of a suite's inputs and answers. Each file is streamed, so its size does not matter. */
final class DataCheck {
    private static final int NAMED = 4;

    private final CheckContext checkContext;

    private DataCheck(CheckContext checkContext) {
        this.checkContext = checkContext;
    }

    /**
     * {@code content} is a digest of the cleaned text; it is null if the file cannot be read, and {@code fault} says
     * why.
     */
    private record FileScan(Path file, @Nullable String content, Set<CleanText.Oddity> oddities, String fault) {}

    static void run(CheckContext checkContext) throws IOException {
        new DataCheck(checkContext).run();
    }

    private void run() throws IOException {
        Map<Path, Path> files = new LinkedHashMap<>();
        for (TestCase test : checkContext.suite.cases()) {
            files.putIfAbsent(FileTrees.real(test.input()), test.input());
            files.putIfAbsent(FileTrees.real(test.answer()), test.answer());
        }
        List<FileScan> scans =
                checkContext.each("Reading data", List.copyOf(files.values()), (file, worker) -> scan(file, worker));
        Map<Path, String> contents = new HashMap<>();
        for (FileScan scan : scans) {
            if (scan.content() == null) {
                checkContext.error(
                        FindingCode.UNREADABLE_FILE,
                        checkContext.name(scan.file()),
                        "it cannot be read: " + scan.fault(),
                        "check its permissions");
            } else {
                contents.put(FileTrees.real(scan.file()), scan.content());
            }
        }
        reportRepeats(contents);
        for (CleanText.Oddity oddity : CleanText.Oddity.values()) {
            reportOddity(
                    oddity,
                    scans.stream()
                            .filter(scan -> scan.oddities().contains(oddity))
                            .map(scan -> checkContext.name(scan.file()))
                            .toList());
        }
    }

    private static FileScan scan(Path file, Worker worker) {
        try {
            List<String> words = List.of(worker.store()
                    .factOf(file, "scan", () -> describe(file), fact -> true)
                    .split(" ", -1));
            return new FileScan(
                    file,
                    words.get(0),
                    words.stream().skip(1).map(CleanText.Oddity::valueOf).collect(Collectors.toSet()),
                    "");
        } catch (IOException e) {
            return new FileScan(file, null, Set.of(), FileTrees.reason(e));
        }
    }

    /** The digest of the cleaned text, and then the names of its oddities. */
    private static String describe(Path file) throws IOException {
        StringBuilder words = new StringBuilder(new Digest()
                .addContent(() -> CleanText.open(ByteSource.of(file)))
                .hex());
        CleanText.oddities(ByteSource.of(file))
                .forEach(oddity -> words.append(' ').append(oddity.name()));
        return words.toString();
    }

    private void reportOddity(CleanText.Oddity oddity, List<String> files) {
        if (files.isEmpty()) {
            return;
        }
        String message = files.size() == 1
                ? "this file has " + oddity.description()
                : files.size() + " files have " + oddity.description() + ": " + Text.some(files, NAMED);
        if (oddity.isNormalized() || oddity == CleanText.Oddity.NOT_UTF_8) {
            checkContext.warning(
                    FindingCode.ODD_ENCODING,
                    files.get(0),
                    message,
                    "save as UTF-8 with LF line ends and no byte-order mark, as dos2unix does");
        } else {
            checkContext.warning(
                    FindingCode.STRAY_WHITE_SPACE,
                    files.get(0),
                    message,
                    "end each line with a line feed, with no spaces before it and no blank lines after the last");
        }
    }

    /** A case, and an earlier one with an equal input. */
    private record Repeat(TestCase test, TestCase earlier, boolean linked) {}

    private void reportRepeats(Map<Path, String> contents) throws IOException {
        Map<List<?>, TestCase> firsts = new HashMap<>();
        Set<List<?>> seenFiles = new HashSet<>();
        List<Repeat> repeats = new ArrayList<>();
        for (TestCase test : checkContext.suite.cases()) {
            Path input = FileTrees.real(test.input());
            String content = contents.get(input);
            if (content == null || !contents.containsKey(FileTrees.real(test.answer()))) {
                continue;
            }
            List<?> run = List.of(content, test.caseConfig().runSettings());
            TestCase earlier = firsts.putIfAbsent(run, test);
            boolean linked = !seenFiles.add(List.of(input, run));
            if (earlier != null) {
                repeats.add(new Repeat(test, earlier, linked));
            }
        }
        List<Boolean> agreeing =
                checkContext.each("Comparing answers", repeats, (repeat, worker) -> agree(repeat, contents, worker));
        List<Repeat> copies = new ArrayList<>();
        for (int i = 0; i < repeats.size(); i++) {
            Repeat repeat = repeats.get(i);
            if (!agreeing.get(i)) {
                checkContext.error(
                        FindingCode.CONFLICTING_ANSWERS,
                        checkContext.name(repeat.test().answer()),
                        repeat.test().name() + " has the same input as "
                                + repeat.earlier().name() + ", but a different answer",
                        "find out which answer is right, and remove the other case");
            } else if (!repeat.linked()) {
                copies.add(repeat);
            }
        }
        if (!copies.isEmpty()) {
            TestCase first = copies.get(0).test();
            List<String> pairs = copies.stream()
                    .map(copy -> copy.test().name() + " = " + copy.earlier().name())
                    .toList();
            checkContext.warning(
                    FindingCode.DUPLICATE_INPUT,
                    checkContext.name(first.hasInput() ? first.input() : first.answer()),
                    Text.count(copies.size(), "case") + (copies.size() == 1 ? " repeats" : " repeat")
                            + " an earlier input: " + Text.some(pairs, NAMED),
                    "remove the copies, or make them symbolic links, which run once");
        }
    }

    /** Two answers that differ agree if the suite's checker or comparison accepts each as an output for the other. */
    private boolean agree(Repeat repeat, Map<Path, String> contents, Worker worker) throws IOException {
        Path answer = repeat.test().answer();
        if (Objects.equals(
                contents.get(FileTrees.real(answer)),
                contents.get(FileTrees.real(repeat.earlier().answer())))) {
            return true;
        }
        // Only a checker that sees one whole output can tell.
        boolean canTell = checkContext.caseJudge.obstacle().isEmpty() && CheckerCheck.judgesOutputs(checkContext.suite);
        return !canTell
                || !(rejects(repeat.earlier(), answer, worker)
                        || rejects(repeat.test(), repeat.earlier().answer(), worker));
    }

    private boolean rejects(TestCase test, Path output, Worker worker) throws IOException {
        return checkContext
                        .caseJudge
                        .check(worker, test, () -> CleanText.open(ByteSource.of(output)))
                        .verdict()
                == Verdict.WA;
    }
}
