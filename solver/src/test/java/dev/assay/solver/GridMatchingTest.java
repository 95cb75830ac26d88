package dev.assay.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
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

        assertMaximum(new GridMatching(grid, links.clone()), grid, links, "");
    }

    @Test
    void staysMaximumWhileCellsAreRemoved() {
        for (int seed = 0; seed < 400; seed++) {
            var random = new Random(seed);
            var grid = new Grid(1 + random.nextInt(24), 1 + random.nextInt(24));
            byte[] links = randomLinks(grid, 50 + random.nextInt(51), random);
            var matching = new GridMatching(grid, links.clone());
            assertMaximum(matching, grid, links, "seed " + seed);
            for (int i = 0; i < 20; i++) {
                int cell = grid.cell(random.nextInt(grid.rows()), random.nextInt(grid.columns()));
                int before = matching.size();

                boolean essential = matching.remove(cell);

                isolate(grid, links, cell);
                assertMaximum(matching, grid, links, "seed " + seed);
                assertThat(matching.size()).as("seed %d", seed).isEqualTo(essential ? before - 1 : before);
            }
        }
    }

    /** No matching is larger than any vertex cover, so a valid pair of equal size proves both optimal. */
    private static void assertMaximum(GridMatching matching, Grid grid, byte[] links, String label) {
        boolean[] cover = konigCover(matching, grid, links);
        int covering = 0;
        int matched = 0;
        int faults = 0;
        for (int cell = 0; cell < links.length; cell++) {
            List<Integer> neighbours = neighbours(grid, links, cell);
            for (int neighbour : neighbours) {
                faults += cover[cell] || cover[neighbour] ? 0 : 1;
            }
            covering += cover[cell] ? 1 : 0;
            int mate = matching.mate(cell);
            if (mate != 0) {
                matched++;
                faults += neighbours.contains(mate) && matching.mate(mate) == cell ? 0 : 1;
            }
        }
        assertThat(List.of(faults, matched, covering))
                .as("faults, matched cells and cover; %s", label)
                .containsExactly(0, 2 * matching.size(), matching.size());
    }

    /** The odd cells that alternating paths reach from free even cells, and the even cells that they do not. */
    private static boolean[] konigCover(GridMatching matching, Grid grid, byte[] links) {
        boolean[] cover = new boolean[links.length];
        var reached = new ArrayDeque<Integer>();
        for (int cell = 0; cell < links.length; cell += 2) {
            cover[cell] = matching.mate(cell) != 0;
            if (!cover[cell]) {
                reached.add(cell);
            }
        }
        while (!reached.isEmpty()) {
            for (int odd : neighbours(grid, links, reached.remove())) {
                if (!cover[odd]) {
                    cover[odd] = true;
                    cover[matching.mate(odd)] = false;
                    reached.add(matching.mate(odd));
                }
            }
        }
        return cover;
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
