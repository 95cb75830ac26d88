package dev.assay.grader.suite;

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
        List<Glob> globs = new ArrayList<>();
        List<Diagnostic> faults = new ArrayList<>();
        for (String pattern : patterns) {
            Glob glob = Glob.of(pattern);
            if (!matchesAny(glob, suites)) {
                glob = Glob.of("**/" + pattern + (pattern.endsWith("/") ? "**" : "{,/**}"));
            }
            if (!matchesAny(glob, suites)) {
                List<String> names = suites.stream()
                        .flatMap(suite -> suite.cases().stream())
                        .map(TestCase::name)
                        .toList();
                faults.add(new Diagnostic(
                        where, "no case matches " + Text.quote(pattern), "match names such as " + Text.some(names, 5)));
            }
            globs.add(glob);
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

    private static boolean matches(List<Glob> globs, TestCase test) {
        for (Glob glob : globs) {
            if (glob.matches(test.name())) {
                return true;
            }
        }
        return false;
    }

    private static boolean matchesAny(Glob glob, List<Suite> suites) {
        return suites.stream().flatMap(suite -> suite.cases().stream()).anyMatch(test -> glob.matches(test.name()));
    }
}
