package dev.assay.grader.program.source;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Takes from {@code node_modules} only the packages that a program loads. Test tools alone can be many thousand files. */
final class NodeModules {

    private NodeModules() {}

    /** {@code parts} are the program's own sources. */
    static void addUsed(SourceGraph graph, Set<String> parts) throws IOException {
        SourceFiles files = graph.files();
        Deque<String> waiting = new ArrayDeque<>();
        for (String part : files.hasNodeModules() ? parts : Set.<String>of()) {
            waiting.addAll(graph.text(part).quotedNames);
        }
        Set<String> seen = new HashSet<>();
        while (!waiting.isEmpty()) {
            String name = waiting.remove();
            for (String place : seen.add(name) ? files.addNodeModule(name) : List.<String>of()) {
                if (place.endsWith("/package.json")) {
                    Manifests.ofPackageJson(files.file(place), "dependencies")
                            .keySet()
                            .forEach(dependency -> waiting.add(dependency.split("/", 2)[0]));
                }
            }
        }
    }
}
