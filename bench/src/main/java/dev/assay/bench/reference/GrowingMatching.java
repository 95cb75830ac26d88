package dev.assay.bench.reference;

import dev.assay.bench.inputs.BunnyInput;
import dev.assay.bench.inputs.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Reference answers by textbook augmenting paths, for inputs on which JGraphT would take minutes. Where the solver
 * removes squares as a game goes on, this plays the game backwards and adds them.
 */
public final class GrowingMatching {
    private static final int NONE = -1;

    private final Graph graph;
    private final boolean[] absent;
    private final int[] mate;
    private final int[] cameFrom;
    private final int[] seenInSearch;
    private final int[] queue;
    private final int[] presentOnSide = new int[2];
    private int search;
    private int size;

    private GrowingMatching(Graph graph, List<Integer> leftOut) {
        this.graph = graph;
        int count = graph.vertexCount();
        absent = new boolean[count];
        mate = new int[count];
        cameFrom = new int[count];
        seenInSearch = new int[count];
        queue = new int[count];
        Arrays.fill(mate, NONE);
        leftOut.forEach(vertex -> absent[vertex] = true);
        for (int vertex = 0; vertex < count; vertex++) {
            presentOnSide[graph.side(vertex)] += absent[vertex] ? 0 : 1;
        }
        // Searches of one pass share their marks. A pass in which all fail proves the matching maximum.
        int before;
        do {
            before = size;
            search++;
            for (int vertex = 0; vertex < count; vertex++) {
                if (mate[vertex] == NONE && !absent[vertex] && graph.side(vertex) == 0) {
                    augment(vertex);
                }
            }
        } while (size > before);
    }

    public static int matchingSize(Graph graph) {
        return new GrowingMatching(graph, List.of()).size;
    }

    /** A position is won for the mover exactly when adding the gap's square enlarges the maximum matching. */
    public static List<Integer> mistakes(BunnyInput game) {
        var matching = new GrowingMatching(game.graph(), game.gaps());
        List<Integer> mistakes = new ArrayList<>();
        boolean nextMoverWins = false;
        for (int turn = game.gaps().size() - 1; turn >= 0; turn--) {
            boolean moverWins = matching.add(game.gaps().get(turn));
            if (turn % 2 == 0 && moverWins && nextMoverWins) {
                mistakes.add(turn / 2 + 1);
            }
            nextMoverWins = moverWins;
        }
        Collections.reverse(mistakes);
        return mistakes;
    }

    private boolean add(int vertex) {
        absent[vertex] = false;
        presentOnSide[graph.side(vertex)]++;
        search++;
        return presentOnSide[1 - graph.side(vertex)] > size && augment(vertex);
    }

    private boolean augment(int root) {
        int tail = 0;
        queue[tail++] = root;
        for (int head = 0; head < tail; head++) {
            for (int neighbour : graph.neighbours(queue[head])) {
                if (absent[neighbour] || seenInSearch[neighbour] == search) {
                    continue;
                }
                seenInSearch[neighbour] = search;
                cameFrom[neighbour] = queue[head];
                if (mate[neighbour] == NONE) {
                    rematch(neighbour);
                    return true;
                }
                queue[tail++] = mate[neighbour];
            }
        }
        return false;
    }

    private void rematch(int end) {
        int vertex = end;
        while (vertex != NONE) {
            int previous = cameFrom[vertex];
            int displaced = mate[previous];
            mate[previous] = vertex;
            mate[vertex] = previous;
            vertex = displaced;
        }
        size++;
    }
}
