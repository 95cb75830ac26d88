/** What the commands that run programs share: the machine's resources, and the scheduling of many runs. */
package dev.assay.grader.batch;
