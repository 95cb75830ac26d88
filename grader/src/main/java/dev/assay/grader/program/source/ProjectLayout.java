package dev.assay.grader.program.source;

import dev.assay.grader.program.language.Language;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What an IDE or a build tool would tell the compiler and the runtime about a project. Search paths go into variables,
 * so they also hold for a language whose commands the user has changed.
 */
public final class ProjectLayout {
    /** A program that needs nothing but its language's commands. */
    public static final ProjectLayout PLAIN = new ProjectLayout();

    private static final Set<String> RESOURCE_WORDS = Set.of(
            "getResource", "getResourceAsStream", "getSystemResource", "getSystemResourceAsStream", "ResourceBundle");
    private static final int MAX_PATH_ENTRIES = 100;

    private final Set<String> headers = new TreeSet<>();
    private final Set<String> includePath = new LinkedHashSet<>();
    private final Set<String> classPath = new LinkedHashSet<>();
    private final Set<String> pythonPath = new LinkedHashSet<>();
    private Map<String, String> dataFiles = Map.of();
    private @Nullable String module;
    private @Nullable CargoPackage cargo;

    private ProjectLayout() {}

    /** {@code parts} are the start and all files that it uses. */
    static ProjectLayout of(SourceGraph graph, String start, Set<String> parts) throws IOException {
        ProjectLayout layout = new ProjectLayout();
        Language language = graph.language(start);
        if (SourceText.isC(language.id())) {
            layout.findHeaders(graph, new TreeSet<>(parts));
        } else if (language.startsFromClass()) {
            layout.findClasses(graph, start, parts);
        } else if (language.id().startsWith("python")) {
            layout.findModules(graph, start, parts);
        } else if (language.id().equals("rust")) {
            layout.cargo = CargoPackage.around(graph.files(), start);
        }
        layout.dataFiles = DataFiles.of(graph, start, parts);
        return layout;
    }

    private void findHeaders(SourceGraph graph, Set<String> parts) throws IOException {
        for (String part : parts) {
            for (String header : graph.uses(part)) {
                headers.add(header);
                Set<String> includes = graph.text(part).includes;
                for (String folder : PathHints.folders(header)) {
                    String path = header.substring(folder.length());
                    // A header of the system must not lose to any file that happens to have its name.
                    boolean isLibrary =
                            folder.isEmpty() || folder.matches("(?is)(.*/)?(inc|includes?|headers?|libs?)/");
                    if ((includes.contains("\"" + path) && !folder.equals(PathHints.folder(part)))
                            || (includes.contains("<" + path) && isLibrary)) {
                        includePath.add(folder);
                    }
                }
            }
        }
    }

    private void findClasses(SourceGraph graph, String start, Set<String> parts) throws IOException {
        boolean loadsResources = false;
        for (String part : parts) {
            loadsResources |= RESOURCE_WORDS.stream().anyMatch(graph.text(part).words::contains);
        }
        String packageFolder = graph.text(start).packagePrefix.replace('.', '/');
        String folder = PathHints.folder(start);
        String root =
                folder.endsWith(packageFolder) ? folder.substring(0, folder.length() - packageFolder.length()) : folder;
        for (String place : graph.files().places()) {
            if (place.endsWith(".jar") && !PathHints.isGenerated(place)) {
                classPath.add(place);
            } else if (!place.endsWith(".java") && (loadsResources || place.endsWith(".class"))) {
                for (String above : PathHints.folders(place)) {
                    boolean isResources = above.matches("(?s)(.*/)?(resources|res)/") && !above.contains("src/test/");
                    if (!above.isEmpty() && (above.equals(root) || isResources)) {
                        classPath.add(above);
                    }
                }
            }
        }
    }

    /** An IDE searches the project's top folder and {@code src}. A file with relative imports must run as a module. */
    private void findModules(SourceGraph graph, String start, Set<String> parts) throws IOException {
        Set<String> places = graph.files().places();
        List<String> folders = PathHints.folders(start);
        int depth = Math.min(graph.text(start).relativeImportDepth, folders.size() - 1);
        if (depth > 0) {
            while (depth < folders.size() - 1 && places.contains(folders.get(depth) + "__init__.py")) {
                depth++;
            }
            module =
                    FileNames.stem(start.substring(folders.get(depth).length())).replace('/', '.');
            pythonPath.add(folders.get(depth));
        }
        Set<String> imported = new HashSet<>();
        for (String part : parts) {
            imported.addAll(graph.text(part).topImports);
        }
        for (String folder : folders) {
            for (String root : List.of(folder, folder + "src/", folder + "lib/")) {
                boolean searched = module == null && root.equals(folders.get(0));
                if (!searched
                        && (root.isEmpty() || !places.contains(root + "__init__.py"))
                        && parts.stream()
                                .filter(part -> part.startsWith(root))
                                .anyMatch(part -> imported.contains(
                                        part.substring(root.length()).split("[/.]", 2)[0]))) {
                    pythonPath.add(root);
                }
            }
        }
    }

    /** The files that C sources include. */
    Set<String> headers() {
        return headers;
    }

    /** The variables of the build, which runs in the program's folder. */
    public Map<String, String> buildVariables() {
        Map<String, String> variables = new TreeMap<>();
        if (!includePath.isEmpty()) {
            variables.put("CPATH", joined("./", includePath));
        }
        if (!classPath.isEmpty()) {
            variables.put("CLASSPATH", ".:" + joined("./", classPath));
        }
        if (cargo != null) {
            variables.putAll(Map.of("CARGO_PKG_NAME", cargo.name(), "CARGO_PKG_VERSION", cargo.version()));
        }
        return variables;
    }

    /** A build command whose placeholders have been filled, adapted to the project. */
    public List<String> build(List<String> command) {
        return cargo == null ? command : cargo.build(command);
    }

    /** The variables of a run. {@code built} is the built program's directory. */
    public Map<String, String> runVariables(String built) {
        return pythonPath.isEmpty() ? Map.of() : Map.of("PYTHONPATH", joined(built + "/", pythonPath));
    }

    /** Adapts a run command to the project, and changes the values of its placeholders. */
    public List<String> run(List<String> template, Map<String, List<String>> placeholders, String built) {
        List<String> words = new ArrayList<>(template);
        if (module != null) {
            placeholders.put("main", List.of("-m", module));
        }
        int flag = words.indexOf("-cp");
        if (!classPath.isEmpty() && flag >= 0 && flag + 1 < words.size()) {
            words.set(flag + 1, words.get(flag + 1) + ":{libraries}");
            placeholders.put("libraries", List.of(joined(built + "/", classPath)));
        }
        return words;
    }

    private static String joined(String prefix, Set<String> entries) {
        return entries.stream()
                .filter(entry -> !entry.contains(":"))
                .limit(MAX_PATH_ENTRIES)
                .map(entry -> prefix + entry)
                .collect(Collectors.joining(":"));
    }

    public boolean hasDataFiles() {
        return !dataFiles.isEmpty();
    }

    /** Puts the program's data files into a run's working directory. */
    public void placeDataFiles(Path built, Path scratch) throws IOException {
        DataFiles.place(dataFiles, built, scratch);
    }

    /** For a build's key. It is empty if the commands are the language's own. */
    public String fingerprint() {
        String text = "" + includePath + classPath + pythonPath;
        return text.equals("[][][]") && cargo == null ? "" : text + module + cargo;
    }
}
