package dev.assay.bench.inputs;

import java.util.Arrays;

/**
 * A subgraph of a grid as plain adjacency lists. Vertices are numbered in reading order.
 *
 * <p>Generators and reference answers work on this, so that they share nothing with the solver.
 */
public final class Graph {
    /** Tells whether a cell is linked with the one above it or to its left. */
    interface Linked {
        boolean test(int row, int column, int otherRow, int otherColumn);
    }

    private final int columns;
    private final int[][] neighbours;

    Graph(int rows, int columns, Linked linked) {
        this.columns = columns;
        neighbours = new int[rows * columns][0];
        for (int vertex = 0; vertex < neighbours.length; vertex++) {
            int row = vertex / columns;
            int column = vertex % columns;
            if (row > 0 && linked.test(row, column, row - 1, column)) {
                append(vertex, vertex - columns);
                append(vertex - columns, vertex);
            }
            if (column > 0 && linked.test(row, column, row, column - 1)) {
                append(vertex, vertex - 1);
                append(vertex - 1, vertex);
            }
        }
    }

    private void append(int vertex, int neighbour) {
        int degree = neighbours[vertex].length;
        neighbours[vertex] = Arrays.copyOf(neighbours[vertex], degree + 1);
        neighbours[vertex][degree] = neighbour;
    }

    public int vertexCount() {
        return neighbours.length;
    }

    /** The vertex's own list, which callers must leave unchanged. */
    public int[] neighbours(int vertex) {
        return neighbours[vertex];
    }

    /** The vertex's side of the bipartition, 0 or 1. */
    public int side(int vertex) {
        return (vertex / columns + vertex % columns) % 2;
    }
}
