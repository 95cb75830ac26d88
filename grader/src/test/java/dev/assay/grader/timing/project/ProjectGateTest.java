package dev.assay.grader.timing.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.cli.GitFolder;
import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.support.Shell;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gate with no flag about the project, and the real build tools. The change allocates, so no time is asserted. */
@Tag("slow")
@Tag("extended")
class ProjectGateTest {
    private static final List<Object> SHORT = List.of("--runs", 1, "--", "-wi", 0, "-i", 1, "-r", "50ms");
    private static final String JMH =
            "<groupId>org.openjdk.jmh</groupId><artifactId>jmh-core</artifactId><version>1.37</version>";

    private Path home;
    private Assay assay;

    @BeforeEach
    void writeTheLibrary(@TempDir Path folder) throws Exception {
        home = Files.createDirectory(folder.toRealPath().resolve("project"));
        assay = new Assay(home)
                .with("ASSAY_CACHE", folder.resolve("cache"))
                .with("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .with("GITHUB_BASE_REF", "")
                .with("CI_MERGE_REQUEST_DIFF_BASE_SHA", "");
        assay.write(".gitignore", "*.json\n");
        library(1000, "");
    }

    private static void need(String program) {
        assumeFalse(
                ShellPrograms.search(program, System.getenv("PATH"), Path.of("/"))
                        .isEmpty(),
                program);
    }

    private void library(int bytes, String more) {
        assay.write(
                "lib/src/main/java/p/Work.java",
                "package p; public class Work { public static Object run() { return new byte[%d]; } %s }"
                        .formatted(bytes, more));
    }

    private void benchmarks(String set, String methods) {
        assay.write(
                "perf/src/" + set + "/java/q/Bench.java",
                "package q; import org.openjdk.jmh.annotations.*; public class Bench { " + methods + " }");
    }

    private void pom(String folder, String name, String rest) {
        assay.write(folder + "pom.xml", """
                <project><modelVersion>4.0.0</modelVersion>
                  <groupId>dev.assay.sample</groupId><artifactId>%s</artifactId><version>1-SNAPSHOT</version>
                  <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
                  %s
                </project>""".formatted(name, rest));
    }

    private static void assertAllocatesTenTimesMore(Assay.Run run, String name) {
        assertThat(run.results().comparisons())
                .as(run.toString())
                .filteredOn(
                        row -> row.metric().equals("allocation") && row.name().contains(name))
                .singleElement()
                .satisfies(row -> assertThat(row.ratio()).isBetween(9.0, 11.0));
    }

    @Test
    void aMavenModuleOutsideTheReactorIsComparedOnBothLibraries() throws Exception {
        need("mvn");
        pom("", "top", "<packaging>pom</packaging><modules><module>lib</module></modules>");
        pom("lib/", "lib", "");
        pom(
                "perf/",
                "perf",
                "<dependencies><dependency>" + JMH + "</dependency><dependency><groupId>dev.assay.sample</groupId>"
                        + "<artifactId>lib</artifactId><version>1-SNAPSHOT</version></dependency></dependencies>");
        benchmarks("main", "@Benchmark public void idle() {}");
        assay.write("mvnw", "echo there is no network; exit 1");
        GitFolder.create(home);
        library(10_000, "");
        benchmarks("main", "@Benchmark public Object work() { return p.Work.run(); }");

        Assay.Run added = assay.saving("gate", SHORT);
        assertAllocatesTenTimesMore(added, "work");
        assertThat(added.results().findings()).extracting(Finding::code).contains("benchmarks-edited");
        assertThat(added.err()).contains("mvnw does not start", "modules: ['perf']");
        assertThat(home.resolve("lib/target")).doesNotExist();
        assertThat(Path.of(
                        System.getProperty("user.home"),
                        ".m2/repository/dev/assay/sample/lib/1-SNAPSHOT/lib-1-SNAPSHOT.jar"))
                .doesNotExist();

        library(1000, "public static int size() { return 1; }");
        benchmarks("main", "@Benchmark public void idle() {} @Benchmark public int size() { return p.Work.size(); }");
        Assay.Run own = assay.saving("gate", SHORT);
        assertThat(own.err()).contains("The cache has the build of main");
        assertThat(own.results().findings()).extracting(Finding::code).contains("own-benchmarks");
        assertThat(own.results().comparisons())
                .extracting(Comparison::name, Comparison::status)
                .contains(tuple("q.Bench.size thrpt", Comparison.Status.NEW));
    }

    /** One module, whose {@code mvnw} stands in for Maven: that takes seconds a build, and the commits here are many. */
    private GitFolder projectWithWrapper() throws Exception {
        pom("lib/", "lib", "");
        String jmh = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.matches(".*/(jmh-|jopt-simple|commons-math3)[^/]*jar"))
                .collect(Collectors.joining(File.pathSeparator));
        assay.write("lib/mvnw", """
                test "$1" = --version && exit
                %s -J-XX:TieredStopAtLevel=1 -d target/classes src/main/java/p/*.java
                echo %s >target/assay-dependencies.txt
                """.formatted(
                        Shell.quote(System.getProperty("java.home") + "/bin/javac"), Shell.quote(jmh)));
        assay.write("lib/src/test/java/q/Bench.java", """
                package q;
                import org.openjdk.jmh.annotations.*;
                public class Bench {
                    @Benchmark public Object work() { return Helper.run(); }
                    @Benchmark public void idle() {}
                }""");
        helper("");
        assay.write("lib/src/test/java/q/WorkTest.java", "package q; class WorkTest {}");
        assay.write("lib/src/test/resources/sizes.txt", "1");
        return GitFolder.create(home);
    }

