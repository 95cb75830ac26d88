/**
 * The commands that measure and compare speed: {@code Bench}, {@code Gate}, {@code Bisect}, {@code History} and {@code
 * Compare}. The other classes are their machinery, and use none of those five.
 */
package dev.assay.grader.app.bench;
