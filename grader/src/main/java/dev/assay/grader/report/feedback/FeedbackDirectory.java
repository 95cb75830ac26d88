package dev.assay.grader.report.feedback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Results;
import dev.assay.grader.report.view.Gradebook;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.SolutionView;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The directory that {@code --feedback} names, which gets one page for each student. */
public final class FeedbackDirectory {
    private static final String FLAG = "--feedback";
    private static final String FIX = "name a folder of its own that you can write to, on a disk with room";

    private final Path directory;

    private FeedbackDirectory(Path directory) {
        this.directory = directory;
    }

    /**
     * Makes the directory, and checks before any work is done that it can be written.
     *
     * @param submissions the folders of submissions, where a page would later be taken for one
     * @throws InputException if it cannot be used
     */
    public static FeedbackDirectory open(Path directory, List<Path> submissions) {
        Path existing = directory.toAbsolutePath().normalize();
        while (!Files.exists(existing)) {
            existing = FileTrees.parent(existing);
        }
        for (Path folder : submissions) {
            if (FileTrees.real(existing).startsWith(FileTrees.real(folder))) {
                throw new InputException(
                        FLAG, directory + " is among the submissions", "name a folder outside " + folder);
            }
        }
        if (!Files.isDirectory(existing)) {
            throw new InputException(FLAG, existing + " is a file, not a folder", FIX);
        }
        try {
            Files.delete(
                    Files.createFile(Files.createDirectories(directory).resolve(".assay-" + FileTrees.uniqueName())));
        } catch (IOException e) {
            throw new InputException(FLAG, "cannot write to " + directory + ": " + FileTrees.reason(e), FIX);
        }
        return new FeedbackDirectory(directory);
    }

    /** What writing these results would lose. Empty unless a student's page has one of their suites, and more suites. */
    public Optional<Diagnostic> loss(Results results) {
        try {
            Map<String, String> pages = pages();
            Map<String, List<FeedbackPage.Part>> students = pages.isEmpty() ? Map.of() : partsByStudent(results);
            for (Map.Entry<String, String> name : new TreeMap<>(PageNames.of(students.keySet(), pages)).entrySet()) {
                Path file = directory.resolve(FileNames.path(name.getValue()));
                if (pages.containsKey(name.getValue())
                        && FeedbackPage.hasMoreSuites(
                                new String(Files.readAllBytes(file), UTF_8),
                                requireNonNull(students.get(name.getKey())))) {
                    return Gradebook.refusal(FLAG, file + " has more suites than this run", "the pages");
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(cannotRead(e));
        }
    }

    private Diagnostic cannotRead(IOException e) {
        return new Diagnostic(FLAG, "cannot read " + directory + ": " + FileTrees.reason(e), FIX);
    }

    static Map<String, List<FeedbackPage.Part>> partsByStudent(Results results) {
        Map<String, List<FeedbackPage.Part>> students = new TreeMap<>();
        for (SuiteView suite : ReportModel.of(results, List.of()).suites()) {
            CaseFeedback.Filter filter = new CaseFeedback.Filter(suite);
            for (SolutionView solution : suite.solutions()) {
                students.computeIfAbsent(solution.name(), unused -> new ArrayList<>())
                        .add(new FeedbackPage.Part(suite.name(), solution.summary(), filter.of(solution)));
            }
        }
        return students;
    }

    /** Writes every page, and returns what could not be written. One that fails does not stop the others. */
    public List<Diagnostic> write(Results results) {
        Map<String, List<FeedbackPage.Part>> students = partsByStudent(results);
        if (students.isEmpty()) {
            return List.of(
                    new Diagnostic(FLAG, "these results have no graded solution", "give the results of assay grade"));
        }
        boolean complete = results.complete() && results.shard() == null;
        List<Diagnostic> failures = new ArrayList<>();
        Map<String, String> names;
        try {
            names = PageNames.of(students.keySet(), pages());
        } catch (IOException e) {
            return List.of(cannotRead(e));
        }
        for (Map.Entry<String, List<FeedbackPage.Part>> student : students.entrySet()) {
            Path file = directory.resolve(FileNames.path(requireNonNull(names.get(student.getKey()))));
            try {
                requireReplaceable(file);
                FileTrees.writeAtomically(file, stream -> {
                    Writer out = new OutputStreamWriter(stream, UTF_8);
                    new FeedbackPage(out).write(student.getKey(), student.getValue(), complete, style());
                    out.flush();
                });
            } catch (IOException e) {
                failures.add(new Diagnostic(FLAG, "cannot write " + file + ": " + FileTrees.reason(e), FIX));
            }
        }
        return failures;
    }

    /** The mark of each page that is there, by its file name. */
    private Map<String, String> pages() throws IOException {
        Map<String, String> pages = new TreeMap<>();
        for (Path file : FileTrees.list(directory)) {
            markOf(file).ifPresent(mark -> pages.put(FileNames.name(file), mark));
        }
        return pages;
    }

    /** Empty if it is no page. The text is empty if the page does not say whose it is. */
    private static Optional<String> markOf(Path file) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !Files.isReadable(file)) {
            return Optional.empty();
        }
        int start = FeedbackPage.START.length();
        String head =
                new String(ByteSource.of(file).head(start + PageNames.mark("").length()), UTF_8);
        return head.startsWith(FeedbackPage.START)
                ? Optional.of(head.startsWith("<!--", start) ? head.substring(start) : "")
                : Optional.empty();
    }

    /** Only an earlier page is replaced, so no input of the run can be lost. */
    private static void requireReplaceable(Path file) throws IOException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && markOf(file).isEmpty()) {
            throw new IOException("it exists, and is not a feedback page");
        }
    }

    private static String style() throws IOException {
        try (InputStream in = requireNonNull(FeedbackDirectory.class.getResourceAsStream("feedback.css"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
