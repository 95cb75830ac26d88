/** One command's resources: its temporary directory, workers, build cache and toolchains. */
package dev.assay.grader.session;
