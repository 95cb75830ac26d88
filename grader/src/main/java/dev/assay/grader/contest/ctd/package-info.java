/**
 * The Checktestdata language, in which {@code .ctd} files describe valid inputs. A {@link Grammar} is an immutable
 * tree, an {@link Evaluator} computes its expressions, and an {@link InputMatcher} checks an input against it.
 *
 * <p>The language works on bytes. So in every string of this package, one {@code char} stands for one byte.
 */
package dev.assay.grader.contest.ctd;
