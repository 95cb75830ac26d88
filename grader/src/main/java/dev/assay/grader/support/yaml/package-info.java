/** Reads YAML files within limits, and keeps the place of each value for error messages. */
package dev.assay.grader.support.yaml;
