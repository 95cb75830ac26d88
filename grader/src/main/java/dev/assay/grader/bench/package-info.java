/** Times programs over repeated runs, and compares them in paired rounds. */
package dev.assay.grader.bench;
