package dev.assay.grader.program.build;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/**
 * The program that {@link JavacBatches} starts. It calls javac for one submission after another. It is copied as one
 * class file, so it uses only the JDK and has no nested class.
 *
 * <p>For submission N it makes {@code N.started}, passes javac the lines of {@code N.args}, and makes {@code N.built} if
 * that succeeds. It ends at the first one that takes too long or makes javac fail abnormally.
 */
public final class JavacBatchMain extends Thread {
    /** Far less than a plain build has, so that no source passes here only because warm code needs less stack. */
    private static final long STACK_BYTES = 2 << 20;

    private static final int SOURCE_ERROR = 1;

    private final ToolProvider tool;
    private final String[] arguments;
    private volatile int exitCode = -1;

    private JavacBatchMain(ToolProvider tool, String[] arguments) {
        super(null, null, "javac", STACK_BYTES);
        this.tool = tool;
        this.arguments = arguments;
    }

    /** The arguments are the number of submissions, the milliseconds that each may take, and the compiler. */
    public static void main(String[] args) throws IOException, InterruptedException, ReflectiveOperationException {
        ToolProvider tool = args[2].equals("javac")
                ? ToolProvider.findFirst("javac").orElseThrow()
                : Class.forName(args[2])
                        .asSubclass(ToolProvider.class)
                        .getConstructor()
                        .newInstance();
        for (int number = 0; number < Integer.parseInt(args[0]); number++) {
            Files.createFile(Path.of(number + ".started"));
            JavacBatchMain build = new JavacBatchMain(
                    tool, Files.readAllLines(Path.of(number + ".args")).toArray(new String[0]));
            build.setDaemon(true);
            build.start();
            build.join(Long.parseLong(args[1]));
            if (build.exitCode == 0) {
                Files.createFile(Path.of(number + ".built"));
            } else if (build.exitCode != SOURCE_ERROR) {
                return;
            }
        }
    }

    @Override
    public void run() {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        exitCode = tool.run(nowhere, nowhere, arguments);
    }
}
