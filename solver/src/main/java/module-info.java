/** Solvers for two contest problems that reduce to maximum matching on a grid. */
module dev.assay.solver {
    exports dev.assay.solver;
}
