package dev.assay.grader.program.source;

import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.Encoding;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adapts sources to Java's rules for file and class names, which submissions often break. */
public final class JavaSources {
    private static final Pattern NOT_CODE =
            Pattern.compile("//[^\\n]*+|/\\*.*?\\*/|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'\\\\?.'", Pattern.DOTALL);
    private static final Pattern BRACE_OR_PUBLIC_TYPE = Pattern.compile(
            "[{}]|\\bpublic\\s+(?:(?:final|abstract|strictfp|sealed)\\s+)*+(?:class|record|enum|interface)\\s+([\\p{L}\\p{N}_$]+)");
    private static final int MAX_SCANNED = 1 << 20;

    private JavaSources() {}

    /** Renames each source to its public class, so that {@code alice.java} may hold {@code public class Main}. */
    public static DetectedLanguage renamed(DetectedLanguage found, SourceFiles files) throws IOException {
        List<String> sources = new ArrayList<>();
        String main = found.main();
        for (String place : found.sources()) {
            String type =
                    publicType(Encoding.decode(ByteSource.of(files.file(place)).head(MAX_SCANNED)));
            String folder = place.substring(0, place.lastIndexOf('/') + 1);
            String moved = files.move(
                    place, folder + (type != null ? type : FileNames.stem(place.substring(folder.length()))) + ".java");
            main = place.equals(found.main()) ? moved : main;
            sources.add(moved);
        }
        return new DetectedLanguage(found.language(), sources, main);
    }

    /** Editors on Windows save in a code page, and javac refuses even a comment that is not in its one encoding. */
    static void recode(Path source) throws IOException {
        try {
            Files.readString(source);
        } catch (CharacterCodingException e) {
            Files.writeString(source, new String(Files.readAllBytes(source), Charset.forName("windows-1252")));
        }
    }

    /** A source without its comments and literals. */
    static String code(String source) {
        return NOT_CODE.matcher(source).replaceAll(" ");
    }

    private static @Nullable String publicType(String source) {
        Matcher matcher = BRACE_OR_PUBLIC_TYPE.matcher(code(source));
        int depth = 0;
        while (matcher.find()) {
            if (matcher.group(1) == null) {
                depth += matcher.group().equals("{") ? 1 : -1;
            } else if (depth == 0) {
                return matcher.group(1);
            }
        }
        return null;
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
