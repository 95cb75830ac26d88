package dev.assay.grader.timing.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** What differs between two builds: parts of classes, resources, and the project's other files. */
public final class BuildChange {
    public static final String BENCHMARK_LIST = "META-INF/BenchmarkList";

    private static final String COMPILER_HINTS = "META-INF/CompilerHints";
    private static final String MANIFEST = "META-INF/MANIFEST.MF";

    /** The attributes of a manifest on which the JVM acts, when the jar is on the class path. */
    private static final Pattern ATTRIBUTE = Pattern.compile("(?i)(Multi-Release|Sealed):");

    /** Builds write these anew each time, and a JVM does not read them from its class path. */
    private static final Pattern BOOKKEEPING =
            Pattern.compile("META-INF/(maven/.*|(LICENSE|NOTICE|DEPENDENCIES)[^/]*)|module-info\\.class");

    final ClassPathFiles now;

    /** By class, the keys of {@link ClassCode#digests} that differ. */
    final Map<String, Set<String>> classes = new TreeMap<>();

    final Set<String> resources = new TreeSet<>();

    private final ClassPathFiles old;
    private final ProjectFiles project;
    private final ClassGraph graph;
    private final boolean dataChanged;
    private final boolean otherCodeChanged;

    /** Whether JMH or the JVM itself would act differently, whatever the benchmark. */
    private boolean touchesAll;

    /**
     * What a benchmark can reach of the change.
     *
     * @param possible false only if it can reach nothing that differs
     * @param methods the changed methods that it can reach by calls
     */
    public record Exposure(boolean possible, Set<String> methods) {}

    public BuildChange(ClassPathFiles old, ClassPathFiles now, ProjectFiles project) {
        this.old = old;
        this.now = now;
        this.project = project;
        this.graph = new ClassGraph(old, now);
        Set<String> names = new TreeSet<>(old.names());
        names.addAll(now.names());
        Set<String> compiled = new HashSet<>();
        for (String name : names) {
            if (!old.shares(name, now) && !BOOKKEEPING.matcher(name).matches()) {
                compare(name);
                if (name.endsWith(ClassGraph.CLASS)) {
                    compiled.add(ProjectFiles.stem(name));
                }
            }
        }
        dataChanged = project.changed().stream()
                .anyMatch(file -> !ProjectFiles.isSource(file) && !ProjectFiles.isDocument(file));
        otherCodeChanged = project.changed().stream()
                .anyMatch(
                        file -> ProjectFiles.isSource(file) && !compiled.contains(ProjectFiles.stem(file.toString())));
    }

    private void compare(String name) {
        List<byte[]> before = old.contents(name);
        List<byte[]> after = now.contents(name);
        // Another JVM release may now get another copy.
        boolean moved = before.size() == after.size() && !old.paths(name).equals(now.paths(name));
        if (name.equals(BENCHMARK_LIST) || (!moved && Arrays.deepEquals(before.toArray(), after.toArray()))) {
            return;
        }
        if (name.endsWith(ClassGraph.CLASS)) {
            compareClass(
                    name.substring(0, name.length() - ClassGraph.CLASS.length()), moved ? List.of() : before, after);
        } else if (name.equals(COMPILER_HINTS)) {
            differing(Set.copyOf(old.lines(name)), Set.copyOf(now.lines(name))).forEach(this::hintChanged);
        } else if (name.equals(MANIFEST)) {
            touchesAll |= !attributes(old).equals(attributes(now));
        } else if (moved || !name.endsWith(".properties") || !properties(before).equals(properties(after))) {
            resources.add(name);
            touchesAll |= name.startsWith(ClassGraph.SERVICES + "java.");
        }
    }

    private void compareClass(String name, List<byte[]> before, List<byte[]> after) {
        Set<String> keys;
        try {
            keys = differing(
                            ClassCode.digests(before).entrySet(),
                            ClassCode.digests(after).entrySet())
                    .map(Map.Entry::getKey)
                    .collect(Collectors.toSet());
        } catch (RuntimeException unreadable) {
            keys = Set.of(ClassCode.SHAPE);
        }
        if (!keys.isEmpty()) {
            classes.computeIfAbsent(name, unused -> new TreeSet<>()).addAll(keys);
            touchesAll |= ClassGraph.isOfJmh(name);
        }
    }

    private static <T> Stream<T> differing(Set<T> some, Set<T> others) {
        return Stream.concat(
                some.stream().filter(one -> !others.contains(one)),
                others.stream().filter(one -> !some.contains(one)));
    }

