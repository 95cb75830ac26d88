package dev.assay.grader.timing.project;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.build.BuildCache;
import dev.assay.grader.program.source.JvmSource;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the versions of a JMH project, and gives two of them the same benchmarks. */
public final class ProjectBuilds {
    private final JmhProject project;
    private final LibraryBuilds libraries;
    private final BenchmarkCompiler compiler;
    private final RunListener listener;

    /** By the file that lists a class path: whose benchmarks it has now. */
    private final Map<Path, ProjectCopy> authors = new HashMap<>();

    /** The folders of modules that a copy got from a later version. */
    private final Set<Path> borrowed = new HashSet<>();

    /**
     * @param command the user's build command, or null. If it does not list the class path, the usual command follows it.
     * @param directory where that runs, relative to the top of the checkout
     */
    public ProjectBuilds(
            JmhProject project,
            @Nullable String command,
            Path directory,
            Map<String, String> environment,
            BuildCache cache,
            RunListener listener) {
        this.project = project;
        this.listener = listener;
        libraries = new LibraryBuilds(
                project,
                command == null ? null : new LibraryBuilds.Given(command, directory),
                environment,
                cache,
                listener);
        compiler = new BenchmarkCompiler(libraries, cache);
    }

    /** Builds all that the benchmarks depend on. Returns why it cannot. */
    public Optional<String> build(ProjectCopy copy) throws IOException {
        return libraries.build(copy);
    }

    /**
     * Gives built versions the benchmarks of {@code author}. If they do not compile against one, or one gives them
     * other JVM options, all keep their own.
     *
     * @param versions the last is the one that is judged
     * @return what the user should know about that
     * @throws InputException if a version's own benchmarks do not compile
     */
    public List<Finding> prepare(ProjectCopy author, List<ProjectCopy> versions) throws IOException {
        List<Finding> findings = new ArrayList<>();
        for (Path module : project.modules()) {
            if (sources(author, module).files().isEmpty()) {
                for (ProjectCopy version : versions) {
                    useOwn(module, version);
                }
                continue;
            }
            useOwn(module, author);
            Optional<Finding> fallback = Optional.empty();
            for (ProjectCopy version : versions) {
                fallback = fallback.isPresent() ? fallback : share(module, author, version);
                fallback = fallback.isPresent() ? fallback : compareJvmOptions(module, author, version);
            }
            for (ProjectCopy version : versions) {
                if (fallback.isPresent()) {
                    useOwn(module, version);
                } else {
                    notCompared(author, edited(module, author, version)).ifPresent(findings::add);
                }
            }
            fallback.ifPresent(findings::add);
        }
        return findings;
    }

    private Optional<Finding> share(Path module, ProjectCopy author, ProjectCopy version) throws IOException {
        Path listed = JmhProject.classPath(version.root(), module);
        if (author.equals(authors.get(listed))) {
            return Optional.empty();
        }
        authors.remove(listed);
        Optional<String> failure = hasModule(version, module) ? Optional.empty() : addModule(module, author, version);
        if (failure.isEmpty()) {
            listener.note("Compiling the benchmarks of " + author.name() + " against " + version.name());
            failure = compiler.compile(module, author, version);
        }
        if (failure.isEmpty()) {
            authors.put(listed, author);
        } else if (borrowed.remove(version.root().resolve(module))) {
            FileTrees.delete(version.root().resolve(module));
        }
        return failure.map(
                why -> Finding.warning(
                        FindingCode.OWN_BENCHMARKS,
                        null,
                        null,
                        "the benchmarks of " + author.name() + " do not compile against " + version.name()
                                + ", so each version runs its own: " + firstError(why),
                        "nothing, if they use something new; a benchmark that was edited may then differ for that reason alone"));
    }

    /** With the same benchmarks on both sides, an edit of their JVM options would pass unmeasured. */
    private Optional<Finding> compareJvmOptions(Path module, ProjectCopy author, ProjectCopy version)
            throws IOException {
        List<Path> edited = edited(module, author, version);
        Map<String, List<String>> shared = BenchmarkCompiler.jvmOptions(module, version);
        boolean hasOptions = shared.values().stream().anyMatch(options -> !options.isEmpty());
        boolean mayDiffer = false;
        for (Path file : edited) {
            mayDiffer |= JvmSource.isOne(FileNames.name(file))
                    && (hasOptions
                            || JvmSource.read(file).tokens().stream().anyMatch(token -> token.startsWith("jvmArgs")));
        }
        if (!mayDiffer) {
            return Optional.empty();
        }
        Path listed = JmhProject.classPath(version.root(), module);
        authors.remove(listed);
        listener.note("Compiling the benchmarks of " + version.name() + ", to compare their JVM options");
        if (compiler.compile(module, version, version).isEmpty()) {
            authors.put(listed, version);
            Map<String, List<String>> own = BenchmarkCompiler.jvmOptions(module, version);
            if (own.entrySet().stream()
                    .anyMatch(one -> !one.getValue().equals(shared.getOrDefault(one.getKey(), one.getValue())))) {
                return Optional.of(Finding.warning(
                        FindingCode.OWN_BENCHMARKS,
                        null,
                        null,
                        "the JVM options in @Fork differ between " + version.name() + " and " + author.name()
                                + ", so each version runs its own benchmarks",
                        "change the options in a commit of their own, if a benchmark was also added or edited"));
            }
        }
        return share(module, author, version);
    }

