package dev.assay.grader.support;

import java.util.Set;

/** Keeps the names of programs and benchmarks apart. */
public final class UniqueNames {
    private UniqueNames() {}

    /** Returns the name, with a number added if it is taken already, and adds the result to {@code taken}. */
    public static String claim(String name, Set<String> taken) {
        String candidate = name;
        for (int number = 2; !taken.add(candidate); number++) {
            candidate = name + " (" + number + ")";
        }
        return candidate;
    }
}
