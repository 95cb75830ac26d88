package dev.assay.grader.timing.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.program.source.JvmSource;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The source files of one module that declare JMH benchmarks or their states.
 *
 * @param files absolute
 */
record BenchmarkSources(Path module, List<Path> files) {
    private static final String ANNOTATIONS = "org.openjdk.jmh.annotations";
    private static final Pattern MENTION =
            Pattern.compile("@(?:org\\.openjdk\\.jmh\\.annotations\\.)?(?:Benchmark|State)\\b");
    private static final Set<String> PRODUCTS = Set.of("target", "build", "out", "bin", "node_modules");

    /** The modules in or below a folder that have benchmarks, as absolute paths. */
    static Set<Path> modulesUnder(Path folder, Path checkout) throws IOException {
        Set<Path> modules = new TreeSet<>();
        for (Path file : search(folder)) {
            Path module = moduleOf(file, checkout);
            if (BuildTool.isInProject(module, checkout)) {
                modules.add(module);
            }
        }
        return modules;
    }

    static BenchmarkSources of(Path module, Path checkout) throws IOException {
        return new BenchmarkSources(
                module,
                search(module).stream()
                        .filter(file -> moduleOf(file, checkout).equals(module))
                        .toList());
    }

    /** A Gradle module may have no build file of its own, and is then known by its {@code src}. */
    private static Path moduleOf(Path file, Path checkout) {
        Path folder = FileTrees.parent(file);
        while (!folder.equals(checkout)
                && !BuildTool.hasBuildFile(folder)
                && !(file.startsWith(folder.resolve("src")) && BuildTool.isGradle(folder, checkout))) {
            folder = FileTrees.parent(folder);
        }
        return folder;
    }

    private static List<Path> search(Path folder) throws IOException {
        List<Path> found = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            search(folder, false, found);
        }
        return found;
    }

    /** Below {@code src}, a folder named {@code build} is a package, and a project is a test's sample. */
    private static void search(Path folder, boolean inSources, List<Path> found) throws IOException {
        for (Path child : FileTrees.list(folder)) {
            String name = String.valueOf(child.getFileName());
            if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                boolean skipped = name.startsWith(".")
                        || !Files.isReadable(child)
                        || Files.exists(child.resolve(".git"))
                        || (inSources
                                ? BuildTool.hasBuildFile(child)
                                        || (name.equals("resources")
                                                && FileTrees.parent(folder).endsWith("src"))
                                : PRODUCTS.contains(name) && !BuildTool.hasBuildFile(child));
                if (!skipped) {
                    search(
                            child,
                            inSources || (name.equals("src") && BuildTool.hasBuildFile(folder) && !holdsModules(child)),
                            found);
                }
            } else if (JvmSource.isOne(name) && Files.isRegularFile(child) && declaresBenchmark(child)) {
                found.add(child);
            }
        }
    }

    /** Some projects keep their modules, and not their sources, in {@code src}. */
    private static boolean holdsModules(Path src) throws IOException {
        return FileTrees.list(src).stream().anyMatch(BuildTool::hasBuildFile);
    }

    private static boolean declaresBenchmark(Path file) throws IOException {
        String text = Files.readString(file, ISO_8859_1);
        // Comments and literals do not count, as in a test that holds a benchmark's source.
        return text.contains(ANNOTATIONS)
                && MENTION.matcher(text).find()
                && String.join(
                                "",
                                JvmSource.read(file).tokens().stream()
                                        .filter(token -> token.matches("\\w+|\\."))
                                        .toList())
                        .contains(ANNOTATIONS);
    }

    /** The benchmarks' files, those of their helpers that were compiled into {@code classes}, and the resources beside them. */
    Set<Path> withHelpers(Path classes) throws IOException {
        Set<Path> all = new TreeSet<>(files);
        for (Path root : helperRoots()) {
            for (Path file : BuildProducts.list(root).keySet()) {
                if (Files.exists(
                        classes.resolve(root.relativize(file).toString().replaceFirst("\\.java$", ".class")))) {
                    all.add(file);
                }
            }
            all.addAll(BuildProducts.list(root.resolveSibling("resources")).keySet());
        }
        return all;
    }

    boolean areAllJava() {
        return files.stream().allMatch(file -> FileNames.name(file).endsWith(".java"));
    }

    /**
     * The source folders that hold only tests and benchmarks, so that the helpers there belong to the benchmarks. Any other
     * folder may hold the library, which each version must take from its own build.
     */
    List<Path> helperRoots() {
        Set<Path> roots = new TreeSet<>();
        for (Path file : files) {
            Path inside = module.relativize(file);
            if (inside.getNameCount() > 3
                    && inside.startsWith("src")
                    && inside.getName(1)
                            .toString()
                            .matches("(?i:(.*[-_.])?(test|jmh|bench|perf).*)|.*(Test|Jmh|Bench|Perf).*")
                    && inside.getName(2).toString().equals("java")) {
                roots.add(module.resolve(inside.subpath(0, 3)));
            }
        }
        return List.copyOf(roots);
    }
}
