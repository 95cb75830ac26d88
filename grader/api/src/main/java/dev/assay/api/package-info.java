/**
 * Grades and validates test suites from Java. Start at {@link dev.assay.api.Assay}.
 *
 * <p>Code written against this package keeps working in later releases. They may add methods, and constants to the
 * enums. No method takes or returns null. The other packages in the jar, except {@code dev.assay.api.junit}, are
 * internal.
 */
package dev.assay.api;
