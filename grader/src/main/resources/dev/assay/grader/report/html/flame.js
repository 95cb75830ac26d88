// The causes of changes and the hotspots of single programs, each with a flame graph. CausesData.java says what each field means.

/** @typedef {{name: string, depth: number, before: number, after: number}} */
let Frame;

/** @typedef {{function: string, change: string, noise: string, oldShare: string, through: string}} */
let CauseRow;

/**
 * @typedef {{alone: boolean, subject: string, metrics: string, method: string, notes: !Array<string>,
 *     rows: !Array<!CauseRow>, frames: !Array<!Frame>}}
 */
let Causes;

/** @return {string} */
const shareText = (/** number */ share) => `${(100 * share).toFixed(1)}%`;

/** @return {string} */
const growthText = (/** number */ share) => `${share < -0.0005 ? '−' : '+'}${shareText(Math.abs(share))}`;

/** @return {string} a JVM method's name from its class on, since a narrow box shows only the start */
const withoutPackage = (/** string */ name) => name.replace(/^(new )?(?:[a-z]\w*\.)+(?=[A-Z])/, '$1');

/** A function on one path of calls. */
class FlameBox {
  constructor(/** !Frame */ frame, /** ?FlameBox */ caller) {
    this.frame = frame;
    /** @const {?FlameBox} */
    this.caller = caller;
    /** @const {number} */
    this.depth = caller ? caller.depth + 1 : 0;
    /** @const {!Array<!FlameBox>} */
    this.callees = [];
    this.element = html('button.box', {tabindex: '-1'}, html('span', withoutPackage(frame.name)));
    caller?.callees.push(this);
  }

  /** @return {number} */
  growth() {
    return this.frame.after - this.frame.before;
  }

  /** @return {number} the growth without that of the callees that are drawn */
  ownGrowth() {
    return this.callees.reduce((rest, callee) => rest - callee.growth(), this.growth());
  }

  /** @return {string} */
  facts(/** boolean */ alone) {
    const {before, after} = this.frame;
    if (alone) {
      return `${shareText(after)} of the total, ${shareText(Math.max(0, this.ownGrowth()))} in itself`;
    }
    const own = this.caller && this.callees.length > 0 ? `, of which ${growthText(this.ownGrowth())} in itself` : '';
    return `${shareText(before)} → ${shareText(after)} of the old total: ${growthText(this.growth())}${own}`;
  }
}

/** Callers lie above their callees. One box takes the focus, and the arrow keys move it. */
class FlameGraph {
  constructor(/** string */ label, /** !Array<!Frame> */ frames, /** boolean */ alone) {
    this.alone = alone;
    const tops = frames.filter((frame) => frame.depth === 0);
    const sum = (/** function(!Frame): number */ cost) => tops.reduce((total, frame) => total + cost(frame), 0);
    /** @const {!FlameBox} */
    this.root = new FlameBox(
        {name: 'all', depth: -1, before: sum((frame) => frame.before), after: sum((frame) => frame.after)}, null);
    /** @const {!Array<!FlameBox>} */
    this.boxes = [this.root];
    const path = [this.root];
    for (const frame of frames) {
      path.length = Math.max(1, Math.min(path.length, frame.depth + 1));
      path.push(new FlameBox(frame, path[path.length - 1]));
      this.boxes.push(path[path.length - 1]);
    }
    /** @type {!FlameBox} */
    this.current = this.root;
    this.showsOld = false;
    this.status = html('p.facts-of-box');
    this.canvas = html('div.flame', {role: 'group', 'aria-label': `Flame graph of ${label}`,
      keydown: (/** !KeyboardEvent */ event) => this.press(event), mouseleave: () => this.describe(this.current)},
    this.boxes.map((box) => box.element));
    this.colour();
    const chooseSide = (/** number */ side) => {
      this.showsOld = side === 0;
      this.zoom(this.root);
    };
    this.element = html('figure.flames',
        html('figcaption', !alone && [switcher('Widths', ['Old widths', 'New widths'], 1, chooseSide),
            html('span.key.grew', 'grew'), html('span.key.shrank', 'shrank')],
            html('span.quiet', 'Choose a box to zoom in, and "all" to zoom out. Arrow keys move.')),
        this.status, this.canvas);
    this.zoom(this.root);
  }

  /**
   * The strength of a box's colour is its growth, or with one program its own cost, as a part of the largest one.
   * A stronger one leaves the text too little contrast.
   */
  colour() {
    const size = (/** !FlameBox */ box) => Math.abs(this.alone ? box.ownGrowth() : box.growth());
    const most = Math.max(0.02, ...this.boxes.map(size));
    for (const box of this.boxes) {
      fill(box.element, [box.growth() < 0 ? 'shrank' : 'grew'], [{
        'aria-label': `${box.frame.name}, ${box.facts(this.alone)}`,
        style: {'--strength': `${Math.round(48 * size(box) / most)}%`},
        click: () => this.zoom(box),
        focus: () => this.select(box),
        mouseenter: () => this.describe(box),
      }, size(box) >= most / 10 && html('b', (this.alone ? shareText : growthText)(box.growth()))]);
    }
  }

