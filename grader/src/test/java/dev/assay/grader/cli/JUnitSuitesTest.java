package dev.assay.grader.cli;

import static dev.assay.grader.cli.UnitTestsTest.of;
import static dev.assay.grader.cli.UnitTestsTest.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Suites of JUnit 5 and JUnit 4 tests. */
@Tag("slow")
class JUnitSuitesTest {
    private static final String HALF = "static int half(int n) { return n / 2; }";

    private final Assay assay;

    JUnitSuitesTest(@TempDir Path home) {
        assay = new Assay(home);
        assay.write("hw/src/test/java/hw/CalcTest.java", """
                package hw;
                import static org.junit.jupiter.api.Assertions.*;
                class CalcTest {
                    Calc calc = new Calc();
                    @org.junit.jupiter.params.ParameterizedTest
                    @org.junit.jupiter.params.provider.ValueSource(ints = {1, 2, 3})
                    @org.junit.jupiter.api.Disabled("Remove to run test")
                    void doubles(int n) { assertEquals(2 * n, calc.twice(n)); }
                }
                """);
        assay.write("hw/src/test/java/hw/HalfTest.java", """
                package hw;
                public class HalfTest {
                    @org.junit.Test
                    public void halves() { org.junit.Assert.assertEquals(21, Calc.half(42)); }
                }
                """);
    }

    /** A submission that is right but for what it does when n is 2. */
    private void student(String name, String statement, String more) {
        assay.write(
                "class/" + name + "/src/main/java/hw/Calc.java",
                "package hw;\npublic class Calc {\nint twice(int n) {\nif (n == 2) { " + statement
                        + " }\nreturn 2 * n; }\n" + more + "}\n");
    }

    private Assay.Run grade(Object... more) {
        return assay.saving("grade", assay.path("hw"), "--solutions", assay.path("class"), List.of(more));
    }

    @Test
    void listsTestsWithNoSolutionAndFailsOnlyTheClassThatDoesNotCompile() {
        student("ann", "System.out.println(\"thinking\"); System.out.close(); return 5;", "");
        assay.write("class/ann/src/test/java/hw/HalfTest.java", "package hw; public class HalfTest {}");

        Assay.Run run = grade();

        List<CaseResult> results = of(run, "ann");
        assertThat(results)
                .as(run.err())
                .extracting(CaseResult::caseName)
                .containsExactly(
                        "CalcTest.doubles[1]", "CalcTest.doubles[2]", "CalcTest.doubles[3]", "HalfTest.halves");
        assertThat(verdicts(run, "ann")).isEqualTo("AC WA AC CE");
        assertThat(results.get(1).detail().difference().actual().lines()).containsExactly("5");
        assertThat(results.get(3).message()).contains("half(int)").doesNotContain("42");
    }

    @Tag("extended")
    @Test
    void aMissingLibraryIsTheSuitesFault() {
        assay.write("hw/src/test/java/hw/MoreTest.java", """
                package hw;
                import static org.mockito.Mockito.mock;
                class MoreTest { @org.junit.jupiter.api.Test void mocks() { mock(Calc.class); } }
                """);
        student("ann", "", HALF);

        Assay.Run run = grade();

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("org.mockito", "lib/");
    }

    @Tag("extended")
    @Test
    void listsEveryKindOfTestWithItsMarks() {
        assay.write("hw/src/test/java/hw/GradedTest.java", """
                package hw;
                @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
                @interface GradedTest { double max_score(); }
                """);
        assay.write("hw/src/test/java/hw/KindsTest.java", """
                package hw;
                import org.junit.jupiter.api.*;
                class KindsTest {
                    @Nested class Inner { @GradedTest(max_score = 2.5) @Test void inside() {} }
                    @Disabled @Test void off() {}
                    @TestFactory java.util.List<DynamicTest> made() {
                        return java.util.List.of(DynamicTest.dynamicTest("one", () -> Calc.half(1)));
                    }
                }
                """);
        assay.write("hw/src/test/java/hw/OldTest.java", """
                package hw;
                import org.junit.runners.Parameterized;
                @org.junit.runner.RunWith(Parameterized.class)
                public class OldTest {
                    @Parameterized.Parameters public static Object[] all() { return new Object[] {1, 2}; }
                    @Parameterized.Parameter public int n;
                    @org.junit.Test public void each() { org.junit.Assert.assertEquals(2 * n, new Calc().twice(n)); }
                }
                """);
        assay.write(
                "hw/solution/Calc.java", "package hw; class Calc { int twice(int n) { return 2 * n; } " + HALF + "}");
        student("ann", "return 0;", HALF);

        Assay.Run run = grade("--cases", "{Kinds,Old}*");

        assertThat(of(run, "ann"))
                .as(run.err())
                .extracting(result -> result.caseName() + " " + result.verdict())
                .containsExactly(
                        "KindsTest.made[1] AC",
                        "KindsTest.Inner.inside AC",
                        "OldTest.each[0] AC",
                        "OldTest.each[1] WA");
        assertThat(run.results().solutions().get(0).score()).isEqualTo(2.5);
    }

