/** Text as editors save it: encodings, byte-order marks and line endings. */
package dev.assay.grader.support.encoding;
