package dev.assay.grader.program.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.support.files.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceFilesTest {
    @Test
    void aCopyHasTheDigestThatItsOriginalHadWhenItWasCopied(@TempDir Path home, @TempDir Path copy) throws IOException {
        Path source = Files.writeString(home.resolve("a.c"), "old\r\n");
        SourceFiles files = new SourceFiles(path -> false);
        files.add(source);
        String before = files.addTo(new Digest()).hex();
        Files.writeString(source, "new\r\n");
        Digest copied = new Digest();
        files.copyTo(copy, List.of("a.c"), copied);
        assertThat(copied.hex()).isEqualTo(files.addTo(new Digest()).hex()).isNotEqualTo(before);
        assertThat(copy.toFile().list()).containsExactly("a.c");
        assertThat(Files.readString(copy.resolve("a.c"))).isEqualTo("new\n");
    }
}
