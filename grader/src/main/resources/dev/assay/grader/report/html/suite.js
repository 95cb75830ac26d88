/** More suites than this are chosen from a table. */
const MAX_SUITE_BUTTONS = 8;

/** @return {string} */
function suiteFacts(/** !Suite */ suite) {
  return [
    counted(suite.cases.length, 'case'),
    suite.timeLimit > 0 && `time limit ${duration(suite.timeLimit)}`,
    suite.memoryLimit > 0 && `memory limit ${byteSize(suite.memoryLimit)}`,
    suite.judging && `judged by ${suite.judging}`,
  ].filter(Boolean).join(' · ');
}

/** @return {number} */
const problemsIn = (/** !Suite */ suite) => suite.solutions.filter((row) => row.problem && row.verdict !== 'SKIPPED').length;

/** @return {number} the solutions that failed no case, but are missing or were not run in full */
const skippedIn = (/** !Suite */ suite) => suite.solutions.filter((row) => row.problem).length - problemsIn(suite);

/** The sections that show one suite at a time, and the means to choose it. */
class SuitesView {
  constructor(/** !Page */ page) {
    this.suites = page.suites;
    this.current = this.suites.find((suite) => problemsIn(suite) > 0) ??
        this.suites.find((suite) => suite.solutions.length > 0) ?? this.suites[0];
    this.results = new ResultsView(this.current);
    this.heading = html('div.suite-heading');
    this.buttons = html('div');
    const leftOut = page.textsLeftOut;
    this.body = html('div', this.heading, this.results.element,
        leftOut > 0 && html('p.quiet', `To keep this page small, ${counted(leftOut, 'text')} of later failures and inputs ` +
            'are left out. The results file has them all.'));
    this.rest = html('div');
    const many = this.suites.length > MAX_SUITE_BUTTONS;
    const title = this.suites.length === 1 ? `Results of ${this.current.name}` : 'Results';
    this.element = html('div', section('results', 'Results', title, '', many && this.table(), this.buttons, this.body), this.rest);
    onAddress('result', (names) => this.reveal(names));
    window.addEventListener('beforeprint', () => this.results.matrix?.print(true));
    window.addEventListener('afterprint', () => this.results.matrix?.print(false));
    onAddress('suite', ([name]) => this.revealSuite(name));
    for (const id of this.suites.length > 1 ? ['results', 'limits', 'groups', 'strength'] : []) {
      this.keepSuiteInAddress(id);
    }
  }

  /** A link to a section names no suite. The address gets the one that is shown, so that a reload shows it again. */
  keepSuiteInAddress(/** string */ id) {
    window.addEventListener('hashchange', () => {
      if (location.hash === `#${id}`) {
        history.replaceState(null, '', addressOf(id, this.current.name));
      }
    });
    onAddress(id, ([name]) => {
      const missing = name === this.current.name ? null : this.revealSuite(name);
      document.getElementById(id)?.scrollIntoView();
      return missing;
    });
  }

  /** @return {?string} null if it shows that suite, and else what is missing */
  revealSuite(/** string */ name) {
    const suite = this.suites.find((one) => one.name === name);
    if (!suite) {
      return `suite "${name}"`;
    }
    this.show(suite);
    const start = this.buttons.firstChild ? this.buttons : this.body;
    start.scrollIntoView();
    focusOn(start);
    return null;
  }

  /** @return {!HTMLElement} */
  table() {
    const open = (/** !Suite */ suite) => () => {
      this.show(suite);
      this.body.scrollIntoView();
      focusOn(this.body);
    };
    const table = new Table('Suites', [
      {title: 'Suite', kind: 'name', key: (suite) => suite.name, cell: (suite) => html('button.link', {click: open(suite)}, suite.name)},
      {title: 'Failed', kind: 'number', key: problemsIn, cell: (suite) => `${problemsIn(suite)} of ${suite.solutions.length}`},
      {title: 'Settings', kind: 'quiet', cell: suiteFacts},
    ], this.suites);
    return filteredTable(table, (suite) => suite.name, {});
  }

  /** Draws a suite. The element must be in the page, as the matrix fits itself to its width. */
  show(/** !Suite */ suite) {
    const {suites} = this;
    const index = suites.indexOf(suite);
    if (suites.length > 1 && suites.length <= MAX_SUITE_BUTTONS && !this.buttons.querySelector(`:nth-child(${index + 1})[aria-pressed=true]`)) {
      const labels = suites.map((one) => [one.name, problemsIn(one) > 0 && html('span.count.bad', `${problemsIn(one)} failed`),
        skippedIn(one) > 0 && html('span.count.doubtful', `${skippedIn(one)} not run`)]);
      refill(this.buttons, switcher('Suite', labels, index, (chosen) => this.show(suites[chosen])));
    }
    this.current = suite;
    const empty = suite.solutions.length === 0;
    setAddress('suite', suite.name);
    refill(this.heading, suites.length > MAX_SUITE_BUTTONS && html('h3', suite.name), html('p.quiet', suiteFacts(suite)),
        empty && html('p.card.empty', 'No solution was run on this suite.'));
    this.results.element.hidden = empty;
    if (empty) {
      refill(this.rest);
      return;
    }
    refill(this.rest, solutionsSection(suite), suite.validation.groups.length > 0 && groupsSection(suite),
        suite.validation.catches.length > 0 && strengthSection(suite));
    this.results.show(suite);
  }

  /** @return {?string} null if it shows the result of that suite, solution and case, and else what is missing */
  reveal(/** !Array<string> */ names) {
    const [suiteName, name = '', caseName] = names;
    const suite = this.suites.find((one) => one.name === suiteName);
    if (!suite) {
      return `suite "${suiteName}"`;
    }
    const row = suite.solutions.findIndex((one) => one.name === name);
    if (row < 0) {
      return `solution "${name}" in suite "${suiteName}"`;
    }
    const column = caseName === undefined ? Math.max(0, firstFailure(suite.solutions[row])) : suite.cases.indexOf(caseName);
    if (column < 0) {
      return `case "${caseName}" in suite "${suiteName}"`;
    }
    if (suite !== this.current) {
      this.show(suite);
    }
    this.results.select(row, column);
    (this.suites.length > MAX_SUITE_BUTTONS ? this.body : this.element).scrollIntoView();
    scrollToDetail(this.results.inspector);
    this.results.matrix.element.focus({preventScroll: true});
    return null;
  }
}