  /** @return {number} */
  width(/** !FlameBox */ box) {
    return this.showsOld ? box.frame.before : box.frame.after;
  }

  /** Gives a box and its callers the whole width. */
  zoom(/** !FlameBox */ target) {
    const placed = new Set();
    let rows = 0;
    const place = (/** !FlameBox */ box, /** number */ left, /** number */ width) => {
      placed.add(box);
      box.element.classList.toggle('narrow', width < 0.02);
      fill(box.element, [], [{style: {'left': `${100 * left}%`, 'width': `${100 * width}%`, '--row': box.depth}}]);
      rows = Math.max(rows, box.depth + 1);
    };
    const placeAll = (/** !FlameBox */ box, /** number */ left, /** number */ width) => {
      place(box, left, width);
      let next = left;
      for (const callee of box.callees.filter((one) => this.width(one) > 0)) {
        const part = this.width(callee) / this.width(target);
        placeAll(callee, next, part);
        next += part;
      }
    };
    for (let caller = target.caller; caller; caller = caller.caller) {
      place(caller, 0, 1);
    }
    placeAll(target, 0, 1);
    // A box that is hidden even for a moment loses the focus.
    for (const box of this.boxes) {
      box.element.hidden = !placed.has(box);
    }
    this.canvas.style.setProperty('--rows', String(rows));
    this.select(target);
  }

  select(/** !FlameBox */ box) {
    this.current.element.tabIndex = -1;
    this.current = box;
    box.element.tabIndex = 0;
    this.describe(box);
  }

  describe(/** !FlameBox */ box) {
    refill(this.status, html('code', box.frame.name), ' ', html('span.quiet', box.facts(this.alone)));
  }

  /** Zooms to the box of a function that changed most. */
  reveal(/** string */ name) {
    const named = this.boxes.filter((box) => box.frame.name === name && this.width(box) > 0);
    const box = named.sort((a, b) => Math.abs(b.growth()) - Math.abs(a.growth()))[0] ?? this.root;
    this.zoom(box);
    box.element.focus();
  }

  press(/** !KeyboardEvent */ event) {
    const box = this.current;
    const shown = (/** !FlameBox */ one) => !one.element.hidden;
    const row = this.boxes.filter((one) => one.depth === box.depth && shown(one));
    const targets = new Map([
      ['ArrowLeft', row[row.indexOf(box) - 1]],
      ['ArrowRight', row[row.indexOf(box) + 1]],
      ['ArrowUp', box.caller],
      ['ArrowDown', box.callees.filter(shown).sort((a, b) => b.growth() - a.growth())[0]],
      ['Escape', box],
    ]);
    if (!targets.has(event.key) || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    event.preventDefault();
    if (event.key === 'Escape') {
      this.zoom(this.root);
    }
    const target = targets.get(event.key) ?? box;
    this.select(target);
    target.element.focus();
  }
}

/** @return {!HTMLElement} */
function causesTable(/** !Causes */ causes, /** ?FlameGraph */ graph) {
  const drawn = new Set(causes.frames.map((frame) => frame.name));
  const line = (/** !CauseRow */ row) => html('tr.item',
      html('td.function',
          drawn.has(row.function) ? html('button.link', {click: () => graph?.reveal(row.function)}, row.function) : row.function,
          row.through && html('small.quiet', `mostly in ${row.through}`)),
      html('td.number', html('b', row.change)), html('td.number.quiet', row.noise || NONE),
      !causes.alone && html('td.number', row.oldShare));
  const titles = causes.alone ? ['Share', 'Noise'] : ['Change', 'Noise', 'Was'];
  return html('table', {'aria-label': `${causes.alone ? 'Hottest' : 'Causes'} in ${causes.subject}`},
      html('thead', html('tr', html('th', 'Function'), titles.map((title) => html('th.number', title)))),
      html('tbody', causes.rows.map(line)));
}

/** @return {!HTMLElement} */
function causesCard(/** !Causes */ causes) {
  const graph = causes.frames.length > 0 ? new FlameGraph(causes.subject, causes.frames, causes.alone) : null;
  return html('div.card.causes',
      html('h3', causes.subject, ' ', html('span.quiet', [causes.metrics, causes.method].filter(Boolean).join(' · '))),
      causes.notes.map((note) => html('p.doubt', note)),
      causes.rows.length > 0 && causesTable(causes, graph),
      graph?.element);
}

/** @return {!HTMLElement} */
function causesSection(/** !Array<!Causes> */ all) {
  if (all.every((one) => one.alone)) {
    return section('causes', 'Profile', 'Where the time goes',
        'The functions that cost most, with their calls to the standard library.', all.map(causesCard));
  }
  return section('causes', 'Causes', 'Causes',
      'The functions whose cost changed most, with their calls to the standard library. Numbers are shares of the old total.',
      all.map(causesCard));
}
