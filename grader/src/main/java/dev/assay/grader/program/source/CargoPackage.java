package dev.assay.grader.program.source;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
        for (String folder : PathHints.folders(source)) {
            if (files.places().contains(folder + "Cargo.toml")) {
                Path manifest = files.file(folder + "Cargo.toml");
                Map<String, String> own = Manifests.ofCargoToml(manifest, "package");
                Map<String, String> lib = Manifests.ofCargoToml(manifest, "lib");
                String name = text(own.get("name"), "program");
                String library = folder + text(lib.get("path"), "src/lib.rs");
                return new CargoPackage(
                        name,
                        text(own.get("version"), "0.0.0"),
                        text(own.get("edition"), "2021"),
                        text(lib.get("name"), name).replace('-', '_'),
                        files.places().contains(library) && !library.equals(source) ? library : null);
            }
        }
        return null;
    }

    /** A value that could not be part of a name or a path counts as absent. */
    private static String text(@Nullable String value, String absent) {
        return value != null && value.matches("[\\w./+-]+") ? value : absent;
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
