package dev.assay.grader.cli;

import dev.assay.grader.run.Session;
import dev.assay.grader.run.SessionOptions;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Units;
import java.util.List;

/** The flags that say how programs are built and run on this machine. */
final class RunOptions {
    private static final int MAX_JOBS = 1024;

    static final Option JOBS = Option.value(
            "-j --jobs",
            "N",
            "Cases to run at once (default: one for each core, or fewer if the memory limits would not fit).");
    static final Option NO_SANDBOX = Option.toggle("--no-sandbox", "Run solutions without the sandbox.");
    static final Option REQUIRE_SANDBOX =
            Option.toggle("--require-sandbox", "Refuse to run solutions unless every layer of the sandbox works.");
    static final Option COLD_START = Option.toggle(
            "--cold-start", "Start every interpreter and compiler anew. It is slower, and gives the same verdicts.");
    static final Option FRESH = Option.toggle("--fresh", "Reuse no stored run.");
    static final Option LANGUAGES = Option.values("--languages", "FILE", "Add to, or change, the language table.");
    static final Option BUILD_TIME_LIMIT =
            Option.value("--build-time-limit", "TIME", "CPU time for one build (default 30s).");

    /** Without {@code --jobs}, for a command that decides itself how many programs run at once. */
    static final Command.Group BUILDING =
            new Command.Group("Running", List.of(NO_SANDBOX, REQUIRE_SANDBOX, LANGUAGES, BUILD_TIME_LIMIT));

    static final Command.Group RUNNING = new Command.Group(
            "Running", List.of(JOBS, NO_SANDBOX, REQUIRE_SANDBOX, COLD_START, LANGUAGES, BUILD_TIME_LIMIT));

    static final Command.Group STORE = new Command.Group("The store of runs", List.of(FRESH));

    private RunOptions() {}

    static SessionOptions read(Arguments arguments) {
        if (arguments.has(NO_SANDBOX) && arguments.has(REQUIRE_SANDBOX)) {
            throw new InputException("--no-sandbox", "it contradicts --require-sandbox", "give only one of them");
        }
        Session.Sandbox sandbox = arguments.has(NO_SANDBOX)
                ? Session.Sandbox.OFF
                : arguments.has(REQUIRE_SANDBOX) ? Session.Sandbox.REQUIRED : Session.Sandbox.WHERE_POSSIBLE;
        return SessionOptions.DEFAULT
                .withSandbox(sandbox)
                .withColdStart(arguments.has(COLD_START))
                .withFresh(arguments.has(FRESH))
                .withJobs(arguments.count(JOBS, MAX_JOBS).orElse(null))
                .withLanguageFiles(arguments.paths(LANGUAGES))
                .withBuildTimeLimit(arguments
                        .value(BUILD_TIME_LIMIT, Units::parseTime)
                        .orElse(SessionOptions.DEFAULT.buildTimeLimit()));
    }
}
