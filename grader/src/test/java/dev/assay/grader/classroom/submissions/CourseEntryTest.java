package dev.assay.grader.classroom.submissions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.assay.grader.model.Student;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CourseEntryTest {
    private static final List<String> PIECES = List.of(
            "_",
            "-",
            " - ",
            "1",
            "2025",
            "LATE",
            "anon",
            "a",
            "é",
            "张",
            ".",
            " ",
            "\n",
            "Oct 10, ",
            "_attempt_",
            "_assignsubmission_");

    private static final Map<String, String> OWNERS = Map.of(
            "lee_1001_50001_", "lee_1001",
            "Ann Lee_12_assignsubmission_file_", "Ann Lee_12",
            "HW_alee_attempt_2026-10-01-23-10-05_", "HW_alee",
            "HW_alee_Versuch_2026-10-01-23-10-05_", "HW_alee_Versuch",
            "12-34 - Ann Lee - Oct 9, 2025 1222 AM - ", "12 - Ann Lee");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            leeann_LATE_1001_50001_sum.py                    | leeann    | 1001  | true  | sum.py     | ''
            张三_2_1001_50001_1_sum.py                        | 张三_2     | 1001  | false | 1_sum.py   | ''
            LATE_anon_aB3x9_50001_Sum.java                   |           | aB3x9 | true  | Sum.java   | ''
            anon_77_50001_a.c                                |           | 77    | false | a.c        | ''
            leeann_1001_text.html                            | leeann    | 1001  | false |            | ''
            Ann Lee_12_assignsubmission_file_/               | Ann Lee   | 12    |       | ''         | ''
            Ann Lee_12_assignsubmission_file_my_sum.py       | Ann Lee   | 12    |       | my_sum.py  | ''
            Ann Lee_12_assignsubmission_onlinetext/          | Ann Lee   | 12    |       |            | ''
            HW_1_alee_attempt_2026-10-01-23-10-05_a_b.py     |           |       |       | a_b.py     | 2026-10-01-23-10-05
            12-34 - Ann Lee-Ek - Oct 9, 2025 1222 AM/        | Ann Lee-Ek | 12   |       | ''         | 2025-10-09 00:22
            12-34 - Ann Lee - 10 November 2025 105 PM - a.py | Ann Lee   | 12    |       | a.py       | 2025-11-10 13:05
            12-34 - N01 - Ann Lee- 2 October 2026 900 AM - a.py | Ann Lee | 12    |       | a.py       | 2026-10-02 09:00
            12-34 - Ann Lee - N0000001 - Oct 2, 2026 900 AM/ | Ann Lee   | 12    |       | ''         | 2026-10-02 09:00
            Week1_s1_poging_2026-10-01-09-00-00_a.py         |           |       |       | a.py       | 2026-10-01-09-00-00
            Default group_assignsubmission_file_a.py         | Default group |   |       | a.py       | ''
            12-34 - Ann Lee - 10 okt 2025 1305/              | Ann Lee   | 12    |       | ''         |
            """)
    void readsEachSystemsNames(String entry, String name, String id, Boolean late, String file, String attempt) {
        CourseEntry parsed = CourseEntry.parse(entry.replace("/", ""), entry.endsWith("/"));
        assertThat(parsed.student()).isEqualTo(new Student(name, id, late));
        assertThat(parsed.file()).isEqualTo(file);
        assertThat(parsed.attempt()).isEqualTo(attempt);
    }

    @Test
    void ordinaryNamesBelongToNoSystem() {
        assertThat(List.of("alice.py", "hw_1_2_alice.py", "Ann Lee_123_file_", "1-2 - notes.txt"))
                .allMatch(name -> CourseEntry.parse(name, false) == null);
    }

    @Test
    void eachSystemKeepsAnyFileNameAndItsOwner() {
        for (int seed = 0; seed < 3000; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            StringBuilder pieces = new StringBuilder();
            for (int i = 1 + random.nextInt(12); i > 0; i--) {
                pieces.append(PIECES.get(random.nextInt(PIECES.size())));
            }
            String name = pieces.toString();
            assertThatCode(() -> CourseEntry.parse(name, random.nextBoolean())).doesNotThrowAnyException();
            // A file's name that holds Moodle's own marker cannot be told from a student's name that does.
            for (Map.Entry<String, String> start :
                    name.contains("_assignsubmission_") ? Set.<Map.Entry<String, String>>of() : OWNERS.entrySet()) {
                CourseEntry parsed = CourseEntry.parse(start.getKey() + name, false);
                assertThat(parsed).as("%s, seed %d", start.getKey(), seed).isNotNull();
                assertThat(List.of(parsed.owner(), parsed.file()))
                        .as("seed %d", seed)
                        .containsExactly(start.getValue(), name);
            }
        }
    }
}
