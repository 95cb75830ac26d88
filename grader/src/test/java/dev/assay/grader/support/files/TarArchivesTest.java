package dev.assay.grader.support.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.support.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TarArchivesTest {
    private static final int TWO_ENTRIES = 4 * 512;

    @TempDir
    private Path home;

    private static byte[] tar() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, 10_240)) {
            for (String name : List.of("one.sh", "two.sh")) {
                TarArchiveEntry entry = new TarArchiveEntry(name);
                entry.setSize(3);
                tar.putArchiveEntry(entry);
                tar.write("a+b".getBytes(ISO_8859_1));
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    private Path untar(byte[] bytes) throws IOException {
        Path into = Files.createTempDirectory(home, "out");
        TarArchives.untar(
                Files.write(home.resolve("hw.tar"), bytes),
                into,
                "hw.tar",
                new UnpackBudget(1 << 20, 10, (name, size) -> true, () -> false));
        return into;
    }

    @Test
    void aTarThatIsCutAnywhereIsDamaged() throws IOException {
        byte[] whole = tar();
        assertThat(untar(whole).resolve("two.sh")).hasContent("a+b");
        for (int length = 0; length <= TWO_ENTRIES; length += 64) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> untar(cut), "cut at %d", length).isInstanceOf(InputException.class);
        }
    }

    @Test
    void aChangedHeaderIsDamaged() throws IOException {
        byte[] changed = tar();
        changed[0] = 'x';
        assertThatThrownBy(() -> untar(changed))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("checksum");
    }

    @Test
    void gzipsChecksumIsRead() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(tar());
        }
        byte[] packed = bytes.toByteArray();
        assertThat(untar(packed).resolve("two.sh")).hasContent("a+b");
        packed[packed.length - 8] ^= 1;
        assertThatThrownBy(() -> untar(packed)).isInstanceOf(InputException.class);
    }
}
