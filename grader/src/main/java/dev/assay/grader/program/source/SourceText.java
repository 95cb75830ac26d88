package dev.assay.grader.program.source;

import dev.assay.grader.support.CodeScanner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one source file seems to do. It searches the text in linear time, and does not parse any language. */
final class SourceText {
    private static final Set<String> WITH_MAIN_FUNCTION = Set.of("c", "cpp", "java", "rust", "go", "kotlin", "csharp");
    private static final Set<String> BEFORE_MAIN =
            Set.of("int", "void", "signed", "int32_t", "auto", "fn", "func", "fun", "Task");
    static final Set<String> TYPE_KEYWORDS = Set.of("class", "record", "enum", "interface");
    private static final Set<String> INPUT_WORDS = words("stdin STDIN STDIN_FILENO StdIn cin scanf scanf_s getchar"
            + " getchar_unlocked gets raw_input fileinput readline readLine readln ReadLine getLine getContents interact"
            + " Stdin Scan Scanf Scanln argv argparse ARGV");
    private static final List<String> INPUT_PHRASES = List.of(
            "input (",
            "System . in",
            "open ( 0",
            "read ( 0",
            "readFileSync ( 0",
            "args [",
            "env : : args",
            "console (");
    private static final Set<String> OUTPUT_WORDS =
            words("print println printf puts putchar cout stdout out log write WriteLine Println Printf echo");
    private static final Set<String> FILE_WORDS = words("open Open fopen freopen fopen_s ifstream fstream File Files"
            + " FileReader FileInputStream Path Paths readFile readFileSync ReadFile createReadStream read_to_string fs"
            + " read_text read_csv loadtxt genfromtxt ConfigParser sqlite3 glob listdir In cat source");
    private static final Set<String> TEST_WORDS =
            words("unittest pytest junit testng gtest TEST_CASE RUN_ALL_TESTS RUN_TEST describe expect assertEquals");
    private static final Set<String> PYTHON_DECLARATIONS = words("def class import from async pass global");
    private static final Set<String> PYTHON_BLOCKS = words("if for while with try match");
    private static final Set<String> IMPORT_KEYWORDS = words("import from mod use");
    private static final Pattern INCLUDE =
            Pattern.compile("#[ \\t]{0,20}+include[ \\t]{0,20}+([\"<][^\">\\n]{1,200}+)");
    private static final Pattern NAME_SEPARATOR = Pattern.compile("[/\\\\]");
    private static final int LONGEST_TEMPLATE = 150;
    private static final int LONGEST_PATH = 300;

    /** Its identifiers. */
    final Set<String> words;

    /** The file and folder names that its string literals could hold. */
    final Set<String> quotedNames = new HashSet<>();

    /** The words in its import statements. */
    final Set<String> imported = new HashSet<>();

    /** The first part of each name that it imports in Python. */
    final Set<String> topImports = new HashSet<>();

    /** What it includes in C, each after its opening {@code "} or {@code <}. */
    final Set<String> includes = new LinkedHashSet<>();

    /** The Java types or the C functions that it defines. */
    final Set<String> defined = new HashSet<>();

    /** The Java classes in it that have a main method, as their class files are named. */
    final Set<String> mainClasses = new LinkedHashSet<>();

    /** Its public Java type; null if it has none. */
    final @Nullable String publicType;

    /** Whether starting it would do something: it has a main function, or statements outside its definitions. */
    final boolean isProgram;

    final boolean readsInput;

    /** Whether it is short and only greets, or does nothing, like the file that an IDE puts in a new project. */
    final boolean isTemplate;

    /** Its Java package with a final dot, or nothing. */
    final String packagePrefix;

    /** The most dots that one of its relative Python imports starts with. */
    final int relativeImportDepth;

    /** Equal for files that differ only in comments and layout. */
    final int contentHash;

    SourceText(String text, String languageId) {
        CodeScanner.Scanned scanned = CodeScanner.scan(text, CodeScanner.Style.of(languageId));
        List<String> tokens = CodeScanner.tokens(scanned.code());
        String spaced = " " + String.join(" ", tokens) + " ";
        words = new HashSet<>(tokens);
        contentHash = 31 * spaced.hashCode() + scanned.literals().hashCode();
        boolean greets = false;
        for (String literal : scanned.literals()) {
            if (literal.length() <= LONGEST_PATH) {
                Collections.addAll(quotedNames, NAME_SEPARATOR.split(literal));
                String lower = literal.toLowerCase(Locale.ROOT);
                greets |= lower.startsWith("hello") || lower.startsWith("hi, ");
            }
        }
        boolean shell = languageId.equals("bash");
        readsInput = readsInput(spaced, shell);
        boolean prints = !Collections.disjoint(words, OUTPUT_WORDS);
        isTemplate = !shell && !readsInput && tokens.size() <= LONGEST_TEMPLATE && (greets || !prints);
        isProgram = hasMainFunctions(languageId)
                ? hasMain(tokens)
                : languageId.startsWith("python") ? hasPythonStatement(scanned.code()) : !isModule(tokens);
        packagePrefix = packageOf(tokens);
        publicType = languageId.equals("java") ? JavaSources.publicType(tokens) : null;
        relativeImportDepth = spaced.contains(" from . . ") ? 2 : spaced.contains(" from . ") ? 1 : 0;
        if (isC(languageId)) {
            defined.addAll(CodeScanner.definedFunctions(tokens));
            for (Matcher matcher = INCLUDE.matcher(text); matcher.find(); ) {
                includes.add(matcher.group(1));
            }
        } else {
            findTypes(tokens);
            if (languageId.equals("java")) {
                findMainClasses(tokens);
            }
            findImports(scanned.code());
        }
    }

