/** The driver of {@code assay grade}. */
package dev.assay.grader.grade;
