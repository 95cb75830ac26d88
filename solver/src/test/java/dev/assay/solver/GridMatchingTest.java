package dev.assay.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridMatchingTest {
    @ParameterizedTest
    @CsvSource({
        "400, 401, 100",
        "400, 400, 97",
        "399, 400, 90",
        "400, 400, 75",
        "400, 400, 50",
        "1, 2000, 99",
        "2000, 1, 99",
        "2, 2000, 90",
        "2000, 3, 90"
    })
    void largeMatchingsHaveAVertexCoverOfTheSameSize(int rows, int columns, int percentLinked) {
        var grid = new Grid(rows, columns);
        byte[] links = randomLinks(grid, percentLinked, new Random(percentLinked));

        provenSize(grid, links, "");
    }

    @Test
    void smallMatchingsHaveAVertexCoverOfTheSameSize() {
        for (int seed = 0; seed < 3_000; seed++) {
            var random = new Random(seed);
            var grid = new Grid(1 + random.nextInt(12), 1 + random.nextInt(12));

            provenSize(grid, randomLinks(grid, random.nextInt(101), random), "seed " + seed);
        }
    }

    @Test
    void aRemovedCellIsEssentialExactlyWhenTheMaximumShrinks() {
        for (int seed = 0; seed < 300; seed++) {
            var random = new Random(seed);
            var grid = new Grid(1 + random.nextInt(20), 1 + random.nextInt(20));
            byte[] links = randomLinks(grid, 50 + random.nextInt(51), random);
            var matching = new ShrinkingMatching(grid, links.clone());
            int before = provenSize(grid, links, "seed " + seed);
            for (int i = 0; i < 40; i++) {
                int cell = grid.cell(random.nextInt(grid.rows()), random.nextInt(grid.columns()));

                boolean essential = matching.remove(cell);

                isolate(grid, links, cell);
                int after = provenSize(grid, links, "seed " + seed);
                assertThat(essential).as("seed %d", seed).isEqualTo(after < before);
                before = after;
            }
        }
    }

    /** No matching is larger than any vertex cover, so a valid pair of equal size proves both optimal. */
    private static int provenSize(Grid grid, byte[] links, String label) {
        var matching = new GridMatching(grid, links);
        int[] mates = matching.mates();
        boolean[] cover = matching.vertexCover();
        int covering = 0;
        int matched = 0;
        int faults = 0;
        for (int cell = 0; cell < links.length; cell++) {
            List<Integer> neighbours = neighbours(grid, links, cell);
            for (int neighbour : neighbours) {
                faults += cover[cell] || cover[neighbour] ? 0 : 1;
            }
            covering += cover[cell] ? 1 : 0;
            int mate = mates[cell];
            if (mate != 0) {
                matched++;
                faults += neighbours.contains(mate) && mates[mate] == cell ? 0 : 1;
            }
        }
        assertThat(List.of(faults, matched, covering))
                .as("faults, matched cells and cover; %s", label)
                .containsExactly(0, 2 * matching.size(), matching.size());
        return matching.size();
    }

    private static List<Integer> neighbours(Grid grid, byte[] links, int cell) {
        int[] steps = {-1, 1, -grid.stride(), grid.stride()};
        List<Integer> neighbours = new ArrayList<>(4);
        for (int bit = 0; bit < 4; bit++) {
            if ((links[cell] >> bit & 1) != 0) {
                neighbours.add(cell + steps[bit]);
            }
        }
        return neighbours;
    }

    private static void isolate(Grid grid, byte[] links, int cell) {
        links[cell] = 0;
        links[cell - 1] &= ~Grid.RIGHT;
        links[cell + 1] &= ~Grid.LEFT;
        links[cell - grid.stride()] &= ~Grid.DOWN;
        links[cell + grid.stride()] &= ~Grid.UP;
    }

    private static byte[] randomLinks(Grid grid, int percentLinked, Random random) {
        byte[] links = new byte[grid.length()];
        for (int row = 0; row < grid.rows(); row++) {
            for (int column = 0; column < grid.columns(); column++) {
                int cell = grid.cell(row, column);
                if (column > 0 && random.nextInt(100) < percentLinked) {
                    links[cell] |= Grid.LEFT;
                    links[cell - 1] |= Grid.RIGHT;
                }
                if (row > 0 && random.nextInt(100) < percentLinked) {
                    links[cell] |= Grid.UP;
                    links[cell - grid.stride()] |= Grid.DOWN;
                }
            }
        }
        return links;
    }
}
