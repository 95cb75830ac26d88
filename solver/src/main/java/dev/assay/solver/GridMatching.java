package dev.assay.solver;

import java.util.Arrays;

/**
 * A maximum matching on a subgraph of a grid: a greedy sweep, completed by push-relabel.
 *
 * <p>Every odd cell has a label, a lower bound on the number of pairs that an alternating path crosses from it to a
 * free odd cell. A free even cell takes its neighbour with the lowest label, which frees that neighbour's old mate to
 * go next. So all free cells walk downhill at once, and none searches. Labels go stale as they walk, and a breadth-first
 * search makes them exact again now and then.
 *
 * <p>A cell gives up only when no neighbour can reach a free cell. No augmenting path starts from it then or later, so
 * the matching is maximum once all have given up or found a mate.
 *
 * <p>For V cells: O(V) space, and O(V^2) time at worst but close to O(V) in practice. The inner loops use arithmetic
 * where a branch would depend on the links, because the processor cannot predict those.
 */
final class GridMatching {
    /** The mate of a free cell. Cell 0 lies in the margin. */
    static final int FREE = 0;

    private static final int UNREACHABLE_BIT = 28;

    /** The label of a cell with no path. All other labels lack this bit. */
    private static final int UNREACHABLE = 1 << UNREACHABLE_BIT;

    private final byte[] links;
    private final int stride;
    private final int[] steps;
    private final int[] mate;
    private int size;

    /** The label of odd cell c is at c / 2. */
    private final int[] labels;

    private final int[] queue;

    /** The free even cells that have not given up. */
    private final int[] walkers;

    private int walkerCount;

    /** The odd cells that were free at the last search. */
    private final int[] targets;

    private int targetCount;

    /** {@code links} holds each cell's {@link Grid} bits, and is left unchanged. Both ends must list a link. */
    GridMatching(Grid grid, byte[] links) {
        this.links = links;
        stride = grid.stride();
        steps = grid.steps();
        mate = new int[links.length];
        int cellsOnASide = links.length / 2 + 1;
        labels = new int[cellsOnASide];
        queue = new int[cellsOnASide];
        size = matchGreedily();
        walkers = new int[cellsOnASide - size];
        targets = new int[cellsOnASide - size];
        walkerCount = listFree(walkers, 0);
        targetCount = listFree(targets, 1);

        int pushesLeft = 0;
        while (walkerCount > 0) {
            if (pushesLeft <= 0) {
                // Searching and pushing then do about equal work.
                pushesLeft = relabel();
            }
            pushesLeft -= walkerCount;
            pushAll();
        }
    }

    /** The number of matched pairs. */
    int size() {
        return size;
    }

    /** Each cell's mate, or {@link #FREE}. This is the matching's own array. */
    int[] mates() {
        return mate;
    }

    /** Picks one cell of each pair so that every link has a picked end, as König's theorem allows. */
    boolean[] vertexCover() {
        relabel();
        boolean[] cover = new boolean[mate.length];
        for (int odd = 1; odd < mate.length; odd += 2) {
            if (mate[odd] != FREE) {
                cover[labels[odd / 2] == UNREACHABLE ? odd : mate[odd]] = true;
            }
        }
        return cover;
    }

    private int matchGreedily() {
        int pairs = 0;
        for (int cell = stride; cell < links.length - stride; cell++) {
            int open = mate[cell] == FREE ? links[cell] : 0;
            boolean right = (open & Grid.RIGHT) != 0 && mate[cell + 1] == FREE;
            if (right || (open & Grid.DOWN) != 0) {
                int other = cell + (right ? 1 : stride);
                mate[cell] = other;
                mate[other] = cell;
                pairs++;
            }
        }
        return pairs;
    }

    /** Lists the free cells of one parity that have a link, and returns their number. */
    private int listFree(int[] list, int parity) {
        int count = 0;
        for (int cell = parity; cell < links.length; cell += 2) {
            if (mate[cell] == FREE) {
                list[count] = cell;
                count += isPositive(links[cell]);
            }
        }
        return count;
    }

    /** Moves every walker one step. */
    private void pushAll() {
        int kept = 0;
        for (int i = 0; i < walkerCount; i++) {
            int cell = walkers[i];
            int left = rank(cell, cell - 1, 0);
            int right = rank(cell, cell + 1, 1);
            int up = rank(cell, cell - stride, 2);
            int down = rank(cell, cell + stride, 3);
            int across = Math.min(left, right);
            int along = Math.min(up, down);
            int best = Math.min(across, along);
            if (best >> 2 >= UNREACHABLE) {
                continue;
            }
            int second = Math.min(Math.max(across, along), Math.min(Math.max(left, right), Math.max(up, down)));
            int taken = cell + steps[best & 3];
            int displaced = mate[taken];
            mate[displaced] = FREE;
            mate[taken] = cell;
            mate[cell] = taken;
            // A path from the taken cell now has to leave through another neighbour of its new mate.
            labels[taken >> 1] = Math.min((second >> 2) + 1, UNREACHABLE);
            walkers[kept] = displaced;
            kept += isPositive(displaced);
            size += 1 - isPositive(displaced);
        }
        walkerCount = kept;
    }

    /** The neighbour's label, or at least {@link #UNREACHABLE} without a link, with the direction in two low bits. */
    private int rank(int cell, int neighbour, int direction) {
        int unlinked = (~links[cell] >> direction) & 1;
        return ((labels[neighbour >> 1] | (unlinked << UNREACHABLE_BIT)) << 2) | direction;
    }

    /** Makes every label exact, and returns the number of cells that have a path. */
    private int relabel() {
        Arrays.fill(labels, UNREACHABLE);
        // A free neighbour's mate is cell 0, which must look as if it had been seen.
        labels[FREE] = 0;
        int tail = 0;
        for (int i = 0; i < targetCount; i++) {
            int cell = targets[i];
            if (mate[cell] == FREE) {
                labels[cell >> 1] = 0;
                targets[tail] = cell;
                queue[tail++] = cell;
            }
        }
        targetCount = tail;
        for (int head = 0; head < tail; head++) {
            int cell = queue[head];
            int open = links[cell];
            int label = labels[cell >> 1] + 1;
            tail = visit(mate[cell - 1], open & 1, label, tail);
            tail = visit(mate[cell + 1], (open >> 1) & 1, label, tail);
            tail = visit(mate[cell - stride], (open >> 2) & 1, label, tail);
            tail = visit(mate[cell + stride], open >> 3, label, tail);
        }
        return tail;
    }

    /** Labels and queues the cell if {@code linked} is 1 and it has no label yet. Returns the queue's new end. */
    private int visit(int cell, int linked, int label, int tail) {
        int old = labels[cell >> 1];
        int fresh = linked & (old >> UNREACHABLE_BIT);
        labels[cell >> 1] = old + ((label - old) & -fresh);
        queue[tail] = cell;
        return tail + fresh;
    }

    /** 1 for a positive number, and 0 for zero. */
    private static int isPositive(int number) {
        return -number >>> 31;
    }
}
