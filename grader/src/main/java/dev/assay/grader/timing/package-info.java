/** For projects that watch their speed. This package schedules paired rounds within a budget, and decides each comparison. */
package dev.assay.grader.timing;
