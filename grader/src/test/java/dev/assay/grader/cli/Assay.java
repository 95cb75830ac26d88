package dev.assay.grader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.files.FileNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Runs Assay's commands for tests as a user would, on files in one temporary directory. */
public final class Assay {
    /** Builds are keyed by content, so all tests can share one cache. It goes with {@code mvn clean}. */
    private static final Path CACHE = Path.of("target", "test-cache").toAbsolutePath();

    private static final Invocation.Launcher LAUNCHER = new Invocation.Launcher(
            "assay",
            System.getProperty("java.home") + "/bin/java",
            System.getProperty("java.class.path"),
            Main.class.getName());

    private final Path home;
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private final Interruption interruption = new Interruption();
    private int saved;

    /** What a command did. {@code json} is null unless it was run with {@link #saving}. */
    public record Run(int code, String out, String err, Path json) {
        public Results results() {
            assertThat(json).as(toString()).exists();
            return ResultsFile.read(json);
        }

        /** The result of a run of one solution on one case. */
        public CaseResult only() {
            assertThat(results().results()).as(toString()).hasSize(1);
            return results().results().get(0);
        }

        public List<Verdict> verdicts() {
            return results().results().stream().map(CaseResult::verdict).toList();
        }
    }

    public Assay(Path home) {
        this.home = home;
        environment
                .keySet()
                .removeIf(name -> name.startsWith("GITHUB_")
                        || name.startsWith("ASSAY_")
                        || name.equals("CI")
                        || name.equals("TF_BUILD"));
        environment.put("ASSAY_CACHE", CACHE.toString());
        environment.put("ASSAY_DEBUG", "1");
        environment.put("XDG_CONFIG_HOME", home.resolve(".config").toString());
    }

    public Assay with(String variable, Object value) {
        environment.put(variable, value.toString());
        return this;
    }

    public Path path(String place) {
        return home.resolve(FileNames.path(place));
    }

    /** Writes a file, and the folders above it. */
    public Path write(String place, String text) {
        return write(place, text.getBytes(UTF_8));
    }

    public Path write(String place, byte[] bytes) {
        try {
            Files.createDirectories(path(place).getParent());
            return Files.write(path(place), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes cases 1, 2 and so on, from inputs and answers in turn. */
    public Path suite(String place, String... inputsAndAnswers) {
        for (int i = 0; i < inputsAndAnswers.length; i++) {
            write(place + "/" + (i / 2 + 1) + (i % 2 == 0 ? ".in" : ".ans"), inputsAndAnswers[i]);
        }
        return path(place);
    }

    /** Runs in this JVM. Relative paths start in the temporary directory. Each word is an object's text; a list stands for its items. */
    public Run run(Object... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Context context = new Context(
                Screen.plain(new PrintStream(out, true, UTF_8)),
                Screen.plain(new PrintStream(err, true, UTF_8)),
                new Invocation(home, environment, interruption, LAUNCHER));
        int code = Cli.run(flatten(words), context);
        return new Run(code, out.toString(UTF_8), err.toString(UTF_8), null);
    }

    /** Like {@link #run}, with {@code --json} added after the command's name. */
    public Run saving(String command, Object... words) {
        Path json = path("saved-" + ++saved + ".json");
        Run run = run(command, "--json", json, flatten(words));
        return new Run(run.code(), run.out(), run.err(), json);
    }

    /** Starts a JVM of its own in the temporary directory, for tests of signals, locales and users. */
    public ProcessBuilder process(Object... words) {
        ProcessBuilder builder = new ProcessBuilder(flatten(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                flatten(words)));
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder.directory(home.toFile())
                .redirectOutput(path("process.out").toFile())
                .redirectError(path("process.err").toFile());
    }

    /** Waits for a process from {@link #process}. Its results are those in {@code results.json}, if it was told to save there. */
    public Run finish(Process process) throws IOException, InterruptedException {
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("it ended").isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Run(
                process.exitValue(),
                Files.readString(path("process.out")),
                Files.readString(path("process.err")),
                path("results.json"));
    }

    /** Waits until something is so, for up to half a minute. */
    public static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
        while (!condition.call()) {
            assertThat(System.nanoTime() - deadline).as("waiting until " + what).isNegative();
            Thread.sleep(10);
        }
    }

    private static List<String> flatten(Object... words) {
        List<String> flat = new ArrayList<>();
        for (Object word : words) {
            if (word instanceof Path path && path.isAbsolute()) {
                // Its own text would lose characters under the C locale.
                flat.add(new String(FileNames.bytes(path), UTF_8));
            } else {
                flat.addAll(word instanceof List<?> list ? flatten(list.toArray()) : List.of(word.toString()));
            }
        }
        return flat;
    }
}
