// The forest plot, and the samples behind its rows.

/** @const {!Object<string, {sign: string, tone: string, shape: string}>} */
const STATUSES = {
  regression: {sign: '▲', tone: 'bad', shape: 'M0-6L6 4.5h-12z'},
  accepted: {sign: '▲', tone: 'doubtful', shape: 'M0-6L6 4.5h-12z'},
  missing: {sign: '✕', tone: 'bad', shape: ''},
  'undecided, likely regression': {sign: '?', tone: 'bad', shape: 'M0-5.5L5.5 0L0 5.5L-5.5 0z'},
  inconclusive: {sign: '?', tone: 'doubtful', shape: 'M0-5.5L5.5 0L0 5.5L-5.5 0z'},
  improvement: {sign: '▼', tone: 'good', shape: 'M0 6L6-4.5h-12z'},
  new: {sign: '+', tone: 'plain', shape: ''},
  unchanged: {sign: '=', tone: 'plain', shape: SHAPES[0]},
};

/**
 * An axis of ratios. It is nearly linear around no change and tightens further out, so that one tenfold change does
 * not squeeze every other interval into a dot.
 * @return {!Scale}
 */
function ratioScale(/** !Array<!Comparison> */ comparisons) {
  const threshold = Math.min(1, Math.max(0.005, smallest(comparisons.map((one) => one.threshold))));
  const warp = (/** number */ ratio) => Math.asinh(Math.log(ratio) / (2 * threshold));
  const ends = comparisons.filter((one) => !one.noiseFloor).flatMap((one) => [...(one.certain ? [one.low, one.high] : []), one.ratio, 1 + 2 * one.threshold, 1 / (1 + 2 * one.threshold)])
      .map((ratio) => Math.min(100, Math.max(0.01, ratio ?? 1)));
  const [from, to] = [Math.min(1, smallest(ends)) ** 1.15, Math.max(1.01, largest(ends)) ** 1.15];
  const scale = makeScale(Math.min(from, 0.99), to, warp,
      [1, ...[2, 1.1, 10, 1.25, 1.05, 1.5, 1.02].flatMap((ratio) => [ratio, 1 / ratio])], changeTick);
  scale.ticks = scale.ticks.reduce((kept, tick) =>
    (kept.every(({value}) => Math.abs(scale.at(value) - scale.at(tick.value)) > 0.15) ? [...kept, tick] : kept), []);
  scale.ticks.sort((a, b) => a.value - b.value);
  return scale;
}

/** @return {!Element} */
function forestStrip(/** !Scale */ scale, /** !Comparison */ one) {
  const {tone, shape} = STATUSES[one.status];
  const [left, right] = [scale.at(1 / (1 + one.threshold)), scale.at(1 + one.threshold)];
  const y = STRIP_MIDDLE;
  const doubt = one.certain ? '' : 'uncertain';
  return strip(scale, `${one.change}, interval ${one.interval}, threshold ${one.thresholdText}`,
      svg('rect.band', {x: `${100 * left}%`, width: `${100 * (right - left)}%`, height: '100%'}),
      upright('zero', across(scale, 1)),
      one.ratio !== null && svg(`line.interval.${tone}.${doubt}`,
          {x1: across(scale, one.low ?? 0), x2: across(scale, one.high ?? Infinity), y1: y, y2: y}),
      one.ratio !== null && marker(`estimate.${tone}.${doubt}`, across(scale, one.ratio), y, shape));
}

/** @return {!HTMLElement} */
function samplesPlot(/** !Comparison */ one) {
  const sides = [one.oldSamples, one.newSamples];
  const places = placeScale(largest(sides.map((side) => side.length)), (place) => String(place + 1));
  const plot = new Plot(`Samples of ${one.name}`, places, linearScale(sides.flat(), one.unit), 140);
  const names = [one.baseline, one.candidate];
  sides.forEach((side, series) =>
    side.forEach((value, i) => plot.point(series, i, value, `${names[series]}: ${quantity(value, one.unit)}`)));
  return html('figure', html('figcaption', html('b', one.paired ? 'Each round' : 'Each sample'),
      names.map((name, series) => html('span.labelled', swatch(series), name))), plot.element);
}