    private static String firstError(String failure) {
        return Text.shorten(
                failure.lines()
                        .filter(line -> line.contains("error: "))
                        .findFirst()
                        .orElseGet(() -> failure.lines().findFirst().orElse("")),
                200);
    }

    private static boolean hasModule(ProjectCopy copy, Path module) {
        Path folder = copy.root().resolve(module);
        return Files.exists(BuildTool.of(folder, copy.root()).listing(folder));
    }

    /** Builds a version again, with a module of benchmarks that is younger than it. */
    private Optional<String> addModule(Path module, ProjectCopy author, ProjectCopy version) throws IOException {
        Path from = author.root().resolve(module);
        Path to = version.root().resolve(module);
        if (Files.exists(to)) {
            return Optional.of(module + " is not a module there");
        }
        // A library that has moved into the module would be compared with itself.
        Set<String> older = sourceNames(libraries.sourcesOf(version).stream());
        if (sourceNames(libraries.sourcesOf(author).stream().filter(file -> file.startsWith(from))).stream()
                .anyMatch(older::contains)) {
            return Optional.of(module + " has code that lies in another module there");
        }
        BuildProducts.copy(libraries.sourcesOf(author).stream().filter(file -> file.startsWith(from)), from, to);
        borrowed.add(to);
        return libraries.build(version);
    }

    private static Set<String> sourceNames(Stream<Path> files) {
        return files.map(FileNames::name)
                .filter(name -> JvmSource.isOne(name) && !name.endsWith("-info.java"))
                .collect(Collectors.toSet());
    }

    /** A version without benchmarks gets no class path, which the run reports. */
    private void useOwn(Path module, ProjectCopy copy) throws IOException {
        Path listed = JmhProject.classPath(copy.root(), module);
        if (copy.equals(authors.get(listed))) {
            return;
        }
        authors.remove(listed);
        Files.deleteIfExists(listed);
        if (sources(copy, module).files().isEmpty() || !hasModule(copy, module)) {
            return;
        }
        listener.note("Compiling the benchmarks of " + copy.name());
        Optional<String> failure = compiler.compile(module, copy, copy);
        // They may need another compiler, another annotation processor, or generated sources.
        if (failure.isPresent()
                && (libraries.buildWhole(copy).isPresent()
                        || !(compiler.useBuilt(module, copy)
                                || compiler.compile(module, copy, copy).isEmpty()))) {
            throw new InputException(
                    module.toString().isEmpty() ? "the benchmarks" : module.toString(),
                    "the benchmarks of " + copy.name() + " do not compile: " + failure.get(),
                    "correct them; or name a --build, and the --jmh jar that it makes");
        }
        authors.put(listed, copy);
    }

    private static BenchmarkSources sources(ProjectCopy copy, Path module) throws IOException {
        return BenchmarkSources.of(copy.root().resolve(module), copy.root());
    }

    /** The files of a version's benchmarks and their helpers that {@code author} has edited or removed. */
    private static List<Path> edited(Path module, ProjectCopy author, ProjectCopy version) throws IOException {
        if (version.equals(author)) {
            return List.of();
        }
        List<Path> files = new ArrayList<>();
        for (Path file : sources(version, module).withHelpers(JmhProject.classes(version.root(), module))) {
            if (!isSame(file, author.root().resolve(version.root().relativize(file)))) {
                files.add(file);
            }
        }
        return files;
    }

    /** An edit of a benchmark or of its helper is on both sides, so its own cost cannot show. */
    private static Optional<Finding> notCompared(ProjectCopy author, List<Path> edited) {
        Set<String> files = new TreeSet<>(edited.stream().map(FileNames::name).toList());
        return files.isEmpty()
                ? Optional.empty()
                : Optional.of(Finding.note(
                        FindingCode.BENCHMARKS_EDITED,
                        null,
                        null,
                        "both versions run the benchmarks of " + author.name()
                                + ", so what was edited or removed in them is not compared: " + Text.some(files, 5)));
    }

    private static boolean isSame(Path file, Path other) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isRegularFile(other)) {
            return Files.isRegularFile(file) == Files.isRegularFile(other);
        }
        return Files.mismatch(file, other) < 0
                || (JvmSource.isOne(FileNames.name(file))
                        && JvmSource.read(file).equals(JvmSource.read(other)));
    }

    /**
     * What was found, as the lines under {@code gate:} in a settings file.
     *
     * @param directory where that file would be, relative to the top of the checkout
     */
    public List<String> settings(Path directory) {
        Path top = Path.of("/");
        Path from = top.resolve(directory);
        List<String> lines = new ArrayList<>();
        lines.add("modules: "
                + project.modules().stream()
                        .map(module -> yaml(from.relativize(top.resolve(module)).toString()))
                        .collect(Collectors.joining(", ", "[", "]")));
        LibraryBuilds.Given used = libraries.used;
        if (used != null) {
            String place = from.relativize(top.resolve(used.directory())).toString();
            lines.add("build: " + yaml((place.isEmpty() ? "" : "cd " + Shell.quote(place) + " && ") + used.command()));
        }
        return lines;
    }

    /** A text as a YAML scalar. An empty path is the folder itself. */
    public static String yaml(String text) {
        return "'" + (text.isEmpty() ? "." : text.replace("'", "''")) + "'";
    }
}
