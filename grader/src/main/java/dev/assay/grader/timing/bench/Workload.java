package dev.assay.grader.timing.bench;

import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.support.Buildable;
import java.nio.file.Path;
import java.util.List;

/**
 * What to time: programs, with or without suites, or else JMH jars.
 *
 * @param suites with no paths, the programs get no input, and only the limits in the settings apply
 * @param jmhJars the first is the baseline; if there are any, the suites and programs are not used
 * @param jmhOptions JMH's own patterns and options
 */
@Buildable
public record Workload(SuiteSelection suites, ProgramSelection programs, List<Path> jmhJars, List<String> jmhOptions)
        implements WorkloadBuilder.With {
    public static Workload ofPrograms(SuiteSelection suites, ProgramSelection programs) {
        return new Workload(suites, programs, List.of(), List.of());
    }

    public static Workload ofJmh(List<Path> jars, List<String> options) {
        return new Workload(SuiteSelection.of(), ProgramSelection.NONE, List.copyOf(jars), List.copyOf(options));
    }
}
