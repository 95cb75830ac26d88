package dev.assay.bench;

import dev.assay.bench.inputs.BoardFamily;
import dev.assay.bench.inputs.BunnyInput;
import dev.assay.bench.reference.GrowingMatching;
import dev.assay.bench.reference.JGraphTPeer;
import dev.assay.solver.BunnyGame;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Bunny and Eggy's game on n squares a side. Ours start from the parsed game, and JGraphT from its finished graph. */
@State(Scope.Benchmark)
public class BunnyBenchmark extends SolverBenchmark {
    @Param
    public BoardFamily family;

    @State(Scope.Benchmark)
    public static class Game {
        @Param({"40", "100", "300", "1000"})
        public int n;

        BunnyGame game;

        @Setup
        public void setUp(BunnyBenchmark benchmark) {
            BunnyInput input = Setups.game(benchmark.family, n);
            game = BunnyGame.parse(input.text());
            Setups.check(game.mistakes(), GrowingMatching.mistakes(input));
        }
    }

    @State(Scope.Benchmark)
    public static class Board {
        @Param({"40", "300", "1000"})
        public int n;

        BunnyGame game;

        @Setup
        public void setUp(BunnyBenchmark benchmark) {
            BunnyInput input = Setups.game(benchmark.family, n);
            game = BunnyGame.parse(input.text());
            Setups.check(game.matchingSize(), GrowingMatching.matchingSize(input.graph()));
        }
    }

    /** Leaves out 1000 a side, where one benchmark would take minutes. */
    @State(Scope.Benchmark)
    public static class Peer {
        @Param({"40", "300"})
        public int n;

        JGraphTPeer graph;

        @Setup
        public void setUp(BunnyBenchmark benchmark) {
            graph = Setups.checkedPeer(Setups.game(benchmark.family, n).graph());
        }
    }

    /** The first matching, and then every move of a game that is as long as the board and the contest allow. */
    @Benchmark
    public List<Integer> game(Game state) {
        return state.game.mistakes();
    }

    /** The first matching alone. */
    @Benchmark
    public int matching(Board state) {
        return state.game.matchingSize();
    }

    @Benchmark
    public int jgrapht(Peer state) {
        return state.graph.matchingSize();
    }
}
