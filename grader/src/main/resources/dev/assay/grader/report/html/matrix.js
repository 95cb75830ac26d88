const ROW_HEIGHT = 28;

/** A matrix narrower than this gives each row two lines, so that the name has one to itself. */
const NARROW_MATRIX = 560;
const NARROW_ROW_HEIGHT = 42;

/** The height of the line that counts each case's failures. */
const COUNTS_HEIGHT = 18;

/** What fits on A4 or Letter paper, and the most rows that a browser lays out for print in a few seconds. */
const PAPER = {width: 660, cell: 10, rows: 2000};

/** Cells at least this wide have room for a time. */
const ROOMY_CELL = 52;

/** The upper bound of each shade, as a fraction of the time limit. */
const SHADES = [0.01, 0.1, 0.5];

const CASE_LABEL_CHARS = 24;

/** @return {number} */
const within = (/** number */ value, /** number */ min, /** number */ max) => Math.max(min, Math.min(max, value));

/** @return {!Array<*>} its points, or how many cases passed; for an example, whether it did what it should */
function rowOutcome(/** !Suite */ suite, /** !Solution */ row) {
  const score = html('span.quiet.score', suite.scored ? row.scoreText.replace(' / ', '/') : `${row.passed}/${row.cases}`);
  if (row.expectationStatus === null) {
    return [score];
  }
  const [tone, sign] = row.problem ? ['bad', '✕'] : row.expectationStatus === 'as expected' ? ['good', '✓'] : ['plain', '?'];
  return [suite.scored && score,
    html(`span.status.${tone}`, {title: row.expectationStatus, 'aria-label': row.expectationStatus}, html('span.glyph', sign))];
}

/** @return {number} how many solutions failed a case */
const failuresOn = (/** !Suite */ suite, /** number */ column) =>
  suite.solutions.reduce((count, row) => count + Number(isFailure(row.verdicts[column])), 0);

/** Solutions by cases. Only the cells in view exist, so its cost does not grow with the number of results. */
class Matrix {
  /**
   * @param {!Suite} suite
   * @param {function(!Solution, number)} selected is told the row and the case
   * @param {function()} opened is called when a cell is clicked, or Enter is pressed
   */
  constructor(suite, selected, opened) {
    this.suite = suite;
    this.selected = selected;
    this.opened = opened;
    /** @type {!Array<!Solution>} */
    this.rows = [];
    /** The indices of the cases that are shown. @type {!Array<number>} */
    this.columns = [];
    this.cursor = {row: 0, column: 0};
    this.size = {head: 0, side: 0, cell: 1, row: ROW_HEIGHT, columns: 0};
    this.countsFailures = false;
    /** On paper every row exists. */
    this.printing = false;
    this.window = '';
    /** The width and height that it was last laid out for. */
    this.fitted = '';
    this.longestCase = Math.min(CASE_LABEL_CHARS, largest(suite.cases.map((name) => name.length)));
    this.caseLabels = shortNames(suite.cases, CASE_LABEL_CHARS);
    this.names = rowNames(suite.solutions);
    this.longestRow = largest(this.names.map((name) => name.length));
    /** @type {!Map<!Solution, string>} */
    this.labels = new Map();
    this.labelChars = 0;
    this.canvas = html('div.canvas', {role: 'rowgroup'});
    this.element = html('div.matrix', {
      tabindex: 0,
      role: 'grid',
      'aria-label': 'Solutions by cases. Move with the arrow keys, and press Enter for the detail.',
      scroll: () => this.draw(),
      keydown: (/** !KeyboardEvent */ event) => this.press(event),
    }, this.canvas);
    // An observer also reports the first size, for which every cell is already drawn.
    new ResizeObserver(() => requestAnimationFrame(() => {
      if (this.fitted !== `${this.element.clientWidth} ${this.element.clientHeight}`) {
        this.layOut();
      }
    })).observe(this.element);
  }

  /** Shows these rows and cases, and keeps the cursor on its result if that is among them. */
  show(/** !Array<!Solution> */ rows, /** !Array<number> */ columns) {
    const row = rows.indexOf(this.rows[this.cursor.row]);
    const column = columns.indexOf(this.columns[this.cursor.column]);
    this.rows = rows;
    this.columns = columns;
    this.cursor = {row: Math.max(0, row), column: Math.max(0, column)};
    fill(this.element, [], [{'aria-rowcount': rows.length + 1, 'aria-colcount': columns.length + 1}]);
    this.element.scrollTo(0, 0);
    this.layOut();
    this.announce();
  }

  /** Lays itself out for paper, or for the screen again. */
  print(/** boolean */ printing) {
    if (printing !== this.printing) {
      this.printing = printing;
      this.layOut();
      this.scrollToCursor();
    }
  }

