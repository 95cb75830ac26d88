package dev.assay.grader.contest.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.contest.ctd.Grammar;
import dev.assay.grader.contest.ctd.InputMatcher;
import dev.assay.grader.contest.stress.grammar.GrammarInputs;
import dev.assay.grader.contest.stress.text.CaseChanger;
import dev.assay.grader.contest.stress.text.InputText;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GeneratedInputsTest {
    private static final String LIST = "INT(1, 10^5, n) NEWLINE REP(n, SPACE) INT(-10^9, 10^9) END NEWLINE";

    static GrammarInputs inputsOf(String grammar) {
        return new GrammarInputs(new InputMatcher(Grammar.parse(grammar), Duration.ofSeconds(10)));
    }

    private static List<String> valid(GrammarInputs grammar, int count, InputSources.TextMaker maker) {
        SplittableRandom random = new SplittableRandom(1);
        return IntStream.range(0, count)
                .mapToObj(index -> maker.make(random, Inputs.sizeAt(index, 1000, random)))
                .flatMap(Optional::stream)
                .filter(text -> grammar.parse(text).isPresent())
                .toList();
    }

    @Test
    void mostInputsOfEachKindOfGrammarAreValidAndManyDiffer() {
        for (String grammar : List.of(
                LIST,
                "INT(1, 5000, n) NEWLINE REGEX(\"[a-c]{1,5000}\", s) NEWLINE ASSERT(n == STRLEN(s))",
                "INT(1, 999, n) NEWLINE REPI(i, n, SPACE) INT(1, n, p[i]) END NEWLINE ASSERT(UNIQUE(p))",
                "INT(2, 99, n) SPACE INT(1, n - 1, m) NEWLINE REPI(i, m) INT(1, n, a[i]) SPACE INT(1, n, b[i]) NEWLINE ASSERT(a[i] != b[i]) END ASSERT(UNIQUE(a, b))",
                "INT(1, 300, n) NEWLINE SET(last = 0) REP(n) INT(last + 1, 400, last) NEWLINE END",
                "INT(1, 99, n) NEWLINE SET(sum = 0) REP(n) INT(1, 10^8, w) NEWLINE SET(sum = sum + w) END ASSERT(sum <= 10^8)",
                "WHILE(!ISEOF) IF(MATCH(\"+\")) STRING(\"+ \") INT(0, 10^30) ELSE REGEX(\"pop|top(s|[1-9][0-9]?)\") END NEWLINE END",
                "FLOAT(-1.5, 1000) SPACE FLOATP(0.01, 0.99, 2, 2) SPACE FLOATP(1, 500, 1, 3, x, SCIENTIFIC) NEWLINE")) {
            GrammarInputs inputs = inputsOf(grammar);
            List<String> texts = valid(inputs, 100, inputs::random);
            assertThat(texts.size()).as(grammar).isGreaterThan(85);
            assertThat(Set.copyOf(texts).size()).as(grammar).isGreaterThan(30);
        }
    }

    @Test
    void inputsStartSmallGrowReachBothBoundsAndRepeatWithTheSeed() {
        GrammarInputs inputs = inputsOf(LIST);
        List<String> texts = valid(inputs, 600, inputs::random);
        assertThat(texts.subList(0, 10)).allMatch(text -> text.split("\\s").length <= 6);
        assertThat(texts)
                .anyMatch(text -> text.startsWith("1000\n"))
                .anyMatch(text -> text.contains(" -1000000000 "))
                .anyMatch(text -> text.contains(" 1000000000 1000000000 "))
                .isEqualTo(valid(inputs, 600, inputs::random));
    }

    @Test
    void aGrammarWithNoInputEnds() {
        for (String grammar :
                List.of("INT(1, 9, n) ASSERT(n * n == 7)", "WHILE(1 == 1) SPACE END", "INT(1, unknown)")) {
            assertThat(inputsOf(grammar).random(new SplittableRandom(1), 5)).isEmpty();
        }
    }

    @Test
    void changesToCasesGiveValidInputsOfOtherLengths() {
        CaseChanger changer = new CaseChanger(List.of("3\n5 -2 7\n", "5\n1 2 3 4 1000000000\n"));
        List<String> texts = valid(inputsOf(LIST), 300, (random, size) -> Optional.of(changer.random(random, size)));
        assertThat(Set.copyOf(texts).size()).isGreaterThan(60);
        assertThat(texts).anyMatch(text -> text.startsWith("1\n")).anyMatch(text -> text.split(" ").length > 10);
    }

    @Test
    void anyTextCanBeChangedAndShrunk() {
        SplittableRandom random = new SplittableRandom(2);
        for (int i = 0; i < 500; i++) {
            String text = random.ints(random.nextInt(20), 0, 12)
                    .mapToObj(at -> "01223  \n\n\n-.".substring(at, at + 1))
                    .collect(Collectors.joining());
            String changed = new CaseChanger(List.of(text)).random(random, 1 + i % 9);
            assertThat(InputText.of(changed).text()).isEqualTo(changed);
            assertThat(TextShrinker.shrink(text, List.of(), smaller -> random.nextInt(5) == 0, () -> false))
                    .hasSizeLessThanOrEqualTo(text.length());
        }
    }

    @Test
    void vastBoundsAndCountsGiveShortInputs() {
        for (String grammar : List.of(
                "FLOAT(1e-999999, 1e999999)", "REGEX(\"[^a]?{999999999}\")", "REGEX(\"((a?){999}){999}{999}\")")) {
            GrammarInputs inputs = inputsOf(grammar);
            for (int seed = 0; seed < 10; seed++) {
                assertThat(inputs.random(new SplittableRandom(seed), 5).orElseThrow())
                        .hasSizeLessThan(2000);
            }
        }
    }
}
