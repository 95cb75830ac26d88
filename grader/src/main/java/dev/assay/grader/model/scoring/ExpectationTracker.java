package dev.assay.grader.model.scoring;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.Text;
import org.jspecify.annotations.Nullable;

/** Follows one rule of an expectation through a solution's results, which it must see in the suite's order. */
public final class ExpectationTracker {
    private final Expectation.Rule rule;
    private final @Nullable Glob glob;
    private boolean hasRequired;
    private boolean hasMessage;
    private @Nullable CaseResult breach;
    private @Nullable CaseResult stray;

    public ExpectationTracker(Expectation.Rule rule) {
        this.rule = rule;
        this.glob = rule.cases() == null ? null : Glob.of(rule.cases() + "{,/**}");
        this.hasRequired = rule.required().isEmpty();
        this.hasMessage = rule.message() == null;
    }

    public Expectation.Rule rule() {
        return rule;
    }

    /** Whether the rule is about this case or group. */
    public boolean covers(String name) {
        return glob == null || glob.matches(name);
    }

    public void see(CaseResult result) {
        if (result.verdict() == Verdict.SKIPPED || !covers(result.caseName())) {
            return;
        }
        if (!rule.permitted().contains(result.verdict())) {
            if (binds()) {
                breach = breach == null ? result : breach;
            } else {
                stray = stray == null ? result : stray;
            }
        }
        hasRequired |= rule.required().contains(result.verdict());
        String wanted = rule.message();
        hasMessage |= wanted != null && requireNonNullElse(result.message(), "").contains(Text.visible(wanted));
    }

    private boolean binds() {
        return rule.exhaustive() || rule.required().isEmpty() || !hasRequired;
    }

    /** Whether the verdict or message of a further case could change whether the rule holds. */
    public boolean wantsVerdicts() {
        return !hasRequired || !hasMessage || (binds() && !rule.permitted().containsAll(Expectation.ANY));
    }

    /** The first result that the rule forbids. */
    public @Nullable CaseResult breach() {
        return breach;
    }

    /** The first result that the rule would have forbidden, had a required verdict not come before it. */
    @Nullable
    CaseResult stray() {
        return stray;
    }

    boolean hasRequired() {
        return hasRequired;
    }

    boolean hasMessage() {
        return hasMessage;
    }
}
