package dev.assay.grader.program.build;

import dev.assay.grader.program.language.Language;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A language's compiler or interpreter on this machine.
 *
 * @param tool the real program, and not a version manager's shim
 * @param homes the real paths, and the links to them, that it needs to read
 */
@Buildable
public record Toolchain(Language language, Path tool, String version, List<Path> homes)
        implements ToolchainBuilder.With {
    static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));
    static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";

    /** The same tool, with the commands of a dialect of its language. */
    Toolchain calledAs(Language dialect) {
        return withLanguage(dialect);
    }

    /** Changes when the tool, or the way in which it is called, does. */
    List<String> identity() {
        List<String> parts = new ArrayList<>(List.of(
                language.id(),
                version,
                FileTrees.real(tool).toString(),
                language.environment().toString()));
        parts.addAll(language.buildCommand());
        parts.addAll(language.run());
        return parts;
    }

    /** The placeholders that name its programs. */
    Map<String, List<String>> placeholders() {
        return Map.of(
                "tool",
                List.of(tool.toString()),
                "bin",
                List.of(FileTrees.parent(tool).toString()),
                "java",
                List.of(JAVA_HOME + "/bin/java"));
    }

    /** The whole environment of an untrusted program in this language. */
    Map<String, String> cleanEnvironment() {
        Map<String, String> variables = new TreeMap<>(
                Map.of("LANG", "C.UTF-8", "PATH", FileTrees.parent(tool) + ":" + JAVA_HOME + "/bin:" + SYSTEM_PATH));
        variables.putAll(language.environment());
        return variables;
    }
}
