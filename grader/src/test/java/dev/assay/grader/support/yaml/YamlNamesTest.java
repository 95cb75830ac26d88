package dev.assay.grader.support.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class YamlNamesTest {
    /** The file has a mistake, which shows that it was read. */
    @ParameterizedTest
    @CsvSource({
        "assay-bench.yml, assay-bench.yml:1",
        "assay_bench.yaml, named assay-bench.yaml",
        ".assay-bench.yaml, named assay-bench.yaml",
        "assay-bench.yaml assay-bench.yml, in one file",
        "config/assay/languages.yml, languages.yml:1",
        "config/assay/Languages.yaml.txt, named languages.yaml"
    })
    void settingsAreReadOrStopTheRun(String files, String message, @TempDir Path home) {
        Assay assay = new Assay(home).with("XDG_CONFIG_HOME", home.resolve("config"));
        for (String file : files.split(" ", -1)) {
            assay.write(file, "threshold: lots");
        }

        Assay.Run run = assay.run("bench", "-c", "true");

        assertThat(run.err()).contains(message);
        assertThat(run.code()).isEqualTo(2);
    }
}
