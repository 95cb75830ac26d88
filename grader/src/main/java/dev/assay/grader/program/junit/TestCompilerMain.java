package dev.assay.grader.program.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.ToolProvider;

/** Runs {@link TestCompiler}, as a program or as the tool of a batch. A batch opens the jars only once. */
public final class TestCompilerMain implements java.util.spi.ToolProvider {
    public static final String TESTS = "tests";
    public static final String OWN = "own";
    public static final String CLASSES = ".classes";

    /** In {@link #CLASSES}: a file for each source that was left out, under the source's name. */
    static final String BROKEN = ".broken";

    /** In {@link #CLASSES}: for each of the teacher's classes in a source of another name, a file with that source's place. */
    static final String SOURCES = ".sources";

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8);

    public static void main(String[] args) {
        System.exit(new TestCompilerMain().run(System.out, System.err, args));
    }

    @Override
    public String name() {
        return "tests";
    }

    /** The arguments are a folder, the class path, and whether to make stubs of the tests' parts that do not compile. */
    @Override
    public int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            return new TestCompiler(javac, files, Path.of(args[0]), args[1], err).compile(Boolean.parseBoolean(args[2]))
                    ? 0
                    : 1;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
