package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files and names that are not UTF-8. */
@Tag("slow")
class EncodingsTest {
    private Assay assay;

    @BeforeEach
    void writeSuite(@TempDir Path home) {
        assay = new Assay(home);
        assay.suite("t", "1\n", "1\n");
    }

    @Test
    void aGradebookThatCannotBeReadIsKept() {
        byte[] marks = "student,t verdict\nann,AC\nbob,WA\n".getBytes(StandardCharsets.UTF_16);
        Path book = assay.write("marks.csv", marks);
        Assay.Run run = assay.run("grade", assay.path("t"), "-c", "cat", "--gradebook", book);
        assertThat(run.err()).contains("is not UTF-8");
        assertThat(run.code()).isEqualTo(2);
        assertThat(book).hasBinaryContent(marks);
    }

    @Test
    void aCasesSettingNamesItsEncoding() {
        assay.write("t/1.args", "-u".getBytes(StandardCharsets.UTF_16));
        Assay.Run run = assay.run("grade", assay.path("t"), "-c", "cat");
        assertThat(run.err()).contains("1.args", "save it as UTF-8");
        assertThat(run.code()).isEqualTo(2);
    }

    @Test
    void studentsWhoseNamesAreNotUtf8StayApart() throws IOException {
        Path folder = Files.createDirectory(assay.path("class"));
        Files.writeString(Path.of(URI.create(folder.toUri() + "r%E9.sh")), "cat");
        Files.writeString(Path.of(URI.create(folder.toUri() + "r%E8.sh")), "echo 2");
        Assay.Run run = assay.run("grade", assay.path("t"), "--solutions", folder);
        assertThat(run.out()).containsPattern("AC +r%E9\\.sh").containsPattern("WA +r%E8\\.sh");
    }
}
