package dev.assay.api;

/** What a run, or a solution as a whole, was judged to be. */
public enum Verdict {
    /** Accepted. */
    AC,
    /** Wrong answer. */
    WA,
    /** Time limit exceeded. */
    TLE,
    /** Memory limit exceeded. */
    MLE,
    /** Output limit exceeded. */
    OLE,
    /** Run-time error. */
    RTE,
    /** Compile error. */
    CE,
    /** Judge error: a fault of a checker, the suite, the machine or Assay, and never of the solution. */
    JE,
    /** Not run, as after an earlier failure, or because the language is not installed. */
    SKIPPED;

    static Verdict of(dev.assay.grader.model.Verdict verdict) {
        return switch (verdict) {
            case AC -> AC;
            case WA -> WA;
            case TLE -> TLE;
            case MLE -> MLE;
            case OLE -> OLE;
            case RTE -> RTE;
            case CE -> CE;
            case JE -> JE;
            case SKIPPED -> SKIPPED;
        };
    }
}
