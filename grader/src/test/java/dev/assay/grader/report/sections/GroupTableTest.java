package dev.assay.grader.report.sections;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupTableTest {
    @ParameterizedTest
    @CsvSource({
        "sample secret/g1 secret/g2, sample g1 g2",
        "tests/easy tests/hard, easy hard",
        "small/1 large/2, small/1 large/2",
        "sample secret/sample, sample secret/sample"
    })
    void headingsLeaveOutASharedFolderUnlessThatConfusesGroups(String names, String expected) {
        assertThat(GroupTable.shortNames(List.of(names.split(" ")))).containsExactly(expected.split(" "));
    }
}
