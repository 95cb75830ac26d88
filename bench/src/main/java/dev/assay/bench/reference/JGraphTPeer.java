package dev.assay.bench.reference;

import dev.assay.bench.inputs.Graph;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jgrapht.alg.matching.HopcroftKarpMaximumCardinalityBipartiteMatching;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;

/** JGraphT's Hopcroft-Karp. The graph is built once, so that {@link #matchingSize()} does nothing but match. */
public final class JGraphTPeer {
    private final SimpleGraph<Integer, DefaultEdge> graph = new SimpleGraph<>(DefaultEdge.class);
    private final Set<Integer> even = new LinkedHashSet<>();
    private final Set<Integer> odd = new LinkedHashSet<>();

    public JGraphTPeer(Graph source) {
        for (int vertex = 0; vertex < source.vertexCount(); vertex++) {
            graph.addVertex(vertex);
            (source.side(vertex) == 0 ? even : odd).add(vertex);
        }
        for (int vertex : even) {
            for (int neighbour : source.neighbours(vertex)) {
                graph.addEdge(vertex, neighbour);
            }
        }
    }

    public int matchingSize() {
        return new HopcroftKarpMaximumCardinalityBipartiteMatching<>(graph, even, odd)
                .getMatching()
                .getEdges()
                .size();
    }
}
