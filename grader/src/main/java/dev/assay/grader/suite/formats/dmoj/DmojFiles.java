package dev.assay.grader.suite.formats.dmoj;

import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.Archives;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.yaml.YamlNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The data of a DMOJ problem. A file is looked for in the problem's folder, and then in its archive. */
final class DmojFiles {
    private final PackageContext context;
    private final Supplier<Path> newTempDirectory;
    private final @Nullable Path archive;
    private final Map<Path, Path> normalized = new HashMap<>();
    private @Nullable Path copies;

    DmojFiles(PackageContext context, @Nullable YamlNode archiveName, Supplier<Path> newTempDirectory) {
        this.context = context;
        this.newTempDirectory = newTempDirectory;
        this.archive = archiveName == null ? null : unpack(archiveName);
    }

    private Path unpack(YamlNode name) {
        Path zip = own(name);
        Path unpacked = newTempDirectory.get().toAbsolutePath();
        Archives.unzip(zip, unpacked, context.location.where(name.text()));
        return unpacked;
    }

    /** A file that must be in the problem's folder itself. */
    Path own(YamlNode name) {
        if (!context.hasFile(PackageContext.inside(name.text(), name.where()))) {
            throw missing(name.text(), name.where());
        }
        return context.path(name.text());
    }

    private static InputException missing(String name, String where) {
        return new InputException(where, "there is no file " + Text.quote(name), "add it, or correct the name");
    }

    /** The paths of the archive's files; none if there is no archive. */
    List<String> archived() throws IOException {
        Path top = archive;
        if (top == null) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(top)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> top.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    /** Unless it is binary, DMOJ gives a file LF line ends, and one at its end. */
    Path data(String name, String where, boolean binary) throws IOException {
        String relative = PackageContext.inside(name, where);
        Path file = archive == null || context.hasFile(relative)
                ? context.path(relative)
                : archive.resolve(FileNames.path(relative));
        if (!Files.isRegularFile(file)) {
            throw missing(name, where);
        }
        if (context.hasFile(relative)) {
            context.data(relative);
        }
        if (!binary && !normalized.containsKey(file)) {
            normalized.put(file, isNormal(file) ? file : normalize(file));
        }
        return binary ? file : normalized.getOrDefault(file, file);
    }

    /** The answer of a case that names none. */
    Path empty() throws IOException {
        return Files.write(copies().resolve("empty"), new byte[0]);
    }

    Path copy(Path file) throws IOException {
        return Files.copy(file, placeFor(file));
    }

    /** A copy keeps its file's name, which messages show. */
    private Path placeFor(Path file) throws IOException {
        return Files.createTempDirectory(copies(), "copy").resolve(file.getFileName());
    }

    private Path copies() {
        if (copies == null) {
            copies = newTempDirectory.get().toAbsolutePath();
        }
        return copies;
    }

    private static boolean isNormal(Path file) throws IOException {
        byte[] block = new byte[1 << 16];
        byte last = '\n';
        try (InputStream in = Files.newInputStream(file)) {
            for (int length = in.read(block); length > 0; length = in.read(block)) {
                if (new String(block, 0, length, StandardCharsets.ISO_8859_1).indexOf('\r') >= 0) {
                    return false;
                }
                last = block[length - 1];
            }
        }
        return last == '\n';
    }

    private Path normalize(Path file) throws IOException {
        Path copy = placeFor(file);
        try (BufferedReader in = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1);
                Writer out = Files.newBufferedWriter(copy, StandardCharsets.ISO_8859_1)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                out.append(line).append('\n');
            }
        }
        return copy;
    }
}
