package dev.assay.grader.judge;

import dev.assay.grader.process.Limits;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.UnitTestLister.Listed;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lists a suite's unit tests in the sandbox. A framework must load tests to list them, so they are loaded against the
 * reference solution. Without one they are loaded against the suite's own sources, and failing that against stubs.
 */
public record UnitListing(ProgramMaker builder, WorkDirectory work, Worker worker, Suite suite, UnitTests tests) {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(60);
    private static final Set<String> HIDDEN = Set.of("hidden", "after_due_date", "after_published");

    /** The tests cannot be loaded against this code. */
    private static final class NotLoaded extends Exception {
        NotLoaded(String reason) {
            super(reason);
        }
    }

    /** See {@link dev.assay.grader.suite.UnitTestLister#list}. */
    public List<Listed> list(Map<String, Path> starter) throws IOException {
        List<Path> codes = new ArrayList<>();
        suite.referenceSolutions().stream().map(ReferenceSolution::path).forEach(codes::add);
        boolean hasReference = !codes.isEmpty();
        if (!hasReference && !starter.isEmpty()) {
            codes.add(work.newDirectory());
            SourceFiles.of(starter).copyTo(codes.get(0), List.of());
        }
        if (!hasReference) {
            codes.add(work.newDirectory());
        }
        String reason = "";
        for (Path code : codes) {
            try {
                return listAgainst(code, tests.withStubsMissingCode(!hasReference));
            } catch (NotLoaded e) {
                reason = String.valueOf(e.getMessage());
            }
        }
        throw new InputException(
                suite.origin().toString(),
                "its tests cannot be listed: " + Text.visible(Text.shorten(reason, 600)),
                (hasReference ? "make them load with the accepted solution" : "put a solution into solutions/accepted/")
                        + (tests.framework() == UnitTests.Framework.JUNIT ? ", and the jars they need into lib/" : ""));
    }

    private List<Listed> listAgainst(Path code, UnitTests loaded) throws IOException, NotLoaded {
        Source source = Source.solution("", code, List.of());
        Build build = builder.build(
                source.withRecipe(source.recipe().withAssignment(new Source.Assignment("", null, null, loaded, false))),
                worker);
        if (build instanceof Build.Failed failed) {
            throw new NotLoaded(failed.headline());
        }
        Program program = ((Build.Ready) build).program();
        Limits limits =
                Limits.of(TIME_LIMIT, Math.max(Units.GIB, suite.settings().memoryLimitBytes()), 64 * Units.MIB);
        UnitExchange exchange = UnitExchange.run(
                worker,
                program.launch(limits),
                tests,
                new UnitExchange.Request(
                        "list", TIME_LIMIT.toNanos(), tests.testFiles(), List.of(), UnitTests.Secrets.NONE));
        Map<String, String> compiled = new HashMap<>();
        exchange.entries().stream()
                .filter(entry -> entry.is("compiled"))
                .forEach(entry -> compiled.put(entry.field(1), entry.field(2)));
        UnitTests known = tests.withCompiled(compiled);
        List<Listed> listed = new ArrayList<>();
        for (UnitExchange.Entry entry : exchange.entries()) {
            if (entry.is("missing")) {
                throw new InputException(
                        suite.origin().toString(),
                        "its tests need " + Text.visible(entry.field(1)) + ", which "
                                + program.launch(limits).command().get(0) + " lacks",
                        "install it, as with: python3 -m pip install " + Text.visible(entry.field(1)));
            } else if (entry.is("problem")) {
                throw new NotLoaded(entry.field(1));
            } else if (entry.is("done")) {
                return listed;
            } else if (entry.is("test")) {
                listed.add(new Listed(
                        new UnitTests.Test(
                                known,
                                entry.field(1),
                                placeOf(entry.field(3)),
                                line(entry.field(7)),
                                line(entry.field(8))),
                        entry.field(2),
                        weight(entry),
                        HIDDEN.contains(entry.field(5)),
                        !entry.field(6).isEmpty()));
            }
        }
        throw new NotLoaded(ExitVerdicts.judge(exchange.outcome(), limits, program)
                        .map(JudgedRun::message)
                        .orElse("their process ended early")
                + " " + exchange.outcome().stderr().end(300));
    }

    private static int line(String number) {
        return number.isEmpty() ? 0 : Integer.parseInt(number);
    }

    /** JUnit names a class's file by its package, which need not be its folder. */
    private String placeOf(String file) {
        for (String end : List.of(file, file.substring(file.lastIndexOf('/') + 1))) {
            List<String> places = tests.files().keySet().stream()
                    .filter(place -> ("/" + place).endsWith("/" + end))
                    .toList();
            if (!places.isEmpty()) {
                return places.contains(file) ? file : places.get(0);
            }
        }
        return "";
    }

    private @Nullable Double weight(UnitExchange.Entry test) {
        String text = test.field(4);
        if (!text.isEmpty() && !text.matches("\\d{1,9}(\\.\\d+)?")) {
            throw new InputException(
                    suite.origin().toString(),
                    "the weight of " + Text.visible(test.field(2)) + " is " + Text.quote(text),
                    "give a number from 0 to 999999999");
        }
        return text.isEmpty() ? null : Double.valueOf(text);
    }
}
