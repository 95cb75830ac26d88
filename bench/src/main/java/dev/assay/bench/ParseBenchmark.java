package dev.assay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.bench.inputs.BoardFamily;
import dev.assay.bench.inputs.BunnyInput;
import dev.assay.bench.inputs.DotsInput;
import dev.assay.bench.inputs.LatticeFamily;
import dev.assay.bench.reference.GrowingMatching;
import dev.assay.solver.BunnyGame;
import dev.assay.solver.DotsAlgorithm;
import dev.assay.solver.Lattice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** From bytes to a validated input of n a side, on the families whose characters are hardest to predict. */
@State(Scope.Benchmark)
public class ParseBenchmark extends SolverBenchmark {
    @Param({"80", "300"})
    public int n;

    private byte[] gameBytes;
    private byte[] latticeBytes;

    @Setup
    public void setUp() throws IOException {
        BunnyInput game = Setups.game(BoardFamily.FLIPPED_15, n);
        gameBytes = game.text().getBytes(UTF_8);
        Setups.check(bunny().mistakes(), GrowingMatching.mistakes(game));

        DotsInput lattice = Setups.lattice(LatticeFamily.DRAWN_50, n);
        latticeBytes = lattice.text().getBytes(UTF_8);
        Setups.check(
                DotsAlgorithm.MATCHING.solve(dots()), lattice.answer(GrowingMatching.matchingSize(lattice.graph())));
    }

    @Benchmark
    public BunnyGame bunny() throws IOException {
        return BunnyGame.parse(new ByteArrayInputStream(gameBytes));
    }

    @Benchmark
    public Lattice dots() throws IOException {
        return Lattice.parse(new ByteArrayInputStream(latticeBytes));
    }
}
