package dev.assay.api;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.SessionOptions;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Text;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What to grade or validate, and how. Each method returns a changed copy, so a request can be shared and used again.
 * What is not set here comes from each suite's own settings, or from the defaults of the command line. A path
 * outside the default file system, or a text with a NUL, gives an {@link AssayException}.
 */
public final class Request {
    private static final List<Setting<?>> SETTINGS = Stream.of(Setting.LIMITS, Setting.JUDGING, Setting.SELECTION)
            .flatMap(List::stream)
            .toList();

    // These change only in a new copy, before it is returned.
    final List<Solution> solutions = new ArrayList<>();
    final List<Path> submissions = new ArrayList<>();
    Path directory = Path.of("").toAbsolutePath();
    SessionOptions session = SessionOptions.DEFAULT;
    boolean strict;
    private final List<Path> suites;
    private final List<Map.Entry<Setting<?>, String>> settings = new ArrayList<>();
    private final Map<String, String> variables = new HashMap<>();

    private Request(List<Path> suites) {
        this.suites = suites;
    }

    private Request copy() {
        Request copy = new Request(suites);
        copy.solutions.addAll(solutions);
        copy.submissions.addAll(submissions);
        copy.directory = directory;
        copy.session = session;
        copy.strict = strict;
        copy.settings.addAll(settings);
        copy.variables.putAll(variables);
        return copy;
    }

    /** A request for the suites at these paths. Each is a suite, a zip of one, or a tree that holds many. */
    public static Request of(Path first, Path... others) {
        return new Request(Stream.concat(Stream.of(first), Stream.of(others))
                .map(Arguments::onDisk)
                .toList());
    }

    /** Adds a solution to grade. */
    public Request solution(Solution solution) {
        Request copy = copy();
        copy.solutions.add(requireNonNull(solution));
        return copy;
    }

    /** Adds a class's submissions to grade, as {@code --solutions} does. */
    public Request submissions(Path folderOrZip) {
        Request copy = copy();
        copy.submissions.add(Arguments.onDisk(folderOrZip));
        return copy;
    }

    /** The CPU time for one case. */
    public Request timeLimit(Duration limit) {
        return setting(
                Setting.TIME_LIMIT.name(),
                BigDecimal.valueOf(limit.getSeconds())
                                .add(BigDecimal.valueOf(limit.getNano(), 9))
                                .toPlainString() + "s");
    }

    /** The peak memory for one case, in units of 1,048,576 bytes. */
    public Request memoryLimitMebibytes(long limit) {
        return setting(Setting.MEMORY_LIMIT.name(), limit + "MiB");
    }

    /**
     * Sets a limit, a rule of judging or a selection of cases, as in {@code setting("float-tolerance", "1e-6")}. The name
     * and the value are written as in {@code assay.yaml}. A wrong value is reported when the request is run.
     *
     * @throws AssayException if there is no such setting
     */
    public Request setting(String name, String value) {
        Setting<?> setting = SETTINGS.stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssayException("there is no setting " + Text.quote(name) + "\n  fix: use one of "
                        + String.join(", ", SETTINGS.stream().map(Setting::name).toList())));
        Request copy = copy();
        copy.settings.add(Map.entry(setting, Arguments.withoutNul(value)));
        return copy;
    }

    /** Makes a warning about a suite fail a validation, as {@code --strict} does. */
    public Request strict() {
        Request copy = copy();
        copy.strict = true;
        return copy;
    }

    /** Refuses to run solutions on a machine that lacks a layer of the sandbox. Without this, that is a warning. */
    public Request requireSandbox() {
        Request copy = copy();
        copy.session = session.withSandbox(Session.Sandbox.REQUIRED);
        return copy;
    }

    /**
     * Runs solutions without the sandbox, as {@code --no-sandbox} does. Without this, {@link #submissions} are refused on a
     * machine that cannot keep them from reading the answers.
     */
    public Request noSandbox() {
        Request copy = copy();
        copy.session = session.withSandbox(Session.Sandbox.OFF);
        return copy;
    }

    /**
     * How many cases run at once. By default, as many as the cores and the memory allow.
     *
     * @throws AssayException if the count is below 1
     */
    public Request jobs(int count) {
        if (count < 1) {
            throw new AssayException("jobs is " + count + "\n  fix: give 1 or more");
        }
        Request copy = copy();
        copy.session = session.withJobs(count);
        return copy;
    }

    /** Where the request's relative paths start. By default, the JVM's working directory. */
    public Request directory(Path base) {
        Request copy = copy();
        copy.directory = Arguments.onDisk(base).toAbsolutePath();
        return copy;
    }

    /** Sets an environment variable for this request alone, such as {@code ASSAY_CACHE} or {@code PATH}. */
    public Request environment(String name, String value) {
        if (name.isEmpty() || name.contains("=")) {
            throw new AssayException(Text.quote(name) + " is not the name of a variable\n  fix: give a name without =");
        }
        Request copy = copy();
        copy.variables.put(Arguments.withoutNul(name), Arguments.withoutNul(value));
        return copy;
    }

    SuiteSelection suiteSelection() {
        Settings parsed = Settings.NONE;
        for (Map.Entry<Setting<?>, String> setting : settings) {
            try {
                parsed = parsed.withText(setting.getKey(), setting.getValue(), directory);
            } catch (BadValueException e) {
                throw new InputException(List.of(e.at(setting.getKey().name())));
            }
        }
        return new SuiteSelection(suites, parsed);
    }

    Invocation invocation() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.putAll(variables);
        // Only Slurm tasks start Assay again, and a request cannot ask for those.
        return new Invocation(directory, environment, new Interruption(), new Invocation.Launcher("assay", "", "", ""));
    }
}
