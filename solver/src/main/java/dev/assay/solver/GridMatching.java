package dev.assay.solver;

/** A maximum matching on a subgraph of a grid, which stays maximum as cells are removed. */
final class GridMatching {
    private static final int FREE = 0;

    private final byte[] links;
    private final int[] steps;
    private final int[] mate;
    private final int[] parent;
    private final int[] queue;
    private int size;

    /** Takes over {@code links}, which holds each cell's {@link Grid} bits. Both ends must list a link. */
    GridMatching(Grid grid, byte[] links) {
        this.links = links;
        steps = new int[] {-1, 1, -grid.stride(), grid.stride()};
        mate = new int[links.length];
        parent = new int[links.length];
        queue = new int[links.length / 2 + 1];
        for (int cell = 0; cell < links.length; cell += 2) {
            if (augment(cell)) {
                size++;
            }
        }
    }

    /** The number of matched pairs. */
    int size() {
        return size;
    }

    /** The cell matched with this one, or 0 if it is free. */
    int mate(int cell) {
        return mate[cell];
    }

    /** Removes a cell and tells whether it was essential: in every maximum matching. */
    boolean remove(int cell) {
        int partner = mate[cell];
        if (partner == FREE) {
            unlink(cell);
            return false;
        }
        removeEssential(cell);
        if (augment(partner)) {
            size++;
            return false;
        }
        return true;
    }

    /** Removes a cell that the caller knows to be essential, which saves a search that must fail. */
    void removeEssential(int cell) {
        unlink(cell);
        mate[mate[cell]] = FREE;
        mate[cell] = FREE;
        size--;
    }

    private void unlink(int cell) {
        links[cell] = 0;
        for (int direction = 0; direction < 4; direction++) {
            links[cell + steps[direction]] &= (byte) ~(1 << (direction ^ 1));
        }
    }

    private boolean augment(int root) {
        int tail = 0;
        int end = FREE;
        queue[tail++] = root;
        parent[root] = root;
        for (int head = 0; head < tail && end == FREE; head++) {
            int cell = queue[head];
            for (int rest = links[cell]; rest != 0 && end == FREE; rest &= rest - 1) {
                int neighbour = cell + steps[Integer.numberOfTrailingZeros(rest)];
                int next = mate[neighbour];
                if (next == FREE) {
                    end = neighbour;
                    flip(cell, end);
                } else if (parent[next] == 0) {
                    parent[next] = cell;
                    queue[tail++] = next;
                }
            }
        }
        for (int i = 0; i < tail; i++) {
            parent[queue[i]] = 0;
        }
        return end != FREE;
    }

    private void flip(int last, int end) {
        for (int cell = last, taken = end; taken != FREE; cell = parent[cell]) {
            int released = mate[cell];
            mate[cell] = taken;
            mate[taken] = cell;
            taken = released;
        }
    }
}
