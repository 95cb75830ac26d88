package dev.assay.bench.testdata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.bench.inputs.Graph;
import dev.assay.bench.reference.GrowingMatching;
import dev.assay.bench.reference.JGraphTPeer;
import dev.assay.solver.BunnyGame;
import dev.assay.solver.DotsAlgorithm;
import dev.assay.solver.Lattice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestDataTest {
    private static final List<TestCase> BUNNY = BunnyCases.all();
    private static final List<TestCase> DOTS = DotsCases.all();

    @Test
    void theCommittedDataIsWhatTheGeneratorWritesAndOtherFilesSurvive(@TempDir Path root) throws IOException {
        Path other = Files.createDirectories(root.resolve("bunny/solutions")).resolve("mine.py");
        Files.writeString(other, "print(0)");

        Generate.writeSuites(root);

        Map<Path, String> written = caseFiles(root);
        Map<Path, String> committed = caseFiles(Path.of("../testdata"));
        assertThat(committed.keySet()).isEqualTo(written.keySet());
        assertThat(written.keySet())
                .filteredOn(file -> !written.get(file).equals(committed.get(file)))
                .as("files that differ")
                .isEmpty();
        assertThat(other).hasContent("print(0)");
    }

    @Test
    void theSamplesHaveTheirPublishedAnswers() {
        assertThat(BUNNY.subList(0, 3)).map(TestCase::expected).containsExactly("1\n1\n", "0\n", "2\n1\n2\n");
        assertThat(DOTS.subList(0, 3)).map(TestCase::expected).containsExactly("3\n", "4\n", "5\n");
    }

    @Test
    void theSolverAgreesWithEveryAnswer() {
        for (TestCase game : BUNNY) {
            assertThat(BunnyGame.parse(game.input()).mistakes()).as(game.name()).isEqualTo(mistakes(game));
        }
        for (TestCase lattice : DOTS) {
            for (DotsAlgorithm algorithm : DotsAlgorithm.values()) {
                assertThat(algorithm.solve(Lattice.parse(lattice.input())) + "\n")
                        .as("%s by %s", lattice.name(), algorithm)
                        .isEqualTo(lattice.expected());
            }
        }
    }

    @Test
    void theTwoReferencesAgree() {
        for (TestCase game : BUNNY) {
            assertThat(GrowingMatching.matchingSize(game.graph()))
                    .as(game.name())
                    .isEqualTo(new JGraphTPeer(game.graph()).matchingSize());
        }
    }

    @Test
    void gamesKeepToTheContestsLimitsAndEndWithBunnyStuck() {
        for (TestCase game : BUNNY) {
            List<String> lines = game.input().lines().toList();
            int[] size = numbers(lines.get(0));
            List<Integer> gaps = new ArrayList<>();
            gaps.add(String.join("", lines.subList(1, size[0] + 1)).indexOf('.'));
            for (String move : lines.subList(size[0] + 2, lines.size())) {
                gaps.add((numbers(move)[0] - 1) * size[1] + numbers(move)[1] - 1);
            }

            assertThat(Math.max(size[0], size[1])).as(game.name()).isLessThanOrEqualTo(40);
            assertThat(gaps.size() / 2).as(game.name()).isBetween(1, 1000);
            assertThat(Arrays.stream(game.graph().neighbours(gaps.get(gaps.size() - 1))))
                    .as(game.name())
                    .isSubsetOf(gaps);
        }
    }

    @Test
    void mostGamesHaveMistakesAndSomeHaveNone() {
        assertThat(BUNNY).hasSizeGreaterThanOrEqualTo(40);
        assertThat(BUNNY).filteredOn(game -> mistakes(game).isEmpty()).hasSizeBetween(3, BUNNY.size() / 4);
    }

    @Test
    void aGreedyMatchingFallsShortOnManyCases() {
        assertThat(DOTS).hasSizeGreaterThanOrEqualTo(40);
        for (List<TestCase> suite : List.of(BUNNY, DOTS)) {
            assertThat(suite)
                    .filteredOn(each -> greedySize(each.graph()) < GrowingMatching.matchingSize(each.graph()))
                    .hasSizeGreaterThanOrEqualTo(12);
        }
    }

    private static int greedySize(Graph graph) {
        boolean[] taken = new boolean[graph.vertexCount()];
        int size = 0;
        for (int vertex = 0; vertex < taken.length; vertex++) {
            for (int neighbour : graph.neighbours(vertex)) {
                if (!taken[vertex] && !taken[neighbour]) {
                    taken[vertex] = true;
                    taken[neighbour] = true;
                    size++;
                }
            }
        }
        return size;
    }

    private static List<Integer> mistakes(TestCase game) {
        return game.expected().lines().skip(1).map(Integer::valueOf).toList();
    }

    private static int[] numbers(String line) {
        return Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray();
    }

    private static Map<Path, String> caseFiles(Path root) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root, 3)) {
            for (Path file : files.toList()) {
                if (file.endsWith("input.txt") || file.endsWith("expected.txt")) {
                    contents.put(root.relativize(file), Files.readString(file));
                }
            }
        }
        return contents;
    }
}
