package dev.assay.grader.program.build;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.junit.JUnitMain;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts JUnit and the programs of {@code program.junit} into the cache, with an archive of the classes that they load,
 * which more than halves their start. Thread-safe.
 */
final class JUnitKit {
    /** The build copies this jar beside the class. */
    private static final String JUNIT = "junit-platform-console-standalone-1.14.5.jar";

    private static final String RUNNER = "runner.jar";
    private static final String ARCHIVE = "classes.jsa";

    private final Compiler compiler;
    private @Nullable Installed installed;

    /**
     * @param key changes with the content of the jars
     * @param archive its folder; null if this JVM cannot write one
     */
    record Installed(
            Path java, String key, Path folder, @Nullable Path archive) {
        List<String> jars() {
            return List.of(folder + "/" + JUNIT, folder + "/" + RUNNER);
        }

        List<Path> folders() {
            return archive == null ? List.of(folder) : List.of(folder, archive);
        }

        Launch readableBy(Launch launch) {
            return launch.confinedTo(requireNonNull(launch.sandboxPaths()).plus(folders()));
        }

        /** All but the main class. The archive is used only if the class path starts with {@link #jars}. */
        List<String> command(List<String> options, List<String> classPath) {
            List<String> words =
                    new ArrayList<>(List.of(java.toString(), "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xlog:disable"));
            if (archive != null) {
                words.add("-XX:SharedArchiveFile=" + archive.resolve(ARCHIVE));
            }
            words.addAll(options);
            words.addAll(List.of("-cp", String.join(":", classPath)));
            return words;
        }
    }

    JUnitKit(Compiler compiler) {
        this.compiler = compiler;
    }

    synchronized Installed install(Toolchain javac, Launch base, Worker worker) throws IOException {
        if (installed == null) {
            Map<String, byte[]> classes = runnerClasses();
            Digest digest = new Digest().add(JUNIT);
            classes.values().forEach(bytes -> digest.add(Base64.getEncoder().encodeToString(bytes)));
            String key = digest.hex();
            Path folder = compiler.cache().find(key).orElse(null);
            folder = folder != null ? folder : compiler.cache().store(key, draft -> unpack(classes, draft));
            Installed plain = new Installed(FileTrees.parent(javac.tool()).resolve("java"), key, folder, null);
            installed = new Installed(plain.java(), key, folder, archive(plain, javac, base, worker));
        }
        return installed;
    }

    /** No code of a suite or of a submission runs while it is made. */
    private @Nullable Path archive(Installed plain, Toolchain javac, Launch base, Worker worker) throws IOException {
        // The JVM refuses an archive once a jar has another path or time.
        String key = new Digest()
                .addAll(javac.identity())
                .addAll(plain.jars())
                .add(Files.getLastModifiedTime(plain.folder().resolve(RUNNER)).toString())
                .hex();
        List<String> words = plain.command(
                List.of("-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:ArchiveClassesAtExit=made/" + ARCHIVE), plain.jars());
        words.addAll(List.of(JUnitMain.class.getName(), "rehearse"));
        Launch launch = plain.readableBy(base)
                .withCommand(words)
                .after(scratch -> Files.createDirectory(scratch.resolve("made")));
        try {
            return compiler.buildOnce(key, launch, "made", worker);
        } catch (Compiler.Failure e) {
            return null;
        }
    }

    private static Map<String, byte[]> runnerClasses() throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        for (String name : JUnitMain.CLASSES) {
            String file = JUnitMain.class.getPackageName().replace('.', '/') + "/" + name + ".class";
            try (InputStream in = resource("/" + file)) {
                classes.put(file, in.readAllBytes());
            }
        }
        return classes;
    }

    private static void unpack(Map<String, byte[]> classes, Path folder) throws IOException {
        try (InputStream in = resource(JUNIT)) {
            Files.copy(in, folder.resolve(JUNIT));
        }
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(folder.resolve(RUNNER)))) {
            for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
                jar.putNextEntry(new ZipEntry(entry.getKey()));
                jar.write(entry.getValue());
            }
        }
    }

    private static InputStream resource(String name) throws IOException {
        InputStream in = JUnitKit.class.getResourceAsStream(name);
        if (in == null) {
            throw new IOException("this build of Assay lacks " + name + "; build it again with Maven");
        }
        return in;
    }
}
