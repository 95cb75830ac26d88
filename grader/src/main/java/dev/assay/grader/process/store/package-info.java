/** Keeps what runs did between commands, by their content. */
package dev.assay.grader.process.store;
