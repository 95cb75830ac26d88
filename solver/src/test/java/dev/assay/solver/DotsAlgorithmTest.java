package dev.assay.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DotsAlgorithmTest {
    @ParameterizedTest
    @EnumSource
    void answersTheSamples(DotsAlgorithm algorithm) {
        assertThat(algorithm.solve(Lattice.parse("3 *-*.* |.|.| *.*-* |...| *.*.*")))
                .isEqualTo(3);
        assertThat(algorithm.solve(Lattice.parse("2 *.* ... *.*"))).isEqualTo(4);
        assertThat(algorithm.solve(Lattice.parse("4 *-*-*.* |...|.. *-*-*-* |.....| *.*.*-* |.....| *-*-*-*")))
                .isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource
    void agreesWithExhaustiveSearch(DotsAlgorithm algorithm) {
        for (int seed = 0; seed < 600; seed++) {
            var random = new Random(seed);
            int size = 2 + random.nextInt(3);
            var drawing = new Drawing(size, (size == 4 ? 30 : 0) + random.nextInt(70), random);

            assertThat(algorithm.solve(drawing.parse())).as("seed %d", seed).isEqualTo(drawing.tryEveryChoice(0) + 1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void agreesWithTheBitmaskDp(DotsAlgorithm algorithm) {
        for (int seed = 0; seed < 600; seed++) {
            var random = new Random(seed);
            var drawing = new Drawing(2 + random.nextInt(10), random.nextInt(80), random);

            assertThat(algorithm.solve(drawing.parse())).as("seed %d", seed).isEqualTo(drawing.bitmaskDp() + 1);
        }
    }

    @Test
    void frontierAgreesWithMatchingAtEverySizeUpTo80() {
        for (int size = 2; size <= 80; size++) {
            for (int percentDrawn : new int[] {0, 10, 25, 50}) {
                Lattice lattice = new Drawing(size, percentDrawn, new Random(size)).parse();

                assertThat(DotsAlgorithm.FRONTIER.solve(lattice))
                        .as("size %d, %d%% drawn", size, percentDrawn)
                        .isEqualTo(DotsAlgorithm.MATCHING.solve(lattice));
            }
        }
    }

    @Test
    void frontierRefusesALatticePastItsLimit() {
        Lattice lattice = new Drawing(DotsAlgorithm.FRONTIER.maxSize() + 1, 0, new Random(0)).parse();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> DotsAlgorithm.FRONTIER.solve(lattice))
                .withMessageContainingAll("up to 500", "has 501", "use the matching");
    }
}
