package dev.assay.grader.program.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A source file of Java, Kotlin, Scala or Groovy. Two are equal if they differ only in comments and layout.
 *
 * @param className that of the class that is named after the file, such as {@code org/example/Parser}
 */
public record JvmSource(String className, List<String> tokens) {
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([\\w.$]+)");

    public static boolean isOne(String fileName) {
        return List.of(".java", ".kt", ".scala", ".groovy").stream().anyMatch(fileName::endsWith);
    }

    public static JvmSource read(Path file) throws IOException {
        CodeScanner.Scanned scanned =
                CodeScanner.scan(new String(Files.readAllBytes(file), UTF_8), CodeScanner.Style.JAVASCRIPT);
        List<String> tokens = new ArrayList<>(CodeScanner.tokens(scanned.code()));
        tokens.addAll(scanned.literals());
        Matcher declared = PACKAGE.matcher(scanned.code());
        String folder = declared.find() ? declared.group(1).replace('.', '/') + "/" : "";
        return new JvmSource(folder + FileNames.stem(FileNames.name(file)), tokens);
    }
}
