package dev.assay.grader.suite.formats.polygon;

import dev.assay.grader.suite.DataPlan;
import dev.assay.grader.suite.Generator;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.formats.PackageContext;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.XmlElement;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads how the tests of a Polygon package are made. */
public final class PolygonGenerators {
    private PolygonGenerators() {}

    public static DataPlan read(PackageContext context) throws IOException {
        String where = context.location.where(PolygonPackage.FILE);
        XmlElement problem = XmlElement.parse(context.text(PolygonPackage.FILE), where, PolygonPackage.FETCH_AGAIN);
        XmlElement testset = PolygonPackage.mainTestset(problem.all("judging/testset"));
        Map<String, JuryProgram> programs = new HashMap<>();
        for (XmlElement source : problem.all("files/executables/executable/source")) {
            JuryProgram program = new PolygonPackage(context, problem).juryProgram(source);
            programs.put(FileNames.name(program.path()).replaceFirst("\\.[^.]*$", ""), program);
        }
        PolygonTests tests = new PolygonTests(context, testset, false);
        List<PlannedCase> cases = new ArrayList<>();
        for (int i = 0; i < tests.count(); i++) {
            String input = PackageContext.inside(tests.file("input-path-pattern", i), where);
            String answer = PackageContext.inside(tests.answer(i), where);
            String command = tests.attribute(i, "cmd");
            String file = tests.attribute(i, "from-file");
            PlannedCase.Call call = command.isBlank()
                    ? null
                    : new PlannedCase.Call(
                            generator(command, programs, where),
                            0,
                            0,
                            1,
                            file.isEmpty() ? null : PackageContext.inside(file, where));
            cases.add(PlannedCase.of(input, answer, call));
        }
        return new DataPlan(PolygonPackage.FILE, cases, Map.of(), false);
    }

    private static Generator generator(String command, Map<String, JuryProgram> programs, String where) {
        List<String> words = Generator.split(command, where);
        JuryProgram program = programs.get(words.get(0).replaceFirst("\\.exe$", ""));
        if (program == null) {
            throw new InputException(
                    where,
                    "a test is made by " + Text.quote(words.get(0)) + ", which is not among files/executables",
                    "download the package again");
        }
        return new Generator(program, words.subList(1, words.size()));
    }
}
