package dev.assay.grader.program.junit;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Lists or runs tests through JUnit's launcher. */
public final class JUnitMain {
    /** Every class that this program and {@link TestCompilerMain} need. */
    public static final List<String> CLASSES = List.of(
            "JUnitMain",
            "Channel",
            "Channel$1",
            "TestList",
            "TestList$DryRun",
            "TestRun",
            "TestCompilerMain",
            "TestCompiler",
            "TestCompiler$Unit");

    private static final String SAMPLE = """
            import static org.junit.jupiter.api.Assertions.*;
            class SampleTest {
                java.util.List<String> words = new java.util.ArrayList<>();
                @org.junit.jupiter.api.BeforeEach void fill() { for (int i = 0; i < 2; i++) words.add("w" + i); }
                @org.junit.jupiter.api.Test void fails() { assertEquals(1, words.size()); }
                @org.junit.jupiter.api.Test void passes() { assertThrows(Exception.class, () -> words.get(2)); }
                @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.CsvSource("1,w1")
                void each(int i, String word) { assertTrue(words.get(i).equals(word)); }
            }
            """;

    private JUnitMain() {}

    /** With an argument, it only loads the classes that are worth archiving. */
    public static void main(String[] args) throws IOException {
        if (args.length > 0) {
            rehearse();
            return;
        }
        Channel channel = Channel.read(System.in);
        takeStreams(channel);
        if (channel.mode().equals("list")) {
            new TestList(channel).list();
        } else {
            new TestRun(channel).runAll();
        }
        halt();
    }

    /** A submission may have left threads or shutdown hooks. */
    static void halt() {
        Runtime.getRuntime().halt(0);
    }

    /** Call it before any code of the tests runs. */
    private static void takeStreams(Channel channel) throws IOException {
        System.in.close(); // A submission must not read the request again.
        System.setIn(InputStream.nullInputStream());
        System.setOut(channel.out);
        System.setErr(channel.out);
    }

    static void execute(
            List<? extends DiscoverySelector> selectors, Map<String, String> settings, TestExecutionListener listener) {
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectors)
                                .filters(EngineFilter.includeEngines("junit-jupiter", "junit-vintage"))
                                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                                .configurationParameter("junit.vintage.execution.parallel.enabled", "false")
                                .configurationParameter("junit.platform.discovery.listener.default", "logging")
                                .configurationParameters(settings)
                                .build(),
                        listener);
    }

    private static void rehearse() throws IOException {
        Files.writeString(
                Files.createDirectories(Path.of(TestCompilerMain.TESTS)).resolve("SampleTest.java"), SAMPLE);
        new TestCompilerMain().run(System.out, System.err, ".", System.getProperty("java.class.path"), "false");
        URL[] classes = {Path.of(TestCompilerMain.CLASSES).toUri().toURL()};
        Thread.currentThread().setContextClassLoader(new URLClassLoader(classes));
        String never = "0";
        String id = "[engine:junit-jupiter]/[class:SampleTest]/[method:fails()]";
        Channel channel = new Channel(
                List.of(List.of("run", "", never), List.of(), List.of(), List.of(id, "", "", never, never)));
        new TestRun(channel).runAll();
        new TestList(channel).list();
    }
}