    private void helper(String first) {
        assay.write(
                "lib/src/test/java/q/Helper.java",
                "package q; class Helper { static Object run() { " + first + " return p.Work.run(); } }");
    }

    @Test
    void anEditedHelperOrResourceIsNamedAndAUnitTestIsNot() throws Exception {
        projectWithWrapper();
        helper("Thread.yield();");
        assay.write("lib/src/test/java/q/WorkTest.java", "package q; class WorkTest { int cases; }");
        assay.write("lib/src/test/resources/sizes.txt", "2");

        Assay.Run run = assay.saving("gate");

        assertThat(run.results().findings())
                .as(run.toString())
                .filteredOn(finding -> finding.is(FindingCode.BENCHMARKS_EDITED))
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).endsWith(": Helper.java, sizes.txt"));
        assertThat(run.err()).contains("sh mvnw -B");
        assertThat(run.code()).isZero();
    }

    private void forked(String option, String more) {
        assay.write("lib/src/test/java/q/Bench.java", """
                package q;
                import org.openjdk.jmh.annotations.*;
                public class Bench {
                    static final int SIZE = Integer.getInteger("size", 1000);
                    @Benchmark %s public Object work() { return new byte[SIZE]; }
                    %s
                }""".formatted(option, more));
    }

    @Test
    void anEditOfTheJvmOptionsIsMeasuredAndANewBenchmarksOptionsAreShared() throws Exception {
        String large = "@Fork(jvmArgsAppend = \"-Dsize=10000\")";
        GitFolder git = projectWithWrapper();
        forked("", "");
        git.commit("Read the size");

        forked(large, "");
        assertAllocatesTenTimesMore(assay.saving("gate", SHORT), "work");

        forked("", "@Benchmark " + large + " public void added() {}");
        assertThat(assay.saving("gate").results().comparisons()).hasSize(2).allMatch(Comparison::isSameCode);
    }

    @Test
    void aGradleLibraryKeepsItsResourcesIfItsSourceSetHoldsTheBenchmarks() throws Exception {
        need("gradle");
        assay.write("settings.gradle", "include 'perf'");
        assay.write("perf/build.gradle", """
                plugins { id 'java' }
                repositories { mavenCentral() }
                sourceSets.main.java.srcDir 'src/jmh/java'
                dependencies { implementation 'org.openjdk.jmh:jmh-core:1.37' }
                """);
        benchmarks("jmh", """
                static final int SIZE = new java.util.Scanner(Bench.class.getResourceAsStream("/size")).nextInt();
                @Benchmark public Object work() { return new byte[SIZE]; }""");
        assay.write("perf/src/main/resources/size", "1000");
        GitFolder.create(home);
        assay.write("perf/src/main/resources/size", "10000");

        assertAllocatesTenTimesMore(assay.saving("gate", SHORT), "work");
    }

    @Test
    void bisectAndHistoryTimeOnlyTheBenchmarkAndTheCommitsThatDiffer() throws Exception {
        GitFolder git = projectWithWrapper();
        git.run("checkout", "-q", "-b", "topic");
        library(1000, "static void unused() {}");
        git.commit("Add a method");
        library(10_000, "static void unused() {}");
        git.commit("Take more");
        assay.write("assay-bench.yaml", "benchmarks: [{match: '*', metric: score, ignore: true}]");

        Assay.Run bisect = assay.saving("bisect", SHORT.subList(2, SHORT.size()));
        Assay.Run history = assay.saving("history", "main..topic", List.of("--store", "../store"), SHORT);

        Bisection found = bisect.results().bisection();
        assertThat(found.subjects().get(found.commit())).as(bisect.toString()).isEqualTo("Take more");
        assertThat(history.results().commits())
                .as(history.toString())
                .map(commit -> commit.comparisons().stream()
                        .filter(row -> !row.isSameCode())
                        .map(Comparison::name)
                        .toList())
                .containsExactly(List.of(), List.of("q.Bench.work thrpt"));
    }

    @Test
    void aGradleModuleThatTheBaseLacksIsComparedWithTheSettingsThatWerePrinted() throws Exception {
        need("gradle");
        assay.write("settings.gradle", "include 'lib'\nif (file('perf').exists()) include 'perf'\n");
        assay.write("lib/build.gradle", "plugins { id 'java-library' }");
        GitFolder.create(home);
        library(10_000, "");
        assay.write("perf/build.gradle", """
                plugins { id 'java' }
                repositories { mavenCentral() }
                sourceSets { jmh }
                tasks.register('unrelated') { throw new GradleException('it must not be configured') }
                dependencies { jmhImplementation project(':lib'), 'org.openjdk.jmh:jmh-core:1.37' }
                """);
        benchmarks("jmh", "@Benchmark public Object work() { return Helper.run(); }");
        assay.write(
                "perf/src/jmh/java/q/Helper.java",
                "package q; class Helper { static Object run() { return p.Work.run(); } }");

        Assay.Run found = assay.saving("gate", SHORT);
        assertAllocatesTenTimesMore(found, "work");

        assay.write(
                "assay-bench.yaml",
                found.err()
                        .lines()
                        .filter(line -> line.matches("gate:|  (base|modules|build): .*"))
                        .collect(Collectors.joining("\n")));
        Assay.Run saved = assay.saving("bench", SHORT);
        assertThat(saved.results().measurements()).as(saved.toString()).isNotEmpty();
        assertThat(saved.err()).doesNotContain("These settings were found");
    }
}
