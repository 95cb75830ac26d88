package dev.assay.grader.timing.jmh;

import dev.assay.grader.support.files.FileNames;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The value of {@code --jmh}: one jar, or jars, folders of classes and wildcards such as {@code lib/*}, as for {@code java -cp}. */
public record JmhClassPath(List<Path> entries) {
    /** A file with this ending stands for the entries on its lines, which may differ from one version to the next. */
    public static final String LISTING = ".classpath";

    /** A file whose own name has the separator stays one entry. Relative entries start in {@code directory}. */
    public static JmhClassPath of(Path given, Path directory) {
        List<Path> entries = Arrays.stream(given.toString().split(File.pathSeparator))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .map(Path::of)
                .toList();
        return new JmhClassPath(entries.isEmpty() || Files.exists(directory.resolve(given)) ? List.of(given) : entries);
    }

    /** What reports call it: the first entry's file name, less the ending of a listing. */
    public String shortName() {
        String name = FileNames.name(entries.get(0));
        return name.endsWith(LISTING) ? FileNames.stem(name) : name;
    }

    public JmhClassPath map(UnaryOperator<Path> change) {
        return new JmhClassPath(entries.stream().map(change).toList());
    }

    /** In the form that {@link #of} reads. */
    public Path joined() {
        return Path.of(entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    }

    /** The first entry that does not exist in {@code directory}. */
    public Optional<Path> missing(Path directory) {
        return entries.stream()
                .filter(entry -> !Files.exists(withoutWildcard(directory.resolve(entry))))
                .findFirst();
    }

    /** The jars and folders that exist, in order. */
    public List<Path> files(Path directory) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path entry : entries) {
            Path path = directory.resolve(entry).toAbsolutePath();
            if (FileNames.name(path).endsWith(LISTING) && Files.isRegularFile(path)) {
                Files.readAllLines(path).stream()
                        .filter(line -> !line.isBlank())
                        .forEach(line -> files.add(path.resolveSibling(FileNames.path(line))));
            } else if (Files.exists(path)) {
                files.add(path);
            } else if (Files.isDirectory(withoutWildcard(path))) {
                try (Stream<Path> listed = Files.list(withoutWildcard(path))) {
                    listed.filter(file -> FileNames.name(file)
                                    .toLowerCase(Locale.ROOT)
                                    .endsWith(".jar"))
                            .sorted()
                            .forEach(files::add);
                }
            }
        }
        return files;
    }

    private static Path withoutWildcard(Path path) {
        return path.endsWith("*") ? path.resolveSibling("") : path;
    }
}
