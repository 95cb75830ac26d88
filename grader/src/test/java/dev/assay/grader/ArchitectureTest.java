package dev.assay.grader;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.assay.grader.cli.Main;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses GRADER = new ClassFileImporter()
            .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void stagesFormNoCycle() {
        slices().matching("dev.assay.grader.(*)..").should().beFreeOfCycles().check(GRADER);
    }

    @Test
    void reportsNeedTheResultsModelAlone() {
        noClasses()
                .that()
                .resideInAnyPackage("..grader.report..", "..grader.results..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..grader.suite..",
                        "..grader.program..",
                        "..grader.process..",
                        "..grader.batch..",
                        "..grader.cli..")
                .check(GRADER);
    }

    @Test
    void runningAProcessKnowsNothingOfVerdictsOrSuites() {
        noClasses()
                .that()
                .resideInAPackage("..grader.process..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..grader.results..", "..grader.suite..")
                .check(GRADER);
    }
}