    @Tag("extended")
    @Test
    void aTestThatEndsItsProcessFailsAlone() {
        student("right", "", HALF);
        student("raises", "return 1 / (n - 2);", HALF);
        student("exits", "System.exit(0);", HALF);
        student("loops", "for (long end = System.nanoTime() + 30_000_000_000L; System.nanoTime() < end; ) {}", HALF);
        student("grows", "return new int[200_000_000].length;", HALF);
        student("typo", "retrun 4;", HALF);
        student("shadows", "", HALF + "} class Assertions {");

        Assay.Run run = grade();

        assertThat(verdicts(run, "right")).isEqualTo("AC AC AC AC");
        assertThat(verdicts(run, "raises")).isEqualTo("AC RTE AC AC");
        assertThat(of(run, "raises").get(1).message()).contains("ArithmeticException", "Calc.java:4");
        assertThat(verdicts(run, "exits")).isEqualTo("AC RTE AC AC");
        assertThat(verdicts(run, "loops")).isEqualTo("AC TLE AC AC");
        assertThat(verdicts(run, "grows")).isEqualTo("AC MLE AC AC");
        assertThat(verdicts(run, "typo")).isEqualTo("CE CE CE CE");
        assertThat(verdicts(run, "shadows")).isEqualTo("CE CE CE CE");
    }

    @Tag("extended")
    @Test
    void theSuitesHamcrestComesFirstAndEachSubmissionCompilesAlone() {
        Path source = assay.write(
                "Matcher.java", "package org.hamcrest; public interface Matcher { static int later() { return 1; } }");
        assay.write("hw/lib/README", "");
        String classes = assay.path("classes").toString();
        ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, "-d", classes, source.toString());
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "cf",
                        assay.path("hw/lib/hamcrest-2.2.jar").toString(),
                        "-C",
                        classes,
                        ".");
        assay.write("hw/src/test/java/hw/HalfTest.java", """
                package hw;
                class HalfTest { @org.junit.jupiter.api.Test void halves() {
                    assert Calc.half(2) == org.hamcrest.Matcher.later(); } }
                """);
        student("ann", "new Helper();", HALF);
        assay.write("class/ann/src/main/java/hw/Helper.java", "package hw; class Helper {}");
        student("bob", "new Helper();", HALF);

        Assay.Run run = grade("-j", "1");

        assertThat(verdicts(run, "ann")).as(run.err()).isEqualTo("AC AC AC AC");
        assertThat(verdicts(run, "bob")).isEqualTo("CE CE CE CE");
    }

    @Tag("extended")
    @Test
    void onlyHiddenTestsGetTheirResources() {
        assay.write("hw/src/test/resources/six.txt", "6");
        assay.write("hw/src/test/java/hidden/SixTest.java", """
                package hw;
                class SixTest { @org.junit.jupiter.api.Test void reads() throws Exception {
                    assert SixTest.class.getResourceAsStream("/six.txt").read() == '0' + new Calc().twice(3); } }
                """);
        student("ann", "if (getClass().getResource(\"/six.txt\") != null) return 0;", HALF);

        assertThat(verdicts(grade(), "ann")).isEqualTo("AC AC AC AC AC");
    }

    @Tag("extended")
    @Test
    void keepsHiddenClassesHiddenAndTheClassUnderTest() {
        assay.write("hw/src/test/java/hidden/All.java", """
                package hw;
                class ExtraTest { @org.junit.jupiter.api.Test void extra() { Calc.secretName(); } }
                """);
        assay.write("hw/src/test/java/hw/Util.java", "package hw; class Util { static void go() { Calc.third(); } }");
        assay.write("hw/src/test/java/hw/UtilTest.java", """
                package hw;
                class UtilTest { @org.junit.jupiter.api.Test void goes() { Util.go(); } }
                """);
        student("ann", "", HALF + " @org.junit.Test public void mine() {}");

        Assay.Run run = grade();

        assertThat(verdicts(run, "ann")).as(run.err()).isEqualTo("AC AC AC CE AC CE");
        assertThat(run.results().suites().get(0).cases().get(3).hidden()).isTrue();
        assertThat(of(run, "ann").get(5).message()).contains("third()").doesNotContain("secretName");
    }
}
