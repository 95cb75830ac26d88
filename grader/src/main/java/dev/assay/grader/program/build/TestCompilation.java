package dev.assay.grader.program.build;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.junit.TestCompilerMain;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.suite.UnitTests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The compilation of JUnit tests with one submission, alone or in a batch.
 *
 * @param own the submission's files by place, in a copy that does not change
 */
record TestCompilation(
        Compiler compiler, JUnitKit.Installed junit, Launch base, UnitTests tests, Map<String, Path> own, String key)
        implements JavacBatches.Task {
    private static final Pattern LATER_HAMCREST = Pattern.compile("(.*/)?(java-)?hamcrest(-[2-9][^/]*)?\\.jar");

    List<String> classPath() {
        List<String> classPath = new ArrayList<>(junit.jars());
        // JUnit's jar holds the core of Hamcrest 1.3, with which the matchers of a later Hamcrest fail to link.
        jars().keySet()
                .forEach(jar -> classPath.add(LATER_HAMCREST.matcher(jar).matches() ? 0 : classPath.size(), jar));
        return classPath;
    }

    private Map<String, Path> jars() {
        Map<String, Path> jars = new TreeMap<>(tests.files());
        jars.keySet().removeIf(place -> !place.endsWith(".jar"));
        return jars;
    }

    Launch alone() {
        List<String> words = junit.command(List.of("-XX:TieredStopAtLevel=1", "-Xss64m", "-Xmx1g"), junit.jars());
        words.add(tool());
        words.addAll(arguments("."));
        return launch(words).after(this::copyTo);
    }

    @Override
    public Launch jvm() {
        List<String> classPath = new ArrayList<>(junit.jars());
        classPath.add(JavacBatches.CLASS_PATH);
        return launch(junit.command(List.of("-XX:TieredStopAtLevel=1", "-Xmx512m"), classPath));
    }

    private Launch launch(List<String> words) {
        return junit.readableBy(base)
                .withCommand(words)
                .after(scratch -> SourceFiles.of(jars()).copyTo(scratch, List.of()));
    }

    @Override
    public Object kind() {
        return tests.digest();
    }

    @Override
    public String tool() {
        return TestCompilerMain.class.getName();
    }

    @Override
    public String copyTo(Path folder) throws IOException {
        copySources(tests.files(), folder.resolve(TestCompilerMain.TESTS));
        copySources(own, folder.resolve(TestCompilerMain.OWN));
        return key;
    }

    private static void copySources(Map<String, Path> files, Path directory) throws IOException {
        Map<String, Path> sources = new TreeMap<>(files);
        sources.keySet().removeIf(place -> !place.endsWith(".java") || place.endsWith("module-info.java"));
        SourceFiles.of(sources).copyTo(directory, sources.keySet());
    }

    @Override
    public List<String> arguments(String folder) {
        return List.of(folder, String.join(":", classPath()), "" + tests.stubsMissingCode());
    }

    @Override
    public void keep(Path folder, String copiedKey, Worker worker) throws IOException {
        compiler.keep(copiedKey, folder.resolve(TestCompilerMain.CLASSES), worker);
    }
}
