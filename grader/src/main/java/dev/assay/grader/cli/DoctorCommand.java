package dev.assay.grader.cli;

import dev.assay.grader.batch.Machine;
import dev.assay.grader.batch.Workshop;
import dev.assay.grader.process.Layer;
import dev.assay.grader.program.Language;
import dev.assay.grader.program.Toolchain;
import dev.assay.grader.report.terminal.Ink;
import dev.assay.grader.report.terminal.Line;
import dev.assay.grader.report.terminal.Screen;
import dev.assay.grader.report.terminal.Table;
import dev.assay.grader.results.Environment;
import dev.assay.grader.results.ExitCode;
import dev.assay.grader.support.FileTrees;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code assay doctor}. It tries each thing, and does not guess from versions. */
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
        try (Workshop workshop = RunOptions.open(arguments, context)) {
            Environment machine = workshop.environment();
            Long memory = machine.memoryBytes();
            Table facts = new Table("<<");
            facts.add(
                    Line.of(Ink.DIM, "system"),
                    Line.of(machine.os() + ", " + Text.count(Machine.cores(), "core")
                            + (memory == null ? "" : ", " + Units.size(memory))));
            facts.add(Line.of(Ink.DIM, "Java"), Line.of(String.valueOf(machine.java())));
            facts.add(
                    Line.of(Ink.DIM, "temporary files"),
                    Line.of(FileTrees.parent(workshop.work().path()).toString()));
            Path cache = workshop.cache().root();
            facts.add(
                    Line.of(Ink.DIM, "build cache"),
                    Line.of(
                            cache.startsWith(workshop.work().path())
                                    ? "none: set ASSAY_CACHE to a directory where programs can be written and run"
                                    : cache.toString()));
            section(screen, "Assay " + machine.assay(), facts);

            Table sandbox = new Table("<<");
            Optional<String> shortcomings = workshop.runners().shortcomings();
            sandbox.add(
                    status(shortcomings.isEmpty(), "supervisor"),
                    Line.of(shortcomings
                            .map(text -> text + "; build Assay on Linux with a C compiler")
                            .orElse("on: measures and limits every run")));
            boolean whole = true;
            for (Map.Entry<Layer, String> state : workshop.worker(0).layers().entrySet()) {
                Layer layer = state.getKey();
                boolean on = state.getValue().equals(Layer.ON);
                whole &= on;
                sandbox.add(
                        status(on, layer.label()),
                        Line.of(state.getValue()
                                + (on ? ": " + layer.purpose() : shortcomings.isPresent() ? "" : ": " + layer.fix())));
            }
            section(screen, "Sandbox", sandbox);
            section(screen, "Languages", languages(workshop));
            return whole || !arguments.has(RunOptions.REQUIRE_SANDBOX) ? ExitCode.OK : ExitCode.FAILED;
        }
    }

    private static Table languages(Workshop workshop) throws IOException {
        Table table = new Table("<<<<");
        for (Language language : workshop.languages().all()) {
            Optional<Toolchain> toolchain = workshop.toolchains().find(language, workshop.worker(0));
            table.add(
                    status(toolchain.isPresent(), language.id()),
                    Line.of(language.name()),
                    Line.of(Ink.DIM, String.join(" ", language.extensions())),
                    toolchain.isPresent()
                            ? Line.of(Text.shorten(toolchain.get().version(), 60))
                            : Line.of(Ink.DIM, "not found: install " + language.install()));
        }
        return table;
    }

    private static Line status(boolean present, String name) {
        return Line.of(present ? Ink.GREEN : Ink.YELLOW, present ? "✓ " : "✗ ").add(name);
    }

    private static void section(Screen screen, String heading, Table table) {
        screen.print(Line.of(Ink.BOLD, heading));
        table.print(screen);
        screen.blank();
    }
}
