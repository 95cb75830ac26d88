/** Makes and builds private copies of a commit and of the working tree. Nothing here writes to the repository. */
package dev.assay.grader.timing.git;
