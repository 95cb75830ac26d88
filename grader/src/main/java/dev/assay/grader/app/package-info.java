/** Runs each command from a typed request. It prints nothing, and tells a listener what happens. */
package dev.assay.grader.app;
