package dev.assay.grader.timing.project;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.jmh.JmhClassPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The modules of a Maven or Gradle project whose JMH benchmarks are to be timed.
 *
 * @param modules folders, relative to the top of the checkout
 */
public record JmhProject(List<Path> modules) {
    /** In each copy, this folder gets the compiled benchmarks and their class paths. */
    static final String PRODUCTS = ".assay-jmh";

    /** The modules with benchmarks in or below a folder of a git checkout. Empty if there are none. */
    public static Optional<JmhProject> find(Path folder) throws IOException {
        Path start = folder.toRealPath();
        Optional<Path> checkout = checkoutOf(start);
        return checkout.isEmpty()
                ? Optional.empty()
                : Optional.of(new JmhProject(BenchmarkSources.modulesUnder(start, checkout.get()).stream()
                                .map(checkout.get()::relativize)
                                .toList()))
                        .filter(project -> !project.modules.isEmpty());
    }

    /**
     * The modules that the user chose.
     *
     * @param where the place of that choice, for messages
     * @throws InputException if one has no benchmarks
     */
    public static JmhProject of(List<Path> folders, String where) throws IOException {
        List<Path> modules = new ArrayList<>();
        for (Path folder : folders) {
            Path module = FileTrees.real(folder);
            Optional<Path> checkout = checkoutOf(module);
            if (checkout.isEmpty()
                    || !BenchmarkSources.modulesUnder(module, checkout.get()).contains(module)) {
                throw new InputException(
                        where,
                        folder.normalize() + " is not a Maven or Gradle module with JMH benchmarks, in a git checkout",
                        "name the module's folder, or leave out \"modules\" to have them found");
            }
            modules.add(checkout.get().relativize(module));
        }
        return new JmhProject(modules.stream().distinct().toList());
    }

    private static Optional<Path> checkoutOf(Path folder) {
        for (Path above = folder; above != null; above = above.getParent()) {
            if (Files.exists(above.resolve(".git"))) {
                return Optional.of(above);
            }
        }
        return Optional.empty();
    }

    /** For each module, the file in a copy that lists the class path of its benchmarks. */
    public List<Path> classPaths(Path root) {
        return modules.stream().map(module -> classPath(root, module)).toList();
    }

    /** Where a module's benchmarks are compiled to. */
    static Path classes(Path root, Path module) {
        return classPath(root, module).resolveSibling("benchmark-classes");
    }

    static Path classPath(Path root, Path module) {
        Path folder = root.resolve(PRODUCTS).resolve(module);
        return folder.resolve(FileNames.name(root.resolve(module)) + JmhClassPath.LISTING);
    }
}