/** @return {?HTMLElement} the change within each pair, which is what the interval is made from */
function pairsPlot(/** !Comparison */ one) {
  const ratios = one.oldSamples.map((old, i) => (one.moreIsBetter ? old / one.newSamples[i] : one.newSamples[i] / old));
  if (!one.paired || !ratios.every(isFinite)) {
    return null;
  }
  const band = [1 / (1 + one.threshold), 1 + one.threshold];
  const changes = linearScale([...ratios, ...band], '', (ratio) => change(ratio, one.unit));
  changes.ticks = changes.ticks.filter((tick) => tick.value > 0);
  const plot = new Plot(`Change in each pair of ${one.name}`, placeScale(ratios.length, (place) => String(place + 1)), changes, 140);
  plot.band(band[0], band[1]);
  plot.level('zero', 1);
  ratios.forEach((ratio, i) => plot.point(3, i, ratio, `round ${i + 1}: ${change(ratio, one.unit)}`));
  return html('figure', html('figcaption', html('b', 'Change within each pair')), plot.element);
}

/** @return {!Array<*>} */
function comparisonDetail(/** !Comparison */ one, /** ?string */ otherFigures) {
  const facts = [`${one.baseline} ${one.before} → ${one.candidate} ${one.after}`, `${CONFIDENCE} interval ${one.interval}`,
    `threshold ${one.thresholdText}`, one.basis];
  return [
    html('p.quiet', facts.join(' · ')),
    one.note && html('p', one.note),
    one.noiseFloor && html('p', `It counts as unchanged, since the difference is too small to measure (${one.noiseFloor}).`),
    otherFigures && html('p.quiet.other-figures', otherFigures),
    one.oldSamples.length + one.newSamples.length > 0 ? html('div.gallery', samplesPlot(one), pairsPlot(one)) :
        html('p.quiet', 'The results hold no samples for this row.'),
  ];
}

/** @return {number} what a change sorts by: its size in either direction, after all the changes that are more certain */
function changeSize(/** !Comparison */ one) {
  const rank = one.ratio === null ? 0 : {unchanged: 1, inconclusive: 2}[one.status] ?? 3;
  const size = one.noiseFloor ? 0 : Math.abs(Math.log(one.ratio ?? 1));
  return rank + 1 - 1 / (1 + size);
}

/** The section of comparisons. */
class ComparisonsView {
  constructor(/** !Array<!Comparison> */ comparisons, /** !TwoFigures */ figures) {
    const scale = ratioScale(comparisons);
    const sides = (/** !Comparison */ one) => `${one.baseline} → ${one.candidate}`;
    const group = classOf(comparisons);
    const mixed = new Set(comparisons.map(sides)).size > 1;
    this.table = new Table('Comparisons', [
      {title: 'Benchmark', kind: 'name', key: (one) => one.name,
        cell: (one) => html('span', {title: one.name}, withinClass(one.label, group(one)), ' ', html('span.quiet.metric', one.metric), mixed && html('small.quiet', sides(one)))},
      {title: 'Old', kind: 'number.wide', cell: (one) => one.before},
      {title: 'New', kind: 'number.wide', cell: (one) => one.after},
      {title: '← better · worse →', kind: 'plot.long', axis: stripAxis(scale), cell: (one) => forestStrip(scale, one)},
      {title: 'Change', kind: 'number', key: changeSize, cell: (one) => [html(one.status === 'unchanged' ? 'span.quiet' : 'b', one.change), one.noiseFloor && html('small.quiet', one.noiseFloor)]},
      {title: `${CONFIDENCE} interval`, kind: 'number.quiet.wide', cell: (one) => one.interval},
      {title: 'Status', kind: 'state', key: (one) => one.status, cell: (one) => html(`span.status.${STATUSES[one.status].tone}`,
          {role: 'img', 'aria-label': one.status}, html('span.glyph', STATUSES[one.status].sign), html('span.wide', one.status))},
    ], comparisons, (one) => comparisonDetail(one, figures.about(one)), group);
    this.table.stackOnPhones();
    linkRows('comparison', this.table, (one) => [one.name, one.metric, one.candidate]);
    this.element = section('comparisons', 'Comparisons', 'Comparisons',
        `Each line is the ${CONFIDENCE} interval of a change in cost, and the shaded band is the threshold. ` +
        'Open a row for its samples.', figures.forComparisons(),
        filteredTable(this.table, (one) => one.name, {Status: (one) => one.status, Metric: (one) => one.metric, Sides: sides}, 'comparisons'));
  }
}