    /** {@code spaced} is the code with one space around each token. */
    private boolean readsInput(String spaced, boolean shell) {
        return !Collections.disjoint(words, INPUT_WORDS)
                || quotedNames.contains("stdin")
                || quotedNames.contains("readline")
                || (shell && words.contains("read"))
                || INPUT_PHRASES.stream().anyMatch(phrase -> spaced.contains(" " + phrase + " "));
    }

    private static Set<String> words(String line) {
        return Set.of(line.split(" "));
    }

    static boolean hasMainFunctions(String languageId) {
        return WITH_MAIN_FUNCTION.contains(languageId);
    }

    static boolean isC(String languageId) {
        return languageId.equals("c") || languageId.equals("cpp");
    }

    boolean opensFiles() {
        return !Collections.disjoint(words, FILE_WORDS);
    }

    boolean usesTestLibrary() {
        return !Collections.disjoint(words, TEST_WORDS) || (words.contains("assert") && !readsInput);
    }

    private static boolean hasMain(List<String> tokens) {
        int depth = 0;
        for (int i = 0; i + 1 < tokens.size(); i++) {
            String token = tokens.get(i);
            depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
            if (token.equalsIgnoreCase("main") && tokens.get(i + 1).equals("(")) {
                String before = i == 0 ? ";" : tokens.get(i - 1);
                boolean typed = BEFORE_MAIN.contains(before);
                // Old C leaves out the type.
                if (typed || (depth == 0 && token.equals("main"))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a line at the left margin starts a block or calls something, and is not just an assignment. */
    private static boolean hasPythonStatement(String code) {
        int depth = 0;
        for (String line : code.split("[\n\r]")) {
            List<String> tokens = CodeScanner.tokens(line);
            if (depth == 0 && !tokens.isEmpty() && !Character.isWhitespace(line.charAt(0))) {
                String first = tokens.get(0);
                int call = tokens.indexOf("(");
                int assignment = tokens.indexOf("=");
                boolean calls = call >= 0 && (assignment < 0 || call < assignment) && !first.equals("@");
                if (PYTHON_BLOCKS.contains(first)
                        || (calls && !PYTHON_DECLARATIONS.contains(first))
                        || (tokens.contains(";") && call >= 0)) {
                    return true;
                }
            }
            for (String token : tokens) {
                depth = Math.max(0, depth + ("([{".contains(token) ? 1 : ")]}".contains(token) ? -1 : 0));
            }
        }
        return false;
    }

    /** Whether it is JavaScript that exports something, and calls nothing outside its definitions. */
    private boolean isModule(List<String> tokens) {
        if (!words.contains("exports") && !words.contains("export")) {
            return false;
        }
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i);
            if (depth == 0
                    && token.equals("(")
                    && i > 1
                    && CodeScanner.isWordPart(tokens.get(i - 1).charAt(0))) {
                boolean defines = tokens.subList(i - 2, i).contains("function")
                        || tokens.get(i - 2).equals("=")
                        || tokens.get(i - 2).equals("new");
                if (!defines) {
                    return false;
                }
            }
            depth += "([{".contains(token) ? 1 : ")]}".contains(token) ? -1 : 0;
        }
        return true;
    }

    private static String packageOf(List<String> tokens) {
        int end = tokens.indexOf(";");
        return end > 1 && tokens.get(0).equals("package") ? String.join("", tokens.subList(1, end)) + "." : "";
    }

    private void findTypes(List<String> tokens) {
        for (int i = 0; i + 1 < tokens.size(); i++) {
            if (TYPE_KEYWORDS.contains(tokens.get(i))
                    && CodeScanner.isWordPart(tokens.get(i + 1).charAt(0))) {
                defined.add(tokens.get(i + 1));
            }
        }
    }

    private void findMainClasses(List<String> tokens) {
        // For each open brace, the class whose body it starts, or nothing.
        Deque<String> open = new ArrayDeque<>();
        String declared = "";
        for (int i = 0; i + 1 < tokens.size(); i++) {
            String token = tokens.get(i);
            String next = tokens.get(i + 1);
            String around = open.isEmpty() ? "" : open.peek();
            if (TYPE_KEYWORDS.contains(token)
                    && CodeScanner.isWordPart(next.charAt(0))
                    && (open.isEmpty() || !around.isEmpty())) {
                declared = around.isEmpty() ? next : around + "$" + next;
            } else if (token.equals("{")) {
                open.push(declared.length() <= LONGEST_PATH ? declared : "");
                declared = "";
            } else if (token.equals("}")) {
                open.poll();
            } else if (token.equals("void")
                    && next.equals("main")
                    && !around.isEmpty()
                    && tokens.subList(Math.max(0, i - 4), i).contains("static")
                    && tokens.subList(i, Math.min(tokens.size(), i + 9)).contains("String")) {
                mainClasses.add(around);
            }
        }
    }

    private void findImports(String code) {
        for (String line : code.split("[\n\r;]")) {
            List<String> tokens = new ArrayList<>(CodeScanner.tokens(line));
            tokens.remove("pub");
            if (!tokens.isEmpty() && IMPORT_KEYWORDS.contains(tokens.get(0))) {
                imported.addAll(tokens.subList(1, tokens.size()));
            }
        }
        for (CodeScanner.Import one : CodeScanner.pythonImports(code)) {
            topImports.add(one.top());
        }
    }
}
