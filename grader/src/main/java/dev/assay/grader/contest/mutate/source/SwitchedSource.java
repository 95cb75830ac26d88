package dev.assay.grader.contest.mutate.source;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * One C, C++ or Java source that holds many mutants, so that it is compiled once. The variable {@link #VARIABLE} chooses
 * among them at run time: 0 is the original, and 1 the first mutation.
 */
public final class SwitchedSource {
    public static final String VARIABLE = "ASSAY_MUTANT";

    /** It includes no header and avoids the word int, since programs define their own abs, and int as a macro. */
    private static final String C_SELECTOR = """

            extern char *assay_getenv(const char *)
            #ifdef __APPLE__
            __asm__("_getenv");
            #else
            __asm__("getenv");
            #endif
            static unsigned assay_mutant;
            __attribute__((constructor(101))) static void assay_select(void) {
                const char *assay_digit = assay_getenv("ASSAY_MUTANT");
                while (*assay_digit) assay_mutant = 10 * assay_mutant + (unsigned) (*assay_digit++ - '0');
            }
            """;

    private static final String JAVA_SELECTOR = """

            final class AssayMutant {
                static final int ID = java.lang.Integer.parseInt(java.lang.System.getenv("ASSAY_MUTANT"));
            }
            """;

    private final String original;
    private final Syntax syntax;
    private final List<Mutation> mutations;
    private final StringBuilder out = new StringBuilder();
    private final int[] firstLines;
    private final int[] lastLines;
    private int line = 1;

    /** The indexes of the mutations at each site. A site comes before those inside it. */
    private final TreeMap<Mutation.Site, List<Integer>> unwritten =
            new TreeMap<>(Comparator.comparingInt(Mutation.Site::start)
                    .thenComparingInt(site -> -site.end())
                    .thenComparing(site -> !site.isStatement()));

    /** There is at least one mutation, and each has a site. */
    public SwitchedSource(String original, Syntax syntax, List<Mutation> mutations) {
        this.original = original;
        this.syntax = syntax;
        this.mutations = mutations;
        this.firstLines = new int[mutations.size()];
        this.lastLines = new int[mutations.size()];
        for (int i = 0; i < mutations.size(); i++) {
            unwritten
                    .computeIfAbsent(requireNonNull(mutations.get(i).site()), site -> new ArrayList<>())
                    .add(i);
        }
        // The selector comes after the includes, so that a precompiled header can still be used.
        int first = unwritten.firstKey().declarationStart();
        write(original.substring(0, first) + (syntax.isC() ? C_SELECTOR : ""));
        writeRange(first, original.length());
        write(syntax.isC() ? "" : JAVA_SELECTOR);
    }

    public String text() {
        return out.toString();
    }

    /** The mutations that stand on any of these lines of {@link #text}. */
    public List<Mutation> onLines(Set<Integer> lines) {
        List<Mutation> found = new ArrayList<>();
        for (int i = 0; i < mutations.size(); i++) {
            int index = i;
            if (lines.stream().anyMatch(one -> one >= firstLines[index] && one <= lastLines[index])) {
                found.add(mutations.get(i));
            }
        }
        return found;
    }

    private void writeRange(int from, int to) {
        int at = from;
        while (!unwritten.isEmpty() && unwritten.firstKey().start() < to) {
            Map.Entry<Mutation.Site, List<Integer>> next = unwritten.pollFirstEntry();
            write(original.substring(at, next.getKey().start()));
            writeSite(next.getKey(), next.getValue());
            at = next.getKey().end();
        }
        write(original.substring(at, to));
    }

    private void writeSite(Mutation.Site site, List<Integer> indexes) {
        int firstLine = line;
        write(site.isStatement() ? "{ " : "(");
        for (int index : indexes) {
            String chosen = syntax.isC()
                    ? "__builtin_expect(assay_mutant == " + (index + 1) + ", 0)"
                    : "AssayMutant.ID == " + (index + 1);
            String mutated = mutations.get(index).applyTo(original, site.start(), site.end());
            write(
                    site.isStatement()
                            ? "if (" + chosen + ") { " + mutated + " } else "
                            : chosen + " ? (" + mutated + ") : ");
        }
        write(site.isStatement() ? "" : "(");
        writeRange(site.start(), site.end());
        write(site.isStatement() ? " }" : "))");
        for (int index : indexes) {
            firstLines[index] = firstLine;
            lastLines[index] = line;
        }
    }

    private void write(String part) {
        out.append(part);
        line += (int) part.chars().filter(c -> c == '\n').count();
    }
}
