/**
 * A column. It sorts if it has a `key`. Its `kind` is a class: `number`, `plot`, `name`, or `wide` for what a phone
 * leaves out. An `axis` goes below the title.
 * @typedef {{title: string, cell: function(?): *, key: (undefined|function(?): (number|string)),
 *     kind: (string|undefined), axis: (!Element|undefined)}}
 */
let Column;

const PAGE_ROWS = 25;

/** A table that sorts by its headings, and draws only as many rows as were asked for. */
class Table {
  /**
   * @param {string} label
   * @param {!Array<!Column>} columns
   * @param {!Array<?>} items
   * @param {(function(?): *)=} detail what opens below a row, from a button around its first cell
   */
  constructor(label, columns, items, detail) {
    this.columns = columns;
    this.items = items;
    this.detail = detail;
    /** @type {!Array<?>} */
    this.shown = items;
    /** @type {function(?): boolean} */
    this.test = () => true;
    /** @type {?Column} */
    this.sorted = null;
    this.descending = false;
    this.drawn = 0;
    this.headings = columns.map((column) => this.heading(column));
    this.body = html('tbody');
    this.more = html('button.more', {click: () => this.showMore()});
    /** Puts the filters back to showing everything. */
    this.clearFilters = () => this.filter(() => true);
    this.table = html('table', {'aria-label': label}, html('thead', html('tr', this.headings)), this.body);
    this.element = html('div', html('div.scroll', this.table), this.more);
    this.refresh();
  }

  /** On a phone, gives a first column of names, or a column of prose, a line of its own in each row. */
  stackOnPhones() {
    this.table.classList.add('stacked');
  }

  /** @return {!HTMLElement} */
  heading(/** !Column */ column) {
    const title = column.key ? html('button', {click: () => this.sortBy(column)}, column.title) : column.title;
    return html(`th.${column.kind ?? ''}`, {scope: 'col'}, title, column.axis);
  }

  /** Numbers sort largest first, and texts alphabetically. */
  sortBy(/** !Column */ column) {
    const numeric = this.items.length > 0 && typeof column.key(this.items[0]) === 'number';
    this.descending = this.sorted === column ? !this.descending : numeric;
    this.sorted = column;
    this.headings.forEach((heading) => heading.removeAttribute('aria-sort'));
    this.headings[this.columns.indexOf(column)].setAttribute('aria-sort', this.descending ? 'descending' : 'ascending');
    this.refresh();
  }

  filter(/** function(?): boolean */ test) {
    this.test = test;
    this.refresh();
  }

  /** Starts again from the first page of what passes the filter. */
  refresh() {
    this.shown = this.items.filter(this.test);
    const column = this.sorted;
    if (column) {
      const sign = this.descending ? -1 : 1;
      this.shown = this.shown
          .map((item) => [column.key(item), item])
          .sort(([a], [b]) => sign * (typeof a === 'number' ? a - b : naturalOrder.compare(a, b)))
          .map(([, item]) => item);
    }
    const nothing = html('tr', html('td.quiet', {colspan: this.columns.length}, 'Nothing matches.'));
    refill(this.body, this.shown.length === 0 && nothing);
    this.drawn = 0;
    this.drawTo(PAGE_ROWS);
  }

  /** The button may vanish, so the keyboard goes on from the first new row. */
  showMore() {
    const last = this.body.lastElementChild;
    const focused = document.activeElement === this.more;
    this.drawTo(this.drawn + 4 * PAGE_ROWS);
    if (focused) {
      focusOn(/** @type {!Element} */ (last.nextElementSibling));
    }
  }

  drawTo(/** number */ count) {
    for (; this.drawn < Math.min(count, this.shown.length); this.drawn++) {
      this.body.append(this.row(this.shown[this.drawn]));
    }
    this.more.textContent = `Show more (${counted(this.shown.length - this.drawn, 'row')} left)`;
    this.more.hidden = this.drawn === this.shown.length;
  }

  /** @return {!HTMLElement} */
  row(/** ? */ item) {
    const row = html('tr.item');
    const opener = (/** * */ content) =>
      html('button.opener', {'aria-expanded': false, click: () => this.toggle(row, item)}, content);
    this.columns.forEach((column, index) => {
      const content = column.cell(item);
      row.append(html(`td.${column.kind ?? ''}`, index === 0 && this.detail ? opener(content) : content));
    });
    return row;
  }

  toggle(/** !Element */ row, /** ? */ item) {
    const button = row.querySelector('.opener');
    const open = button.getAttribute('aria-expanded') === 'true';
    button.setAttribute('aria-expanded', !open);
    if (open) {
      row.nextElementSibling.remove();
    } else {
      row.after(html('tr.detail', html('td', {colspan: this.columns.length}, this.detail(item))));
    }
  }

  /** Marks an item's row and brings it into view, with its detail open. Filters that hide it are cleared. */
  reveal(/** ? */ item) {
    if (!this.shown.includes(item)) {
      this.clearFilters();
    }
    const index = this.shown.indexOf(item);
    this.drawTo(index + 1);
    const row = this.body.querySelectorAll(':scope > .item')[index];
    if (row.querySelector('.opener[aria-expanded=false]')) {
      this.toggle(row, item);
    }
    markLinked(row);
  }
}

/**
 * Lets links lead to the rows of a table.
 * @param {string} kind of their addresses
 * @param {!Table} table
 * @param {function(?): !Array<string>} namesOf an item's names; an address may leave out the last ones
 */
function linkRows(kind, table, namesOf) {
  onAddress(kind, (names) => {
    const item = table.items.find((one) => names.every((name, i) => name === namesOf(one)[i]));
    if (item === undefined) {
      return `${kind} ${names.slice(0, 2).filter(Boolean).map((name) => `"${name}"`).join(', ')}`;
    }
    table.reveal(item);
    return null;
  });
}

/**
 * A table in a card, with a search box and a chooser for each facet that has more than one value.
 * @param {!Table} table
 * @param {function(?): string} text what the search looks in
 * @param {!Object<string, function(?): string>} facets
 * @return {!HTMLElement}
 */
function filteredTable(table, text, facets) {
  /** @type {!Map<string, function(?): boolean>} */
  const tests = new Map();
  const form = html('form.tools', {submit: stay});
  const set = (/** string */ name, /** function(?): boolean */ test) => {
    tests.set(name, test);
    table.filter((item) => [...tests.values()].every((passes) => passes(item)));
    form.classList.toggle('filtering', table.shown.length < table.items.length);
  };
  const choosers = Object.keys(facets).map((label) => {
    const facet = facets[label];
    const values = [...new Set(table.items.map(facet))];
    const choose = (/** string */ value) => set(label, (item) => value === 'all' || facet(item) === value);
    return values.length > 1 && chooser(label, ['all', ...values], choose);
  });
  const search = searchBox('Filter', (matches) => set('', (item) => matches(text(item))));
  refill(form, search, choosers);
  const card = html('div.card', table.items.length > 5 && form, table.element);
  table.clearFilters = () => clearFilters(card);
  return card;
}

/** Keeps a form of filters from being sent. */
function stay(/** !Event */ event) {
  event.preventDefault();
}

/** Puts the filters inside an element back to showing everything. */
function clearFilters(/** !Element */ element) {
  const form = /** @type {?HTMLFormElement} */ (element.querySelector('form'));
  form?.reset();
  element.querySelectorAll('form input').forEach((input) => input.dispatchEvent(new Event('input')));
  element.querySelectorAll('form select').forEach((select) => select.dispatchEvent(new Event('change')));
}
