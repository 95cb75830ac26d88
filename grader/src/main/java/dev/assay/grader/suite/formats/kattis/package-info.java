/** Reads Kattis and ICPC problem packages. */
package dev.assay.grader.suite.formats.kattis;
