package dev.assay.grader.contest.stress.grammar;

import dev.assay.grader.contest.ctd.Condition;
import dev.assay.grader.contest.ctd.Expression;
import dev.assay.grader.contest.ctd.Grammar;
import dev.assay.grader.contest.ctd.GrammarCommand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What later commands of a grammar demand of a value, so that it can be chosen well at once. Immutable. */
final class GrammarHints {
    private final List<GrammarCommand> all = new ArrayList<>();
    private final Set<String> sizes = new HashSet<>();
    private final IdentityHashMap<GrammarCommand, List<Bound>> bounds = new IdentityHashMap<>();
    private final Map<String, List<String>> uniqueGroups = new HashMap<>();

    /** An assertion that a number, or the length of a text, stands in this relation to {@code limit}. */
    record Bound(String operator, Expression limit) {}

    GrammarHints(Grammar grammar) {
        scan(grammar.commands());
        for (int known = -1; known != sizes.size(); ) {
            known = sizes.size();
            all.forEach(this::addSizes);
        }
    }

    /** Whether the length of the input depends on the number that this command reads. */
    boolean isSize(GrammarCommand.ReadInt read) {
        return read.target() != null && sizes.contains(read.target().name());
    }

    List<Bound> boundsOf(GrammarCommand read) {
        return bounds.getOrDefault(read, List.of());
    }

    /** The arrays of the {@code UNIQUE} that names this one; empty if none does. */
    List<String> uniqueGroupOf(String array) {
        return uniqueGroups.getOrDefault(array, List.of());
    }

    private void scan(List<GrammarCommand> commands) {
        for (int i = 0; i < commands.size(); i++) {
            GrammarCommand command = commands.get(i);
            all.add(command);
            bodiesOf(command).forEach(this::scan);
            Expression.Variable target = targetOf(command);
            if (target != null) {
                Expression subject =
                        command instanceof GrammarCommand.ReadRegex ? new Expression.Length(target) : target;
                bounds.put(command, findBounds(target.name(), subject, commands.subList(i + 1, commands.size())));
            }
            for (Condition condition : assertedBy(command)) {
                if (condition instanceof Condition.Unique unique) {
                    unique.arrays().forEach(array -> uniqueGroups.putIfAbsent(array, unique.arrays()));
                }
            }
        }
    }

    /** A limit counts only if its variables keep their values from the read until the assertion. */
    private static List<Bound> findBounds(String name, Expression subject, List<GrammarCommand> later) {
        List<Bound> found = new ArrayList<>();
        Set<String> changed = new HashSet<>();
        for (int i = 0; i < later.size() && !changed.contains(name); i++) {
            for (Condition condition : assertedBy(later.get(i))) {
                Bound bound = boundIn(condition, subject);
                if (bound != null
                        && namesIn(bound.limit()).noneMatch(one -> one.equals(name) || changed.contains(one))) {
                    found.add(bound);
                }
            }
            addChanged(later.get(i), changed);
        }
        return found;
    }

    private static @Nullable Bound boundIn(Condition condition, Expression subject) {
        if (!(condition instanceof Condition.Comparison comparison)) {
            return null;
        }
        String operator = comparison.operator();
        if (comparison.left().equals(subject)) {
            return new Bound(operator, comparison.right());
        }
        String mirrored = operator.startsWith("<") ? operator.replace('<', '>') : operator.replace('>', '<');
        return comparison.right().equals(subject) ? new Bound(mirrored, comparison.left()) : null;
    }

    private static void addChanged(GrammarCommand command, Set<String> changed) {
        Expression.Variable target = targetOf(command);
        if (target != null) {
            changed.add(target.name());
        } else if (command instanceof GrammarCommand.Assign assign) {
            assign.assignments().forEach(one -> changed.add(one.target().name()));
        }
        bodiesOf(command).forEach(body -> body.forEach(inner -> addChanged(inner, changed)));
    }

    private void addSizes(GrammarCommand command) {
        if (command instanceof GrammarCommand.Repeat repeat) {
            namesIn(repeat.count()).forEach(sizes::add);
        } else if (command instanceof GrammarCommand.While loop) {
            for (Condition condition : conjuncts(loop.condition())) {
                if (condition instanceof Condition.Comparison comparison) {
                    Stream.concat(namesIn(comparison.left()), namesIn(comparison.right()))
                            .forEach(sizes::add);
                }
            }
        } else if (command instanceof GrammarCommand.ReadRegex) {
            boundsOf(command).forEach(bound -> namesIn(bound.limit()).forEach(sizes::add));
        } else if (command instanceof GrammarCommand.Assign assign) {
            for (GrammarCommand.Assignment one : assign.assignments()) {
                if (sizes.contains(one.target().name())) {
                    namesIn(one.value()).forEach(sizes::add);
                }
            }
        }
    }

    private static Expression.@Nullable Variable targetOf(GrammarCommand command) {
        if (command instanceof GrammarCommand.ReadInt read) {
            return read.target();
        }
        if (command instanceof GrammarCommand.ReadFloat read) {
            return read.target();
        }
        return command instanceof GrammarCommand.ReadRegex read ? read.target() : null;
    }

    private static List<List<GrammarCommand>> bodiesOf(GrammarCommand command) {
        if (command instanceof GrammarCommand.Repeat repeat) {
            return List.of(repeat.body());
        }
        if (command instanceof GrammarCommand.While loop) {
            return List.of(loop.body());
        }
        return command instanceof GrammarCommand.If branch ? List.of(branch.then(), branch.otherwise()) : List.of();
    }

    private static List<Condition> assertedBy(GrammarCommand command) {
        return command instanceof GrammarCommand.Assert check ? conjuncts(check.condition()) : List.of();
    }

    private static List<Condition> conjuncts(Condition condition) {
        return condition instanceof Condition.And and
                ? Stream.concat(conjuncts(and.left()).stream(), conjuncts(and.right()).stream())
                        .toList()
                : List.of(condition);
    }

    private static Stream<String> namesIn(Expression expression) {
        if (expression instanceof Expression.Variable variable) {
            return Stream.of(variable.name());
        }
        if (expression instanceof Expression.Binary binary) {
            return Stream.concat(namesIn(binary.left()), namesIn(binary.right()));
        }
        return expression instanceof Expression.Negation negation ? namesIn(negation.operand()) : Stream.of();
    }
}
