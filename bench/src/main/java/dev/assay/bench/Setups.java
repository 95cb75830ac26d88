package dev.assay.bench;

import dev.assay.bench.inputs.BoardFamily;
import dev.assay.bench.inputs.BunnyInput;
import dev.assay.bench.inputs.DotsInput;
import dev.assay.bench.inputs.Graph;
import dev.assay.bench.inputs.LatticeFamily;
import dev.assay.bench.reference.GrowingMatching;
import dev.assay.bench.reference.JGraphTPeer;
import java.util.Random;

/** The solver benchmarks' inputs. The seed is fixed, so equal parameters mean equal input in every benchmark and run. */
final class Setups {
    private static final long SEED = 2011;

    private Setups() {}

    static BunnyInput game(BoardFamily family, int side) {
        return game(family, side, BunnyInput.MAX_ROUNDS);
    }

    static BunnyInput game(BoardFamily family, int side, int rounds) {
        return BunnyInput.longGame(family, side, rounds, new Random(SEED));
    }

    static DotsInput lattice(LatticeFamily family, int n) {
        return family.lattice(n, new Random(SEED));
    }

    static JGraphTPeer checkedPeer(Graph graph) {
        var peer = new JGraphTPeer(graph);
        check(peer.matchingSize(), GrowingMatching.matchingSize(graph));
        return peer;
    }

    /** Stops a benchmark whose code is wrong, since its time would mean nothing. */
    static void check(Object answer, Object expected) {
        if (!answer.equals(expected)) {
            throw new IllegalStateException("the answer is " + answer + ", but the reference gives " + expected);
        }
    }
}
