package dev.assay.grader.timing.project;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.program.build.BuildCache;
import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the project's own build in each copy, for what its benchmarks depend on, or takes the products from the cache. */
final class LibraryBuilds {
    /** The variables that change what a build makes. */
    private static final List<String> VARIABLES = List.of(
            "JAVA_HOME",
            "JAVA_TOOL_OPTIONS",
            "JDK_JAVAC_OPTIONS",
            "MAVEN_OPTS",
            "MAVEN_ARGS",
            "GRADLE_OPTS",
            "GRADLE_USER_HOME",
            "HOME");

    private final JmhProject project;
    private final @Nullable Given given;
    private final Map<String, String> environment;
    private final BuildCache cache;
    private final RunListener listener;
    private final Map<ProjectCopy, String> contents = new HashMap<>();
    private final Map<ProjectCopy, Map<Path, FileTime>> sources = new HashMap<>();
    private final Map<ProjectCopy, String> keys = new HashMap<>();
    private final Map<Path, Boolean> workingWrappers = new HashMap<>();

    /** The last command that succeeded, and where it ran, relative to the top of its copy. */
    @Nullable
    Given used;

    /** Once one version needs the whole build, all later ones get it. */
    private boolean packaged;

    /** A build command, and its directory relative to the top of the checkout. */
    record Given(String command, Path directory) {}

    LibraryBuilds(
            JmhProject project,
            @Nullable Given given,
            Map<String, String> environment,
            BuildCache cache,
            RunListener listener) {
        this.project = project;
        this.given = given;
        this.environment = environment;
        this.cache = cache;
        this.listener = listener;
    }

    /** Stands for all that went into a copy's last build. */
    String key(ProjectCopy copy) {
        return keys.getOrDefault(copy, "");
    }

    /** The files that a copy had before it was built. */
    Set<Path> sourcesOf(ProjectCopy copy) {
        return requireNonNull(sources.get(copy)).keySet();
    }

    /** Returns why it does not build. A module that the copy lacks is left out. */
    Optional<String> build(ProjectCopy copy) throws IOException {
        contents.put(copy, BuildProducts.digest(copy.root()));
        sources.put(copy, BuildProducts.list(copy.root()));
        Optional<String> failure = attempt(copy, packaged);
        if (failure.isEmpty() || packaged || given != null) {
            return failure;
        }
        // A module may need another's packed jar, or its tests.
        return buildWhole(copy).isEmpty() ? Optional.empty() : failure;
    }

    /** Runs the project's whole build for the modules, which also compiles their benchmarks if it ever does. */
    Optional<String> buildWhole(ProjectCopy copy) throws IOException {
        listener.note("Trying the project's whole build in " + copy.name());
        Optional<String> failure = attempt(copy, true);
        packaged |= failure.isEmpty();
        return failure;
    }

