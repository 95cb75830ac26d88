package dev.assay.grader.contest.mutate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.contest.mutate.source.SourceParser;
import dev.assay.grader.contest.mutate.source.Syntax;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.suite.Dialect;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A file of a solution that can be mutated.
 *
 * @param place relative to the solution's folder
 * @param text without a byte-order mark or CRs, and with one character for each byte
 */
record SourceFile(Source solution, String place, Syntax syntax, String text) {
    /** @throws InputException if a file is too large, or none is in a language that can be mutated */
    static List<SourceFile> of(Source solution, Languages languages) throws IOException {
        SourceFiles files = filesOf(solution);
        String declared = solution.recipe().language();
        Optional<Syntax> wanted = declared == null
                ? Optional.empty()
                : languages
                        .named(Dialect.languageOf(declared))
                        .map(Language::id)
                        .flatMap(Syntax::of);
        List<SourceFile> found = new ArrayList<>();
        for (String place : files.places()) {
            Syntax syntax = place.matches(".*\\.(h|hh|hpp)")
                    ? Syntax.CPP
                    : languages
                            .ofFile(place)
                            .map(Language::id)
                            .flatMap(Syntax::of)
                            .orElse(null);
            if (syntax == null || (wanted.isPresent() && !wanted.get().isLike(syntax))) {
                continue;
            }
            try (InputStream in = CleanText.open(ByteSource.of(files.file(place)))) {
                byte[] bytes = in.readNBytes(SourceParser.MAX_BYTES + 1);
                if (bytes.length > SourceParser.MAX_BYTES) {
                    throw new InputException(
                            solution.name(),
                            place + " is larger than " + Units.size(SourceParser.MAX_BYTES),
                            "mutate another solution");
                }
                found.add(new SourceFile(solution, place, syntax, new String(bytes, ISO_8859_1)));
            }
        }
        if (found.isEmpty()) {
            throw new InputException(
                    solution.name(),
                    "it is not a source file or a folder in C, C++, Java or Python",
                    "name a solution in one of these languages with -s");
        }
        return found;
    }

    private static SourceFiles filesOf(Source solution) throws IOException {
        SourceFiles files = new SourceFiles(path -> false);
        if (solution.recipe().isPackaged()) {
            files.followAllLinks();
        }
        files.add(solution.path());
        return files;
    }

    boolean isWholeSolution() {
        return !Files.isDirectory(solution.path());
    }

    /** Writes the solution into a new directory, with another text in this file. Returns the path to build. */
    Path write(Path directory, String otherText) throws IOException {
        if (!isWholeSolution()) {
            filesOf(solution).copyTo(directory, List.of());
        }
        Path file = directory.resolve(FileNames.path(place));
        Files.createDirectories(FileTrees.parent(file));
        Files.write(file, otherText.getBytes(ISO_8859_1));
        return isWholeSolution() ? file : directory;
    }

    /** The solution, built in the same way from another path. */
    Source at(Path path) {
        return solution.withPath(path).withCommand(null);
    }
}
