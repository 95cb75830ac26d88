package dev.assay.api;

/** Assay could not do what was asked. The message says where the problem is, what it is, and how to fix it. */
public final class AssayException extends RuntimeException {
    AssayException(String message) {
        super(message);
    }

    AssayException(String message, Throwable cause) {
        super(message, cause);
    }
}
