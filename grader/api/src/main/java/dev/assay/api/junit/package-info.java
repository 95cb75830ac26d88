/** Turns the cases of a suite into JUnit 5 tests. */
package dev.assay.api.junit;
