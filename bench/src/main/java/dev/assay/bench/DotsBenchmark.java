package dev.assay.bench;

import dev.assay.bench.inputs.DotsInput;
import dev.assay.bench.inputs.LatticeFamily;
import dev.assay.bench.reference.GrowingMatching;
import dev.assay.bench.reference.JGraphTPeer;
import dev.assay.solver.DotsAlgorithm;
import dev.assay.solver.Lattice;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Dots and Boxes on n dots a side. Ours start from the parsed lattice, and JGraphT from its finished graph. */
@State(Scope.Benchmark)
public class DotsBenchmark extends SolverBenchmark {
    @Param
    public LatticeFamily family;

    @State(Scope.Benchmark)
    public static class Matching {
        @Param({"80", "300"})
        public int n;

        Lattice lattice;

        @Setup
        public void setUp(DotsBenchmark benchmark) {
            lattice = benchmark.checkedLattice(n, DotsAlgorithm.MATCHING);
        }
    }

    /** Stops at a smaller size, because the time grows as the fourth power. */
    @State(Scope.Benchmark)
    public static class Frontier {
        @Param({"80", "160"})
        public int n;

        Lattice lattice;

        @Setup
        public void setUp(DotsBenchmark benchmark) {
            lattice = benchmark.checkedLattice(n, DotsAlgorithm.FRONTIER);
        }
    }

    @State(Scope.Benchmark)
    public static class Peer {
        @Param({"80", "300"})
        public int n;

        JGraphTPeer graph;

        @Setup
        public void setUp(DotsBenchmark benchmark) {
            graph = Setups.checkedPeer(Setups.lattice(benchmark.family, n).graph());
        }
    }

    @Benchmark
    public int matching(Matching state) {
        return DotsAlgorithm.MATCHING.solve(state.lattice);
    }

    @Benchmark
    public int frontierDp(Frontier state) {
        return DotsAlgorithm.FRONTIER.solve(state.lattice);
    }

    @Benchmark
    public int jgrapht(Peer state) {
        return state.graph.matchingSize();
    }

    private Lattice checkedLattice(int n, DotsAlgorithm algorithm) {
        DotsInput input = Setups.lattice(family, n);
        Lattice lattice = Lattice.parse(input.text());
        Setups.check(algorithm.solve(lattice), input.answer(GrowingMatching.matchingSize(input.graph())));
        return lattice;
    }
}
