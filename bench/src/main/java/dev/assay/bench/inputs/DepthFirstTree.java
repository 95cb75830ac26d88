package dev.assay.bench.inputs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A random depth-first search. Its branches are long walks that never cross themselves, and a leaf's neighbours are all
 * on its own branch, so the walk to a leaf cannot be continued.
 */
final class DepthFirstTree {
    private static final int UNSEEN = -1;

    private final int[] parent;
    private final int[] depth;
    private final boolean[] hasChild;
    private final List<Integer> visited = new ArrayList<>();

    /** Searches until everything in reach is seen, or a branch is {@code maxDepth} steps long. */
    DepthFirstTree(Graph graph, int root, int maxDepth, Random random) {
        parent = new int[graph.vertexCount()];
        depth = new int[parent.length];
        hasChild = new boolean[parent.length];
        Arrays.fill(parent, UNSEEN);
        parent[root] = root;
        visited.add(root);
        int vertex = root;
        while (depth[vertex] < maxDepth) {
            int[] unseen = Arrays.stream(graph.neighbours(vertex))
                    .filter(neighbour -> parent[neighbour] == UNSEEN)
                    .toArray();
            if (unseen.length > 0) {
                int child = unseen[random.nextInt(unseen.length)];
                parent[child] = vertex;
                depth[child] = depth[vertex] + 1;
                hasChild[vertex] = true;
                visited.add(child);
                vertex = child;
            } else if (vertex == root) {
                break;
            } else {
                vertex = parent[vertex];
            }
        }
    }

    int parent(int vertex) {
        return parent[vertex];
    }

    /** The longest walk down from the root with an even number of steps; a {@code finished} one ends in a leaf. */
    List<Integer> longestEvenWalk(Graph graph, boolean finished) {
        int end = visited.get(0);
        for (int vertex : visited) {
            if (depth[vertex] % 2 == 0 && depth[vertex] > depth[end] && (!finished || isStuck(graph, vertex))) {
                end = vertex;
            }
        }
        List<Integer> walk = new ArrayList<>(List.of(end));
        for (int vertex = end; depth[vertex] > 0; vertex = parent[vertex]) {
            walk.add(parent[vertex]);
        }
        Collections.reverse(walk);
        return walk;
    }

    private boolean isStuck(Graph graph, int vertex) {
        return !hasChild[vertex] && Arrays.stream(graph.neighbours(vertex)).noneMatch(other -> parent[other] == UNSEEN);
    }
}
