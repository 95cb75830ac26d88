package dev.assay.bench;

import dev.assay.bench.inputs.BoardFamily;
import dev.assay.bench.inputs.LatticeFamily;
import java.util.List;

/** Prints one of the benchmarks' inputs, for timing the solver as a whole process or at sizes that JMH leaves out. */
public final class PrintInput {
    private static final int MAX_SIDE = 2000;

    private PrintInput() {}

    public static void main(String[] args) {
        try {
            System.out.print(text(args));
        } catch (IllegalArgumentException e) {
            System.err.println("Cannot understand \"" + String.join(" ", args) + "\". Give one of:");
            System.err.println("  bunny FAMILY SIDE MOVES_EACH   FAMILY is one of " + List.of(BoardFamily.values()));
            System.err.println("  dots FAMILY SIDE               FAMILY is one of " + List.of(LatticeFamily.values()));
            System.err.println("SIDE is from 2 to " + MAX_SIDE + ", and MOVES_EACH from 0 to half its square.");
            System.exit(2);
        }
    }

    static String text(String... args) {
        if (args.length == 3 && args[0].equals("dots")) {
            return Setups.lattice(LatticeFamily.valueOf(args[1]), number(args[2], 2, MAX_SIDE))
                    .text();
        }
        if (args.length == 4 && args[0].equals("bunny")) {
            int side = number(args[2], 2, MAX_SIDE);
            return Setups.game(BoardFamily.valueOf(args[1]), side, number(args[3], 0, side * side / 2))
                    .text();
        }
        throw new IllegalArgumentException("unknown problem, or wrong number of arguments");
    }

    private static int number(String text, int min, int max) {
        int value = Integer.parseInt(text);
        if (value < min || value > max) {
            throw new IllegalArgumentException(text + " is out of range");
        }
        return value;
    }
}
