/** For teachers: students' submissions, and regrades. */
package dev.assay.grader.classroom;
