/** A project's settings for timing: which changes matter, and which results fail a run. */
package dev.assay.grader.timing.settings;
