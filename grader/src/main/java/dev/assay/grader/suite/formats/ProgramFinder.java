package dev.assay.grader.suite.formats;

import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.PackageBoundary;
import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the programs in a suite's folders. */
public final class ProgramFinder {
    private static final Set<String> OTHER_FILES =
            Set.of("md", "txt", "pdf", "yaml", "class", "pyc", "o", "in", "ans", "bak", "orig");
    private static final int READ_BYTES = 1 << 18;
    private static final String ONLY_PYTHON_2 =
            "(?m)(?:^|:)[ \\t]*print[ \\t]+[\\w\"']|\\b(?<!\\.)(raw_input|xrange)\\b([ \\t]*\\()?";

    /** A program for both versions tests for the old names, and gives them new ones. */
    private static final String TESTS_VERSION = "\\bexcept[ \\t(]*(:|NameError|Exception)|\\bversion(_info)?\\b";

    private ProgramFinder() {}

    /** False for notes, headers, data and what editors and compilers leave behind. */
    public static boolean isProgram(Path path) {
        String name = FileNames.name(path);
        return !name.startsWith(".")
                && !name.startsWith("__")
                && !name.endsWith("~")
                && !name.startsWith("README")
                && !JuryProgram.isHeader(path)
                && !(name.contains(".") && OTHER_FILES.contains(name.substring(name.lastIndexOf('.') + 1)));
    }

    /** The input validators below a suite's root, in either of the folders that Kattis has had for them. */
    public static List<JuryProgram> validators(Path root) throws IOException {
        List<JuryProgram> validators = new ArrayList<>(in(root, "input_validators"));
        validators.addAll(in(root, "input_format_validators"));
        return validators;
    }

    /** Each entry of a folder is one program. */
    public static List<JuryProgram> in(Path root, String folder) throws IOException {
        List<JuryProgram> programs = new ArrayList<>();
        for (Path path :
                Files.isDirectory(root.resolve(folder)) ? FileTrees.list(root.resolve(folder)) : List.<Path>of()) {
            if (isProgram(path)) {
                programs.add(juryProgram(folder + "/" + FileNames.name(path), path));
            }
        }
        return programs;
    }

    public static JuryProgram juryProgram(String name, Path path) throws IOException {
        List<Path> resources = new ArrayList<>();
        for (Path header :
                JuryProgram.at(name, path, JuryProgram.Protocol.KATTIS).resources()) {
            resources.add(PackageBoundary.textLinkTarget(header));
        }
        for (Path file : Files.isDirectory(path) ? FileTrees.list(path) : List.<Path>of()) {
            Path target = PackageBoundary.textLinkTarget(file);
            if (!target.equals(file)) {
                resources.add(target);
            }
        }
        return new JuryProgram(name, path, JuryProgram.Protocol.KATTIS, language(path), resources);
    }

    /** {@code python2} for a {@code .py} file that only Python 2 can run, which is common in old packages; otherwise null. */
    public static @Nullable String language(Path path) throws IOException {
        if (!FileNames.name(path).endsWith(".py") || !Files.isRegularFile(path)) {
            return null;
        }
        String text = CleanText.head(path, READ_BYTES);
        if (text.startsWith("#!") && text.lines().findFirst().orElse("").contains("3")) {
            return null;
        }
        String code = CodeScanner.scan(text, CodeScanner.Style.HASH).code();
        for (Matcher use = Pattern.compile(ONLY_PYTHON_2).matcher(code); use.find(); ) {
            String name = use.group(1);
            if (name != null
                    && use.group(2) == null
                    && Pattern.compile(TESTS_VERSION).matcher(code).find()) {
                continue;
            }
            if (name == null
                    || !Pattern.compile("def " + name + "\\b|\\b" + name + "[ \\t]*=[^=]|import .*\\b" + name)
                            .matcher(code)
                            .find()) {
                return "python2";
            }
        }
        return null;
    }
}