    private Optional<String> attempt(ProjectCopy copy, boolean whole) throws IOException {
        Path root = copy.root();
        Map<Path, List<Path>> builds = new LinkedHashMap<>();
        for (Path module : modulesIn(root)) {
            builds.computeIfAbsent(BuildTool.of(module, root).top(module, root), top -> new ArrayList<>())
                    .add(module);
        }
        Map<Path, String> commands = new LinkedHashMap<>();
        for (Map.Entry<Path, List<Path>> build : builds.entrySet()) {
            Path first = build.getValue().get(0);
            List<String> arguments = BuildTool.of(first, root).arguments(build.getKey(), build.getValue(), whole);
            commands.put(build.getKey(), Shell.join(arguments));
        }
        String key = keyOf(copy, List.copyOf(commands.values()));
        keys.put(copy, key);
        List<Path> listings = modulesIn(root).stream()
                .map(module -> BuildTool.of(module, root).listing(module))
                .toList();
        Path record = root.resolve(JmhProject.PRODUCTS).resolve("command");
        if (BuildProducts.restore(cache, key, root, listings) && isStable(root)) {
            listener.note("The cache has the build of " + copy.name());
            remember(record, root, commands.keySet());
            return Optional.empty();
        }
        // An earlier attempt's products must be stored with this one's.
        Map<Path, FileTime> before = requireNonNull(sources.get(copy));
        for (Path listing : listings) {
            Files.deleteIfExists(listing);
        }
        Files.createDirectories(FileTrees.parent(record));
        Files.deleteIfExists(record);
        if (given != null) {
            Optional<String> failure = copy.run(given.command, Files.createDirectories(root.resolve(given.directory)));
            if (failure.isPresent()) {
                return failure;
            }
        }
        for (Map.Entry<Path, String> command : commands.entrySet()) {
            List<Path> modules = requireNonNull(builds.get(command.getKey()));
            BuildTool tool = BuildTool.of(modules.get(0), root);
            if (whole || !modules.stream().map(tool::listing).allMatch(Files::exists)) {
                String line = program(copy, tool, command.getKey()) + " " + command.getValue();
                Optional<String> failure = copy.run(line, command.getKey());
                if (failure.isPresent()) {
                    return failure;
                }
                Files.writeString(record, line);
            }
        }
        Optional<Path> unwritten =
                listings.stream().filter(file -> !Files.exists(file)).findFirst();
        if (unwritten.isPresent()) {
            return Optional.of(
                    "the build did not write " + root.relativize(unwritten.get()) + "; is that module a part of it?");
        }
        remember(record, root, commands.keySet());
        if (isStable(root)) {
            BuildProducts.store(cache, key, root, before, classPaths(root));
        }
        return Optional.empty();
    }

    private void remember(Path record, Path root, Set<Path> tops) throws IOException {
        if (given == null && tops.size() == 1 && Files.exists(record)) {
            used = new Given(
                    Files.readString(record), root.relativize(tops.iterator().next()));
        }
    }

    private List<Path> modulesIn(Path root) {
        return project.modules().stream()
                .map(root::resolve)
                .filter(module -> Files.isDirectory(module) && BuildTool.isInProject(module, root))
                .toList();
    }

    private List<Path> classPaths(Path root) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (Path module : modulesIn(root)) {
            entries.addAll(BuildTool.of(module, root).classPath(module));
        }
        return entries;
    }

    private boolean isStable(Path root) throws IOException {
        return BuildProducts.isStable(classPaths(root), root);
    }

    private String keyOf(ProjectCopy copy, List<String> commands) throws IOException {
        Digest digest = new Digest()
                .add(requireNonNull(contents.get(copy)))
                .addAll(commands)
                .add(String.valueOf(given))
                .add(Runtime.version().toString());
        VARIABLES.forEach(name -> digest.add(environment.getOrDefault(name, "")));
        for (String name : List.of("java", "mvn", "gradle")) {
            for (Path file : search(name, copy.root()).stream().limit(1).toList()) {
                digest.add(FileTrees.real(file) + " " + Files.size(file));
            }
        }
        return "project-" + digest.hex();
    }

    private List<Path> search(String name, Path directory) {
        return ShellPrograms.search(name, environment.getOrDefault("PATH", ""), directory);
    }

    /** The project's wrapper if it starts, as it may not without a network, and otherwise the installed program. */
    String program(ProjectCopy copy, BuildTool tool, Path top) throws IOException {
        Path script = top.resolve(tool.wrapper());
        String wrapper = (Files.isExecutable(script) ? "./" : "sh ") + tool.wrapper();
        boolean installed = !search(tool.program(), top).isEmpty();
        if (Files.isRegularFile(script)) {
            Path place = copy.root().relativize(script);
            if (installed && !workingWrappers.containsKey(place)) {
                boolean works = copy.run(wrapper + " --version", top).isEmpty();
                workingWrappers.put(place, works);
                if (!works) {
                    listener.note(tool.wrapper() + " does not start, so the installed " + tool.program() + " is used");
                }
            }
            if (workingWrappers.getOrDefault(place, true)) {
                return wrapper;
            }
        }
        if (!installed) {
            throw new InputException(
                    tool.program(),
                    "it is not installed, and the project has no " + tool.wrapper(),
                    "install it, or name a --build and the --jmh jar that it makes");
        }
        return tool.program();
    }
}
