package dev.assay.grader.contest.stress;

import dev.assay.grader.contest.generate.ProgramFailure;
import dev.assay.grader.contest.validators.Validator;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.Generator;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Collects and words what the user should know about a suite's new inputs. Thread-safe. */
final class InputFindings {
    private final String suite;
    private final SearchOptions options;
    private final List<Finding> findings = new CopyOnWriteArrayList<>();
    private final AtomicLong refused = new AtomicLong();
    private final AtomicReference<Validator.@Nullable Refusal> firstRefusal = new AtomicReference<>();
    private final AtomicReference<Validator.@Nullable Refusal> firstFault = new AtomicReference<>();

    InputFindings(String suite, SearchOptions options) {
        this.suite = suite;
        this.options = options;
    }

    /** @param test null if no case can lend its settings */
    void settingsTakenFrom(@Nullable TestCase test) {
        findings.add(Finding.note(
                FindingCode.INPUTS_TRIED,
                suite,
                null,
                test == null
                        ? "new inputs run without the arguments, files and exit codes of the suite's cases"
                        : "the cases differ in their settings; new inputs have those of " + test.name()));
    }

    void unseeded(Generator generator) {
        findings.add(Finding.note(
                FindingCode.INPUTS_TRIED,
                suite,
                generator.program().name(),
                "its command has no {seed}, so --seed cannot repeat its random choices"));
    }

    InputException noOrigin(boolean hasValidator) {
        return new InputException(
                suite,
                hasValidator
                        ? "there is no generator, no grammar, and no case of at most 256 KiB to make inputs from"
                        : "there is no generator to make inputs, and no validator to tell which inputs are valid",
                "add --generator 'gen.py {seed} {size}', or describe the input in a .ctd file and add --validator FILE");
    }

    void noValidator() {
        findings.add(new Finding(
                Finding.Severity.NOTE,
                FindingCode.NO_INPUT_VALIDATOR,
                suite,
                null,
                "there is no validator, so only a generator's own output counts as valid, and only a smaller {size} can shrink it",
                "add --validator with a .ctd file or a program"));
    }

    /** Several calls of one generator fail alike, and get one warning. */
    void generatorNotBuilt(Generator generator, ProgramFailure failure) {
        Finding finding = Finding.warning(
                FindingCode.GENERATOR_FAILED,
                suite,
                generator.program().name(),
                failure.getMessage(),
                "make the generator compile, or install its language");
        if (!findings.contains(finding)) {
            findings.add(finding);
        }
    }

    void generatorFailed(String name, ProgramFailure failure, int size, boolean isFatal) {
        findings.add(new Finding(
                isFatal ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                FindingCode.GENERATOR_FAILED,
                suite,
                name,
                "the generator failed: " + failure.getMessage(),
                "run the generator by hand and correct it" + (size > 1 ? ", or lower --max-size" : "")));
    }

    void missingBound(CaseSpan.Excess excess) {
        String where = " on line " + (excess.place().line() + 1) + ", token "
                + (excess.place().column() + 1);
        String what = switch (excess.measure()) {
            case TOKENS -> "the size of the input: no case has more than " + Text.count(excess.reached(), "token");
            case LENGTH ->
                "the length of the word" + where + ": no case has more than "
                        + Text.count(excess.reached(), "character") + " there";
            case POSITIVE -> "the integer" + where + ": no case is above " + excess.reached() + " there";
            case NEGATIVE -> "the integer" + where + ": no case is below " + -excess.reached() + " there";
        };
        findings.add(Finding.warning(
                FindingCode.LAX_VALIDATOR,
                suite,
                null,
                "the validators seem to have no bound on " + what
                        + ", so inputs far beyond that prove nothing, and were left out",
                "add the problem's bound to a validator; if it is there, add a case that reaches it"));
    }

    void refused(Validator.Refusal refusal) {
        refused.incrementAndGet();
        (refusal.isFault() ? firstFault : firstRefusal).compareAndSet(null, refusal);
    }

    List<Finding> all() {
        List<Finding> all = new ArrayList<>(findings);
        Validator.Refusal fault = firstFault.get();
        if (fault != null) {
            all.add(Finding.warning(
                    FindingCode.VALIDATOR_FAILED,
                    suite,
                    fault.validator(),
                    "it gave no verdict on some inputs, which were left out: " + fault.reason(),
                    "make the validator accept or refuse every input"));
        }
        // A finding of its own, since the reason may quote a hidden case, and is then withheld.
        Validator.Refusal refusal = firstRefusal.get();
        if (refusal != null) {
            all.add(Finding.note(
                    FindingCode.INPUT_REFUSED,
                    suite,
                    refusal.validator(),
                    "it refused a new input: " + Text.shorten(refusal.reason(), 120)));
        }
        return all;
    }

    /** @see Inputs#describe */
    String describe(List<InputSources.Origin> origins, int sizeLimit, boolean exhausted) {
        List<String> names =
                origins.stream().map(InputSources.Origin::name).distinct().toList();
        return "from " + Text.some(names, 5) + ", with --seed " + options.seed()
                + (sizeLimit < options.maxSize()
                        ? "; sizes above " + sizeLimit + " were too much for a program's limits"
                        : "")
                + (exhausted ? "; no further valid input was found" : "")
                + (refused.get() == 0 ? "" : "; the validators refused " + refused.get() + " more");
    }
}
