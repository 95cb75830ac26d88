checker: check
