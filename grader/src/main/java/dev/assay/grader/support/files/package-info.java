/** File names, directory trees, digests and archives. */
package dev.assay.grader.support.files;
