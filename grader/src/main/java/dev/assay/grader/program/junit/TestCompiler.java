package dev.assay.grader.program.junit;

import static dev.assay.grader.program.junit.TestCompilerMain.BROKEN;
import static dev.assay.grader.program.junit.TestCompilerMain.CLASSES;
import static dev.assay.grader.program.junit.TestCompilerMain.OWN;
import static dev.assay.grader.program.junit.TestCompilerMain.SOURCES;
import static dev.assay.grader.program.junit.TestCompilerMain.TESTS;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/**
 * Compiles the sources in {@code tests} and {@code own} into {@code CLASSES}. A teacher's file that does not compile is
 * left out, and the reason goes into {@code BROKEN}, with none of its source. No code of either side runs.
 */
final class TestCompiler {
    /** A class of such a name would take the place of JUnit's in a test that imports with {@code *}. */
    private static final List<String> RESERVED = List.of("Assertions", "Assert", "MatcherAssert");

    /** A missing library is the suite's fault. With a stub for it, every submission would get the blame. */
    private static final Pattern LIBRARY_IMPORT = Pattern.compile(
            "import (static )?(org\\.(junit|assertj|hamcrest|mockito|apache|json)|net\\.jqwik|edu\\.princeton|com\\.(google|fasterxml|github\\.(stefanbirkner|tkutcher)))\\.");

    /** Exercises switch tests off so that students take them one at a time. They all count. */
    private static final Pattern TO_BE_REMOVED = Pattern.compile(
            "@(org\\.junit[\\w.]*\\.)?(Disabled|Ignore)\\(\"(?i:(remove|delete)( this| me)?( line| annotation)? to (run|enable))[^\"\\\\\\n]*\"\\)");

    private static final int MAX_ROUNDS = 200;

    private final JavaCompiler javac;
    private final JavaFileManager files;
    private final PrintWriter err;
    private final Path classes;
    private final List<Unit> units = new ArrayList<>();
    private final List<String> options;

    private static final class Unit extends SimpleJavaFileObject {
        final String place;
        final boolean isOwn;
        String text;

        Unit(Path root, Path file) throws IOException {
            super(file.toUri(), Kind.SOURCE);
            place = root.relativize(file).toString();
            isOwn = root.endsWith(OWN);
            text = isOwn
                    ? Files.readString(file)
                    : TO_BE_REMOVED.matcher(Files.readString(file)).replaceAll("");
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** So that {@code alice.java} may hold {@code public class Calc}. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info") || super.isNameCompatible(simpleName, kind);
        }

        String fileName() {
            return place.substring(place.lastIndexOf('/') + 1);
        }
    }

