package dev.assay.grader.timing.project;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Adds a task to the build with an init script, so that it needs no JMH plugin, and works with any. */
final class Gradle implements BuildTool {
    private static final String SCRIPT = "assay-init.gradle";

    static boolean hasScript(Path folder, String name) {
        return Files.isRegularFile(folder.resolve(name + ".gradle"))
                || Files.isRegularFile(folder.resolve(name + ".gradle.kts"));
    }

    @Override
    public String program() {
        return "gradle";
    }

    @Override
    public String wrapper() {
        return "gradlew";
    }

    @Override
    public Path top(Path module, Path checkout) {
        return BuildTool.upwards(module, checkout)
                .filter(folder -> hasScript(folder, "settings"))
                .findFirst()
                .orElse(module);
    }

    @Override
    public List<String> arguments(Path top, List<Path> modules, boolean packaged) throws IOException {
        try (InputStream script = requireNonNull(Gradle.class.getResourceAsStream(SCRIPT))) {
            Files.write(top.resolve(SCRIPT), script.readAllBytes());
        }
        return List.of(
                "--no-daemon",
                "-Dorg.gradle.configuration-cache=false",
                "-I",
                SCRIPT,
                "-Passay.modules=" + BuildTool.names(top, modules),
                packaged ? "assayBenchmarks" : "assayClassPath");
    }

    @Override
    public Path listing(Path module) {
        return module.resolve("build/assay-dependencies.txt");
    }

    @Override
    public List<Path> classPath(Path module) throws IOException {
        return Files.readAllLines(listing(module)).stream().map(FileNames::path).toList();
    }

    @Override
    public Optional<Path> processor(Path module, Path jmhCore) throws IOException {
        return Files.readAllLines(module.resolve("build/assay-processor.txt")).stream()
                .map(FileNames::path)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    @Override
    public List<String> fetchProcessor(Path jmhCore) {
        return List.of();
    }
}
