package dev.assay.grader.judge.checker;

/** A reply that the protocol or the problem's rules do not allow. The message completes "the checker ...". */
final class InvalidReplyException extends Exception {
    InvalidReplyException(String message) {
        super(message);
    }
}
