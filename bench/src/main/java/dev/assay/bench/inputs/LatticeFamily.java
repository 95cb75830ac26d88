package dev.assay.bench.inputs;

import java.util.Random;

/** Kinds of Dots and Boxes position, by the percentage of segments drawn at random. */
public enum LatticeFamily {
    DRAWN_0(0),
    DRAWN_10(10),
    DRAWN_25(25),
    DRAWN_50(50);

    private final int percentDrawn;

    LatticeFamily(int percentDrawn) {
        this.percentDrawn = percentDrawn;
    }

    public DotsInput lattice(int n, Random random) {
        return DotsInput.drawn(n, (y, x) -> random.nextInt(100) < percentDrawn);
    }
}