  /** Fits the cells to the available width. */
  layOut() {
    const width = this.printing ? PAPER.width : this.element.clientWidth || 1000;
    const narrow = width < NARROW_MATRIX;
    const besideName = narrow ? 18 : this.suite.scored ? 145 : 120;
    const side = Math.round(Math.min(width * (narrow ? 0.56 : 0.44), 380, Math.max(124, besideName + 10 + 7.6 * this.longestRow)));
    const slant = Math.round(this.longestCase * 3.3);
    const room = width - side - slant;
    const cell = Math.max(this.printing ? PAPER.cell : 18, Math.min(76, Math.floor(room / this.columns.length)));
    const columns = Math.min(this.columns.length, this.printing ? Math.floor(room / cell) : Infinity);
    const counts = this.countsFailures ? COUNTS_HEIGHT : 0;
    const head = Math.round(Math.max(40, 20 + this.longestCase * 5.2)) + counts;
    const row = narrow ? NARROW_ROW_HEIGHT : ROW_HEIGHT;
    this.size = {head, side, cell, row, columns};
    const chars = Math.max(12, Math.floor((side - besideName) / (narrow ? 7.1 : 7.6)));
    if (chars !== this.labelChars) {
      this.labelChars = chars;
      this.labels = new Map(shortNames(this.names, chars).map((label, i) => [this.suite.solutions[i], label]));
    }
    this.element.classList.toggle('narrow', narrow);
    fill(this.canvas, [], [{style: {
      width: `${side + cell * columns + slant}px`,
      height: `${head + row * Math.max(1, this.rows.length)}px`,
      '--head': `${head}px`, '--side': `${side}px`, '--cell': `${cell}px`, '--row': `${row}px`, '--counts': `${counts}px`,
    }}]);
    this.fitted = `${width} ${this.element.clientHeight}`;
    this.window = '';
    this.draw();
  }

  /** Draws the cells in view, in blocks of 8, so that most scroll events change nothing. */
  draw() {
    const {scrollLeft, scrollTop, clientWidth, clientHeight} = this.element;
    const {suite, size} = this;
    /** @return {!Array<number>} from and to */
    const span = (/** number */ offset, /** number */ length, /** number */ each, /** number */ count) => {
      const from = Math.max(0, 8 * Math.floor(offset / each / 8) - 8);
      return [from, Math.min(count, from + 24 + Math.ceil(length / each))];
    };
    const [top, bottom] = this.printing ? [0, PAPER.rows] : span(scrollTop, clientHeight, size.row, this.rows.length);
    const [left, right] = this.printing ? [0, size.columns] : span(scrollLeft, clientWidth, size.cell, size.columns);
    if (this.window === `${top} ${left}`) {
      return;
    }
    this.window = `${top} ${left}`;
    const places = Array.from({length: Math.max(0, right - left)}, (unused, i) => left + i);
    const gap = () => html('div', {role: 'none', style: {width: `${left * size.cell}px`}});
    const corner = html('div.side', {role: 'columnheader'}, html('span', this.extent()),
        this.countsFailures && html('span.failures', `failed, of ${wholeNumber(suite.solutions.length)}`));
    refill(this.canvas,
        html('div.top', {role: 'none'},
            html('div.head', {role: 'row', 'aria-rowindex': 1}, corner, gap(), places.map((place) => this.heading(place)))),
        this.rows.slice(top, bottom).map((row, i) => html('div.line',
            {role: 'row', 'aria-rowindex': top + i + 2, style: {top: `${size.head + (top + i) * size.row}px`}},
            html('div.side', {role: 'rowheader', title: row.name, click: () => this.moveTo(top + i, this.cursor.column)},
                verdictTag(row.verdict), html('span.name', this.labels.get(row)), rowOutcome(suite, row)),
            gap(), places.map((place) => this.cell(top + i, place)))));
    this.highlight();
  }

  /** @return {string} how many rows and cases there are, and how many of them paper has room for */
  extent() {
    const part = (/** number */ shown, /** number */ all, /** string */ noun) =>
      `${shown < all ? `the first ${wholeNumber(shown)} of ` : ''}${counted(all, noun)}`;
    return `${part(this.printing ? PAPER.rows : Infinity, this.rows.length, 'solution')} × ` +
        part(this.size.columns, this.columns.length, 'case');
  }

  /** @return {!HTMLElement} */
  heading(/** number */ place) {
    const column = this.columns[place];
    const failures = this.countsFailures ? failuresOn(this.suite, column) : null;
    return html('div.case', {role: 'columnheader', 'aria-colindex': place + 2, 'data-column': place, title: this.suite.cases[column]},
        html('span', this.caseLabels[column]), failures !== null && html(`b.failures.${failures ? 'bad' : 'plain'}`, String(failures)));
  }

