package dev.assay.grader.program.source;

import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adapts sources to Java's rules for file and class names, which submissions often break. */
public final class JavaSources {
    private static final Set<String> MODIFIERS = Set.of("final", "abstract", "strictfp", "sealed", "non", "-");

    private static final int LONGEST_NAME = 200;

    private JavaSources() {}

    /** Renames each source to its public class, so that {@code alice.java} may hold {@code public class Main}. */
    public static DetectedLanguage renamed(DetectedLanguage found, SourceFiles files) throws IOException {
        List<String> sources = new ArrayList<>();
        String main = found.main();
        Set<String> compiled = new HashSet<>(found.sources());
        for (String place : found.sources()) {
            String type = publicType(CleanText.head(files.file(place), SourceGraph.MAX_SCANNED));
            String folder = place.substring(0, place.lastIndexOf('/') + 1);
            String wanted = folder + (type != null ? type : PathHints.stem(place)) + ".java";
            if (files.places().contains(wanted) && !compiled.contains(wanted)) {
                files.remove(wanted);
            }
            compiled.add(wanted);
            String moved = files.move(place, wanted);
            main = place.equals(found.main()) ? moved : main;
            sources.add(moved);
        }
        return found.withSources(sources).withMain(main);
    }

    static @Nullable String publicType(String source) {
        return publicType(CodeScanner.tokens(
                CodeScanner.scan(source, CodeScanner.Style.SLASHES).code()));
    }

    static @Nullable String publicType(List<String> tokens) {
        int depth = 0;
        boolean isPublic = false;
        for (int i = 0; i + 1 < tokens.size(); i++) {
            String token = tokens.get(i);
            depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
            String next = tokens.get(i + 1);
            if (isPublic && SourceText.TYPE_KEYWORDS.contains(token) && CodeScanner.isWordPart(next.charAt(0))) {
                return next.length() <= LONGEST_NAME ? next : null;
            }
            isPublic = depth == 0 && (token.equals("public") || (isPublic && MODIFIERS.contains(token)));
        }
        return null;
    }

    /** Removes the classes that an earlier build made. Others stay, since a course may give a library as classes. */
    static void dropStaleClasses(SourceFiles files, Set<String> sources) {
        Set<String> stems = new HashSet<>();
        sources.forEach(source -> stems.add(PathHints.stem(source)));
        for (String place : List.copyOf(files.places())) {
            if (place.endsWith(".class")
                    && (stems.contains(PathHints.stem(place).split("\\$", 2)[0])
                            || PathHints.isGenerated(place)
                            || PathHints.folderNames(place).contains("bin"))) {
                files.remove(place);
            }
        }
    }

    /** Among the compiled classes that have a main method: the one named like {@code wanted}, or else the first. */
    public static Optional<String> mainClass(Path classes, String wanted) throws IOException {
        List<String> candidates = new ArrayList<>();
        try (Stream<Path> tree = Files.walk(classes)) {
            for (Path file : tree.filter(path -> path.toString().endsWith(".class"))
                    .sorted()
                    .toList()) {
                if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && namesMain(Files.readAllBytes(file))) {
                    candidates.add(
                            FileNames.stem(classes.relativize(file).toString()).replace('/', '.'));
                }
            }
        }
        return candidates.stream()
                .filter(name -> name.equals(wanted) || name.endsWith("." + wanted))
                .findFirst()
                .or(() -> candidates.stream().findFirst());
    }

    /** Looks for the constants that a method's name and type are kept in: a tag, a length and the text. */
    private static boolean namesMain(byte[] classFile) {
        String bytes = new String(classFile, StandardCharsets.ISO_8859_1);
        boolean mayLackArguments = Runtime.version().feature() >= 25;
        return bytes.contains("\1\0\4main") && (mayLackArguments || bytes.contains("([Ljava/lang/String;)V"));
    }
}
