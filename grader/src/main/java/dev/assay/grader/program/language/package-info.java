/** The table of languages, and the templates of their commands. */
package dev.assay.grader.program.language;
