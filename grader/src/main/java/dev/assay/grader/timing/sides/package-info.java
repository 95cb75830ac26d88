/** Leads each version of a project to its own code, and checks what it really loaded. */
package dev.assay.grader.timing.sides;
