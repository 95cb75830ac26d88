package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.XmlElement;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the jars that a suite's build file declares, and those that they need, in the local caches of Maven and Gradle.
 * It runs neither tool, and uses no network.
 */
final class DeclaredLibraries {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]*:\\w[\\w.-]*");
    private static final Pattern IN_GRADLE = Pattern.compile(
            "(?m)(?:^|[{;])[ \\t]*(?:test)?(?i:implementation|api|compile|compileOnly|runtime|runtimeOnly)[ \\t(]+(?:group ?[:=] ?)?"
                    + "['\"]([\\w.-]+)(?::|['\"], ?name ?[:=] ?['\"])([\\w.-]+)(?:(?::|['\"], ?version ?[:=] ?['\"])([^'\":]+))?");
    private static final Pattern COMES_WITH_ASSAY =
            Pattern.compile("(junit|org\\.junit[\\w.]*|org\\.opentest4j|org\\.apiguardian):.*|.*:hamcrest-core");

    /** By their places beside the tests. */
    final SortedMap<String, Path> jars = new TreeMap<>();

    private final List<Finding> findings = new ArrayList<>();
    private final List<Library> missing = new ArrayList<>();
    private final Path maven;
    private final Path gradle;

    /** @param version empty if the file does not give it plainly */
    private record Library(String group, String artifact, String version) {
        Library {
            version = version.matches("\\d[\\w.-]*") ? version : "";
        }

        String name() {
            return group + ":" + artifact;
        }

        String jar() {
            return artifact + (version.isEmpty() ? "" : "-" + version) + ".jar";
        }
    }

    /** {@code own} are the places of the suite's files, whose jars come first. */
    DeclaredLibraries(Path root, Collection<String> own, Map<String, String> environment) throws IOException {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        maven = Path.of(home, ".m2", "repository");
        gradle = Path.of(environment.getOrDefault("GRADLE_USER_HOME", home + "/.gradle"), "caches/modules-2/files-2.1");
        List<Library> declared = declaredIn(root);
        Deque<Library> waiting = new ArrayDeque<>(declared);
        Set<String> seen = new HashSet<>();
        while (!waiting.isEmpty()) {
            Library library = waiting.remove();
            String inLib = "libs?/(.*/)?" + Pattern.quote(library.artifact) + "(-\\d.*)?\\.jar";
            if (NAME.matcher(library.name()).matches()
                    && !COMES_WITH_ASSAY.matcher(library.name()).matches()
                    && seen.add(library.name())
                    && own.stream().noneMatch(place -> place.matches(inLib))) {
                waiting.addAll(take(library, declared.contains(library)));
            }
        }
    }

    /**
     * What the teacher should know.
     *
     * @param words the names that the suite's code uses; a library that it does not name may be unused
     * @throws InputException if a library that it names is missing
     */
    List<Finding> check(String where, Set<String> words) {
        List<Finding> all = new ArrayList<>(findings);
        for (Library library : missing) {
            String problem = "its build needs " + library.name() + ", which is in neither Maven's nor Gradle's cache";
            String fix = "put " + library.jar() + " into the suite's lib/, or run its tests once with Maven or Gradle";
            if (words.contains(library.group.substring(library.group.lastIndexOf('.') + 1))
                    && words.contains(library.artifact.split("-", 2)[0])) {
                throw new InputException(where, problem, fix);
            }
            all.add(Finding.warning(FindingCode.LIBRARY_NOT_FOUND, null, null, problem, fix));
        }
        return all;
    }

    /** Takes the version asked for, or else the next later one, or else the latest. Returns what that needs. */
    private List<Library> take(Library library, boolean isDeclared) throws IOException {
        NavigableMap<String, Path> versions = cached(library, ".jar");
        if (versions.isEmpty()) {
            missing.add(library);
            return List.of();
        }
        String later = library.version.isEmpty() ? null : versions.ceilingKey(library.version);
        Library found = new Library(library.group, library.artifact, requireNonNullElse(later, versions.lastKey()));
        jars.put(
                "lib/" + found.jar(),
                requireNonNullElse(
                        versions.get(found.version), versions.lastEntry().getValue()));
        if (isDeclared && !found.equals(library)) {
            findings.add(Finding.warning(
                    FindingCode.LIBRARY_NOT_FOUND,
                    null,
                    null,
                    "the tests run with " + found.jar() + " from the local cache, "
                            + (library.version.isEmpty()
                                    ? "since the build file gives no plain version"
                                    : "which lacks the declared version " + library.version),
                    "to choose the version, put its jar into the suite's lib/"));
        }
        Path pom = cached(found, ".pom").get(found.version);
        try {
            return pom == null ? List.of() : inPom(pom, Set.of("", "compile", "runtime"));
        } catch (InputException e) {
            return List.of(); // Some old POMs are not well-formed, and the teacher cannot repair them.
        }
    }

    /** By version. Gradle keeps each file one folder deeper, under its hash. */
    private NavigableMap<String, Path> cached(Library library, String extension) throws IOException {
        NavigableMap<String, Path> versions = new TreeMap<>(NaturalOrder.INSTANCE);
        for (Path group : List.of(gradle.resolve(library.group), maven.resolve(library.group.replace('.', '/')))) {
            Path folder = group.resolve(library.artifact);
            try (Stream<Path> tree = Files.isDirectory(folder) ? Files.walk(folder, 3) : Stream.empty()) {
                tree.forEach(file -> {
                    String version = folder.relativize(file).getName(0).toString();
                    if (FileNames.name(file).equals(library.artifact + "-" + version + extension)) {
                        versions.put(version, file);
                    }
                });
            }
        }
        return versions;
    }

    private static List<Library> declaredIn(Path root) throws IOException {
        List<Library> libraries = new ArrayList<>();
        if (Files.isRegularFile(root.resolve("pom.xml"))) {
            libraries.addAll(inPom(root.resolve("pom.xml"), Set.of("", "compile", "runtime", "provided", "test")));
        }
        for (Path script : List.of(root.resolve("build.gradle"), root.resolve("build.gradle.kts"))) {
            Matcher line = IN_GRADLE.matcher(Files.isRegularFile(script) ? CleanText.head(script, MAX_BYTES) : "");
            while (line.find()) {
                libraries.add(new Library(line.group(1), line.group(2), requireNonNullElse(line.group(3), "")));
            }
        }
        return libraries;
    }

    private static List<Library> inPom(Path file, Set<String> scopes) throws IOException {
        XmlElement pom = XmlElement.parse(CleanText.head(file, MAX_BYTES), file.toString(), "correct it");
        return pom.all("dependencies/dependency").stream()
                .filter(entry -> scopes.contains(entry.text("scope"))
                        && !entry.text("type").equals("pom")
                        && (scopes.contains("test") || !entry.text("optional").equals("true")))
                .map(entry -> new Library(
                        value(pom, entry.text("groupId")), entry.text("artifactId"), value(pom, entry.text("version"))))
                .toList();
    }

    /** The text, or the value of the property that it names. */
    private static String value(XmlElement pom, String text) {
        if (!text.matches("\\$\\{[\\w.-]+}")) {
            return text;
        }
        String name = text.substring(2, text.length() - 1);
        String own = name.replaceFirst("^project\\.", "");
        return Stream.of("properties/" + name, own, "parent/" + own)
                .flatMap(path -> pom.first(path).stream())
                .map(XmlElement::text)
                .findFirst()
                .orElse("");
    }
}
