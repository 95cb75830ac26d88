package dev.assay.grader.process.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EntriesTest {
    private static final int ROOM = 40 * 4096;

    @TempDir
    Path home;

    @Test
    void theEntriesUsedLongestAgoAreDroppedWhicheverCommandAddedThem() throws IOException {
        for (int i = 0; i < 100; i++) {
            Entries command = new Entries(home, ROOM);
            command.put("a" + i, new byte[] {(byte) i});
            Files.setLastModifiedTime(home.resolve("assay-a/a" + i), FileTime.fromMillis(1000L * i));
            assertThat(command.find("a0")).containsExactly(0);
            command.settle();
            assertThat(home.resolve("assay-a").toFile().list().length).isLessThanOrEqualTo(40);
        }

        Entries later = new Entries(home, ROOM);
        assertThat(later.find("a1")).isNull();
        assertThat(later.find("a99")).containsExactly(99);
    }

    @Test
    void otherFilesInTheDirectoryAreLeftAloneAndEntriesArePrivate() throws IOException {
        Path log = Files.write(Files.createDirectory(home.resolve("a")).resolve("a.log"), new byte[2 * ROOM]);
        Path size = Files.writeString(home.resolve("size"), "large");
        Entries entries = new Entries(home, ROOM);

        entries.put("a1", new byte[] {1});
        entries.settle();

        assertThat(log).hasSize(2 * ROOM);
        assertThat(size).hasContent("large");
        assertThat(entries.find("a1")).containsExactly(1);
        assertThat(Files.getPosixFilePermissions(home.resolve("assay-a")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void anEntryThatIsCutShortOrUnderAnotherKeyIsAMiss() throws IOException {
        Entries entries = new Entries(home, ROOM);
        entries.put("a1", new byte[] {1, 2, 3});
        byte[] whole = Files.readAllBytes(home.resolve("assay-a/a1"));

        Files.write(home.resolve("assay-a/a2"), whole);
        assertThat(entries.find("a2")).isNull();
        for (int length = 0; length < whole.length; length++) {
            Files.write(home.resolve("assay-a/a1"), Arrays.copyOf(whole, length));
            assertThat(entries.find("a1")).isNull();
        }
    }

    @Test
    void commandsThatWriteOneKeyAtOnceNeverReadAMixture() {
        IntStream.range(0, 400).parallel().forEach(i -> {
            Entries command = new Entries(home, 100 * ROOM);
            byte[] own = new byte[20_000];
            Arrays.fill(own, (byte) i);
            command.put("a1", own);
            byte[] found = command.find("a1");
            if (found != null) {
                Arrays.fill(own, found[0]);
                assertThat(Arrays.equals(found, own)).isTrue();
            }
        });
    }
}
