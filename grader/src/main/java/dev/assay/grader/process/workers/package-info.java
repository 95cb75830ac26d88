/** Chooses a runner, and gives each thread a worker that runs one program at a time. */
package dev.assay.grader.process.workers;
