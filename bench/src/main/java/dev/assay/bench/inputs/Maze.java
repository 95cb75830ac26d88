package dev.assay.bench.inputs;

import java.util.Random;

/**
 * Winding corridors, three cells wide, between thin walls. Each room has a cell too many of one side and each doorway
 * one too few, so a maximum matching must carry the surplus along whole corridors, and no local rule finds it.
 */
final class Maze {
    private static final int PERIOD = 4;

    private final int roomsInRow;
    private final DepthFirstTree rooms;

    Maze(int rows, int columns, Random random) {
        roomsInRow = columns / PERIOD + 2;
        var plan = new Graph(rows / PERIOD + 2, roomsInRow, (row, column, otherRow, otherColumn) -> true);
        rooms = new DepthFirstTree(plan, 0, Integer.MAX_VALUE, random);
    }

    boolean isWall(int row, int column) {
        boolean betweenRows = row % PERIOD == PERIOD - 1;
        boolean betweenColumns = column % PERIOD == PERIOD - 1;
        if (betweenRows == betweenColumns) {
            return betweenRows;
        }
        int room = row / PERIOD * roomsInRow + column / PERIOD;
        int next = room + (betweenRows ? roomsInRow : 1);
        return rooms.parent(room) != next && rooms.parent(next) != room;
    }
}
