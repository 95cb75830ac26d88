package dev.assay.grader.contest.mutate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.contest.mutate.source.Mutation;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A mutant from its solution's files to its own source and its row of the results. */
class MutantStateTest {
    @TempDir
    Path home;

    private List<SourceFile> read(Path solution) throws IOException {
        Languages languages = Languages.of(Map.of("XDG_CONFIG_HOME", home.toString()), List.of());
        return SourceFile.of(Source.solution("s", solution, List.of()), languages);
    }

    private static MutantState widened(SourceFile file) {
        int at = file.text().indexOf('<');
        return new MutantState(file, new Mutation(Mutation.Kind.COMPARISON, at, at + 1, "<=", null));
    }

    @Test
    void aRowCountsCharactersAndShowsTheLineBeforeAndAfter() throws IOException {
        Path solution = Files.writeString(home.resolve("a.py"), "é = 1\nif é:\n    print(é < 2)\n");

        Mutant row = widened(read(solution).get(0)).toResult("suite", null, null);

        assertThat(List.of(row.line(), row.column())).containsExactly(3, 13);
        assertThat(row.originalLine()).isEqualTo("print(é < 2)");
        assertThat(row.mutatedLine()).isEqualTo("print(é <= 2)");
        assertThat(row.status()).isEqualTo(Mutant.Status.NOT_RUN);
    }

    @Test
    void aMutantOfAFolderKeepsTheOtherFilesAndEveryOtherByte() throws IOException {
        Path solution = Files.createDirectory(home.resolve("solution"));
        Files.writeString(solution.resolve("less.h"), "/* é */ int less(int a) { return a < 2; }\n", ISO_8859_1);
        Files.writeString(solution.resolve("table.txt"), "1 < 2\n");
        List<SourceFile> files = read(solution);
        assertThat(files).extracting(SourceFile::place).containsExactly("less.h");

        Path copy =
                files.get(0).write(home.resolve("copy"), widened(files.get(0)).text());

        assertThat(copy.resolve("less.h"))
                .content(ISO_8859_1)
                .isEqualTo("/* é */ int less(int a) { return a <= 2; }\n");
        assertThat(copy.resolve("table.txt")).hasContent("1 < 2");
        assertThat(solution.resolve("less.h")).content(ISO_8859_1).contains("a < 2");
    }

    @Test
    void aMutantThatDoesNotBuildIsNotRunAgain() throws IOException {
        MutantState mutant =
                widened(read(Files.writeString(home.resolve("a.py"), "1 < 2")).get(0));
        assertThat(mutant.isWaiting()).isTrue();

        mutant.notBuilt("a syntax error");

        assertThat(mutant.isWaiting()).isFalse();
        assertThat(mutant.toResult("suite", null, null).status()).isEqualTo(Mutant.Status.NOT_BUILT);
    }

    @Test
    void aSolutionInAnotherLanguageIsRefused() throws IOException {
        Path script = Files.writeString(home.resolve("a.sh"), "cat");
        assertThatThrownBy(() -> read(script))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("C, C++, Java or Python");
    }
}
