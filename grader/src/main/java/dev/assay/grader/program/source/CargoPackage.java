package dev.assay.grader.program.source;

import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.Encoding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What {@code Cargo.toml} says about a Rust program.
 *
 * @param library the relative path of the package's library; null if it has none
 */
record CargoPackage(
        String name,
        String version,
        String edition,
        String libraryName,
        @Nullable String library) {
    private static final int MAX_MANIFEST = 1 << 16;
    private static final Pattern ENTRY = Pattern.compile("(\\w++)\\s*+=\\s*+[\"']([\\w./+-]++)[\"']");
    private static final String BUILD_LIBRARY_FIRST = "\"$1\" -O --edition=\"$2\" --crate-type=rlib --crate-name=\"$3\""
            + " -o libpackage.rlib \"$4\" && shift 4 && exec \"$@\"";

    /** The package that holds a source; null if there is none. */
    static @Nullable CargoPackage around(SourceFiles files, String source) throws IOException {
        for (String folder : Places.folders(source)) {
            if (files.places().contains(folder + "Cargo.toml")) {
                Map<String, String> values = read(Encoding.decode(
                        ByteSource.of(files.file(folder + "Cargo.toml")).head(MAX_MANIFEST)));
                String name = values.getOrDefault("[package]name", "program");
                String library = folder + values.getOrDefault("[lib]path", "src/lib.rs");
                return new CargoPackage(
                        name,
                        values.getOrDefault("[package]version", "0.0.0"),
                        values.getOrDefault("[package]edition", "2021"),
                        values.getOrDefault("[lib]name", name).replace('-', '_'),
                        files.places().contains(library) && !library.equals(source) ? library : null);
            }
        }
        return null;
    }

    private static Map<String, String> read(String manifest) {
        Map<String, String> values = new HashMap<>();
        String section = "";
        for (String line : manifest.lines().map(String::strip).toList()) {
            section = line.startsWith("[") ? line.substring(0, line.indexOf(']') + 1) : section;
            Matcher entry = ENTRY.matcher(line);
            if (entry.lookingAt()) {
                values.put(section + entry.group(1), entry.group(2));
            }
        }
        return values;
    }

    /** A command of rustc, with this package's edition and library. */
    List<String> build(List<String> command) {
        List<String> words = new ArrayList<>(command);
        words.replaceAll(word -> word.startsWith("--edition=") ? "--edition=" + edition : word);
        if (library != null && command.get(0).endsWith("rustc")) {
            words.addAll(List.of("--extern", libraryName + "=libpackage.rlib"));
            words.addAll(
                    0,
                    List.of(
                            "/bin/sh",
                            "-c",
                            BUILD_LIBRARY_FIRST,
                            "sh",
                            command.get(0),
                            edition,
                            libraryName,
                            "./" + library));
        }
        return words;
    }
}
