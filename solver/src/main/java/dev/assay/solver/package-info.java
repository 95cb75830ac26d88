/**
 * Solves {@linkplain dev.assay.solver.BunnyGame Bunny and Eggy's game} and {@linkplain dev.assay.solver.Lattice Dots
 * and Boxes}.
 *
 * <pre>{@code
 * List<Integer> mistakes = BunnyGame.parse("1 6\nXO.OXO\n1\n1 2\n1 1").mistakes(); // [1]
 * int moves = DotsAlgorithm.MATCHING.solve(Lattice.parse("2\n*.*\n...\n*.*"));     // 4
 * }</pre>
 *
 * <p>Parsed inputs are immutable and safe to share between threads. No argument or result is null, and nothing
 * recurses, so any stack will do.
 */
package dev.assay.solver;