  /** @return {!HTMLElement} */
  cell(/** number */ line, /** number */ place) {
    const row = this.rows[line];
    const column = this.columns[place];
    const letter = row.verdicts[column];
    const {code, words} = VERDICTS[letter];
    const time = micros(row.cpu[column]);
    const roomy = this.size.cell >= ROOMY_CELL;
    const label = `${row.name}, ${this.suite.cases[column]}: ${words}${row.cpu[column] < 0 ? '' : `, ${time}`}`;
    const click = () => {
      this.moveTo(line, place);
      this.opened();
    };
    const cell = html(`div.cell.${code}`,
        {role: 'gridcell', id: `cell-${line}-${place}`, 'aria-colindex': place + 2, 'aria-label': label, title: label, click});
    if (letter === 'A') {
      const limit = timeLimitOf(this.suite, row, column);
      const share = limit > 0 ? Math.max(0, row.cpu[column] / 1e6 / limit) : 0;
      const near = isNearLimit(row, column);
      cell.classList.add(near ? 'near' : `shade-${SHADES.filter((end) => share > end).length}`);
      cell.style.setProperty('--share', `${Math.round(100 * Math.min(1, share))}%`);
      cell.textContent = `${near ? '!' : ''} ${roomy ? time : ''}`.trim();
    } else if (letter !== '.') {
      cell.textContent = letter === 'S' ? NONE : roomy ? code : letter;
    }
    return cell;
  }

  /** Marks the cursor's cell, row and case, as far as they are drawn. */
  highlight() {
    this.canvas.querySelectorAll('.current').forEach((element) => {
      element.classList.remove('current');
      element.removeAttribute('aria-selected');
    });
    const id = `cell-${this.cursor.row}-${this.cursor.column}`;
    const cell = this.canvas.querySelector(`#${id}`);
    this.element.setAttribute('aria-activedescendant', cell ? id : '');
    cell?.setAttribute('aria-selected', true);
    for (const element of [cell, cell?.parentElement, this.canvas.querySelector(`[data-column="${this.cursor.column}"]`)]) {
      element?.classList.add('current');
    }
  }

  /** Tells the owner what is under the cursor. */
  announce() {
    if (this.rows.length > 0) {
      this.selected(this.rows[this.cursor.row], this.columns[this.cursor.column] ?? -1);
    }
  }

  /** Puts the cursor on a place among those shown, and scrolls it into view. */
  moveTo(/** number */ line, /** number */ place) {
    this.cursor = {row: within(line, 0, this.rows.length - 1), column: within(place, 0, this.columns.length - 1)};
    this.scrollToCursor();
    this.announce();
  }

  /** Scrolls as little as it can to show the cursor's cell and its neighbours. */
  scrollToCursor() {
    const {row, column} = this.cursor;
    const {head, side, cell, row: height} = this.size;
    const view = this.element;
    view.scrollTop = within(view.scrollTop, head + (row + 1) * height - view.clientHeight, row * height);
    view.scrollLeft = within(view.scrollLeft, side + (column + 3) * cell - view.clientWidth, (column - 1) * cell);
    this.draw();
    this.highlight();
  }

  press(/** !KeyboardEvent */ event) {
    const {row, column} = this.cursor;
    /** @type {!Object<string, !Array<number>>} */
    const targets = {
      ArrowUp: [row - 1, column], ArrowDown: [row + 1, column], ArrowLeft: [row, column - 1], ArrowRight: [row, column + 1],
      PageUp: [row - 10, column], PageDown: [row + 10, column], Home: [row, 0], End: [row, Infinity],
    };
    const target = event.key === 'n' ? this.nextFailure() : targets[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || (!target && event.key !== 'Enter')) {
      return;
    }
    event.preventDefault();
    if (target) {
      this.moveTo(target[0], target[1]);
    } else {
      this.opened();
    }
  }

  /** @return {!Array<number>} the place of the next failed result, going round; the cursor's if there is none */
  nextFailure() {
    const width = this.columns.length;
    const count = this.rows.length * width;
    for (let step = 1; step <= count; step++) {
      const at = (this.cursor.row * width + this.cursor.column + step) % count;
      const line = Math.floor(at / width);
      if (isFailure(this.rows[line].verdicts[this.columns[at % width]])) {
        return [line, at % width];
      }
    }
    return [this.cursor.row, this.cursor.column];
  }
}

/** @return {!HTMLElement} what the colours and letters in this suite's matrix mean */
function matrixLegend(/** !Suite */ suite) {
  const sample = (/** string */ classes, /** string */ text, /** string= */ share = '0%') =>
    html(`span.cell.${classes}`, {style: {'--share': share}}, text);
  const letters = Object.keys(VERDICTS)
      .filter((letter) => !'A.'.includes(letter) && suite.solutions.some((row) => row.verdicts.includes(letter)));
  return html('div.legend',
      html('span', ['0%', '8%', '35%', '70%'].map((share, shade) => sample(`AC.shade-${shade}`, '', share)),
          'accepted, filled to its share of the time limit'),
      html('span', sample('AC.near', '!', '90%'), 'near a limit'),
      letters.map((letter) => html('span', sample(VERDICTS[letter].code, letter === 'S' ? NONE : letter), VERDICTS[letter].words)),
      suite.solutions.some((row) => row.expectationStatus === 'as expected') &&
          html('span.labelled', html('span.status.good', html('span.glyph', '✓')), 'fails as expected'),
      html('span.keys.wide', html('kbd', '←↑↓→'), 'move', html('kbd', 'n'), 'next failure'));
}
