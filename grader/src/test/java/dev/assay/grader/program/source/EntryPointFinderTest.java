package dev.assay.grader.program.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.program.language.Languages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntryPointFinderTest {
    private static final Languages LANGUAGES = Languages.of(Map.of(), List.of());
    private static final Map<String, String> TEXTS = Map.ofEntries(
            Map.entry("reads", "print(int(input()) + 1)"),
            Map.entry("reads2", "print(int(input()) + 2)"),
            Map.entry("prints", "print(1, 2)"),
            Map.entry("pycharm", "def hi(name):\n  print(f'Hi, {name}')\nif __name__ == '__main__':\n  hi('PyCharm')"),
            Map.entry("library", "LIMIT = int('5')\ndef add(a, b):\n  return a + b"),
            Map.entry(
                    "selfTest", "def add(a, b): return a + b\nif __name__ == '__main__': print(add(int(input()), 1))"),
            Map.entry("usesSum", "from sum import add\nprint(add(int(input()), 1))"),
            Map.entry("triesHw", "import hw\nprint(hw.add(1, 2))"),
            Map.entry("unit", "import unittest, sys, hw\nsys.stdin = None\nunittest.main()"),
            Map.entry("c", "int main(void) { int n; scanf(\"%d\", &n); }"),
            Map.entry("clion", "int main() { std::cout << \"Hello, World!\"; }"),
            Map.entry("java", "class A { public static void main(String[] a) { new Scanner(System.in); } }"),
            Map.entry("netbeans", "class B { public static void main(String[] a) { /* TODO System.in */ } }"),
            Map.entry("node", "console.log(require('fs').readFileSync(0))"),
            Map.entry("module", "function add(a, b) { return a + b }\nmodule.exports = { add }"),
            Map.entry("script", "gcc hw.c && ./a.out"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            main.py=pycharm hw1.py=reads                       | hw1.py          |
            hw1.py=reads old/main.py=reads2                    | hw1.py          |
            hw1.py=reads sum_backup.py=reads2                  | hw1.py          |
            hw.c=c gen.py=prints plot.py=prints run.sh=script  | hw.c            |
            src/A.java=java doc/a.js=node doc/b.js=node        | src/A.java      |
            src/A.java=java src/Sum.java=netbeans              | src/A.java      |
            main.cpp=clion task.cpp=c                          | task.cpp        |
            main.py=usesSum sum.py=library                     | main.py         |
            main.py=usesSum sum.py=selfTest                    | main.py         |
            hw.py=selfTest try_it.py=triesHw test_hw.py=unit   | hw.py           |
            test.py=reads main.py=pycharm                      | test.py         |
            index.js=module calc.js=node jest.config.js=module | calc.js         |
            sum/main.py=reads echo/main.py=reads2              | sum/main.py     | echo/main.py
            Sum.py=reads main.py=reads2                        | Sum.py          | main.py
            main.py=reads hw1.py=reads2                        | main.py         | hw1.py
            hw.py=reads hw_v2.py=reads2                        | hw_v2.py        | hw.py
            hw.py=reads main.py=reads                          | main.py         |
            hw.py=library old/hw.py=reads                      | old/hw.py       | hw.py
            """)
    void choosesTheStartAndNamesItsRivals(String layout, String start, String rival, @TempDir Path folder)
            throws IOException {
        for (String file : layout.split(" +")) {
            Path path = folder.resolve(file.split("=")[0]);
            Files.createDirectories(path.getParent());
            Files.writeString(path, TEXTS.get(file.split("=")[1]));
        }
        SourceFiles files = new SourceFiles(path -> false);
        files.add(folder);
        EntryPointFinder finder = new EntryPointFinder(new SourceGraph(files, LANGUAGES, null));
        EntryPointFinder.Choice choice = finder.choose(finder.candidates(), "sum");
        assertThat(choice.start()).isEqualTo(start);
        assertThat(choice.rivals()).isEqualTo(rival == null ? List.of() : List.of(rival));
    }
}