    TestCompiler(JavaCompiler javac, JavaFileManager files, Path folder, String classPath, PrintWriter err)
            throws IOException {
        this.javac = javac;
        this.files = files;
        this.err = err;
        classes = folder.resolve(CLASSES);
        options = List.of("-proc:none", "-nowarn", "-g", "-parameters", "-cp", classPath, "-d", classes.toString());
        Files.createDirectories(classes.resolve(BROKEN));
        Files.createDirectories(classes.resolve(SOURCES));
        for (String side : List.of(TESTS, OWN)) {
            Path root = Files.createDirectories(folder.resolve(side));
            try (Stream<Path> tree = Files.walk(root)) {
                for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                    units.add(new Unit(root, file));
                }
            }
        }
    }

    /** False, after the errors are printed, if the submission itself does not compile. */
    boolean compile(boolean makesStubs) throws IOException {
        Map<String, String> reasons = new LinkedHashMap<>();
        for (int round = 0; !units.isEmpty(); round++) {
            DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
            JavacTask task = (JavacTask) javac.getTask(Writer.nullWriter(), files, diagnostics, options, null, units);
            Map<JavaFileObject, CompilationUnitTree> trees = new LinkedHashMap<>();
            task.parse().forEach(tree -> trees.put(tree.getSourceFile(), tree));
            SourcePositions positions = Trees.instance(task).getSourcePositions();
            if (errors(diagnostics).isEmpty()) {
                task.analyze();
            }
            if (errors(diagnostics).isEmpty()) {
                task.generate();
            }
            Map<Unit, List<Diagnostic<?>>> errors = errors(diagnostics);
            if (errors.isEmpty()) {
                noteSources(trees);
                return hasNoReservedClass();
            }
            if (round == 0 && printOwn(errors)) {
                return false;
            }
            Map<String, String> earlier = new LinkedHashMap<>(reasons);
            for (Map.Entry<Unit, List<Diagnostic<?>>> entry : errors.entrySet()) {
                Unit unit = entry.getKey();
                CompilationUnitTree tree = treeOf(unit, trees);
                if (!makesStubs || round > MAX_ROUNDS || !stub(unit, tree, positions, entry.getValue())) {
                    String reason = unit.fileName() + " does not compile with this code: " + summary(entry.getValue());
                    reason += cause(unit, earlier);
                    Files.writeString(classes.resolve(BROKEN).resolve(unit.fileName()), reason);
                    reasons.put(unit.fileName().replace(".java", ""), reason);
                    units.remove(unit);
                }
            }
        }
        return true;
    }

    private void noteSources(Map<JavaFileObject, CompilationUnitTree> trees) throws IOException {
        Path folder = classes.resolve(SOURCES);
        for (Unit unit : units) {
            CompilationUnitTree tree = treeOf(unit, trees);
            String prefix = tree.getPackageName() == null ? "" : tree.getPackageName() + ".";
            for (Tree declared : tree.getTypeDecls()) {
                if (!unit.isOwn
                        && declared instanceof ClassTree type
                        && !unit.fileName().equals(type.getSimpleName() + ".java")) {
                    Files.writeString(folder.resolve(prefix + type.getSimpleName()), unit.place);
                }
            }
        }
    }

    private static CompilationUnitTree treeOf(Unit unit, Map<JavaFileObject, CompilationUnitTree> trees) {
        return trees.entrySet().stream()
                .filter(parsed -> parsed.getKey().toUri().equals(unit.toUri()))
                .findFirst()
                .orElseThrow()
                .getValue();
    }

    /** Why a class that this source uses was left out. Any other class may be a hidden test, and is not mentioned. */
    private static String cause(Unit unit, Map<String, String> reasons) {
        List<String> words = List.of(unit.text.split("[^\\p{javaJavaIdentifierPart}]+"));
        return reasons.entrySet().stream()
                .filter(reason -> words.contains(reason.getKey()))
                .map(reason -> "; " + reason.getValue())
                .findFirst()
                .orElse("");
    }

    private Map<Unit, List<Diagnostic<?>>> errors(DiagnosticCollector<JavaFileObject> diagnostics) throws IOException {
        Map<Unit, List<Diagnostic<?>>> errors = new LinkedHashMap<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() != Diagnostic.Kind.ERROR) {
                continue;
            }
            if (!(diagnostic.getSource() instanceof Unit unit)) {
                throw new IOException(diagnostic.getMessage(Locale.ROOT));
            }
            errors.computeIfAbsent(unit, key -> new ArrayList<>()).add(diagnostic);
        }
        return errors;
    }

    private boolean printOwn(Map<Unit, List<Diagnostic<?>>> errors) {
        errors.forEach((unit, own) -> {
            for (Diagnostic<?> error : unit.isOwn ? own : List.<Diagnostic<?>>of()) {
                err.println(unit.place + ":" + error.getLineNumber() + ": error: " + error.getMessage(Locale.ROOT));
                unit.text
                        .lines()
                        .skip(Math.max(0, error.getLineNumber() - 1))
                        .limit(1)
                        .forEach(err::println);
            }
        });
        return errors.keySet().stream().anyMatch(unit -> unit.isOwn);
    }

    private static String summary(List<Diagnostic<?>> errors) {
        return String.join(
                "; ",
                errors.stream()
                        .map(error -> error.getMessage(Locale.ROOT)
                                .replaceAll("\\s*\\R\\s*", ", ")
                                .replaceAll(" +", " "))
                        .distinct()
                        .limit(3)
                        .toList());
    }

    private boolean hasNoReservedClass() throws IOException {
        try (Stream<Path> tree = Files.walk(classes)) {
            for (Path file : tree.toList()) {
                String name = String.valueOf(file.getFileName()).replace(".class", "");
                if (RESERVED.contains(name)
                        && units.stream()
                                .noneMatch(
                                        unit -> !unit.isOwn && unit.fileName().equals(name + ".java"))) {
                    err.println("error: the name of the class " + name + " is reserved for the tests");
                    return false;
                }
            }
        }
        return true;
    }

    /** Overwrites the import, the method's body or the member around each error. False if that changed nothing. */
    private static boolean stub(
            Unit unit, CompilationUnitTree tree, SourcePositions positions, List<Diagnostic<?>> errors) {
        List<Tree> parts = new ArrayList<>(tree.getImports());
        tree.getTypeDecls().forEach(type -> addParts(type, parts));
        StringBuilder text = new StringBuilder(unit.text);
        List<Tree> faulty = errors.stream()
                .flatMap(error -> parts.stream()
                        .filter(part -> positions.getStartPosition(tree, part) <= error.getPosition()
                                && error.getPosition() < positions.getEndPosition(tree, part))
                        .limit(1))
                .distinct()
                .sorted((a, b) ->
                        Long.compare(positions.getStartPosition(tree, b), positions.getStartPosition(tree, a)))
                .toList();
        long done = Long.MAX_VALUE;
        for (Tree part : faulty) {
            long end = positions.getEndPosition(tree, part);
            if (part instanceof MethodTree method
                    && method.getModifiers().getAnnotations().toString().contains("Test")) {
                return false; // Without its signature a test would silently leave the list.
            }
            if (part instanceof ImportTree
                    && LIBRARY_IMPORT.matcher(part.toString()).lookingAt()) {
                return false;
            }
            if (end <= done) {
                done = positions.getStartPosition(tree, part);
                text.replace(
                        (int) done,
                        (int) end,
                        part instanceof BlockTree ? "{ throw new Error(\"it needs the code under test\"); }" : "");
            }
        }
        boolean changed = !unit.text.contentEquals(text);
        unit.text = text.toString();
        return changed;
    }

    /** Inner parts come before the parts that hold them. */
    private static void addParts(Tree tree, List<Tree> parts) {
        if (tree instanceof ClassTree type) {
            type.getMembers().forEach(member -> addParts(member, parts));
            return;
        }
        if (tree instanceof MethodTree method && method.getBody() != null) {
            parts.add(method.getBody());
        }
        parts.add(tree);
    }
}
