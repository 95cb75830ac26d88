package dev.assay.grader.support.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchivesTest {
    @TempDir
    Path dir;

    /** Each entry is {@code name}, {@code name*} for an executable, or {@code name>target} for a link. */
    private Path zip(String charset, String... entries) throws IOException {
        Path zip = dir.resolve("a.zip");
        try (var out = new ZipArchiveOutputStream(zip)) {
            out.setEncoding(charset);
            for (String spec : entries) {
                String[] parts = spec.split("[>*]", -1);
                var entry = new ZipArchiveEntry(parts[0]);
                entry.setUnixMode(
                        Integer.parseInt(spec.contains(">") ? "120777" : spec.endsWith("*") ? "104755" : "100000", 8));
                out.putArchiveEntry(entry);
                out.write((spec.contains(">") ? parts[1] : "data").getBytes(UTF_8));
                out.closeArchiveEntry();
            }
        }
        return zip;
    }

    private void assertRefused(Path zip, String message) {
        assertThatThrownBy(() -> Archives.unzip(zip, dir.resolve("out")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
        assertThat(dir.resolve("x")).doesNotExist();
    }

    @Test
    void keepsLinksModesAndNames() throws IOException {
        Path out = dir.resolve("out");
        Archives.unzip(zip("UTF-8", "a/link>../b/题", "b/题", "run*", "c\\d"), out);
        assertThat(out.resolve("a/link")).isSymbolicLink().hasContent("data");
        assertThat(out.resolve("c/d")).hasContent("data");
        assertThat(FileNames.name(FileTrees.list(out.resolve("b")).get(0))).isEqualTo("题");
        assertThat(Files.getPosixFilePermissions(out.resolve("run"))).contains(PosixFilePermission.OWNER_EXECUTE);
        assertThat(Files.getPosixFilePermissions(out.resolve("c/d")))
                .contains(PosixFilePermission.OWNER_READ)
                .doesNotContain(PosixFilePermission.OWNER_EXECUTE);
    }

    @Test
    void keepsNamesThatAreNotUtf8Apart() throws IOException {
        Archives.unzip(zip("IBM437", "é", "ü"), dir.resolve("out"));
        assertThat(FileTrees.list(dir.resolve("out")).stream().map(FileNames::name))
                .containsExactlyInAnyOrder("é", "ü");
    }

    @ParameterizedTest
    @CsvSource({
        "../x,would land outside",
        "a/../../x,would land outside",
        "..\\x,would land outside",
        "l>../x,outside the zip",
        "d/l>. d/l/m>../../x,two entries",
        "l>. l/x,two entries",
        "a a,two entries"
    })
    void refusesWhatLeaves(String entries, String message) throws IOException {
        assertRefused(zip("UTF-8", entries.split(" ")), message);
    }

    @Test
    void refusesAbsolutePaths() throws IOException {
        assertRefused(zip("UTF-8", "l>" + dir.resolve("x")), "outside the zip");
        assertRefused(zip("UTF-8", dir.resolve("x").toString()), "would land outside");
    }

    @Test
    void aLinkCannotClimbByWayOfAnother() throws IOException {
        Archives.unzip(zip("UTF-8", "here>.", "l>here/../a.zip"), dir.resolve("out"));
        assertThat(Files.exists(dir.resolve("out/l"))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"24,1,a,larger than the zip says", "16,1,a,checksum is wrong", "24,-2,a b c,more than 8 GiB"})
    void distrustsTheDirectory(int offset, int value, String entries, String message) throws IOException {
        Path zip = zip("UTF-8", entries.split(" "));
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(zip)).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at + 4 < bytes.limit(); at++) {
            if (bytes.getInt(at) == 0x02014b50) {
                bytes.putInt(at + offset, value);
            }
        }
        assertRefused(Files.write(zip, bytes.array()), message);
    }

    @Test
    void refusesTooManyEntriesAndOtherFiles() throws IOException {
        ByteBuffer tail = ByteBuffer.allocate(98)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0, 0x06064b50)
                .putLong(32, Archives.MAX_ENTRIES + 1);
        assertRefused(Files.write(dir.resolve("a.zip"), tail.array()), "more than 250000 entries");
        assertRefused(Files.writeString(dir.resolve("a.zip"), "text"), "cannot unpack it as a zip");
    }
}
