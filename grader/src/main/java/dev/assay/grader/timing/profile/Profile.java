package dev.assay.grader.timing.profile;

import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one run cost, by stack of calls. The unit is the profiler's. */
public final class Profile {
    static final int MAX_DEPTH = 128;
    static final int MAX_STACKS = 500_000;
    private static final int MAX_NAME = 200;

    /** No profiler gives a cost outside this range. Within it, sums and ratios stay finite. */
    private static final double LEAST_COST = 1e-15;

    private static final double MOST_COST = 1e18;

    /** Each stack starts with its outermost frame. */
    final Map<List<Frame>, Double> costs = new HashMap<>();

    /** Holds each frame once, however many stacks have it. */
    private final Map<Frame, Frame> frames = new HashMap<>();

    /** What limits this profile. */
    final Set<String> notes = new LinkedHashSet<>();

    /** The class of a JVM program's main method. */
    @Nullable
    String mainClass;

    /** @param library whether it is part of the language's runtime, so that its cost is charged to its caller */
    record Frame(String function, boolean library) {
        Frame {
            function = Text.shorten(function, MAX_NAME);
        }
    }

    /** A recursive call is merged into the outer call, so that each function is on a stack only once. */
    void add(List<Frame> stack, double cost) {
        if (stack.isEmpty() || !(cost >= LEAST_COST && cost <= MOST_COST)) {
            return;
        }
        List<Frame> merged = new ArrayList<>();
        for (Frame frame : stack.subList(Math.max(0, stack.size() - MAX_DEPTH), stack.size())) {
            int earlier = merged.indexOf(frame);
            if (earlier < 0) {
                merged.add(frames.computeIfAbsent(frame, same -> same));
            } else {
                merged.subList(earlier + 1, merged.size()).clear();
            }
        }
        costs.merge(merged, cost, Double::sum);
    }

    void checkSize() throws NoProfile {
        checkSize(costs.size());
    }

    static void checkSize(int stacks) throws NoProfile {
        if (stacks > MAX_STACKS) {
            throw new NoProfile("the profile has over " + MAX_STACKS + " different stacks; use a smaller input");
        }
    }

    double total() {
        return costs.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** Turns the cost of many operations into that of one. */
    public Profile perOperation(long operations) {
        costs.replaceAll((stack, cost) -> cost / (double) operations);
        return this;
    }

    /** The place of the frame that a stack's cost is charged to: the innermost one outside the libraries, or else the last. */
    static int owner(List<Frame> stack) {
        for (int i = stack.size() - 1; i >= 0; i--) {
            if (!stack.get(i).library()) {
                return i;
            }
        }
        return stack.size() - 1;
    }

    /** Two versions of a program, such as Old.java and New.java, may differ in the name of their main class. */
    Profile withMainClassOf(Profile other) {
        String from = mainClass;
        String to = other.mainClass;
        if (from == null || to == null || from.equals(to)) {
            return this;
        }
        Profile renamed = new Profile();
        renamed.notes.addAll(notes);
        renamed.notes.add("The class " + from + " is shown as " + to + ".");
        costs.forEach((stack, cost) -> renamed.add(
                stack.stream()
                        .map(frame -> frame.function().startsWith(from + ".")
                                        || frame.function().startsWith(from + "$")
                                ? new Frame(to + frame.function().substring(from.length()), frame.library())
                                : frame)
                        .toList(),
                cost));
        return renamed;
    }
}
