package dev.assay.grader.ctd;

import dev.assay.grader.ctd.Command.Notation;
import dev.assay.grader.ctd.Command.Rule;
import dev.assay.grader.ctd.Expression.Variable;
import dev.assay.grader.ctd.Tokens.Kind;
import dev.assay.grader.ctd.Tokens.Token;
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

    List<Command> program() {
        List<Command> commands = commands();
        if (tokens.peek().kind() != Kind.END_OF_FILE) {
            throw tokens.expected(A_COMMAND);
        }
        return commands;
    }

    private List<Command> commands() {
        List<Command> commands = new ArrayList<>();
        while (tokens.peek().kind() != Kind.END_OF_FILE
                && !tokens.peek().is("END")
                && !tokens.peek().is("ELSE")) {
            commands.add(command());
        }
        return List.copyOf(commands);
    }

    private Command command() {
        expressions.beginCommand();
        Token first = tokens.peek();
        return switch (first.kind() == Kind.KEYWORD ? first.text() : "") {
            case "SPACE" -> literal(" ");
            case "NEWLINE" -> literal("\n");
            case "EOF" -> new Command.ReadEnd(tokens.ruleFrom(tokens.take()));
            case "STRING" -> {
                open();
                Expression string = expressions.expression();
                yield new Command.ReadString(close(first), string);
            }
            case "INT" -> {
                open();
                Expression min = expressions.expression();
                Expression max = nextExpression();
                Variable target = target();
                yield new Command.ReadInt(close(first), min, max, target);
            }
            case "FLOAT", "FLOATP" -> readFloat(first);
            case "REGEX" -> {
                open();
                Expression pattern = expressions.expression();
                Variable target = target();
                yield new Command.ReadRegex(close(first), pattern, target);
            }
            case "ASSERT" -> {
                open();
                Condition condition = expressions.condition();
                yield new Command.Assert(close(first), condition);
            }
            case "SET" -> {
                open();
                List<Command.Assignment> assignments = tokens.list(this::assignment);
                yield new Command.Assign(close(first), assignments);
            }
            case "UNSET" -> {
                open();
                List<String> names = tokens.list(tokens::name);
                yield new Command.Unset(close(first), names);
            }
            case "REP", "REPI" -> repeat(first);
            case "WHILE", "WHILEI" -> loop(first);
            case "IF" -> branch(first);
            default -> throw tokens.expected(A_COMMAND);
        };
    }

    private Command literal(String text) {
        return new Command.ReadString(tokens.ruleFrom(tokens.take()), new Expression.Literal(new Value.Str(text)));
    }

    private Command readFloat(Token first) {
        open();
        Expression min = expressions.expression();
        Expression max = nextExpression();
        Command.Decimals decimals =
                first.is("FLOATP") ? new Command.Decimals(nextExpression(), nextExpression()) : null;
        Variable target = target();
        Notation notation = Notation.ANY;
        if (tokens.accept(",")) {
            if (!tokens.peek().is("FIXED") && !tokens.peek().is("SCIENTIFIC")) {
                throw tokens.expected("FIXED or SCIENTIFIC");
            }
            notation = Notation.valueOf(tokens.take().text());
        }
        return new Command.ReadFloat(close(first), min, max, decimals, target, notation);
    }

    private Command.Assignment assignment() {
        Variable target = expressions.variable();
        tokens.expect("=");
        return new Command.Assignment(target, expressions.expression());
    }

    private Command repeat(Token first) {
        open();
        Variable counter = first.is("REPI") ? counter() : null;
        Expression count = expressions.expression();
        Command separator = separator();
        Rule rule = close(first);
        List<Command> body = tokens.nested(this::commands);
        end(rule);
        return new Command.Repeat(rule, counter, count, separator, body);
    }

    private Command loop(Token first) {
        open();
        Variable counter = first.is("WHILEI") ? counter() : null;
        Condition condition = expressions.condition();
        Command separator = separator();
        Rule rule = close(first);
        List<Command> body = tokens.nested(this::commands);
        end(rule);
        return new Command.While(rule, counter, condition, separator, body);
    }

    private Command branch(Token first) {
        open();
        Condition condition = expressions.condition();
        Rule rule = close(first);
        List<Command> then = tokens.nested(this::commands);
        List<Command> otherwise = tokens.accept("ELSE") ? tokens.nested(this::commands) : List.of();
        end(rule);
        return new Command.If(rule, condition, then, otherwise);
    }

    private Variable counter() {
        Variable counter = expressions.variable();
        tokens.expect(",");
        return counter;
    }

    private @Nullable Command separator() {
        if (!tokens.accept(",")) {
            return null;
        }
        if (BLOCKS.contains(tokens.peek().text())) {
            throw tokens.expected("a separator such as SPACE");
        }
        return command();
    }

    private @Nullable Variable target() {
        return tokens.accept(",") ? expressions.variable() : null;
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
