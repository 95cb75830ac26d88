/**
 * A column. It sorts if it has a `key`. Its `kind` is a class: `number`, `plot`, `name`, or `wide` for what a phone
 * leaves out. An `axis` goes below the title. Keys are compared only within one `group`, such as a unit.
 * @typedef {{title: string, cell: function(?): *, key: (undefined|function(?): (number|string)),
 *     group: (undefined|function(?): string), kind: (string|undefined), axis: (!Element|undefined)}}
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
   * @param {(function(?): string)=} groupOf what a heading says above each run of rows that have it in common
   */
  constructor(label, columns, items, detail, groupOf = (item) => '') {
    this.groupOf = groupOf;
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
    /** Is told of the item whose row the reader opens. */
    this.onOpen = (/** ? */ item) => {};
    /** Is told when the order changes. */
    this.onSort = () => {};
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
    this.order(column, this.sorted === column ? !this.descending : numeric);
    this.onSort();
  }

  /** A null column stands for the order in which the items came. */
  order(/** ?Column */ column, /** boolean */ descending) {
    this.descending = descending;
    this.sorted = column;
    this.headings.forEach((heading) => heading.removeAttribute('aria-sort'));
    this.headings[this.columns.findIndex((one) => one === column)]?.setAttribute('aria-sort', this.descending ? 'descending' : 'ascending');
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
      const groups = [...new Set(this.items.map((item) => column.group?.(item)))];
      this.shown = this.shown
          .map((item) => [column.key(item), item, groups.indexOf(column.group?.(item))])
          .sort(([a, , i], [b, , j]) => i - j || sign * (typeof a === 'number' ? a - b : naturalOrder.compare(a, b)))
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
      const next = last.nextElementSibling;
      focusOn(/** @type {!Element} */ (next.matches('.item') ? next : next.nextElementSibling));
    }
  }

  drawTo(/** number */ count) {
    for (; this.drawn < Math.min(count, this.shown.length); this.drawn++) {
      const group = this.groupOf(this.shown[this.drawn]);
      if (group !== (this.drawn > 0 ? this.groupOf(this.shown[this.drawn - 1]) : '')) {
        this.body.append(html('tr.group-name', html('th', {colspan: this.columns.length, scope: 'rowgroup'}, group || 'Others')));
      }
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
      this.onOpen(item);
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
  table.onOpen = (item) => setAddress(kind, ...namesOf(item));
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
 * @param {string=} id of its section, if the address is to keep its filters and its order
 * @return {!HTMLElement}
 */
function filteredTable(table, text, facets, id) {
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
  if (id) {
    keepView(id, table, form);
  }
  return card;
}

/** Keeps a table's filters and order in the address, as in `?comparisons.filter=sort&comparisons.order=-Change`. */
function keepView(/** string */ id, /** !Table */ table, /** !HTMLElement */ form) {
  const fields = /** @type {!Array<!HTMLInputElement>} */ ([...form.querySelectorAll('input, select')]);
  const nameOf = (/** !Element */ field) => `${id}.${field.getAttribute('aria-label').toLowerCase()}`;
  const blank = (/** !Element */ field) => (field.tagName === 'SELECT' ? 'all' : '');
  const save = () => setView(id, [
    ...fields.map((field) => [nameOf(field), field.value === blank(field) ? '' : field.value]),
    [`${id}.order`, table.sorted ? `${table.descending ? '-' : ''}${table.sorted.title}` : ''],
  ]);
  form.addEventListener('input', save, true);
  form.addEventListener('change', save, true);
  table.onSort = save;
  addresses.views.push((view) => {
    for (const field of fields.filter((one) => one.value !== (view.get(nameOf(one)) ?? blank(one)))) {
      field.value = view.get(nameOf(field)) ?? blank(field);
      field.value ||= blank(field);
      field.dispatchEvent(new Event(field.tagName === 'SELECT' ? 'change' : 'input'));
    }
    const order = view.get(`${id}.order`) ?? '';
    const column = table.columns.find((one) => one.key && one.title === order.replace(/^-/, '')) ?? null;
    if (column || table.sorted) {
      table.order(column, order.startsWith('-'));
    }
  });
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
