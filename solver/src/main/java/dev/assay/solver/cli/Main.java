package dev.assay.solver.cli;

import dev.assay.solver.BunnyGame;
import dev.assay.solver.DotsAlgorithm;
import dev.assay.solver.Lattice;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;

/** The solver's command line. It is graded on CPU time, so it avoids lambdas and libraries, which are slow to load. */
public final class Main {
    private static final int BAD_INPUT = 2;
    private static final int FAILED = 3;

    private static final String USAGE = """
            Usage: java -jar assay-solver.jar bunny < INPUT
                   java -jar assay-solver.jar dots [--algorithm matching|frontier] < INPUT

              bunny   list Bunny's mistakes in a game against Eggy
              dots    count the moves by which a square of Dots and Boxes must be closed
            """;

    private Main() {}

    /**
     * Solves the problem on standard input.
     *
     * @param args the problem's name and its options
     */
    public static void main(String[] args) {
        int status = run(List.of(args), System.in, System.out, System.err);
        if (status != 0) {
            System.exit(status);
        }
    }

    static int run(List<String> args, InputStream in, PrintStream out, PrintStream err) {
        try {
            out.print(args.contains("--help") || args.contains("-h") ? USAGE : answer(args, in));
        } catch (IllegalArgumentException e) {
            err.println("assay-solver: " + e.getMessage());
            return BAD_INPUT;
        } catch (IOException e) {
            err.println("assay-solver: cannot read standard input: " + e.getMessage());
            return BAD_INPUT;
        } catch (OutOfMemoryError e) {
            err.println("assay-solver: the Java heap is too small for this input; run java with -Xmx256m");
            return FAILED;
        }
        if (out.checkError()) {
            err.println("assay-solver: cannot write the answer to standard output");
            return FAILED;
        }
        return 0;
    }

    private static String answer(List<String> args, InputStream in) throws IOException {
        if (args.isEmpty()) {
            throw usage("name a problem");
        }
        List<String> options = args.subList(1, args.size());
        return switch (args.get(0)) {
            case "bunny" -> bunny(options, in);
            case "dots" -> algorithm(options).solve(Lattice.parse(in)) + "\n";
            default -> throw usage("unknown problem \"" + args.get(0) + "\"");
        };
    }

    private static String bunny(List<String> options, InputStream in) throws IOException {
        if (!options.isEmpty()) {
            throw unexpected(options);
        }
        List<Integer> mistakes = BunnyGame.parse(in).mistakes();
        var text = new StringBuilder().append(mistakes.size()).append('\n');
        for (int mistake : mistakes) {
            text.append(mistake).append('\n');
        }
        return text.toString();
    }

    private static DotsAlgorithm algorithm(List<String> options) {
        return switch (String.join(" ", options).replace('=', ' ')) {
            case "", "--algorithm matching" -> DotsAlgorithm.MATCHING;
            case "--algorithm frontier" -> DotsAlgorithm.FRONTIER;
            default -> throw unexpected(options);
        };
    }

    private static IllegalArgumentException unexpected(List<String> options) {
        return usage("cannot understand \"" + String.join(" ", options) + "\"");
    }

    private static IllegalArgumentException usage(String problem) {
        return new IllegalArgumentException(problem + "\n" + USAGE.stripTrailing());
    }
}
