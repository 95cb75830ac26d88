package dev.assay.solver;

import static dev.assay.solver.GridMatching.FREE;

/**
 * A maximum matching that stays maximum as cells are removed.
 *
 * <p>Invariant: {@code covered} holds the removed cells and one cell of each pair, and every link has a covered end.
 * Such a cover proves the matching maximum, and each of its cells is in every maximum matching. So removing a covered
 * cell needs no search, and no augmenting path can end in or be entered through one. A search that fails leaves its
 * result in the cover, and later searches stop at its edge.
 */
final class ShrinkingMatching {
    private final byte[] links;
    private final int[] steps;
    private final int[] mate;
    private final boolean[] covered;

    /** The cells that a search has reached, all on its root's side. */
    private final int[] queue;

    /** For each place in the queue, the place from which the search came. */
    private final int[] parents;

    /** Starts from a {@link GridMatching} of the same arguments. */
    ShrinkingMatching(Grid grid, byte[] links) {
        var first = new GridMatching(grid, links);
        this.links = links;
        steps = grid.steps();
        mate = first.mates();
        covered = first.vertexCover();
        queue = new int[first.size()];
        parents = new int[first.size()];
    }

    /** Removes a cell and tells whether it was essential: in every maximum matching. Takes one search at most. */
    boolean remove(int cell) {
        int partner = mate[cell];
        boolean wasCovered = covered[cell];
        covered[cell] = true;
        if (partner == FREE) {
            return false;
        }
        mate[cell] = FREE;
        mate[partner] = FREE;
        return wasCovered || !augment(partner);
    }

    /**
     * Searches breadth first from a cell that is covered but has lost its mate. Each pair reached has its cover moved to
     * the other end, which marks it as seen. If the search fails, that is the new cover.
     */
    private boolean augment(int root) {
        covered[root] = false;
        queue[0] = root;
        int tail = 1;
        for (int head = 0; head < tail; head++) {
            int cell = queue[head];
            for (int rest = links[cell]; rest != 0; rest &= rest - 1) {
                int neighbour = cell + steps[Integer.numberOfTrailingZeros(rest)];
                if (covered[neighbour]) {
                    continue;
                }
                int next = mate[neighbour];
                if (next == FREE) {
                    restoreCover(tail);
                    rematch(head, neighbour);
                    return true;
                }
                covered[neighbour] = true;
                covered[next] = false;
                parents[tail] = head;
                queue[tail++] = next;
            }
        }
        return false;
    }

    private void restoreCover(int tail) {
        for (int i = 0; i < tail; i++) {
            covered[queue[i]] = true;
            covered[mate[queue[i]]] = false;
        }
    }

    /** Gives the free cell to the one at this place in the queue, that one's old mate to its parent, and so on. */
    private void rematch(int last, int free) {
        int taken = free;
        for (int place = last; taken != FREE; place = parents[place]) {
            int cell = queue[place];
            int released = mate[cell];
            mate[cell] = taken;
            mate[taken] = cell;
            taken = released;
        }
    }
}