    /** A hint is a line like {@code dontinline,org/example/Parser.skip}. */
    private void hintChanged(String hint) {
        String type = hint.replaceFirst("^\\w+,", "").replaceFirst("\\.[^.]*$", "");
        if (graph.node(type).exists) {
            classes.computeIfAbsent(type, unused -> new TreeSet<>()).add(ClassCode.SHAPE);
        } else {
            touchesAll = true;
        }
    }

    private static List<String> attributes(ClassPathFiles files) {
        return files.lines(MANIFEST).stream()
                .filter(line -> ATTRIBUTE.matcher(line).lookingAt())
                .toList();
    }

    /** Without comments, which often hold the time of the build. */
    private static List<String> properties(List<byte[]> copies) {
        return copies.stream()
                .map(bytes -> new String(bytes, ISO_8859_1).replaceFirst("\\A(#.*\\R)++", ""))
                .toList();
    }

    public boolean touchesAll() {
        return touchesAll;
    }

    /** Whether anything differs that a program could use without naming it. */
    public boolean exists() {
        return touchesAll || !classes.isEmpty() || !resources.isEmpty() || dataChanged || otherCodeChanged;
    }

    /**
     * @param start the class that JMH generated for the benchmark, with dots
     * @param options those of its JVM, which may name a class for JMH or the JDK to make, as {@code -Djmh.executor.class} does
     */
    public Exposure exposureOf(String start, List<String> options) {
        String name = start.replace('.', '/');
        if (!exists() && project.changed().stream().allMatch(ProjectFiles::isSource)) {
            return new Exposure(false, Set.of());
        }
        Reach reach = new Reach(graph, name, options);
        boolean possible =
                touchesAll || !graph.node(name).exists || reach.access.stream().anyMatch(kind -> uses(kind, reach));
        Set<String> methods = new TreeSet<>();
        for (Map.Entry<String, Set<String>> changed : classes.entrySet()) {
            Set<String> used = reach.members.getOrDefault(changed.getKey(), Set.of());
            possible |= reach.access.contains(Access.MEMBERS)
                    ? !used.isEmpty()
                    : !Collections.disjoint(used, changed.getValue());
            changed.getValue().stream()
                    .filter(used::contains)
                    .flatMap(key -> methodName(changed.getKey(), key))
                    .forEach(methods::add);
        }
        return new Exposure(possible, methods);
    }

    private boolean uses(Access kind, Reach reach) {
        return switch (kind) {
            case NOTHING, MEMBERS -> false;
            case SERVICES -> resources.stream().anyMatch(name -> name.startsWith(ClassGraph.SERVICES));
            case RESOURCES -> !resources.isEmpty();
            case FILES -> dataChanged || namesChangedFile(reach);
            case ANYTHING -> exists() || namesChangedFile(reach);
        };
    }

    private boolean namesChangedFile(Reach reach) {
        return project.changed().stream()
                .map(FileNames::name)
                .anyMatch(name -> reach.texts.stream().anyMatch(text -> text.contains(name)));
    }

    /** Empty for a field, and for a method that has no source of its own, or is gone. */
    Stream<String> methodName(String type, String key) {
        int unwritten = Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ABSTRACT;
        List<MethodNode> copies = graph.node(type).methods.getOrDefault(key, List.of());
        return copies.stream()
                .limit(ClassGraph.isGenerated(type) || !graph.node(type).current.contains(key) ? 0 : 1)
                .filter(method -> (method.access & unwritten) == 0)
                .map(method -> ClassCode.name(type, method));
    }

    /** The changed and new methods of the project's own sources, apart from its tests. */
    public Set<String> ownMethods() {
        Set<String> sources = project.all().stream()
                .filter(file -> ProjectFiles.isSource(file) && !("/" + file).contains("/src/test/"))
                .map(file -> ProjectFiles.stem(file.toString()))
                .collect(Collectors.toSet());
        Set<String> methods = new TreeSet<>();
        classes.forEach((type, keys) -> {
            String file = now.contents(type + ClassGraph.CLASS).stream()
                    .findFirst()
                    .map(ClassCode::sourceFile)
                    .orElse("");
            if (sources.contains(ProjectFiles.stem(file.isEmpty() ? type : file))) {
                keys.stream().flatMap(key -> methodName(type, key)).forEach(methods::add);
            }
        });
        return methods;
    }

    /** Names the new build's content, and which parts of it differ from the old one. */
    public String digest() {
        Digest digest = new Digest().add(classes.toString()).addAll(resources);
        for (String name : now.names()) {
            if (!name.equals(MANIFEST) && !BOOKKEEPING.matcher(name).matches()) {
                digest.add(name).addAll(now.checksums(name));
            }
        }
        return digest.hex();
    }
}
