package dev.assay.grader.suite;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a suite's data is made. Every path in it is relative to the suite's root, unless it is a {@link Path}.
 *
 * @param file the file that says so
 * @param cases a case that links to another comes after it
 * @param settingsFiles the text of each file of settings that belongs to the data, by its path
 * @param listsAll whether the suite should have no other cases
 */
public record DataPlan(String file, List<PlannedCase> cases, Map<String, String> settingsFiles, boolean listsAll) {
    public static final int MAX_CASES = 100_000;
    public static final DataPlan NONE = new DataPlan("", List.of(), Map.of(), false);

    /** The distinct generators that make another input for another {@link Generator#SEED}. */
    public List<Generator> seededGenerators() {
        Set<Generator> generators = new LinkedHashSet<>();
        for (PlannedCase planned : cases) {
            PlannedCase.Call call = planned.call();
            if (call != null && planned.answering() != PlannedCase.Answering.NONE) {
                Generator generator = call.generator();
                if (generator.uses(Generator.SEED)) {
                    generators.add(generator);
                } else if (generator.program().protocol() == JuryProgram.Protocol.TESTLIB && call.file() == null) {
                    // testlib takes its seed from all of the arguments, so one more argument gives another input.
                    List<String> words = new ArrayList<>(generator.words());
                    words.add(Generator.SEED);
                    generators.add(new Generator(generator.program(), words));
                }
            }
        }
        return List.copyOf(generators);
    }
}
