package dev.assay.grader.classroom.submissions;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.program.source.SubmissionArchives;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.yaml.YamlNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** Lists the students of a directory: a course system's download, or one entry for each student. */
final class ClassDirectory {
    private static final int MAX_TOP_FOLDERS = 3;

    private final Languages languages;
    private final Predicate<Path> belongsToSuite;
    private final OriginalNames originals;
    private final List<Finding> findings;

    ClassDirectory(
            Languages languages, Predicate<Path> belongsToSuite, OriginalNames originals, List<Finding> findings) {
        this.languages = languages;
        this.belongsToSuite = belongsToSuite;
        this.originals = originals;
        this.findings = findings;
    }

    /** The only folder of an archive holds the class. The only folder of a directory is a student, unless it holds a download. */
    List<Upload> uploads(Path directory, boolean wasArchive) throws IOException {
        List<Path> plain = entries(directory);
        Path folder = directory;
        for (int depth = 0; depth <= MAX_TOP_FOLDERS; depth++) {
            List<Path> entries = depth == 0 ? plain : entries(folder);
            plain = wasArchive && depth == 1 ? entries : plain;
            Optional<CourseDownload> download = CourseDownload.of(folder, entries);
            if (download.isPresent()) {
                List<Upload> uploads = new ArrayList<>(download.get().uploads(languages, originals, findings));
                uploads.addAll(oneEach(download.get().others()));
                return uploads;
            }
            List<Path> content =
                    entries.stream().filter(entry -> !isNote(entry)).toList();
            if (content.size() != 1 || !Files.isDirectory(content.get(0)) || !Files.isReadable(content.get(0))) {
                break;
            }
            folder = content.get(0);
        }
        return oneEach(plain);
    }

    private List<Path> entries(Path directory) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (Path entry : FileTrees.list(directory)) {
            String name = FileNames.name(entry);
            if (!SourceFiles.isClutter(name)
                    && !YamlNames.resembles(name, "assay.yaml")
                    && !belongsToSuite.test(FileTrees.real(entry))) {
                entries.add(entry);
            }
        }
        return entries;
    }

    private static boolean isNote(Path entry) {
        return FileNames.name(entry).toLowerCase(Locale.ROOT).matches("readme(\\.(md|txt))?|.*\\.(csv|json|html|xml)")
                && !Files.isDirectory(entry);
    }

    private List<Upload> oneEach(List<Path> entries) {
        List<Upload> uploads = new ArrayList<>();
        for (Path entry : entries) {
            String name = FileNames.name(entry);
            String stem = SubmissionArchives.isArchive(entry) ? SubmissionArchives.withoutExtension(name) : name;
            if (isNote(entry)) {
                findings.add(Finding.note(
                        FindingCode.NOT_A_HAND_IN, null, name, "it looks like a note or a report, so it was left out"));
            } else {
                uploads.add(new Upload(
                        Files.exists(entry.resolveSibling(FileNames.path(stem))) ? name : stem,
                        entry,
                        entry,
                        null,
                        List.of()));
            }
        }
        return uploads;
    }
}
