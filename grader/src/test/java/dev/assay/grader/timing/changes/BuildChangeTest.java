package dev.assay.grader.timing.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.assay.grader.timing.changes.BuildChange.Exposure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** In the sources here, {@code «old|new»} is what the two versions have. */
class BuildChangeTest {
    private static final String CHOICE = "(?s)«(.*?)\\|(.*?)»";

    @TempDir
    Path home;

    /** @param all whether it touches a benchmark that does nothing */
    private record Seen(Exposure exposure, boolean all, boolean exists, Set<String> methods) {}

    /** @param files resources under {@code classes/}, and the project's other files */
    private Seen compare(String benchmark, String library, Map<String, String> files) throws IOException {
        String source = "package p; import java.util.*; import java.util.function.*; import java.nio.file.*;"
                + " class Idle { int run() { return 1; } }"
                + " class Bench { long n; Object run() throws Exception { " + benchmark + " } } " + library;
        List<Path> names = new ArrayList<>(List.of(Path.of("Lib.java")));
        files.keySet().stream().filter(name -> !name.startsWith("classes/")).forEach(name -> names.add(Path.of(name)));
        for (String side : List.of("$1", "$2")) {
            Path root = home.resolve(side);
            write(root.resolve("Lib.java"), source.replaceAll(CHOICE, side));
            String[] words = {"-g", "-proc:none", "-cp", root.toString(), "-d", root + "/classes", root + "/Lib.java"};
            assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, words))
                    .isZero();
            for (Map.Entry<String, String> file : files.entrySet()) {
                write(
                        root.resolve(file.getKey().replaceAll(CHOICE, side)),
                        file.getValue().replaceAll(CHOICE, side));
            }
        }
        try (ClassPathFiles old = new ClassPathFiles(List.of(home.resolve("$1/classes")));
                ClassPathFiles now = new ClassPathFiles(List.of(home.resolve("$2/classes")))) {
            BuildChange change =
                    new BuildChange(old, now, ProjectFiles.of(home.resolve("$1"), names, home.resolve("$2"), names));
            return new Seen(
                    change.exposureOf("p.Bench", List.of("-Djmh.executor.class=p.Pool")),
                    change.exposureOf("p.Idle", List.of()).possible(),
                    change.exists(),
                    change.ownMethods());
        }
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    static Stream<Arguments> code() {
        String slow = " static int slow() { return «1|2»; } ";
        return Stream.of(
                arguments("a late path", "return ++n == 1L << 40 ? Lib.slow() : 0;", "class Lib {" + slow + "}"),
                arguments("an initialiser", "return Lib.size;", "class Lib { static int size = «1|2»; }"),
                arguments(
                        "a superclass's initialiser",
                        "return new Sub();",
                        "class Sub extends Lib {} class Lib { static { System.setProperty(\"a\", \"«1|2»\"); } }"),
                arguments("an inlined constant", "return Lib.N * n;", "class Lib { static final int N = «7|8»; }"),
                arguments("a new field", "return new Lib();", "class Lib { int a; «|long pad;» }"),
                arguments("the fields' order", "return new Lib();", "class Lib { «int a, b;|int b, a;» }"),
                arguments("a volatile field", "return Lib.a;", "class Lib { static «|volatile» int a; }"),
                arguments(
                        "a new override",
                        "Lib lib = new Sub(); return lib.f();",
                        "class Lib { int f() { return 1; } } class Sub extends Lib { «|int f() { return 2; }» }"),
                arguments(
                        "a lost override",
                        "Lib lib = new Sub(); return lib.f();",
                        "class Lib { int f() { return 1; } } class Sub extends Lib { «int f() { return 2; }|» }"),
                arguments(
                        "an override that only the JDK calls",
                        "return new HashSet<>(List.of(new Lib()));",
                        "class Lib { «|public int hashCode() { return 0; }» }"),
                arguments(
                        "a method that a subclass inherits for an interface",
                        "Runnable task = new Sub(); return task;",
                        "class Sub extends Lib implements Runnable {} class Lib { public void run() { slow(); }" + slow
                                + "}"),
                arguments(
                        "a lambda",
                        "return Lib.make();",
                        "class Lib { static Supplier<IntSupplier> make() { return () -> () -> «1|2»; } }"),
                arguments("a method reference", "IntSupplier f = Lib::slow; return f;", "class Lib {" + slow + "}"),
                arguments(
                        "a lambda's default method",
                        "Lib f = () -> {}; return f.twice();",
                        "interface Lib { void f(); default int twice() { return «1|2»; } }"),
                arguments(
                        "reflection",
                        "return Class.forName(\"p.Lib\").getDeclaredMethod(\"slow\").invoke(null);",
                        "class Lib {" + slow + "}"),
                arguments(
                        "a computed class name",
                        "return Class.forName(\"p.Lib\" + n);",
                        "class Lib0 { static int size = «1|2»; }"),
                arguments(
                        "a class that the JDK is given by name",
                        "return System.setProperty(\"factory\", \"p.Lib\");",
                        "class Lib {" + slow + "}"),
                arguments(
                        "deserialisation",
                        "return new java.io.ObjectInputStream(System.in).readObject();",
                        "class Lib {" + slow + "}"),
                arguments(
                        "deserialisation by a subclass of the JDK's stream",
                        "return new In().readObject();",
                        "class In extends java.io.ObjectInputStream { In() throws Exception {} } class Lib {" + slow
                                + "}"),
                arguments(
                        "serialisation by a subclass of the JDK's stream",
                        "new Out().writeObject(new Lib()); return 0;",
                        "class Out extends java.io.ObjectOutputStream { Out() throws Exception {} }"
                                + " class Lib { private Object writeReplace() { return «1|2»; } }"),
                arguments(
                        "a nested class that reflection finds",
                        "return Lib.class.getDeclaredClasses()[0].getConstructor().newInstance();",
                        "class Lib { static class Part { int size = «1|2»; } }"),
                arguments(
                        "an outer class that reflection finds",
                        "return Lib.Part.class.getDeclaringClass().getConstructor().newInstance();",
                        "class Lib { int size = «1|2»; static class Part {} }"),
                arguments(
                        "a permitted subclass that reflection finds",
                        "return Lib.class.getPermittedSubclasses()[0].getConstructor().newInstance();",
                        "sealed interface Lib {} final class Sub implements Lib { int size = «1|2»; }"),
                arguments("a class that a JVM option names", "return 0;", "class Pool {" + slow + "}"),
                arguments("a lock", "return Lib.f();", "class Lib { static «|synchronized» int f() { return 1; } }"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("code")
    void changedCodeTouchesItsBenchmarkAndNoOther(String kind, String benchmark, String library) throws IOException {
        Seen seen = compare(benchmark, library, Map.of());

        assertThat(seen.exposure().possible()).as(kind).isTrue();
        assertThat(seen.all()).isFalse();
    }

    static Stream<Arguments> files() {
        return Stream.of(
                arguments("classes/META-INF/services/p.Lib", "p.«A|B»", "return ServiceLoader.load(Lib.class);"),
                arguments("classes/p/table.txt", "«1|2»", "return Lib.class.getResourceAsStream(\"t\" + n);"),
                arguments("classes/a.properties", "#x\nn=«1|2»", "return ResourceBundle.getBundle(\"a\");"),
                arguments("classes/META-INF/CompilerHints", "«|dontinline,p/Lib.f»", "return new Lib();"),
                arguments("classes/META-INF/versions/11/p/Lib.class", "«1|2» damaged", "return new Lib();"),
                arguments("classes/META-INF/versions/«11|99»/t", "same", "return Lib.class.getResource(\"/t\");"),
                arguments("classes/META-INF/versions/«11|99»/p/Lib.class", "same", "return new Lib();"),
                arguments("data/sizes.csv", "«1|2»", "return n > 9 ? Files.readString(Path.of(\"d\" + n)) : 0;"),
                arguments("README.md", "«1|2»", "return Files.readString(Path.of(\"README.md\"));"),
                arguments("native/fast.c", "«1|2»", "System.loadLibrary(\"fast\"); return 0;"),
                arguments("tool/Tool.java", "«1|2»", "return new ProcessBuilder(\"tool\").start();"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void aChangedFileTouchesItsReaderAndNoOther(String file, String text, String benchmark) throws IOException {
        Seen seen = compare(benchmark, "class Lib {}", Map.of(file, text));

        assertThat(seen.exposure().possible()).isTrue();
        assertThat(seen.all()).isFalse();
    }

    @Test
    void aProviderIsReachedThroughItsServiceFile() throws IOException {
        Seen seen = compare(
                "return ServiceLoader.load(Runnable.class);",
                "class Lib implements Runnable { public void run() { System.out.print(«1|2»); } }",
                Map.of("classes/META-INF/services/p.Task", "p.Lib # the only one"));

        assertThat(seen.exposure()).isEqualTo(new Exposure(true, Set.of("p.Lib.run()")));
    }

    @Test
    void aHintForAllMethodsTouchesEveryBenchmark() throws IOException {
        assertThat(compare("return 0;", "class Lib {}", Map.of("classes/META-INF/CompilerHints", "«|exclude,*.*»"))
                        .all())
                .isTrue();
    }

    @Test
    void commentsNamesOrderAndBuildTimesAreNoChange() throws IOException {
        String first = "static IntSupplier f(int «a|b») { return () -> «a|b»; }";
        String second = "static IntSupplier g() { return () -> 2; }";
        Seen seen = compare(
                "return Class.forName(\"p\" + Lib.f(1));",
                "«|// A comment.\n\n» class Lib { «" + second + "|» " + first + " «|" + second + "» }",
                Map.of(
                        "README.md", "«1|2»",
                        "classes/META-INF/MANIFEST.MF", "Build-Time: «1|2»",
                        "classes/build.properties", "#«Monday|Tuesday»\nversion=1"));

        assertThat(seen).isEqualTo(new Seen(new Exposure(false, Set.of()), false, false, Set.of()));
    }

    @Test
    void otherMembersOfAUsedClassDoNotTouchIt() throws IOException {
        Seen seen = compare(
                "return new Lib().used() + new java.io.ObjectInputStream(System.in).readLong();",
                "class Lib { «|static final int N = 1; void added(String[] a) {}» «void gone() {}|» int used() { return 1; }"
                        + " int unused(int a, long b) { return «1|2»; } }"
                        + " class Sub extends Lib { int used() { return «1|2»; } }",
                Map.of("data.csv", "«1|2»"));

        assertThat(seen.exposure().possible()).isFalse();
        assertThat(seen.methods())
                .containsExactly("p.Lib.added(java.lang.String[])", "p.Lib.unused(int, long)", "p.Sub.used()");
    }
}
