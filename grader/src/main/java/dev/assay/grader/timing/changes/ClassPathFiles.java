package dev.assay.grader.timing.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The classes and resources of a class path, by name. A name has a copy for each jar, folder and Java release that has it. */
public final class ClassPathFiles implements Closeable {
    private static final Pattern RELEASE = Pattern.compile("^META-INF/versions/\\d+/");

    private final Map<String, List<Copy>> copies = new TreeMap<>();
    private final List<ZipFile> jars = new ArrayList<>();

    /** @param jar null if {@code place} is a folder */
    private record Copy(Path place, @Nullable ZipFile jar, String path) {
        byte[] bytes() {
            try (InputStream in =
                    jar == null ? Files.newInputStream(place.resolve(path)) : jar.getInputStream(jar.getEntry(path))) {
                return in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** @param entries jars and folders, in the order in which the JVM searches them */
    public ClassPathFiles(List<Path> entries) throws IOException {
        try {
            for (Path entry : entries) {
                add(FileTrees.real(entry));
            }
        } catch (IOException | UncheckedIOException e) {
            close();
            throw e;
        }
    }

    private void add(Path entry) throws IOException {
        if (Files.isDirectory(entry)) {
            try (Stream<Path> walk = Files.walk(entry, FileVisitOption.FOLLOW_LINKS)) {
                walk.filter(Files::isRegularFile)
                        .sorted()
                        .forEach(file ->
                                add(new Copy(entry, null, entry.relativize(file).toString())));
            }
            return;
        }
        ZipFile jar;
        try {
            jar = new ZipFile(entry.toFile());
        } catch (ZipException e) {
            return; // The JVM finds nothing in it either.
        }
        jars.add(jar);
        for (ZipEntry file : Collections.list(jar.entries())) {
            if (!file.isDirectory()) {
                add(new Copy(entry, jar, file.getName()));
            }
        }
    }

    private void add(Copy copy) {
        copies.computeIfAbsent(RELEASE.matcher(copy.path).replaceFirst(""), name -> new ArrayList<>(1))
                .add(copy);
    }

    /** In alphabetical order. */
    Set<String> names() {
        return copies.keySet();
    }

    List<byte[]> contents(String name) {
        return copiesOf(name).stream().map(Copy::bytes).toList();
    }

    /** Quick to get, since a jar has them ready. */
    List<String> checksums(String name) {
        return copiesOf(name).stream()
                .map(copy -> Long.toString(
                        copy.jar == null
                                ? checksum(copy.bytes())
                                : copy.jar.getEntry(copy.path).getCrc()))
                .toList();
    }

    /** It leaves out resources, since a build often writes its date into one. */
    public String digestOfClasses() {
        Digest digest = new Digest();
        names().stream()
                .filter(name -> name.endsWith(".class"))
                .forEach(name -> digest.add(name).addAll(checksums(name)));
        return digest.hex();
    }

    private static long checksum(byte[] bytes) {
        CRC32 sum = new CRC32();
        sum.update(bytes);
        return sum.getValue();
    }

    /** The lines of all copies. */
    public List<String> lines(String name) {
        return contents(name).stream()
                .flatMap(bytes -> new String(bytes, UTF_8).lines())
                .toList();
    }

    /** Whether both take it from the very same files, such as a jar of the local repository. */
    boolean shares(String name, ClassPathFiles other) {
        return places(name).equals(other.places(name));
    }

    /** The paths of its copies within their jars and folders. They say for which release of Java each one is. */
    List<String> paths(String name) {
        return copiesOf(name).stream().map(Copy::path).toList();
    }

    private List<Path> places(String name) {
        return copiesOf(name).stream().map(Copy::place).toList();
    }

    private List<Copy> copiesOf(String name) {
        return copies.getOrDefault(name, List.of());
    }

    @Override
    public void close() throws IOException {
        for (ZipFile jar : jars) {
            jar.close();
        }
    }
}
