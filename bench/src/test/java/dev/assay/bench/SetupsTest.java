package dev.assay.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.assay.bench.inputs.BoardFamily;
import dev.assay.bench.inputs.BunnyInput;
import dev.assay.bench.inputs.LatticeFamily;
import dev.assay.bench.reference.GrowingMatching;
import dev.assay.solver.BunnyGame;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SetupsTest {
    @ParameterizedTest
    @EnumSource(names = "RANDOM", mode = EnumSource.Mode.EXCLUDE)
    void largeBoardsGetTheLongestGameAndTheSolverAgreesWithTheReference(BoardFamily family) {
        BunnyInput game = Setups.game(family, 150);

        assertThat(game.rounds()).isEqualTo(1000);
        assertThat(BunnyGame.parse(game.text()).mistakes()).isNotEmpty().isEqualTo(GrowingMatching.mistakes(game));
    }

    /** The densest family falls a little short, since a segment that would close a square is left out. */
    @ParameterizedTest
    @CsvSource({"DRAWN_0, 0", "DRAWN_10, 10", "DRAWN_25, 25", "DRAWN_50, 47"})
    void latticesHaveTheirFamilysShareOfSegments(LatticeFamily family, double percent) {
        long drawn = Setups.lattice(family, 80)
                .text()
                .chars()
                .filter(c -> c == '-' || c == '|')
                .count();

        assertThat(100.0 * drawn / (2 * 80 * 79)).isCloseTo(percent, within(1.5));
    }

    @Test
    void printedInputsAreTheBenchmarksOwn() {
        assertThat(PrintInput.text("dots", "DRAWN_10", "9"))
                .isEqualTo(Setups.lattice(LatticeFamily.DRAWN_10, 9).text());
        assertThat(PrintInput.text("bunny", "FLIPPED_5", "9", "3"))
                .isEqualTo(Setups.game(BoardFamily.FLIPPED_5, 9, 3).text())
                .hasLineCount(1 + 9 + 1 + 6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dots", "dots RANDOM 9", "dots DRAWN_0 2001", "bunny RANDOM 9", "bunny RANDOM 9 -1"})
    void printingRefusesWrongArguments(String args) {
        assertThatIllegalArgumentException().isThrownBy(() -> PrintInput.text(args.split(" ")));
    }

    @Test
    void aWrongAnswerStopsTheBenchmark() {
        assertThatIllegalStateException().isThrownBy(() -> Setups.check(3, 4)).withMessageContainingAll("3", "4");
    }
}
