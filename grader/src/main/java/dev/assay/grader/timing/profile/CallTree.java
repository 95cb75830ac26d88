package dev.assay.grader.timing.profile;

import dev.assay.grader.model.Explanation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;

/** The stacks of both sides in one tree, from which the page draws a flame graph. */
final class CallTree {
    static final int MAX_FRAMES = 300;

    /** A frame with less than this part of the whole would be too narrow to see. */
    private static final double LEAST_PART = 0.001;

    private final Node root = new Node();

    private static final class Node {
        final Map<String, Node> callees = new TreeMap<>();
        double old;
        double now;
        boolean kept;

        double width() {
            return Math.max(old, now);
        }
    }

    /** {@code weight} turns the profile's costs into shares of the old total. */
    void add(Profile profile, double weight, boolean old) {
        profile.costs.forEach((stack, cost) -> {
            Node node = root;
            for (int depth = 0; ; depth++) {
                node.old += old ? cost * weight : 0;
                node.now += old ? 0 : cost * weight;
                if (depth == stack.size()) {
                    return;
                }
                node = node.callees.computeIfAbsent(stack.get(depth).function(), key -> new Node());
            }
        });
    }

    /** The widest frames, each before those that it calls. */
    List<Explanation.Frame> frames() {
        PriorityQueue<Node> widest = new PriorityQueue<>(Comparator.comparingDouble(node -> -node.width()));
        widest.addAll(root.callees.values());
        for (int kept = 0; kept < MAX_FRAMES && !widest.isEmpty(); kept++) {
            Node node = widest.remove();
            if (node.width() >= LEAST_PART * root.width()) {
                node.kept = true;
                widest.addAll(node.callees.values());
            }
        }
        List<Explanation.Frame> frames = new ArrayList<>();
        list(root, 0, frames);
        return frames;
    }

    private static void list(Node caller, int depth, List<Explanation.Frame> frames) {
        caller.callees.forEach((function, node) -> {
            if (node.kept) {
                frames.add(new Explanation.Frame(function, depth, rounded(node.old), rounded(node.now)));
                list(node, depth + 1, frames);
            }
        });
    }

    /** More digits would only make the results file longer. */
    static double rounded(double share) {
        return Math.rint(share * 1e5) / 1e5;
    }
}
