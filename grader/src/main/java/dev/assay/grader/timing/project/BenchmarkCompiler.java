package dev.assay.grader.timing.project;

import dev.assay.grader.program.build.BuildCache;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/**
 * Compiles one version's benchmarks against any version's library, with JMH's annotation processor. It does not ask the
 * project's build for that, which may leave benchmarks out, or compile all tests with them.
 */
final class BenchmarkCompiler {
    private static final String LIST = "META-INF/BenchmarkList";

    /** JMH's core, and the libraries that it needs. */
    private static final String JMH_JARS = "(jmh-core|jopt-simple|commons-math3)-\\d.*\\.jar";

    private final LibraryBuilds libraries;
    private final BuildCache cache;

    BenchmarkCompiler(LibraryBuilds libraries, BuildCache cache) {
        this.libraries = libraries;
        this.cache = cache;
    }

    /** Writes a module's class path in {@code target}, with the benchmarks of {@code author}. Returns why it cannot. */
    Optional<String> compile(Path module, ProjectCopy author, ProjectCopy target) throws IOException {
        Path listed = JmhProject.classPath(target.root(), module);
        Path classes = JmhProject.classes(target.root(), module);
        Files.deleteIfExists(listed);
        FileTrees.delete(classes);
        Files.createDirectories(classes);
        BenchmarkSources sources = BenchmarkSources.of(author.root().resolve(module), author.root());
        if (!sources.areAllJava()) {
            return Optional.of("they are not all written in Java");
        }
        List<Path> ofAuthor = classPath(author, module);
        List<Path> library = new ArrayList<>(classPath(target, module));
        if (jar(library, "jmh-core").isEmpty()) {
            ofAuthor.stream()
                    .filter(entry -> FileNames.name(entry).matches(JMH_JARS))
                    .forEach(library::add);
        }
        String key = "benchmarks-"
                + new Digest()
                        .add(libraries.key(author))
                        .add(libraries.key(target))
                        .add(module.toString())
                        .hex();
        // The compiler copies a dependency's constants into the benchmarks.
        boolean isStable = BuildProducts.isStable(library, target.root());
        if (!isStable || !BuildProducts.restore(cache, key, classes, List.of())) {
            Optional<String> failure = javac(sources, library, classes, author, target, module);
            if (failure.isPresent()) {
                return failure;
            }
            if (isStable) {
                BuildProducts.store(cache, key, classes, Map.of(), List.of());
            }
        }
        Path resources = ofAuthor.get(0);
        if (!sources.helperRoots().isEmpty() && Files.isDirectory(resources)) {
            BuildProducts.copy(
                    BuildProducts.list(resources).keySet().stream()
                            .filter(file -> !FileNames.name(file).endsWith(".class")
                                    && !file.endsWith(LIST)
                                    && !Files.exists(classes.resolve(resources.relativize(file)))),
                    resources,
                    classes);
        }
        // JMH joins all lists of a class path, and the build's own may name other benchmarks.
        for (Path entry : library) {
            if (entry.startsWith(target.root()) && Files.isDirectory(entry) && Files.exists(entry.resolve(LIST))) {
                Files.move(entry.resolve(LIST), entry.resolve(LIST + ".own"), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        library.add(0, classes);
        write(listed, library);
        return Optional.empty();
    }

    /** The JVM options of each benchmark that was last compiled in a copy, by the class that JMH generated for it. */
    static Map<String, List<String>> jvmOptions(Path module, ProjectCopy copy) throws IOException {
        Path list = JmhProject.classes(copy.root(), module).resolve(LIST);
        Map<String, List<String>> options = new HashMap<>();
        for (String line : Files.exists(list) ? Files.readAllLines(list) : List.<String>of()) {
            List<String> words = List.of(line.split(" "));
            words.stream()
                    .filter(word -> word.endsWith("_jmhTest"))
                    .forEach(generated -> options.put(
                            generated,
                            words.stream()
                                    .filter(word -> word.matches("[-@]\\D.*"))
                                    .toList()));
        }
        return options;
    }

    /** Lists the benchmarks that the project's build has compiled. Returns whether there are any. */
    boolean useBuilt(Path module, ProjectCopy copy) throws IOException {
        List<Path> entries = classPath(copy, module);
        boolean found = false;
        for (Path entry : entries) {
            if (entry.startsWith(copy.root()) && Files.isDirectory(entry)) {
                if (Files.exists(entry.resolve(LIST + ".own"))) {
                    Files.move(entry.resolve(LIST + ".own"), entry.resolve(LIST), StandardCopyOption.REPLACE_EXISTING);
                }
                found |= Files.exists(entry.resolve(LIST));
            }
        }
        if (found) {
            write(JmhProject.classPath(copy.root(), module), entries);
        }
        return found;
    }

    private Optional<String> javac(
            BenchmarkSources sources,
            List<Path> library,
            Path classes,
            ProjectCopy author,
            ProjectCopy target,
            Path module)
            throws IOException {
        Optional<Path> core = jar(library, "jmh-core");
        if (core.isEmpty()) {
            return Optional.of("the module does not depend on org.openjdk.jmh:jmh-core");
        }
        Optional<Path> processor = jar(library, "jmh-generator-annprocess");
        for (ProjectCopy copy : List.of(target, author)) {
            processor = processor.isPresent() ? processor : processor(copy, module, core.get());
        }
        if (processor.isEmpty()) {
            return Optional.of("org.openjdk.jmh:jmh-generator-annprocess cannot be fetched");
        }
        Path generated = classes.resolveSibling("benchmark-generated");
        FileTrees.delete(generated);
        Path view = classes.resolveSibling("benchmark-sources");
        FileTrees.delete(view);
        // A version's commands must not read another copy, so the sources come into this one.
        List<Path> all = new ArrayList<>(sources.files());
        for (Path root : sources.helperRoots()) {
            all.addAll(BuildProducts.list(root).keySet());
        }
        BuildProducts.copy(
                all.stream().distinct().filter(file -> !file.endsWith("module-info.java")), sources.module(), view);
        List<Path> roots = new ArrayList<>(List.of(Files.createDirectories(generated)));
        sources.helperRoots()
                .forEach(root -> roots.add(view.resolve(sources.module().relativize(root))));
        List<String> words =
                new ArrayList<>(List.of("-g", "-nowarn", "-encoding", "UTF-8", "-implicit:class", "-Xprefer:source"));
        words.addAll(List.of("-Xmaxerrs", "5", "-d", classes.toString(), "-s", generated.toString()));
        words.addAll(List.of("-cp", joined(library), "-sourcepath", joined(roots)));
        words.addAll(List.of("-processorpath", joined(List.of(processor.get(), core.get()))));
        sources.files()
                .forEach(file -> words.add(sources.module().relativize(file).toString()));
        Files.write(
                view.resolve("arguments"),
                words.stream()
                        .map(word -> '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                        .toList());
        String javac = Path.of(System.getProperty("java.home"), "bin", "javac").toString();
        Optional<String> failure =
                target.run(Shell.quote(javac) + " -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 @arguments", view);
        FileTrees.delete(view);
        FileTrees.delete(generated);
        return failure;
    }

    private Optional<Path> processor(ProjectCopy copy, Path module, Path core) throws IOException {
        Path folder = copy.root().resolve(module);
        BuildTool tool = BuildTool.of(folder, copy.root());
        if (tool.processor(folder, core).isEmpty() && !tool.fetchProcessor(core).isEmpty()) {
            Path top = tool.top(folder, copy.root());
            copy.run(libraries.program(copy, tool, top) + " " + Shell.join(tool.fetchProcessor(core)), top);
        }
        return tool.processor(folder, core);
    }

    private static List<Path> classPath(ProjectCopy copy, Path module) throws IOException {
        Path folder = copy.root().resolve(module);
        return BuildTool.of(folder, copy.root()).classPath(folder);
    }

    private static Optional<Path> jar(List<Path> entries, String artifact) {
        return entries.stream()
                .filter(entry -> FileNames.name(entry).matches(artifact + "-\\d.*\\.jar"))
                .findFirst();
    }

    private static String joined(List<Path> entries) {
        return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private static void write(Path listed, List<Path> entries) throws IOException {
        Files.createDirectories(FileTrees.parent(listed));
        List<String> lines = new ArrayList<>();
        for (Path entry : entries) {
            if (Files.isDirectory(entry.resolve("META-INF/versions"))) {
                lines.add(packMultiRelease(entry, listed.resolveSibling("classes-" + lines.size() + ".jar"))
                        .toString());
            } else if (Files.exists(entry)) {
                lines.add(entry.toString());
            }
        }
        Files.write(listed, lines);
    }

    /** The JVM takes the classes for its own version only from a jar. */
    private static Path packMultiRelease(Path folder, Path jar) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MULTI_RELEASE, "true");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (Path file : BuildProducts.list(folder).keySet()) {
                if (!file.endsWith(JarFile.MANIFEST_NAME)) {
                    out.putNextEntry(new JarEntry(folder.relativize(file).toString()));
                    Files.copy(file, out);
                }
            }
        }
        return jar;
    }
}
