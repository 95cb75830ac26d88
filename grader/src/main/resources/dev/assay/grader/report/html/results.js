/** Which results each choice keeps. @const {!Object<string, function(!Solution, number): boolean>} */
const RESULT_FILTERS = {
  'everything': () => true,
  'failures': (row, column) => isFailure(row.verdicts[column]),
  'near a limit': isNearLimit,
};

/** Keys to sort solutions by, smallest first. @const {!Object<string, function(!Solution): number>} */
const ROW_ORDERS = {
  'in order': () => 0,
  'worst first': (row) => row.score ?? row.passed,
  'best first': (row) => -(row.score ?? row.passed),
  'slowest first': (row) => -largest(row.cpu),
  'most memory first': (row) => -largest(row.memory),
};

/** Keys to sort cases by, smallest first. @const {!Object<string, function(!Suite, number): number>} */
const CASE_ORDERS = {
  'in order': () => 0,
  'most failed first': (suite, column) => -suite.solutions.filter((row) => isFailure(row.verdicts[column])).length,
  'slowest first': (suite, column) => -largest(suite.solutions.map((row) => row.cpu[column])),
  'smallest input first': (suite, column) => suite.inputBytes[column],
};

/**
 * @param {!Array<T>} items
 * @param {function(T): number} key
 * @return {!Array<T>}
 * @template T
 */
function sortedBy(items, key) {
  return items.map((item) => ({item, key: key(item)})).sort((a, b) => a.key - b.key).map(({item}) => item);
}

/** A suite's results, as a matrix or as a list, with the filters that both obey. */
class ResultsView {
  constructor(/** !Suite */ suite) {
    this.suite = suite;
    this.choice = ResultsView.unfiltered();
    this.listed = false;
    this.inspector = html('div.inspector', {role: 'region', 'aria-label': 'The selected result', 'aria-live': 'polite'});
    this.matrix = new Matrix(suite,
        (row, column) => refill(this.inspector, inspection(suite, row, column)),
        () => this.inspector.querySelector('h3')?.scrollIntoView({block: 'nearest'}));
    this.grid = html('div', this.matrix.element, matrixLegend(suite), this.inspector);
    this.list = html('div');
    this.views = switcher('View', ['Matrix', 'List'], 0, (index) => {
      this.listed = index === 1;
      this.update();
    });
    const choose = (/** string */ name) => (/** ? */ value) => {
      this.choice[name] = value;
      this.update();
    };
    this.form = /** @type {!HTMLFormElement} */ (html('form.tools', {submit: stay},
        searchBox('Filter solutions', choose('solutions')), searchBox('Filter cases', choose('cases')),
        chooser('Show', Object.keys(RESULT_FILTERS), choose('show')),
        chooser('Solutions', Object.keys(ROW_ORDERS), choose('rowOrder')),
        chooser('Cases', Object.keys(CASE_ORDERS), choose('caseOrder')), this.views));
    this.element = html('div.card', this.form, this.grid, this.list);
  }

  /** @return {!Object<string, ?>} */
  static unfiltered() {
    return {solutions: () => true, cases: () => true, show: 'everything', rowOrder: 'in order', caseOrder: 'in order'};
  }

  /** Applies the filters and the orders. */
  update() {
    const {suite, choice} = this;
    const keeps = RESULT_FILTERS[choice['show']];
    const named = [...suite.cases.keys()].filter((column) => choice['cases'](suite.cases[column]));
    // A solution that did not build has failed, though it may have no result.
    const rows = sortedBy(suite.solutions.filter((row) => choice['solutions'](row.name) && (choice['show'] === 'everything' ||
        (choice['show'] === 'failures' && row.verdict === 'CE') || named.some((column) => keeps(row, column)))),
    ROW_ORDERS[choice['rowOrder']]);
    const columns = sortedBy(named.filter((column) => rows.some((row) => keeps(row, column))),
        (column) => CASE_ORDERS[choice['caseOrder']](suite, column));
    this.grid.hidden = this.listed;
    refill(this.list, this.listed && this.table(rows, columns, keeps).element);
    if (!this.listed) {
      refill(this.inspector, html('p.quiet', 'Nothing matches.'));
      this.matrix.show(rows, columns);
    }
  }

  /** @return {!Table} */
  table(/** !Array<!Solution> */ rows, /** !Array<number> */ columns, /** function(!Solution, number): boolean */ keeps) {
    const suite = this.suite;
    const items = rows.flatMap((row) =>
      columns.filter((column) => row.verdicts[column] !== '.' && keeps(row, column)).map((column) => ({row, column})));
    /** @return {!Column} */
    const numberColumn = (/** string */ title, /** string */ kind, /** function(?): number */ key, /** function(number): string */ words) =>
      ({title, kind, key, cell: (item) => words(key(item))});
    const code = (/** ? */ item) => VERDICTS[item.row.verdicts[item.column]].code;
    return new Table('Results', [
      {title: 'Case', kind: 'name', key: ({column}) => suite.cases[column], cell: ({column}) => suite.cases[column]},
      {title: 'Solution', kind: 'name', key: ({row}) => row.name, cell: ({row}) => row.name},
      {title: 'Verdict', key: code, cell: (item) => verdictTag(code(item))},
      numberColumn('CPU time', 'number', ({row, column}) => row.cpu[column], micros),
      numberColumn('Wall time', 'number.wide', ({row, column}) => row.wall[column], micros),
      numberColumn('Memory', 'number.wide', ({row, column}) => row.memory[column], kibibytes),
      numberColumn('Input', 'number.wide', ({column}) => suite.inputBytes[column], byteSize),
      {title: 'Message', kind: 'quiet.wide', cell: ({row, column}) => abridged(row.texts[column] ?? '', 70)},
    ], items, ({row, column}) => html('div.inspector', inspection(suite, row, column)));
  }

  /** Drops the filters and puts the cursor on a result. */
  select(/** number */ row, /** number */ column) {
    this.form.reset();
    this.choice = ResultsView.unfiltered();
    /** @type {!HTMLElement} */ (this.views.firstElementChild).click();
    this.matrix.moveTo(row, column);
  }

  /** Selects an unexpected failure, or else any failure, or else the slowest result. */
  selectFirst() {
    const rows = this.suite.solutions;
    const failure = (/** !Solution */ row) => [...row.verdicts].findIndex(isFailure);
    const row = rows.find((one) => one.problem) ?? rows.find((one) => failure(one) >= 0) ??
        sortedBy(rows, ROW_ORDERS['slowest first'])[0];
    this.select(rows.indexOf(row), failure(row) >= 0 ? failure(row) : row.cpu.indexOf(largest(row.cpu)));
  }
}
