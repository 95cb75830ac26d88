/** Spreads one run over several machines: it deals the work into shards, submits them to Slurm, and merges them. */
package dev.assay.grader.spread;
