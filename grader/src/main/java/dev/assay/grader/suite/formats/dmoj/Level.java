package dev.assay.grader.suite.formats.dmoj;

import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.yaml.YamlNode;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The top of an {@code init.yml}, a batch or a case. It inherits the keys that it lacks from the level above. */
record Level(YamlNode map, @Nullable Level above) {
    /** The keys that any level may have. The last three only affect what DMOJ shows, and when it stops a run. */
    static final String INHERITED =
            "in out points checker binary_data output_limit_length output_prefix_length wall_time_factor short_circuit";

    private static final String OWN_DATA = "write the cases to files, and name them with in and out";

    /** The fix for each key that is not supported. */
    private static final Map<String, String> UNSUPPORTED = Map.of(
            "custom_judge", "write it as a program, and name that under interactive or the checker bridged",
            "signature_grader", "remove the key, and give the grader and its header with --include",
            "generator", OWN_DATA,
            "generator_args", OWN_DATA,
            "generator_in", OWN_DATA,
            "symlinks", "remove the key, and name the files with --input-file and --output-file",
            "file_io", "remove the key, and name the files with --input-file and --output-file");

    /** @param ownKeys those that it may have besides the inherited ones, separated by spaces */
    static Level of(PackageContext context, YamlNode map, @Nullable Level above, String ownKeys) {
        map.map().forEach((key, value) -> {
            String fix = key.endsWith("+") ? "it is Python code; write out its value" : UNSUPPORTED.get(key);
            if (fix != null) {
                throw PackageContext.unsupported(value, "the key " + Text.quote(key), fix);
            }
        });
        context.expectKeys(DmojProblem.FILE, "", map, (INHERITED + " " + ownKeys).strip());
        return new Level(map, above);
    }

    /** A key that is left empty hides the value above it. */
    Optional<YamlNode> get(String key) {
        return above == null || map.get(key).isPresent() ? PackageContext.value(map, key) : above.get(key);
    }

    double points() {
        return get("points")
                .map(node -> PackageContext.points(node.text(), node.where()))
                .orElse(1.0);
    }
}
