/** Schedules paired rounds within a budget, and decides each comparison. */
package dev.assay.grader.measure;
