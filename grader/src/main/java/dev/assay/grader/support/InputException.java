package dev.assay.grader.support;

import java.util.List;
import java.util.stream.Collectors;

/** Wrong usage, or input that cannot be read. It ends a command with exit code 2 and no stack trace. A subclass marks an error that a caller treats apart. */
public class InputException extends RuntimeException {
    private final transient List<Diagnostic> diagnostics;

    public InputException(String where, String problem, String fix) {
        this(List.of(new Diagnostic(where, problem, fix)));
    }

    public InputException(List<Diagnostic> diagnostics) {
        super(diagnostics.stream().map(Diagnostic::render).collect(Collectors.joining("\n")));
        this.diagnostics = List.copyOf(diagnostics);
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }
}
