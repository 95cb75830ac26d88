package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --student} and {@code --suite}, which the rerun commands of a class use. */
@Tag("slow")
class OneStudentTest {
    private Assay assay;

    @BeforeEach
    void setUp(@TempDir Path home) throws IOException {
        assay = new Assay(home);
        assay.suite("hw/sum", "1\n", "2\n");
        assay.suite("hw/max", "1\n", "3\n");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(assay.path("class.zip")))) {
            for (String name : List.of("ann/sum.sh", "ann/max.sh", "bob/sum.sh")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write("echo 2\n".getBytes(UTF_8));
            }
        }
    }

    @Test
    void theRerunCommandOfAnAbsentOrZippedStudentGivesThatRowAlone() {
        List<SolutionResult> rows = assay.saving("grade", "hw", "--solutions", "class.zip")
                .results()
                .solutions();
        assertThat(rows)
                .extracting(SolutionResult::verdict)
                .containsExactly(Verdict.WA, Verdict.SKIPPED, Verdict.AC, Verdict.AC);
        for (SolutionResult row : rows.subList(0, 2)) {
            List<String> words = List.of(row.rerun().split(" "));
            assertThat(assay.saving("grade", words.subList(words.indexOf("grade") + 1, words.size()))
                            .results()
                            .solutions())
                    .containsExactly(row);
        }
    }

    @Test
    void aWrongNameIsRefused() {
        Assay.Run student = assay.run("grade", "hw", "--solutions", "class.zip", "--student", "eve");
        Assay.Run suite = assay.run("grade", "hw", "--solutions", "class.zip", "--suite", "min");
        assertThat(List.of(student.code(), suite.code())).containsOnly(2);
        assertThat(student.err()).contains("no submission named \"eve\"", "ann", "bob");
        assertThat(suite.err()).contains("\"min\"", "max", "sum");
    }
}
