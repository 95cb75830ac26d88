package dev.assay.grader;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.assay.grader.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "dev.assay.grader.";
    private static final JavaClasses GRADER = new ClassFileImporter()
            .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

    /** The graph in the manual is the rule, so that the two cannot differ. Each line is {@code package -> those it uses}. */
    private static Map<String, Set<String>> documentedGraph() throws IOException {
        Map<String, Set<String>> graph = new HashMap<>();
        Matcher line =
                Pattern.compile("(?m)^(\\w+) +->(.*)$").matcher(Files.readString(Path.of("../docs/architecture.md")));
        while (line.find()) {
            Set<String> used = new TreeSet<>(List.of(line.group(2).strip().split(" +")));
            used.remove("nothing");
            graph.put(line.group(1), used);
        }
        return graph;
    }

    private static String topPackage(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).split("\\.")[0];
    }

    @Test
    void packagesUseEachOtherAsTheManualShows() throws IOException {
        Map<String, Set<String>> graph = new HashMap<>();
        for (JavaClass type : GRADER) {
            if (!type.getName().startsWith(ROOT)) {
                continue;
            }
            Set<String> used = graph.computeIfAbsent(topPackage(type), name -> new TreeSet<>());
            for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
                JavaClass target = dependency.getTargetClass().getBaseComponentType();
                if (target.getName().startsWith(ROOT)) {
                    used.add(topPackage(target));
                }
            }
            used.removeAll(List.of(topPackage(type), "support"));
        }
        assertThat(graph).containsExactlyInAnyOrderEntriesOf(documentedGraph());
    }

    @Test
    void noPackagesOrSubPackagesFormACycle() {
        slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(GRADER);
        slices().matching("dev.assay.(**)").should().beFreeOfCycles().check(GRADER);
    }

    @Test
    void onlyTheCommandLineUsesTheCommandLineAndTheReports() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("cli", "report"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("cli", "report"))
                .check(GRADER);
    }

    @Test
    void reportsNeedTheResultsModelAlone() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("report", "model", "stats"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("suite", "program", "process"))
                .check(GRADER);
    }

    @Test
    void runningAProcessKnowsNothingOfVerdictsOrSuites() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("process", "support"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("model"))
                .check(GRADER);
    }

    /** They come with JMH, so the compiler and the tests see them, but the jar does not hold them. */
    @Test
    void noClassUsesTheLibrariesOfJmh() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.commons.math3..", "joptsimple..")
                .check(GRADER);
    }

    /** A class whose name ends in {@code Main} starts a JVM of its own. */
    @Test
    void onlyTheCommandLinePrintsOrChangesTheJvm() {
        Set<String> global = Set.of(
                "java.lang.System.out",
                "java.lang.System.err",
                "java.lang.System.exit",
                "java.lang.System.setProperty",
                "java.lang.Runtime.halt",
                "java.util.Locale.setDefault");
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("cli"))
                .and()
                .haveNameNotMatching(".*Main(\\$.*)?")
                .should()
                .accessTargetWhere(describe(
                        "it is one of " + global,
                        (JavaAccess<?> access) ->
                                global.contains(access.getTargetOwner().getName() + "." + access.getName())))
                .check(GRADER);
    }

    private static String[] packages(String... names) {
        return Arrays.stream(names).map(name -> ROOT + name + "..").toArray(String[]::new);
    }
}
