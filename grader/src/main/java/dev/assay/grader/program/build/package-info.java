/** Finds toolchains, compiles sources, and caches what was built. */
package dev.assay.grader.program.build;
