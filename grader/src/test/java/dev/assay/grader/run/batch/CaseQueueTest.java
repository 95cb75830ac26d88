package dev.assay.grader.run.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.judge.ReuseRule;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CaseQueueTest {
    private static BuiltJob job(String name, int cases) {
        return new BuiltJob(Jobs.of(name, cases, null), null, null, name, null);
    }

    @Test
    void aSolutionThatShouldBeTooSlowGoesFirstAndKeepsToOneWorker() throws InterruptedException {
        BuiltJob plain = job("slow", 9);
        SkipRule rule = new SkipRule() {
            @Override
            public boolean expectsTimeLimit() {
                return true;
            }

            @Override
            public void after(int index, CaseResult result, Skipper skipper) {}
        };
        BuiltJob slow =
                new BuiltJob(plain.job().withSkipRule(rule), plain.collector(), plain.runner(), "", plain.shared());
        BuiltJob other = job("other", 9);
        CaseQueue queue = new CaseQueue(List.of(other, slow), 2, Journal.NONE);

        CaseQueue.Span first = queue.claim(1);
        assertThat(first.builtJob()).isSameAs(slow);
        assertThat(queue.claim(1).builtJob()).isSameAs(other);
        queue.release(first, first.to());
        assertThat(queue.claim(1).builtJob()).isSameAs(other);
    }

    @Test
    void aSolutionThatMayBeTooSlowGetsASecondWorkerOnlyWhenNothingElseIsLeft() throws InterruptedException {
        BuiltJob plain = job("partial", 9);
        SkipRule rule = new SkipRule() {
            @Override
            public boolean allows(Verdict verdict) {
                return true;
            }

            @Override
            public void after(int index, CaseResult result, Skipper skipper) {}
        };
        BuiltJob partial = new BuiltJob(
                plain.job().withSkipRule(rule).withReuse(null), plain.collector(), plain.runner(), "", plain.shared());
        BuiltJob other = job("other", 1);
        CaseQueue queue = new CaseQueue(List.of(other, partial), 2, Journal.NONE);

        assertThat(queue.claim(1).builtJob()).isSameAs(partial);
        assertThat(queue.claim(1).builtJob()).isSameAs(other);
        assertThat(queue.claim(1).builtJob()).isSameAs(partial);
    }

    @Test
    void aWrongSolutionKeepsToOneWorkerWhileItsRunsAreStored() throws InterruptedException {
        BuiltJob plain = job("wrong", 9);
        SkipRule rule = new SkipRule() {
            @Override
            public boolean allows(Verdict verdict) {
                return verdict == Verdict.WA;
            }

            @Override
            public void after(int index, CaseResult result, Skipper skipper) {}
        };
        BuiltJob wrong = new BuiltJob(
                plain.job().withSkipRule(rule).withReuse(ReuseRule.ANY_VERDICT),
                plain.collector(),
                plain.runner(),
                "",
                plain.shared());
        BuiltJob other = job("other", 1);
        CaseQueue queue = new CaseQueue(List.of(wrong, other), 2, Journal.NONE);

        CaseQueue.Span first = queue.claim(1);
        assertThat(queue.claim(1).builtJob()).isSameAs(other);
        queue.ranAnew(wrong);
        queue.release(first, first.to());
        assertThat(queue.claim(1).builtJob()).isSameAs(wrong);
        assertThat(queue.claim(1).builtJob()).isSameAs(wrong);
    }

    @Test
    void everyCaseRunsOnceAndInOrderEvenIfClaimsAreOnlyPartlyUsed() throws InterruptedException {
        List<String> all = IntStream.range(0, 80)
                .mapToObj(i -> (i < 40 ? "a" : "b") + i % 40)
                .toList();
        for (long seed = 0; seed < 100; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            CaseQueue queue = new CaseQueue(List.of(job("a", 40), job("empty", 0), job("b", 40)), 2, Journal.NONE);
            List<String> ran = new ArrayList<>();
            for (CaseQueue.Span span = queue.claim(8); span != null; span = queue.claim(8)) {
                int reached = random.nextInt(span.from(), span.to()) + 1;
                for (int i = span.from(); i < reached; i++) {
                    ran.add(span.builtJob().identity() + i);
                }
                queue.release(span, reached);
            }
            assertThat(ran).as("seed %d", seed).isEqualTo(all);
        }
    }

    @Test
    void claimsShrinkNearTheEnd() throws InterruptedException {
        assertThat(new CaseQueue(List.of(job("a", 1000)), 2, Journal.NONE)
                        .claim(64)
                        .to())
                .isEqualTo(64);
        assertThat(new CaseQueue(List.of(job("a", 20)), 2, Journal.NONE)
                        .claim(64)
                        .to())
                .isEqualTo(5);
        assertThat(new CaseQueue(List.of(job("a", 3)), 2, Journal.NONE)
                        .claim(64)
                        .to())
                .isEqualTo(1);
    }

    @Test
    void anIdleWorkerWaitsForCasesThatAnotherReturns() throws Exception {
        CaseQueue queue = new CaseQueue(List.of(job("a", 1)), 2, Journal.NONE);
        CaseQueue.Span first = queue.claim(1);
        FutureTask<CaseQueue.Span> second = new FutureTask<>(() -> queue.claim(1));
        Thread thread = new Thread(second);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        queue.release(first, 0);
        assertThat(second.get(30, TimeUnit.SECONDS)).isEqualTo(first);
    }
}
