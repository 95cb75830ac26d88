/** Grades solutions on suites: in one process, in shards or on Slurm, once or at every save. */
package dev.assay.grader.grade;
