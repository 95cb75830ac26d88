/** Runs the shards of one run as a Slurm job array. */
package dev.assay.grader.grade.slurm;
