package dev.assay.grader.suite;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.List;

/** Applies the {@code cases} setting. */
public final class CaseSelection {
    private CaseSelection() {}

    /**
     * Keeps the cases that some pattern matches, and the suites that still have one or never had any. A pattern that
     * matches no whole name may match folders in a name, or the end of a name.
     *
     * @throws InputException if a pattern matches nothing
     */
    public static List<Suite> apply(List<Suite> suites, List<String> patterns, String where) {
        List<String> names = suites.stream()
                .flatMap(suite -> suite.cases().stream())
                .map(TestCase::name)
                .toList();
        List<Glob> globs = new ArrayList<>();
        List<Diagnostic> faults = new ArrayList<>();
        for (String pattern : patterns) {
            try {
                globs.add(resolve(pattern, names));
            } catch (BadValueException e) {
                faults.add(e.at(where));
            }
        }
        if (!faults.isEmpty()) {
            throw new InputException(faults);
        }
        List<Suite> kept = new ArrayList<>();
        for (Suite suite : suites) {
            List<TestCase> cases =
                    suite.cases().stream().filter(test -> matches(globs, test)).toList();
            if (!cases.isEmpty() || suite.cases().isEmpty()) {
                kept.add(suite.with(cases, suite.referenceSolutions(), suite.findings()));
            }
        }
        return kept;
    }

    /** Whether a pattern matches the whole name, a folder in it, or its end. */
    public static boolean canMatch(String pattern, String name) {
        return asPart(pattern).matches(name);
    }

    private static Glob asPart(String pattern) {
        return Glob.of("**/" + pattern + (pattern.endsWith("/") ? "**" : "{,/**}"));
    }

    private static boolean matches(List<Glob> globs, TestCase test) {
        for (Glob glob : globs) {
            if (glob.matches(test.name())) {
                return true;
            }
        }
        return false;
    }

    /**
     * What a pattern means among these names of cases.
     *
     * @throws BadValueException if it matches none
     */
    public static Glob resolve(String pattern, List<String> names) {
        Glob whole = Glob.of(pattern);
        if (names.stream().anyMatch(whole::matches)) {
            return whole;
        }
        Glob part = asPart(pattern);
        if (names.stream().anyMatch(part::matches)) {
            return part;
        }
        throw new BadValueException(
                "no case matches " + Text.quote(pattern), "match names such as " + Text.some(names, 5));
    }
}
