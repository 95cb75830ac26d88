// Scales and plots. Positions across are percentages, so every plot follows its width without being drawn again.

/**
 * An axis: `at` maps a value to 0..1, and `free` goes on beyond these ends.
 * @typedef {{at: function(number): number, free: function(number): number, ticks: !Array<{value: number, label: string}>}}
 */
let Scale;

/**
 * @param {number} from
 * @param {number} to
 * @param {function(number): number} warp
 * @param {!Array<number>} ticks those out of range are left out
 * @param {function(number): string} label
 * @return {!Scale}
 */
function makeScale(from, to, warp, ticks, label) {
  const free = (/** number */ value) => (warp(value) - warp(from)) / (warp(to) - warp(from)) || 0;
  return {
    free,
    at: (value) => Math.min(1, Math.max(0, free(value))),
    ticks: ticks.filter((value) => value >= from && value <= to).map((value) => ({value, label: label(value)})),
  };
}

/**
 * A log axis with a little room at both ends.
 * @param {number} min above 0
 * @param {number} max
 * @param {string} unit
 * @param {number} maxTicks
 * @return {!Scale}
 */
function logScale(min, max, unit, maxTicks) {
  const room = Math.max(1.25, (max / min) ** 0.04);
  const [from, to] = [min / room, max * room];
  const base = unit === 'B' ? 2 : 10;
  /** @return {!Array<number>} */
  const powers = (/** number */ step, /** !Array<number> */ multiples) => {
    const ticks = [];
    const first = step * Math.floor(Math.log(from) / Math.log(base) / step);
    for (let power = first; base ** power <= to; power += step) {
      ticks.push(...multiples.map((multiple) => multiple * base ** power));
    }
    return ticks.filter((value) => value >= from && value <= to);
  };
  const choices = [...(base === 10 ? [powers(1, [1, 2, 5]), powers(1, [1, 3])] : []),
    ...[1, 2, 3, 4, 5, 10].map((step) => powers(step, [1]))];
  const ticks = choices.find((choice) => choice.length <= maxTicks) ?? [];
  return makeScale(from, to, Math.log, ticks, (value) => quantity(value, unit));
}

/**
 * A linear axis around some values, never so tight that noise looks like change.
 * @param {!Array<number>} values
 * @param {string} unit
 * @param {(function(number): string)=} label
 * @return {!Scale}
 */
function linearScale(values, unit, label = (value) => quantity(value, unit)) {
  const min = values.reduce((a, b) => Math.min(a, b));
  const max = values.reduce((a, b) => Math.max(a, b));
  const room = Math.max((max - min) * 0.12, Math.abs(max) * 0.025) || 1;
  const [from, to] = [Math.max(0, min - room), max + room];
  const whole = unit === 'B' ? 1024 ** Math.max(0, Math.floor(Math.log2(to) / 10)) : 1;
  const decade = whole * 10 ** Math.floor(Math.log10((to - from) / whole / 5));
  const step = decade * ([1, 2, 5].find((multiple) => (to - from) / (multiple * decade) <= 5) ?? 10);
  const ticks = Array.from({length: 6}, (unused, i) => (Math.ceil(from / step) + i) * step);
  return makeScale(from, to, (value) => value, ticks, label);
}

/** @return {!Scale} an axis for the places 0 to count - 1, with the first, the last and a few between labelled */
function placeScale(/** number */ count, /** function(number): string */ label) {
  const gaps = count === 5 || count === 9 ? 2 : 3;
  const ticks = new Set([0, 1, 2, 3].map((i) => Math.round((i * (count - 1)) / gaps)));
  return makeScale(-0.5, count - 0.5, (value) => value, [...ticks], label);
}

/** @return {string} */
const across = (/** !Scale */ scale, /** number */ value) => `${(100 * scale.at(value)).toFixed(2)}%`;

/** Series differ in shape as well as in colour. */
const SHAPES = [
  'M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0', 'M-3-3h6v6h-6z', 'M0-4.2L4 3h-8z', 'M0-4.4L4.4 0L0 4.4L-4.4 0z',
  'M0 4.2L4-3h-8z', 'M-1.2-4h2.4v2.8H4v2.4H1.2V4h-2.4V1.2H-4v-2.4h2.8z', 'M-3.5-4L4 0L-3.5 4z', 'M3.5-4L-4 0L3.5 4z',
];

/**
 * @param {string} classes
 * @param {string} x
 * @param {number|string} y
 * @param {string} shape a path around the origin
 * @param {string=} tip
 * @return {!Element}
 */
function marker(classes, x, y, shape, tip) {
  return svg(`svg.marker.${classes}`, {x, y}, svg('path', {d: shape}, tip ? svg('title', tip) : null));
}

/** @return {!Element} the marker of a series, for a legend */
const swatch = (/** number */ series) =>
  svg('svg.swatch', {'aria-hidden': true}, marker(`series-${series}`, '50%', 7, SHAPES[series]));

