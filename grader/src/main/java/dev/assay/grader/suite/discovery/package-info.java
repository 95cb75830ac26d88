/** Finds suites below the paths that the user named, and pairs inputs with answers. */
package dev.assay.grader.suite.discovery;
