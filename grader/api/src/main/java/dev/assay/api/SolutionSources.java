package dev.assay.api;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.program.Source;
import dev.assay.grader.run.ProgramSelection;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Turns a request's solutions into programs that the grader can build. Closing it deletes the files that it made. */
final class SolutionSources implements AutoCloseable {
    private final List<Path> temporary = new ArrayList<>();

    ProgramSelection select(List<Solution> solutions, List<Path> submissions) throws IOException {
        List<ProgramSelection.Choice> choices = new ArrayList<>();
        for (Solution solution : solutions) {
            Class<?> type = solution.mainClass;
            if (type == null) {
                choices.add(ProgramSelection.Choice.withArguments(
                        requireNonNull(solution.path).toString(), solution.arguments));
            } else {
                String name = (type.getSimpleName() + " " + String.join(" ", solution.arguments)).strip();
                choices.add(ProgramSelection.Choice.of(
                        new Source(name, launcher(type), null, solution.arguments, Source.Recipe.TRUSTED)));
            }
        }
        return new ProgramSelection(choices, submissions, List.of());
    }

    /** A jar that holds only a manifest. As a jar, the class gets the JVM options that fit the memory limit. */
    private Path launcher(Class<?> type) throws IOException {
        try {
            type.getMethod("main", String[].class);
        } catch (NoSuchMethodException e) {
            throw new AssayException(
                    type.getName() + " cannot be started\n  fix: give it public static void main(String[] args)", e);
        }
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, type.getName());
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, String.join(" ", classPath(type)));
        Path jar = Files.createTempFile("assay-main-", ".jar");
        temporary.add(jar);
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }

    /** As URLs. The class's own location comes first, since a build tool may have loaded it from outside the class path. */
    private static Set<String> classPath(Class<?> type) {
        Set<String> urls = new LinkedHashSet<>();
        CodeSource origin = type.getProtectionDomain().getCodeSource();
        if (origin != null && origin.getLocation() != null) {
            urls.add(origin.getLocation().toString().replace(" ", "%20"));
        }
        for (String property : List.of("java.class.path", "jdk.module.path")) {
            for (String entry : System.getProperty(property, "").split(File.pathSeparator)) {
                if (!entry.isEmpty()) {
                    urls.add(Path.of(entry).toUri().toString());
                }
            }
        }
        return urls;
    }

    @Override
    public void close() throws IOException {
        for (Path file : temporary) {
            Files.deleteIfExists(file);
        }
    }
}
