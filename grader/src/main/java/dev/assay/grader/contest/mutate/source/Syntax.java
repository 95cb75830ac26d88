package dev.assay.grader.contest.mutate.source;

import java.util.List;
import java.util.Optional;

/** The languages that can be mutated. */
public enum Syntax {
    C("c"),
    CPP("cpp"),
    JAVA("java"),
    PYTHON("python", "python2", "pypy3", "pypy2");

    private final String ids;

    Syntax(String... languageIds) {
        this.ids = String.join(" ", languageIds);
    }

    /** The syntax of a row of the language table. */
    public static Optional<Syntax> of(String languageId) {
        for (Syntax syntax : values()) {
            if (List.of(syntax.ids.split(" ")).contains(languageId)) {
                return Optional.of(syntax);
            }
        }
        return Optional.empty();
    }

    /** C and C++ count as one, since C++ programs have headers that are named like those of C. */
    public boolean isLike(Syntax other) {
        return this == other || (isC() && other.isC());
    }

    boolean isC() {
        return this == C || this == CPP;
    }
}
