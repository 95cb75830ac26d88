package dev.assay.grader.suite;

import static dev.assay.grader.model.Verdict.AC;
import static dev.assay.grader.model.Verdict.CE;
import static dev.assay.grader.model.Verdict.MLE;
import static dev.assay.grader.model.Verdict.OLE;
import static dev.assay.grader.model.Verdict.RTE;
import static dev.assay.grader.model.Verdict.TLE;
import static dev.assay.grader.model.Verdict.WA;

import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Expectation.Bound;
import dev.assay.grader.model.Expectation.Rule;
import dev.assay.grader.model.Verdict;
import java.util.List;

/** The result that is expected of a solution, given the name of its folder. */
public final class Expectations {
    /** Kattis has no MLE or OLE, and counts both as a run-time error. */
    public static final List<Verdict> CRASH = List.of(MLE, OLE, RTE);

    private Expectations() {}

    /** The rule in a plain suite or a legacy Kattis package. A folder of any other name has no rule. */
    public static Rule ofFolder(String folder) {
        return switch (folder) {
            case "accepted" -> rule(List.of(AC), List.of(), Bound.LOWER);
            case "wrong_answer" -> rule(List.of(AC, WA), List.of(WA), Bound.NONE);
            case "time_limit_exceeded" -> rule(List.of(AC, WA, TLE), List.of(TLE), Bound.UPPER);
            case "memory_limit_exceeded" -> somewhere(List.of(MLE));
            case "output_limit_exceeded" -> somewhere(List.of(OLE));
            case "run_time_error" -> somewhere(CRASH);
            case "compile_error" -> rule(List.of(AC, WA, TLE, MLE, OLE, RTE, CE), List.of(CE), Bound.NONE);
            case "rejected" -> somewhere(List.of(WA, TLE, MLE, OLE, RTE));
            case "brute_force" -> rule(List.of(AC, TLE, MLE, OLE, RTE), List.of(TLE, MLE, OLE, RTE), Bound.NONE);
            case "partially_accepted" -> partial(false);
            default -> somewhere(List.of());
        };
    }

    /** Some score, but not the best. */
    public static Rule partial(boolean needsAcceptance) {
        return new Rule(
                null,
                Expectation.ANY,
                List.of(),
                false,
                new Expectation.Score(null, null, true, needsAcceptance),
                null,
                Bound.NONE);
    }

    /** One of these verdicts on some case, whatever happens on the others. */
    public static Rule somewhere(List<Verdict> required) {
        return rule(Expectation.ANY, required, required.equals(List.of(TLE)) ? Bound.UPPER : Bound.NONE);
    }

    /** A rule on all cases, which is decided as soon as a required verdict occurs. */
    public static Rule rule(List<Verdict> permitted, List<Verdict> required, Bound bound) {
        return new Rule(null, permitted, required, false, null, null, bound);
    }
}
