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
  'most failed first': (suite, column) => -failuresOn(suite, column),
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

/** @return {boolean} whether it failed though no case did, as an absent student does */
const failsAsAWhole = (/** !Solution */ row) => (row.problem || row.verdict === 'CE') && (!hasRun(row) || firstFailure(row) < 0);

/** One suite's results at a time, as a matrix or as a list. The filters that both obey outlast a change of suite. */
class ResultsView {
  constructor(/** !Suite */ suite) {
    this.suite = suite;
    this.choice = ResultsView.unfiltered();
    this.listed = false;
    this.inspector = html('div.inspector', {role: 'region', 'aria-label': 'The selected result', 'aria-live': 'polite'});
    /** @type {?Matrix} */
    this.matrix = null;
    /** The list, which keeps the column that it is sorted by while the filters change. @type {?Table} */
    this.table = null;
    /** @type {?Solution} */
    this.selected = null;
    this.grid = html('div');
    this.list = html('div');
    this.views = switcher('View', ['Matrix', 'List'], 0, (index) => {
      this.listed = index === 1;
      this.update();
    });
    const choose = (/** string */ name) => (/** ? */ value) => {
      this.choice[name] = value;
      if (name.endsWith('Order')) {
        this.table = null;
      }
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

  /** Draws a suite, and stays with the selected solution if the suite has one of that name. */
  show(/** !Suite */ suite) {
    const name = this.selected?.name;
    this.suite = suite;
    this.table = null;
    this.matrix = new Matrix(suite, (row, column) => refill(this.inspector, this.inspect(row, column)), () => scrollToDetail(this.inspector));
    refill(this.grid, this.matrix.element, matrixLegend(suite), this.inspector);
    this.update();
    if (!this.listed) {
      this.selectFirst(name);
    }
  }

  /** @return {!Array<*>} the detail of a result, which the page's address now names */
  inspect(/** !Solution */ row, /** number */ column) {
    const suite = this.suite;
    this.selected = row;
    setAddress('result', suite.name, row.name, ...(column < 0 ? [] : [suite.cases[column]]));
    return [inspection(suite, row, column), column < 0 && !this.listed && hasRun(row) && html('p.quiet', 'No case matches the filters.')];
  }

  /** Applies the filters and the orders. */
  update() {
    const {suite, choice} = this;
    const keeps = RESULT_FILTERS[choice['show']];
    const whole = (/** !Solution */ row) => choice['show'] === 'failures' && failsAsAWhole(row);
    const named = [...suite.cases.keys()].filter((column) => choice['cases'](suite.cases[column]));
    const rows = sortedBy(suite.solutions.filter((row) => choice['solutions'](searchText(row)) &&
        (choice['show'] === 'everything' || whole(row) || named.some((column) => keeps(row, column)))),
    ROW_ORDERS[choice['rowOrder']]);
    const columns = sortedBy(named.filter((column) => rows.some((row) => keeps(row, column))),
        (column) => CASE_ORDERS[choice['caseOrder']](suite, column));
    this.form.classList.toggle('filtering', choice['show'] !== 'everything' || rows.length < suite.solutions.length ||
        columns.length < suite.cases.length);
    this.grid.hidden = this.listed;
    if (this.listed) {
      this.showList(rows.flatMap((row) => (whole(row) ? [{row, column: -1}] :
          columns.filter((column) => row.verdicts[column] !== '.' && keeps(row, column)).map((column) => ({row, column})))));
    } else {
      refill(this.list);
      refill(this.inspector, html('p.quiet', 'Nothing matches.'));
      this.matrix.countsFailures = choice['caseOrder'] === 'most failed first';
      this.matrix.show(rows, columns);
    }
  }

  /** Lists results. A column of -1 stands for a solution as a whole. */
  showList(/** !Array<{row: !Solution, column: number}> */ items) {
    this.table = this.table ?? this.newTable();
    this.table.items = items;
    this.table.refresh();
    refill(this.list, this.table.element);
  }

  /** @return {!Table} */
  newTable() {
    const suite = this.suite;
    /** @return {!Column} */
    const numberColumn = (/** string */ title, /** string */ kind, /** function(?): number */ value, /** function(number): string */ words) =>
      ({title, kind, key: (item) => value(item) ?? -1, cell: (item) => words(value(item) ?? -1)});
    const name = (/** ? */ {column}) => suite.cases[column] ?? 'all cases';
    const code = (/** ? */ {row, column}) => (column < 0 ? row.verdict : VERDICTS[row.verdicts[column]].code);
    return new Table('Results', [
      {title: 'Case', kind: 'name', key: name, cell: name},
      {title: 'Solution', kind: 'name', key: ({row}) => shownName(row), cell: ({row}) => breakable(shownName(row))},
      {title: 'Verdict', key: code, cell: (item) => verdictTag(code(item))},
      numberColumn('CPU time', 'number', ({row, column}) => row.cpu[column], micros),
      numberColumn('Wall time', 'number.wide', ({row, column}) => row.wall[column], micros),
      numberColumn('Memory', 'number.wide', ({row, column}) => row.memory[column], kibibytes),
      numberColumn('Input', 'number.wide', ({column}) => suite.inputBytes[column], byteSize),
      {title: 'Message', kind: 'quiet.wide', cell: ({row, column}) => html('div.message-start', row.texts[column < 0 ? 'message' : column] ?? '')},
    ], [], ({row, column}) => html('div.inspector', this.inspect(row, column)));
  }

  /** Drops the filters and puts the cursor on a result. */
  select(/** number */ row, /** number */ column) {
    this.form.reset();
    this.choice = ResultsView.unfiltered();
    /** @type {!HTMLElement} */ (this.views.firstElementChild).click();
    this.matrix.moveTo(row, column);
  }

  /** Of the rows shown, selects the one with this name, or else an unexpected failure, any failure, or the slowest result. */
  selectFirst(/** (string|undefined) */ name) {
    const {rows, columns} = this.matrix;
    const failure = (/** !Solution */ row) => columns.findIndex((column) => isFailure(row.verdicts[column]));
    const row = rows.find((one) => one.name === name) ?? rows.find((one) => one.problem && failure(one) >= 0) ??
        rows.find((one) => one.problem) ?? rows.find((one) => failure(one) >= 0) ?? sortedBy(rows, ROW_ORDERS['slowest first'])[0];
    if (row) {
      this.matrix.moveTo(rows.indexOf(row), failure(row) >= 0 ? failure(row) : columns.indexOf(row.cpu.indexOf(largest(row.cpu))));
    }
  }
}
