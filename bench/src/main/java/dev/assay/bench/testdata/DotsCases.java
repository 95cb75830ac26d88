package dev.assay.bench.testdata;

import dev.assay.bench.inputs.DotsInput;
import dev.assay.bench.inputs.LatticeFamily;
import dev.assay.bench.reference.JGraphTPeer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;

/** The suite for Dots and Boxes: lattices of 2 to 80 dots a side. */
final class DotsCases {
    private final List<TestCase> cases = new ArrayList<>();

    private DotsCases() {}

    static List<TestCase> all() {
        var suite = new DotsCases();
        suite.addWritten("sample-1", "*-*.* |.|.| *.*-* |...| *.*.*");
        suite.addWritten("sample-2", "*.* ... *.*");
        suite.addWritten("sample-3", "*-*-*.* |...|.. *-*-*-* |.....| *.*.*-* |.....| *-*-*-*");
        suite.addWritten("corner-one-side-left", "*-* |.| *.*");
        suite.addWritten("corner-two-sides-left", "*-* ... *-*");
        suite.addWritten("corner-only-inner-sides", "*-*-* |...| *.*.* |...| *-*-*");
        suite.addWritten("corner-only-outer-sides", "*.*.* ..|.. *-*-* ..|.. *.*.*");
        for (int n : new int[] {3, 4, 7, 12, 25, 50, 79, 80}) {
            for (LatticeFamily family : LatticeFamily.values()) {
                suite.add(n, family.name(), random -> family.lattice(n, random));
            }
        }
        suite.add(16, "corridors", random -> DotsInput.corridors(16, random));
        suite.add(79, "corridors", random -> DotsInput.corridors(79, random));
        suite.add(80, "corridors", random -> DotsInput.corridors(80, random));
        suite.add(80, "drawn-2", random -> DotsInput.drawn(80, (y, x) -> random.nextInt(100) < 2));
        suite.add(80, "no-safe-move", random -> DotsInput.drawn(80, (y, x) -> true));
        suite.add(80, "border", random -> DotsInput.drawn(80, (y, x) -> y % 158 == 0 || x % 158 == 0));
        suite.add(80, "snake", random -> DotsInput.drawn(80, (y, x) -> y % 2 == 0 && x != (y % 4 == 0 ? 1 : 157)));
        suite.add(79, "diamond", random -> DotsInput.drawn(79, (y, x) -> Math.abs(y - 78) + Math.abs(x - 78) == 79));
        return suite.cases;
    }

    private void addWritten(String name, String rows) {
        add(name, new DotsInput(List.of(rows.split(" "))));
    }

    private void add(int n, String kind, Function<Random, DotsInput> maker) {
        String name = String.format(
                Locale.ROOT, "n%02d-%s", n, kind.toLowerCase(Locale.ROOT).replace('_', '-'));
        add(name, maker.apply(TestCase.randomFor(name)));
    }

    private void add(String name, DotsInput lattice) {
        int answer = lattice.answer(new JGraphTPeer(lattice.graph()).matchingSize());
        cases.add(new TestCase(name, lattice.text(), answer + "\n", lattice.graph()));
    }
}
