package dev.assay.grader.cli;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.process.SandboxLayer;
import dev.assay.grader.program.build.Toolchain;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.run.Machine;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code assay doctor}. It tests each feature, and does not infer it from version numbers. */
final class DoctorCommand implements Command {
    @Override
    public Syntax syntax() {
        return new Syntax(
                "Show which sandbox layers and languages this machine has, and how to get the rest.",
                "",
                List.of(new Group("Options", List.of(RunOptions.LANGUAGES, RunOptions.REQUIRE_SANDBOX))),
                List.of("With --require-sandbox, the exit code is 1 if a layer is missing."),
                false);
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        Screen screen = context.out();
        try (Session session = context.invocation().open(RunOptions.read(arguments))) {
            Environment machine = session.environment();
            Long memory = machine.memoryBytes();
            Table facts = new Table("<<");
            facts.add(
                    Line.of(Style.DIM, "system"),
                    Line.of(machine.os() + ", " + Text.count(Machine.cores(), "core")
                            + (memory == null ? "" : ", " + Units.size(memory))));
            facts.add(Line.of(Style.DIM, "Java"), Line.of(String.valueOf(machine.java())));
            facts.add(
                    Line.of(Style.DIM, "temporary files"),
                    Line.of(FileTrees.parent(session.work().path()).toString()));
            Path cache = session.cache().root();
            facts.add(
                    Line.of(Style.DIM, "build cache"),
                    Line.of(
                            cache.startsWith(session.work().path())
                                    ? "none: set ASSAY_CACHE to a directory where programs can be written and run"
                                    : cache.toString()));
            section(screen, "Assay " + machine.assay(), facts);

            Table sandbox = new Table("<<");
            Optional<String> shortcomings = session.runners().shortcomings();
            sandbox.add(
                    status(shortcomings.isEmpty(), "supervisor"),
                    Line.of(shortcomings
                            .map(text -> text + "; build Assay on Linux with a C compiler")
                            .orElse("on: measures and limits every run")));
            boolean allLayersOn = true;
            for (Map.Entry<SandboxLayer, String> state :
                    session.worker(0).layers().entrySet()) {
                SandboxLayer layer = state.getKey();
                boolean on = state.getValue().equals(SandboxLayer.ON);
                allLayersOn &= on;
                sandbox.add(
                        status(on, layer.label()),
                        Line.of(state.getValue()
                                + (on ? ": " + layer.purpose() : shortcomings.isPresent() ? "" : ": " + layer.fix())));
            }
            section(screen, "Sandbox", sandbox);
            section(screen, "Languages", languages(session));
            return allLayersOn || !arguments.has(RunOptions.REQUIRE_SANDBOX) ? ExitCode.OK : ExitCode.FAILED;
        }
    }

    private static Table languages(Session session) throws IOException {
        Table table = new Table("<<<<");
        for (Language language : session.languages().all()) {
            Optional<Toolchain> toolchain = session.toolchains().find(language, session.worker(0));
            table.add(
                    status(toolchain.isPresent(), language.id()),
                    Line.of(language.name()),
                    Line.of(Style.DIM, String.join(" ", language.extensions())),
                    toolchain.isPresent()
                            ? Line.of(Text.shorten(toolchain.get().version(), 60))
                            : Line.of(Style.DIM, "not found: install " + language.install()));
        }
        return table;
    }

    private static Line status(boolean present, String name) {
        return Line.of(present ? Style.GREEN : Style.YELLOW, present ? "✓ " : "✗ ")
                .add(name);
    }

    private static void section(Screen screen, String heading, Table table) {
        screen.print(Line.of(Style.BOLD, heading));
        table.print(screen);
        screen.blank();
    }
}
