interactor: interact
checker: check
