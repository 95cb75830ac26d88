package dev.assay.grader.run.batch;

import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.DialectRemark;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Says which of a suite's programs were built in a version or an implementation that its package chose. */
public final class DialectNotes {
    private DialectNotes() {}

    /** One finding for each way in which the solutions, or the suite's own checkers and validators, have been built. */
    public static List<Finding> of(Suite suite, List<Source> solutions, ProgramMaker builder) {
        List<JuryProgram> validators = suite.config().validators();
        if (validators == null) {
            return List.of();
        }
        List<Source> sources = new ArrayList<>(solutions);
        for (List<JuryProgram> programs : List.of(suite.checkerConfig().juryPrograms(), validators)) {
            for (JuryProgram program : programs) {
                sources.add(BuiltJuryProgram.sourceOf(program, suite));
            }
        }
        Map<DialectRemark, List<String>> names = new TreeMap<>(Comparator.comparing(DialectRemark::text));
        for (Source source : sources) {
            builder.dialectOf(source)
                    .ifPresent(remark -> names.computeIfAbsent(remark, key -> new ArrayList<>())
                            .add(source.name()));
        }
        List<Finding> notes = new ArrayList<>();
        names.forEach((remark, programs) -> notes.add(new Finding(
                remark.isStandIn() ? Finding.Severity.WARNING : Finding.Severity.NOTE,
                FindingCode.LANGUAGE_VERSION,
                suite.name(),
                null,
                Text.some(programs, 4) + (programs.size() == 1 ? " uses " : " use ") + remark.text(),
                null)));
        return notes;
    }
}
