package dev.assay.grader.suite.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CasePairerTest {
    @TempDir
    Path dir;

    private Suite only(Path path) {
        List<Suite> suites = SuiteFinder.find(dir, List.of(path), Settings.NONE, List.of(), Layouts.temp(dir));
        assertThat(suites).hasSize(1);
        return suites.get(0);
    }

    @ParameterizedTest
    @CsvSource({
        "data/secret/g2/002-big.in, data/secret/g2/002-big.ans, data/secret/g2/002-big",
        "1.in, 1.out, 1",
        "isbn.1.in, isbn.1.out, isbn.1",
        "s5.4-04.in, s5.4-04.out, s5.4-04",
        "twofive_9.in, twofive_9.out, twofive_9",
        "berry1.in, berry1.std, berry1",
        "batch.00.in, batch.00.sol, batch.00",
        "flower1.inp, flower1.ans, flower1",
        "I.1, O.1, 1",
        "barn1.in10, barn1.ou10, barn1.10",
        "input1.txt, output1.txt, 1",
        "INPUT-0.TXT, OUTPUT-0.TXT, 0",
        "input/input00.txt, output/output00.txt, 00",
        "INPUT/POST1.IN, OUTPUT/POST1.ANS, POST1",
        "tests/01, tests/01.a, tests/01",
        "1/input.txt, 1/output.txt, 1",
        "in/a.in, out/a.out, a",
        "1/data.in, 1/data.out, 1/data",
        "sample1_in.txt, sample1_out.txt, sample1",
        "x/input.txt, x/expected.txt, x",
        "x/input.txt, x/expected_output.txt, x",
        "inputs/a.txt, expected/a.txt, a",
        "coci.in.1a, coci.out.1a, coci.1a",
        "no_output.in, no_output.ans, no_output",
        "i.in, i.out, i",
        "testInput1.txt, testOutput1.txt, test1",
        "P1.IN, p1.out, P1",
        "input.txt, output.txt, input.txt",
        "题 $1+.in, 题 $1+.ans, 题 $1+",
        "test_input/1.txt, test_output/1.txt, 1",
        "1.dat, 1.ans, 1",
        "empty.txt, empty_expected.txt, empty",
        "in/g1/1.txt, out/g1/1.txt, g1/1"
    })
    void findsALayoutInAFolderAndInAZip(String input, String answer, String name) throws IOException {
        String[] files = {
            input,
            answer,
            "README.md",
            "1.png",
            "1.desc",
            "input.py",
            "Makefile.in",
            "._1.in",
            "__MACOSX/9.in",
            "notes.txt",
            "main.o",
            "files/tests/checker-tests/01.a",
            "files/tests/checker-tests/01",
            "invalid_input/1.in",
            "solutions/1.out"
        };
        for (Path path : List.of(Layouts.make(dir.resolve("p"), files), Layouts.zip(dir.resolve("p.zip"), files))) {
            Suite suite = only(path);
            assertThat(Layouts.cases(suite)).containsExactly(name + "=" + input + "+" + answer);
            assertThat(suite.findings()).isEmpty();
            assertThat(suite.name()).isEqualTo("p");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1.in 1.out 1.ans, 1=1.in+1.ans",
        "1/input.txt 1/output.txt 1/expected_output.txt, 1=1/input.txt+1/expected_output.txt",
        "in/1.txt out/1.txt expected/1.txt, 1=in/1.txt+expected/1.txt",
        "10.in 10.out 2.in 2.out, 2=2.in+2.out 10=10.in+10.out",
        "no_input.in no_input.ans no_output.in no_output.ans, no_input=no_input.in+no_input.ans no_output=no_output.in+no_output.ans",
        "no-input/in no-input/expected_output no-output/in no-output/expected_output, no-input=no-input/in+no-input/expected_output no-output=no-output/in+no-output/expected_output",
        "1.in 1.out input1.txt output1.txt, 1.in=1.in+1.out input1.txt=input1.txt+output1.txt",
        "1-12.in 1-12.out 11-2.in 11-2.out, 1-12=1-12.in+1-12.out 11-2=11-2.in+11-2.out",
        "1.in 1.out 2.in>1.in 2.out>1.out, 1=1.in+1.out 2=1.in+1.out"
    })
    void choosesAmongSimilarFiles(String files, String cases) throws IOException {
        Suite suite = only(Layouts.make(dir, files.split(" ")));
        assertThat(Layouts.cases(suite)).containsExactly(cases.split(" "));
        assertThat(suite.findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "1.in 1.out big.in, error:missing-answer:big.in",
        "1.in 1.out 2.ans, error:orphan-answer:2.ans",
        "01 01.a 02, error:missing-answer:02",
        "01 01.a 02.a, error:orphan-answer:02.a",
        "I.1 O.1 I.2, error:missing-answer:I.2",
        "x/input.txt x/output.txt y/input.txt, error:missing-answer:y/input.txt",
        "1.in 1.out 2.in 2.out>gone, error:dangling-link:2.out",
        "1.in 1.out 2.in>2.in 2.out, error:dangling-link:2.in",
        "1.in 1.out more>gone, warning:dangling-link:more",
        "1.in 1.out secret>gone, error:dangling-link:secret",
        "1.in 1.out output.txt, warning:stray-file:output.txt",
        "1.in 1.out init.yml, error:settings-not-read:init.yml",
        "1.in 1.out task.yaml, error:settings-not-read:task.yaml",
        "1.in 1.out more.zip, error:archive-not-read:more.zip"
    })
    void dropsNothingInSilence(String files, String finding) throws IOException {
        Path root = Layouts.make(dir, files.split(" "));
        Suite suite = SuiteFinder.findAll(dir, List.of(root), Settings.NONE, List.of(), Layouts.temp(dir))
                .get(0);
        assertThat(suite.cases()).hasSize(1);
        assertThat(Layouts.findings(suite)).containsExactly(finding);
    }

    @Test
    void looksInsidePointersAndPrograms() throws IOException {
        Layouts.make(dir, "1.in", "1.out", "2.out", "a.in");
        Files.writeString(
                dir.resolve("2.in"),
                "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0".repeat(64) + "\nsize 7\n");
        Files.writeString(dir.resolve("a.out"), "\177ELF....");
        assertThat(Layouts.findings(only(dir))).containsExactly("error:lfs-pointer:2.in", "error:missing-answer:a.in");
        Files.delete(dir.resolve("a.in"));
        assertThat(Layouts.findings(only(dir))).containsExactly("error:lfs-pointer:2.in");
    }

    @ParameterizedTest
    @CsvSource({"1.in 1.out 1.sol, 1.out or 1.sol", "1.in 1.inp 1.ans, 1.in or 1.inp"})
    void showsTheCandidatesWhenAmbiguous(String files, String candidates) throws IOException {
        Layouts.make(dir, files.split(" "));
        assertThatThrownBy(() -> only(dir))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("ambiguous", candidates, "--answer-pattern");
    }

    /** The oracle is the generator, which knows the files that it made for each case and the ones that it left out. */
    @Test
    void everyFileIsPairedWithItsOwnPartnerOrReported() {
        String[][] layouts = {
            {"%.in", "%.ans"},
            {"%.IN", "%.OUT"},
            {"in/%.in", "out/%.out"},
            {"input/%.txt", "output/%.txt"},
            {"%/input.txt", "%/expected_output.txt"},
            {"%_in.txt", "%_out.txt"},
            {"input-%.txt", "output-%.txt"},
            {"%/data.in", "%/data.out"}
        };
        String[] stems = {"", "a", "i", "big", "Big", "x-in-y", "x-out-y", "题", "s.", "a b", "$+"};
        for (long seed = 0; seed < 1500; seed++) {
            Random random = new Random(seed);
            String[] layout = layouts[random.nextInt(layouts.length)];
            Set<String> names = new TreeSet<>();
            random.ints(12, 0, stems.length).forEach(i -> names.add(stems[i] + random.nextInt(12)));
            List<String> paths = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            for (String name : names) {
                List<String> both = List.of(layout[0].replace("%", name), layout[1].replace("%", name));
                // Near twins stay whole: half of each would rightly be taken for a pair.
                boolean whole =
                        expected.isEmpty() || name.startsWith("x") || name.startsWith("Big") || random.nextInt(4) > 0;
                List<String> kept = whole ? both : List.of(both.get(random.nextInt(2)));
                paths.addAll(kept);
                expected.add(String.join(" + ", kept));
            }
            Collections.shuffle(paths, random);
            CasePairer pairing = new CasePairer(inMemory(paths), new KeywordNamingRule());
            Stream<String> pairs = pairing.pairs.stream()
                    .map(pair -> pair.input().relative() + " + " + pair.answer().relative());
            Stream<String> singles = pairing.singles.stream()
                    .filter(CasePairer.Single::isCase)
                    .map(single -> single.file().relative());
            assertThat(Stream.concat(pairs, singles).sorted().toList())
                    .as("seed %d", seed)
                    .isEqualTo(expected.stream().sorted().toList());
        }
    }

    private List<DataFile> inMemory(List<String> paths) {
        Folder top = new Folder(null, dir, "top");
        Map<String, Folder> folders = new HashMap<>();
        return paths.stream()
                .map(path -> {
                    int slash = path.indexOf('/');
                    Folder folder = slash < 0
                            ? top
                            : folders.computeIfAbsent(path.substring(0, slash), name -> new Folder(top, dir, name));
                    return new DataFile(folder, dir, path.substring(slash + 1), 0);
                })
                .toList();
    }
}
