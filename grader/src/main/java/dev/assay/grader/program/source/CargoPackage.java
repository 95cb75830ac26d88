package dev.assay.grader.program.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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
    private static final String BUILD_LIBRARY_FIRST = "\"$1\" -O --edition=\"$2\" --crate-type=rlib --crate-name=\"$3\""
            + " -o libpackage.rlib \"$4\" && shift 4 && exec \"$@\"";

    /** The package that holds a source; null if there is none. */
    static @Nullable CargoPackage around(SourceFiles files, String source) throws IOException {
        for (String folder : Places.folders(source)) {
            if (files.places().contains(folder + "Cargo.toml")) {
                JsonNode manifest = Manifests.cargoToml(files.file(folder + "Cargo.toml"));
                String name = text(manifest.at("/package/name"), "program");
                String library = folder + text(manifest.at("/lib/path"), "src/lib.rs");
                return new CargoPackage(
                        name,
                        text(manifest.at("/package/version"), "0.0.0"),
                        text(manifest.at("/package/edition"), "2021"),
                        text(manifest.at("/lib/name"), name).replace('-', '_'),
                        files.places().contains(library) && !library.equals(source) ? library : null);
            }
        }
        return null;
    }

    /** A value that is inherited from a workspace is a table, and counts as absent. */
    private static String text(JsonNode value, String absent) {
        return value.isTextual() && value.asText().matches("[\\w./+-]+") ? value.asText() : absent;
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
