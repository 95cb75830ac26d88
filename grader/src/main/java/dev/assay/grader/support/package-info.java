/** Small tools that every stage uses: errors, units, text and files. It depends on no stage. */
package dev.assay.grader.support;
