/** Reads tasks in the Italian format of CMS. */
package dev.assay.grader.suite.formats.cms;
