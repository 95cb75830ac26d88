package dev.assay.grader.contest.ctd;

import dev.assay.grader.contest.ctd.Expression.Variable;
import dev.assay.grader.contest.ctd.GrammarCommand.Notation;
import dev.assay.grader.contest.ctd.GrammarCommand.Rule;
import dev.assay.grader.contest.ctd.Tokens.Kind;
import dev.assay.grader.contest.ctd.Tokens.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses commands by recursive descent. */
final class CommandParser {
    private static final Set<String> BLOCKS = Set.of("REP", "REPI", "WHILE", "WHILEI", "IF");
    private static final String A_COMMAND = "a command such as INT, SPACE or NEWLINE";

    private final Tokens tokens;
    private final ExpressionParser expressions;

    CommandParser(Tokens tokens) {
        this.tokens = tokens;
        this.expressions = new ExpressionParser(tokens);
    }

    List<GrammarCommand> program() {
        List<GrammarCommand> commands = commands();
        if (tokens.peek().kind() != Kind.END_OF_FILE) {
            throw tokens.expected(A_COMMAND);
        }
        expressions.requireArraysSet();
        return commands;
    }

    private List<GrammarCommand> commands() {
        List<GrammarCommand> commands = new ArrayList<>();
        while (tokens.peek().kind() != Kind.END_OF_FILE
                && !tokens.peek().is("END")
                && !tokens.peek().is("ELSE")) {
            commands.add(command());
        }
        return List.copyOf(commands);
    }

    private GrammarCommand command() {
        expressions.beginCommand();
        Token first = tokens.peek();
        return switch (first.kind() == Kind.KEYWORD ? first.text() : "") {
            case "SPACE" -> literal(" ");
            case "NEWLINE" -> literal("\n");
            case "EOF" -> new GrammarCommand.ReadEnd(tokens.ruleFrom(tokens.take()));
            case "STRING" -> {
                open();
                Expression string = expressions.expression();
                yield new GrammarCommand.ReadString(close(first), string);
            }
            case "INT" -> {
                open();
                Expression min = expressions.expression();
                Expression max = nextExpression();
                Variable target = target();
                yield new GrammarCommand.ReadInt(close(first), min, max, target);
            }
            case "FLOAT", "FLOATP" -> readFloat(first);
            case "REGEX" -> {
                open();
                Expression pattern = expressions.expression();
                Variable target = target();
                yield new GrammarCommand.ReadRegex(close(first), pattern, target);
            }
            case "ASSERT" -> {
                open();
                Condition condition = expressions.condition();
                yield new GrammarCommand.Assert(close(first), condition);
            }
            case "SET" -> {
                open();
                List<GrammarCommand.Assignment> assignments = tokens.list(this::assignment);
                yield new GrammarCommand.Assign(close(first), assignments);
            }
            case "UNSET" -> {
                open();
                List<String> names = tokens.list(tokens::name);
                yield new GrammarCommand.Unset(close(first), names);
            }
            case "REP", "REPI" -> repeat(first);
            case "WHILE", "WHILEI" -> loop(first);
            case "IF" -> branch(first);
            default -> throw tokens.expected(A_COMMAND);
        };
    }

    private GrammarCommand literal(String text) {
        return new GrammarCommand.ReadString(
                tokens.ruleFrom(tokens.take()), new Expression.Literal(new Value.Str(text)));
    }

    private GrammarCommand readFloat(Token first) {
        open();
        Expression min = expressions.expression();
        Expression max = nextExpression();
        GrammarCommand.Decimals decimals =
                first.is("FLOATP") ? new GrammarCommand.Decimals(nextExpression(), nextExpression()) : null;
        Variable target = target();
        Notation notation = Notation.ANY;
        if (tokens.accept(",")) {
            if (!tokens.peek().is("FIXED") && !tokens.peek().is("SCIENTIFIC")) {
                throw tokens.expected("FIXED or SCIENTIFIC");
            }
            notation = Notation.valueOf(tokens.take().text());
        }
        return new GrammarCommand.ReadFloat(close(first), min, max, decimals, target, notation);
    }

    private GrammarCommand.Assignment assignment() {
        Variable target = expressions.target();
        tokens.expect("=");
        return new GrammarCommand.Assignment(target, expressions.expression());
    }

    private GrammarCommand repeat(Token first) {
        open();
        Variable counter = first.is("REPI") ? counter() : null;
        Expression count = expressions.expression();
        GrammarCommand separator = separator();
        Rule rule = close(first);
        List<GrammarCommand> body = tokens.nested(this::commands);
        end(rule);
        return new GrammarCommand.Repeat(rule, counter, count, separator, body);
    }

    private GrammarCommand loop(Token first) {
        open();
        Variable counter = first.is("WHILEI") ? counter() : null;
        Condition condition = expressions.condition();
        GrammarCommand separator = separator();
        Rule rule = close(first);
        List<GrammarCommand> body = tokens.nested(this::commands);
        end(rule);
        return new GrammarCommand.While(rule, counter, condition, separator, body);
    }

    private GrammarCommand branch(Token first) {
        open();
        Condition condition = expressions.condition();
        Rule rule = close(first);
        List<GrammarCommand> then = tokens.nested(this::commands);
        List<GrammarCommand> otherwise = tokens.accept("ELSE") ? tokens.nested(this::commands) : List.of();
        end(rule);
        return new GrammarCommand.If(rule, condition, then, otherwise);
    }

    private Variable counter() {
        Variable counter = expressions.target();
        tokens.expect(",");
        return counter;
    }

    private @Nullable GrammarCommand separator() {
        if (!tokens.accept(",")) {
            return null;
        }
        if (BLOCKS.contains(tokens.peek().text())) {
            throw tokens.expected("a separator such as SPACE");
        }
        return command();
    }

    private @Nullable Variable target() {
        return tokens.accept(",") ? expressions.target() : null;
    }

    private Expression nextExpression() {
        tokens.expect(",");
        return expressions.expression();
    }

    /** Takes a command's keyword and its opening parenthesis. */
    private void open() {
        tokens.take();
        tokens.expect("(");
    }

    private Rule close(Token first) {
        tokens.expect(")");
        return tokens.ruleFrom(first);
    }

    private void end(Rule block) {
        if (!tokens.accept("END")) {
            throw tokens.expected("the END of " + block);
        }
    }
}
