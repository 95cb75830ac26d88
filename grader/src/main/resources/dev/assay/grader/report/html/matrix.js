const ROW_HEIGHT = 28;

/** Cells at least this wide have room for a time. */
const ROOMY_CELL = 52;

/** The upper bound of each shade, as a fraction of the time limit. */
const SHADES = [0.01, 0.1, 0.5];

const CASE_LABEL_CHARS = 24;

/** @return {!HTMLElement} how many cases passed; for an example, whether it did what it should */
function rowOutcome(/** !Solution */ row) {
  if (row.expectationStatus === null) {
    return html('span.quiet.wide', `${row.passed}/${row.cases}`);
  }
  const [tone, sign] = row.problem ? ['bad', '✕'] : row.expectationStatus === 'as expected' ? ['good', '✓'] : ['plain', '?'];
  return html(`span.status.${tone}`, {title: row.expectationStatus, 'aria-label': row.expectationStatus}, html('span.glyph', sign));
}

/** @return {!Map<!Solution, string>} names for the rows; long ones all lose their folders, if that leaves no two alike */
function rowLabels(/** !Array<!Solution> */ rows) {
  const bare = rows.map((row) => row.name.replace(/^\S*\/(?=\S+$)/, ''));
  const shorten = rows.some((row) => row.name.length > 28) && new Set(bare).size === rows.length;
  return new Map(rows.map((row, i) => [row, shorten ? bare[i] : row.name]));
}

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
    this.size = {head: 0, side: 0, cell: 1};
    this.window = '';
    this.longestCase = Math.min(CASE_LABEL_CHARS, largest(suite.cases.map((name) => name.length)));
    this.labels = rowLabels(suite.solutions);
    this.longestRow = largest([...this.labels.values()].map((label) => label.length));
    this.canvas = html('div.canvas', {role: 'rowgroup'});
    this.element = html('div.matrix', {
      tabindex: 0,
      role: 'grid',
      'aria-label': 'Solutions by cases. Move with the arrow keys, and press Enter for the detail.',
      scroll: () => this.draw(),
      keydown: (/** !KeyboardEvent */ event) => this.press(event),
    }, this.canvas);
    new ResizeObserver(() => requestAnimationFrame(() => this.layOut())).observe(this.element);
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

  /** Fits the cells to the available width. */
  layOut() {
    const width = this.element.clientWidth || 1000;
    const side = Math.round(Math.min(width * 0.44, 340, 130 + 7.6 * this.longestRow));
    const slant = Math.round(this.longestCase * 3.3);
    const cell = Math.max(18, Math.min(76, Math.floor((width - side - slant) / this.columns.length)));
    this.size = {head: Math.round(20 + this.longestCase * 5.2), side, cell};
    fill(this.canvas, [], [{style: {
      width: `${side + cell * this.columns.length + slant}px`,
      height: `${this.size.head + ROW_HEIGHT * Math.max(1, this.rows.length)}px`,
      '--head': `${this.size.head}px`, '--side': `${side}px`, '--cell': `${cell}px`, '--row': `${ROW_HEIGHT}px`,
    }}]);
    this.window = '';
    this.draw();
  }

  /** Draws the cells in view, in blocks of 8, so that most scroll events change nothing. */
  draw() {
    const {scrollLeft, scrollTop, clientWidth, clientHeight} = this.element;
    /** @return {!Array<number>} from and to */
    const span = (/** number */ offset, /** number */ length, /** number */ each, /** number */ count) => {
      const from = Math.max(0, 8 * Math.floor(offset / each / 8) - 8);
      return [from, Math.min(count, from + 24 + Math.ceil(length / each))];
    };
    const [top, bottom] = span(scrollTop, clientHeight, ROW_HEIGHT, this.rows.length);
    const [left, right] = span(scrollLeft, clientWidth, this.size.cell, this.columns.length);
    if (this.window === `${top} ${left}`) {
      return;
    }
    this.window = `${top} ${left}`;
    const places = Array.from({length: Math.max(0, right - left)}, (unused, i) => left + i);
    const gap = () => html('div', {role: 'none', style: {width: `${left * this.size.cell}px`}});
    const labels = places.map((place) => {
      const name = this.suite.cases[this.columns[place]];
      return html('div.case', {role: 'columnheader', 'aria-colindex': place + 2, 'data-column': place, title: name},
          html('span', abridged(name, CASE_LABEL_CHARS)));
    });
    const extent = `${counted(this.rows.length, 'solution')} × ${counted(this.columns.length, 'case')}`;
    refill(this.canvas,
        html('div.head', {role: 'row', 'aria-rowindex': 1}, html('div.side', {role: 'columnheader'}, extent), gap(), labels),
        this.rows.slice(top, bottom).map((row, i) => html('div.line',
            {role: 'row', 'aria-rowindex': top + i + 2, style: {top: `${this.size.head + (top + i) * ROW_HEIGHT}px`}},
            html('div.side', {role: 'rowheader', title: row.name, click: () => this.moveTo(top + i, this.cursor.column)},
                verdictTag(row.verdict), html('span.name', abridged(this.labels.get(row), Math.max(12, Math.round((this.size.side - 110) / 7.6)))), rowOutcome(row)),
            gap(), places.map((place) => this.cell(top + i, place)))));
    this.highlight();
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
      const limit = row.limit * (this.suite.timeFactors[String(column)] ?? 1);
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
    const within = (/** number */ value, /** number */ min, /** number */ max) => Math.max(min, Math.min(max, value));
    const row = within(line, 0, this.rows.length - 1);
    const column = within(place, 0, this.columns.length - 1);
    const {head, side, cell} = this.size;
    const view = this.element;
    this.cursor = {row, column};
    view.scrollTop = within(view.scrollTop, head + (row + 1) * ROW_HEIGHT - view.clientHeight, row * ROW_HEIGHT);
    view.scrollLeft = within(view.scrollLeft, side + (column + 3) * cell - view.clientWidth, (column - 1) * cell);
    this.draw();
    this.highlight();
    this.announce();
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
