package dev.assay.bench.testdata;

import dev.assay.bench.inputs.Graph;
import java.util.Random;

/** One case of a suite, with the graph whose matching decides it. */
record TestCase(String name, String input, String expected, Graph graph) {
    /** Seeded by the case's name, so adding a case changes no other. The JDK's specification fixes both functions. */
    static Random randomFor(String name) {
        return new Random(name.hashCode());
    }
}
