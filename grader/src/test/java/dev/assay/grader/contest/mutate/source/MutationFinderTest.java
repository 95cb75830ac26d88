package dev.assay.grader.contest.mutate.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.support.InputException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MutationFinderTest {
    @BeforeAll
    static void keepTheLibraryOutOfTheHomeDirectory(@TempDir Path directory) {
        System.setProperty("tree-sitter-lib", directory.toString());
    }

    /** Each mutant's whole text. */
    private static List<String> mutants(Syntax syntax, String text) {
        return SourceParser.mutations("file", text, syntax).stream()
                .map(mutation -> mutation.applyTo(text, 0, text.length()))
                .toList();
    }

    private static void assertMakes(Syntax syntax, String text, String... parts) {
        List<String> mutants = mutants(syntax, text);
        for (String part : parts) {
            assertThat(text).doesNotContain(part);
            assertThat(mutants).as(part).anyMatch(mutant -> mutant.contains(part));
        }
    }

    @Test
    void makesEveryKindOfFaultInCAndCpp() {
        String text =
                "int a[N]; long long f(int n) { for (int i = 0; i < n; i++) s = (s + min(a[i], 3)) % M; return 1LL * s-+n; }";
        for (Syntax syntax : List.of(Syntax.C, Syntax.CPP)) {
            assertMakes(
                    syntax,
                    text,
                    "i <= n",
                    "i < n - 1",
                    "s - min",
                    "max(",
                    "], 4)",
                    "i++) ;",
                    "3));",
                    "int f(",
                    "1 * s",
                    "a[N / 2]",
                    "s+ +n");
        }
    }

    @Test
    void makesEveryKindOfFaultInJava() {
        assertMakes(
                Syntax.JAVA,
                "class A { void f(int n) { long s = 7; int[] a = new int[n]; if (n >= s && n != 2) s += Math.max(n, s) % M; } }",
                "int s",
                "s = 6",
                "int[n - 1]",
                "n > s",
                "s || n",
                "s -= M",
                "Math.min",
                "(n, s);",
                "2) ;");
    }

    @Test
    void makesEveryKindOfFaultInPython() {
        assertMakes(
                Syntax.PYTHON,
                "a = [0] * n\nfor i in range(n << 1):\n    if 0 < i <= k and i:\n        s = max(s, -i) % 1000\n",
                "* (n - 1)",
                "range((n << 1) + 1)",
                "0 <= i",
                "i < k",
                "k or i",
                "min(",
                "+i",
                "i)\n",
                "% 500",
                "  pass\n");
    }

    @Test
    void leavesCommentsStringsAssertionsAndTemplatesAlone() {
        assertThat(
                        mutants(
                                Syntax.CPP,
                                "#include <map>\n// \u00c3\u00a9 < 1\nmap<int, int> m; auto s = \"1 < 2\"; char c = '1'; void f() { assert(a < 1); }"))
                .isEmpty();
        assertThat(mutants(Syntax.JAVA, "class A { /* 1 < 2 */ List<String> s = of(\"1\" + x); }"))
                .isEmpty();
        assertThat(mutants(
                        Syntax.PYTHON, "def f():\n    '''1 < 2'''\n    assert a < 1  # 3\n    return f'{a + 1}' + b\n"))
                .isEmpty();
    }

    @Test
    void bytesOutsideAsciiDoNotShiftAChange() {
        assertThat(mutants(Syntax.C, "/* \u00f0\u009f\u0098\u0080 \u00ff */ int a = 0;"))
                .containsExactly(
                        "/* \u00f0\u009f\u0098\u0080 \u00ff */ int a = 1;",
                        "/* \u00f0\u009f\u0098\u0080 \u00ff */ int a = -1;");
    }

    @Test
    void refusesDeepNesting() {
        assertThatThrownBy(() -> mutants(Syntax.C, "int a = " + "(".repeat(500) + "1" + ")".repeat(500) + ";"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("400 deep");
    }

    @Test
    void zeroAlsoGoesDownAndUnusedConstantsAreLeftAlone() {
        assertMakes(Syntax.C, "int f(int a) { return a-0 + (a > 0); }", "a- -1", "a > -1", "a > 1");
        assertThat(mutants(Syntax.CPP, "#define MOD 1000\nconst long long inf = 1e18;\n"))
                .isEmpty();
        assertThat(mutants(Syntax.JAVA, "class A { static final long big = 5; }"))
                .isEmpty();
        assertThat(mutants(Syntax.PYTHON, "MOD = 1000\n")).isEmpty();
        assertMakes(Syntax.PYTHON, "MOD = 1000\nprint(MOD)\n", "MOD = 999");
    }
}
