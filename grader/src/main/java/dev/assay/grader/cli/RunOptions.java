package dev.assay.grader.cli;

import dev.assay.grader.session.Machine;
import dev.assay.grader.session.Session;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Units;
import java.time.Duration;
import java.util.List;

/** The flags that say how programs are built and run on this machine. */
final class RunOptions {
    private static final int MAX_JOBS = 1024;

    static final Option JOBS = Option.value(
            "-j --jobs",
            "N",
            "Cases to run at once (default: the cores, or fewer if the memory limits would not fit).");
    static final Option NO_SANDBOX = Option.toggle("--no-sandbox", "Run solutions without the sandbox.");
    static final Option REQUIRE_SANDBOX =
            Option.toggle("--require-sandbox", "Refuse to run solutions unless every layer of the sandbox works.");
    static final Option LANGUAGES = Option.values("--languages", "FILE", "Add to, or change, the language table.");
    static final Option BUILD_TIME_LIMIT =
            Option.value("--build-time-limit", "TIME", "CPU time for one build (default 30s).");

    /** For a command that chooses by itself what runs at once. */
    static final Command.Group BUILDING =
            new Command.Group("Running", List.of(NO_SANDBOX, REQUIRE_SANDBOX, LANGUAGES, BUILD_TIME_LIMIT));

    static final Command.Group RUNNING =
            new Command.Group("Running", List.of(JOBS, NO_SANDBOX, REQUIRE_SANDBOX, LANGUAGES, BUILD_TIME_LIMIT));

    private RunOptions() {}

    static Session open(Arguments arguments, Context context) {
        if (arguments.has(NO_SANDBOX) && arguments.has(REQUIRE_SANDBOX)) {
            throw new InputException("--no-sandbox", "it contradicts --require-sandbox", "give only one of them");
        }
        arguments.count(JOBS, MAX_JOBS);
        Session.Sandbox sandbox = arguments.has(NO_SANDBOX)
                ? Session.Sandbox.OFF
                : arguments.has(REQUIRE_SANDBOX) ? Session.Sandbox.REQUIRED : Session.Sandbox.WHERE_POSSIBLE;
        Duration buildTime = arguments.value(BUILD_TIME_LIMIT, Units::parseTime).orElse(Duration.ofSeconds(30));
        return new Session(
                new Session.Options(context.environment(), sandbox, arguments.paths(LANGUAGES), buildTime),
                context.interruption());
    }

    static int jobs(Arguments arguments, List<Suite> suites) {
        long largest = 1;
        for (Suite suite : suites) {
            largest = Math.max(largest, suite.settings().memoryLimitBytes());
        }
        return arguments.has(JOBS) ? arguments.count(JOBS, MAX_JOBS).orElseThrow() : Machine.jobsFor(largest);
    }
}
