/** Profiles both sides of a regression, and finds the functions whose cost grew. */
package dev.assay.grader.timing.profile;
