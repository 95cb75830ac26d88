/** The one saved model. Every report is a function of it. Times are seconds, and what was not measured is null. */
package dev.assay.grader.model;
