package dev.assay.grader.timing.sides;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.process.FileTrace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The check compares bytes and never loads a class, so short texts stand for class files. */
class LoadedClassesTest {
    private static final String LIB = "package a; class Lib { char c = '1'; }";
    private static final String CHANGED = LIB.replace('1', '2');
    private static final String LIB_CLASS = "a/Lib.class";
    private static final String BENCH_CLASS = "a/Bench.class";
    private static final Instant RELEASED = Instant.parse("2020-01-01T00:00:00Z");
    private static final Instant BUILT = Instant.now().plusSeconds(3600);

    private Path home;
    private Sides sides;
    private Side old;
    private Side now;

    @BeforeEach
    void setUp(@TempDir Path directory) throws IOException {
        home = directory.toRealPath();
        sides = new Sides(Files.createDirectory(home.resolve("checkout")), Map.of());
        old = side("old");
        now = side("new");
    }

    private Side side(String name) throws IOException {
        write(name + "/src/Lib.java", LIB);
        write(name + "/src/Bench.java", "package a; class Bench {}");
        write(name + "/test/LibTest.java", "package a; class LibTest {}");
        return sides.add(name, home.resolve(name));
    }

    private void write(String place, String text) throws IOException {
        Files.createDirectories(home.resolve(place).getParent());
        Files.setLastModifiedTime(Files.writeString(home.resolve(place), text), FileTime.from(BUILT));
    }

    private Path jar(String place, Instant time, Map<String, String> entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(home.resolve(place)))) {
            for (Map.Entry<String, String> content : entries.entrySet()) {
                ZipEntry entry = new ZipEntry(content.getKey());
                entry.setTime(time.toEpochMilli());
                zip.putNextEntry(entry);
                zip.write(content.getValue().getBytes(UTF_8));
            }
        }
        return home.resolve(place);
    }

    private void check(Instant time, Map<String, String> ofOld, Map<String, String> ofNew) throws IOException {
        new SideCheck(sides, old, now, List.of())
                .checkClassPaths(List.of(jar("old/b.jar", time, ofOld)), List.of(jar("new/b.jar", time, ofNew)));
    }

    private void checkEqualJars(Instant time) throws IOException {
        Map<String, String> entries = Map.of(LIB_CLASS, "one", BENCH_CLASS, "bench");
        check(time, entries, entries);
    }

    @Test
    void aReleasedClassIsRefusedWhereItsSourceChanged() throws IOException {
        write("new/src/Lib.java", CHANGED);

        assertThatThrownBy(() -> checkEqualJars(RELEASED)).hasMessageContaining("both load the same a.Lib, from b.jar");
    }

    @Test
    void soIsOneThatTheBuildPackedAnew() throws IOException {
        write("new/src/Lib.java", CHANGED);
        assertThatCode(() -> checkEqualJars(BUILT)).doesNotThrowAnyException();

        Path release = jar("lib-1.jar", RELEASED, Map.of(LIB_CLASS, "one"));
        sides.checkBuild(now, "make", now.root, new FileTrace(true, false, false, List.of(release), List.of()));
        assertThatThrownBy(() -> checkEqualJars(BUILT)).hasMessageContaining("both load the same a.Lib");
    }

    @Test
    void soIsOneThatWasCompiledAndNotUsed() throws IOException {
        write("new/src/Lib.java", CHANGED);
        write("old/classes/" + LIB_CLASS, "one");
        write("new/classes/" + LIB_CLASS, "two");

        assertThatThrownBy(() -> checkEqualJars(BUILT)).hasMessageContaining("both load the same a.Lib");
    }

    @Test
    void soIsANewerReleaseThanTheBases() throws IOException {
        write("new/src/Lib.java", CHANGED);
        Path release = jar("lib-2.jar", RELEASED, Map.of(LIB_CLASS, "two"));
        sides.checkBuild(now, "make", now.root, new FileTrace(true, false, false, List.of(release), List.of()));
        Map<String, String> ofOld = Map.of(LIB_CLASS, "one");

        assertThatThrownBy(() -> check(BUILT, ofOld, Map.of(LIB_CLASS, "two"))).hasMessageContaining("lib-2.jar");
        assertThatCode(() -> check(BUILT, ofOld, Map.of(LIB_CLASS, "three"))).doesNotThrowAnyException();
        write("new/classes/" + LIB_CLASS, "two");
        now.ran("--build", Instant.now());
        assertThatCode(() -> check(BUILT, ofOld, Map.of(LIB_CLASS, "two"))).doesNotThrowAnyException();
    }

    @Test
    void aBuildMayKeepItsProductsOutsideTheCopy() throws IOException {
        write("new/src/Lib.java", CHANGED);
        Path product = jar("output.jar", RELEASED, Map.of(LIB_CLASS, "two"));
        List<Path> read = List.of(now.root.resolve("src/Lib.java"), product);
        sides.checkBuild(now, "make", now.root, new FileTrace(true, false, false, read, List.of()));

        assertThatCode(() -> check(RELEASED, Map.of(LIB_CLASS, "one"), Map.of(LIB_CLASS, "two")))
                .doesNotThrowAnyException();
    }

    @Test
    void aManifestsClassPathIsFollowed() throws IOException {
        write("new/src/Lib.java", CHANGED);
        jar("lib-1.jar", RELEASED, Map.of(LIB_CLASS, "one"));
        Map<String, String> thin = Map.of(BENCH_CLASS, "bench", "META-INF/MANIFEST.MF", "Class-Path: ../lib-1.jar\n");

        assertThatThrownBy(() -> check(BUILT, thin, thin)).hasMessageContaining("lib-1.jar");
    }

    @Test
    void benchmarksOfAnotherProjectAreRefused() throws IOException {
        write("new/src/Lib.java", CHANGED);
        Map<String, String> foreign = Map.of("b/Bench.class", "bench");

        assertThatThrownBy(() -> check(RELEASED, foreign, foreign)).hasMessageContaining("no class of the benchmarks");
    }

    @Test
    void commentsAndTestsMayChange() throws IOException {
        write("new/src/Lib.java", "/** A comment. */\n" + LIB.replace(" ", "\n  ") + " // Another.");
        write("new/test/LibTest.java", "package a; class LibTest { int more; }");

        assertThatCode(() -> checkEqualJars(RELEASED)).doesNotThrowAnyException();
    }

    @Test
    void anEditMayLeaveItsClassAsItWas() throws IOException {
        write("new/src/Lib.java", LIB.replace("class", "@SuppressWarnings(\"all\") class"));
        write("old/classes/" + LIB_CLASS, "one");
        write("new/classes/" + LIB_CLASS, "one");

        // A reproducible build gives all entries one old time.
        assertThatCode(() -> checkEqualJars(RELEASED)).doesNotThrowAnyException();
    }

    @Test
    void aChangeMayShowInANestedClassAlone() throws IOException {
        write("new/src/Lib.java", CHANGED);

        assertThatCode(() -> check(
                        RELEASED,
                        Map.of(LIB_CLASS, "one", "a/Lib$1.class", "one"),
                        Map.of(LIB_CLASS, "one", "a/Lib$1.class", "two")))
                .doesNotThrowAnyException();
    }
}
