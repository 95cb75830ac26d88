package dev.assay.grader.program.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuickBuildRulesTest {
    private static final String INCLUDE = "#include <bits/stdc++.h>\n";

    private static List<String> words(String line) {
        return List.of(line.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n\t ", "// #define A\n", "/* a\n#define A\n*/ /**/", "// a \\ b\r"})
    void commentsMayComeBeforeTheFirstInclude(String before) {
        assertThat(FirstInclude.in(before + INCLUDE)).isEqualTo("bits/stdc++.h");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"#define A\n", "#pragma GCC optimize(3)\n", "int a;\n", "// \\\n", "// ??/ \n", "/*/", "//"})
    void nothingElseMay(String before) {
        assertThat(FirstInclude.in(before + INCLUDE)).isEmpty();
    }

    @Test
    void aHeaderGetsTheCompilersFlagsAndNotTheLinkers() {
        assertThat(CommonHeader.flagsOf(words("{tool} -O2 -DJUDGE -static -o out {sources} -lgmp")))
                .contains(List.of("-O2", "-DJUDGE"));
        for (String line : List.of("{tool} -include a.h {sources}", "{tool} -Iinc {sources}", "make -s")) {
            assertThat(CommonHeader.flagsOf(words(line))).as(line).isEmpty();
        }
    }

    @Test
    void javacIsSharedOnlyIfItLoadsNoCode() {
        assertThat(JavacCommand.parse(words("{tool} -J-Xmx1g --release 11 -proc:none -d . {sources}")))
                .contains(new JavacCommand(List.of("-Xmx1g"), List.of("--release", "11", "-proc:none")));
        for (String flags :
                List.of("-d .", "-proc:none -d out", "-proc:none -d . -cp lib", "-proc:none -d . -Xplugin:A")) {
            assertThat(JavacCommand.parse(words("{tool} " + flags + " {sources}")))
                    .as(flags)
                    .isEmpty();
        }
    }
}
