package dev.assay.grader;

import java.lang.reflect.Method;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestWatcher;
import org.opentest4j.TestAbortedException;

/** Prints the reason for every skipped test, since Maven only counts them. JUnit registers it for all classes. */
public final class SkipReasons implements TestWatcher, AfterAllCallback {
    @Override
    public void testAborted(ExtensionContext context, Throwable cause) {
        print(context, cause.getMessage());
    }

    @Override
    public void testDisabled(ExtensionContext context, Optional<String> reason) {
        print(context, reason.orElse("disabled"));
    }

    /** An assumption in {@code @BeforeAll} skips a whole class, and a {@link TestWatcher} is not told of that. */
    @Override
    public void afterAll(ExtensionContext context) {
        context.getExecutionException()
                .filter(TestAbortedException.class::isInstance)
                .ifPresent(cause -> print(context, cause.getMessage()));
    }

    private static void print(ExtensionContext context, String reason) {
        String test = context.getRequiredTestClass().getSimpleName()
                + context.getTestMethod().map(Method::getName).map("."::concat).orElse("");
        System.err.println("Skipped " + test + ": " + reason.replace("Assumption failed: ", ""));
    }
}