/** @return {!Element} a line from the top to the bottom */
const upright = (/** string */ classes, /** string */ x) => svg(`line.${classes}`, {x1: x, x2: x, y1: 0, y2: '100%'});

/** @return {!Element} the labels of an axis, for the heading of a column of strips */
const stripAxis = (/** !Scale */ scale) => svg('svg.strip-axis', {'aria-hidden': true},
    scale.ticks.map((tick) => svg('text', {x: across(scale, tick.value), y: 12}, tick.label)));

const STRIP_MIDDLE = '50%';

/**
 * A plot one row high.
 * @param {!Scale} scale
 * @param {string} label what it shows, in words
 * @param {...*} content
 * @return {!Element}
 */
function strip(scale, label, ...content) {
  return svg('svg.strip', {role: 'img', 'aria-label': label},
      scale.ticks.map((tick) => upright('grid', across(scale, tick.value))), content);
}

/** A plot with two axes. The arrow keys, or a tap, pick a point and write its value below. */
class Plot {
  /**
   * @param {string} label what it shows, in words
   * @param {!Scale} x
   * @param {!Scale} y
   * @param {number} height
   */
  constructor(label, x, y, height) {
    this.x = x;
    this.y = y;
    this.height = height;
    this.canvas = svg('svg', {height, role: 'img', 'aria-label': label},
        x.ticks.map(({value, label: text}) => [
          upright('grid', across(x, value)),
          svg('text', {x: across(x, value), y: height + 17}, text),
        ]),
        svg('line.base', {x1: 0, x2: '100%', y1: height, y2: height}));
    for (const tick of y.ticks) {
      this.level('grid', tick.value);
      this.canvas.append(svg('text.side', {x: -8, y: this.down(tick.value) + 4}, tick.label));
    }
    /** @type {!Array<{x: number, mark: !Element, tip: string}>} */
    this.points = [];
    this.picked = -1;
    this.readout = html('p.readout', {'aria-live': 'polite'});
    const widest = largest(y.ticks.map((tick) => tick.label.length));
    this.element = html('div.plot-area', {
      tabindex: 0, role: 'group', 'aria-label': `${label}. The arrow keys read its points.`, style: {'--label-length': widest},
      keydown: (/** !KeyboardEvent */ event) => this.press(event), click: (/** !MouseEvent */ event) => this.tap(event),
    }, this.canvas, this.readout);
  }

  press(/** !KeyboardEvent */ event) {
    const last = this.points.length - 1;
    const next = {ArrowLeft: this.picked - 1, ArrowRight: this.picked + 1, Home: 0, End: last}[event.key];
    if (next !== undefined && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      this.pick(Math.max(0, Math.min(last, next)));
    }
  }

  tap(/** !MouseEvent */ event) {
    const distances = this.points.map(({mark}) => {
      const box = mark.firstElementChild.getBoundingClientRect();
      return Math.hypot(box.left + box.width / 2 - event.clientX, box.top + box.height / 2 - event.clientY);
    });
    this.pick(distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity)));
  }

  pick(/** number */ index) {
    this.points[this.picked]?.mark.classList.remove('picked');
    this.picked = index;
    this.points[index]?.mark.classList.add('picked');
    this.readout.textContent = this.points[index]?.tip ?? '';
  }

  /** @return {number} */
  down(/** number */ value) {
    return +(this.height * (1 - this.y.at(value))).toFixed(1);
  }

  /** Draws a line across the whole width. */
  level(/** string */ classes, /** number */ value) {
    this.canvas.append(svg(`line.${classes}`, {x1: 0, x2: '100%', y1: this.down(value), y2: this.down(value)}));
  }

  /** Shades the whole width between two values. */
  band(/** number */ low, /** number */ high) {
    const y = this.down(high);
    this.canvas.append(svg('rect.band', {width: '100%', y, height: this.down(low) - y}));
  }

  /** Joins points, each an x and a y. A line that leaves the plot is cut off, and not bent along its edge. */
  line(/** string */ classes, /** !Array<!Array<number>> */ points) {
    const d = `M${points.map(([x, y]) => `${(100 * this.x.at(x)).toFixed(2)} ${(this.height * (1 - this.y.free(y))).toFixed(1)}`).join('L')}`;
    const frame = {viewBox: `0 0 100 ${this.height}`, preserveAspectRatio: 'none'};
    this.canvas.append(svg('svg', frame, svg(`path.curve.${classes}`, {d})));
  }

  point(/** number */ series, /** number */ x, /** number */ y, /** string */ tip) {
    const mark = marker(`series-${series}`, across(this.x, x), this.down(y), SHAPES[series], tip);
    this.canvas.append(mark);
    // The keys go through the points from left to right.
    let place = this.points.length;
    while (place > 0 && this.points[place - 1].x > x) {
      place--;
    }
    this.points.splice(place, 0, {x, mark, tip});
  }
}
