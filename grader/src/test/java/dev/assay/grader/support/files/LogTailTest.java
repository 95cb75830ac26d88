package dev.assay.grader.support.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTailTest {
    @TempDir
    Path directory;

    private List<String> tail(String text, int count) throws IOException {
        return LogTail.read(Files.writeString(directory.resolve("log"), text), count);
    }

    @Test
    void givesTheLastLinesInOrder() throws IOException {
        assertThat(tail("a\nb\r\n\nç\n\n", 3)).containsExactly("b", "", "ç");
        assertThat(tail("a\nb", 5)).containsExactly("a", "b");
        assertThat(tail(" \n", 5)).isEmpty();
    }

    @Test
    void readsOnlyTheEndOfAVeryLongLine() throws IOException {
        assertThat(tail("x".repeat(100_000), 5)).containsExactly("x".repeat(LogTail.MAX_BYTES));
    }
}
