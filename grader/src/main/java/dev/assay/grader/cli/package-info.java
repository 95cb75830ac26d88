/** The command line. Every class of the grader is internal: the contract is the flags, exit codes and files. */
package dev.assay.grader.cli;
