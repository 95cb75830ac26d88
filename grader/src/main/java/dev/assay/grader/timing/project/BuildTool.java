package dev.assay.grader.timing.project;

import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Maven or Gradle. Its command builds what some modules need, and writes the class path of each to a file. */
interface BuildTool {
    /** The program's name on the search path. */
    String program();

    /** The name of the script with which a project fetches its own version of the program. */
    String wrapper();

    /** Where the command runs: the top of the build that holds a module. */
    Path top(Path module, Path checkout);

    /**
     * The words after the program's name. It writes any file that they name into the copy.
     *
     * @param packaged whether to run the project's whole build for these modules, and not just the least that usually works
     */
    List<String> arguments(Path top, List<Path> modules, boolean packaged) throws IOException;

    /** The file that the command writes for a module. */
    Path listing(Path module);

    /** A built module's class path. The first entry is the folder with the resources of its benchmarks. */
    List<Path> classPath(Path module) throws IOException;

    /** The jar of JMH's annotation processor, if the class path lacks it. */
    Optional<Path> processor(Path module, Path jmhCore) throws IOException;

    /** The words that fetch {@link #processor}; none if the build has done that. */
    List<String> fetchProcessor(Path jmhCore);

    static BuildTool of(Path module, Path checkout) {
        return isGradle(module, checkout) ? new Gradle() : new Maven();
    }

    /** The modules' folders as both tools take them: relative to the top, with commas between them. */
    static String names(Path top, List<Path> modules) {
        return modules.stream()
                .map(module -> module.equals(top) ? "." : top.relativize(module).toString())
                .collect(Collectors.joining(","));
    }

    static boolean isInProject(Path module, Path checkout) {
        return Files.isRegularFile(module.resolve(Maven.POM)) || isGradle(module, checkout);
    }

    /** The nearest build file decides. Beside a {@code pom.xml}, Gradle's files do not count. */
    static boolean isGradle(Path folder, Path checkout) {
        return upwards(folder, checkout)
                .filter(BuildTool::hasBuildFile)
                .findFirst()
                .filter(nearest -> !Files.exists(nearest.resolve(Maven.POM)))
                .isPresent();
    }

    static boolean hasBuildFile(Path folder) {
        return Files.isRegularFile(folder.resolve(Maven.POM))
                || Gradle.hasScript(folder, "build")
                || Gradle.hasScript(folder, "settings");
    }

    /** A folder and those above it, up to the top of the checkout. */
    static Stream<Path> upwards(Path folder, Path checkout) {
        return Stream.concat(
                Stream.iterate(folder, one -> one.startsWith(checkout) && !one.equals(checkout), FileTrees::parent),
                Stream.of(checkout));
    }
}
