// Measurements, each with its interval and its samples.

/** @return {!HTMLElement} */
function measurementsSection(/** !Array<!Measurement> */ measurements, /** !TwoFigures */ figures) {
  // If a benchmark has several programs, the bars compare those programs. Otherwise they compare benchmarks.
  const severalPrograms = new Set(measurements.map((one) => `${one.name} ${one.metric}`)).size < measurements.length;
  const kind = (/** !Measurement */ one) => `${severalPrograms ? one.name : ''} ${one.metric} ${one.scale}`;
  // A throughput is drawn as the time that it stands for, so a longer bar is always worse.
  const cost = (/** !Measurement */ one, /** number */ value) => one.cost * (/^ops\/|↑$/.test(one.unit) ? one.value / value : value / one.value) || 0;
  /** @type {!Map<string, number>} */
  const tops = new Map();
  measurements.forEach((one) => tops.set(kind(one), Math.max(tops.get(kind(one)) ?? 0, one.cost, largest(one.samples.map((value) => cost(one, value))))));
  /** @return {!Element} */
  const bar = (/** !Measurement */ one) => {
    const scale = makeScale(0, 1.03 * tops.get(kind(one)), (value) => value, [], String);
    const y = STRIP_MIDDLE;
    return strip(scale, `${one.valueText}, interval ${one.interval}`,
        svg('rect.amount', {y, transform: 'translate(0 -7)', height: 14, rx: 3, width: across(scale, one.cost)}),
        [...new Set(one.samples.map((value) => across(scale, cost(one, value))))].slice(0, 100).map((cx) => svg('circle.dot', {cx, cy: y, r: 2})));
  };
  /** @return {!Element} */
  const samples = (/** !Measurement */ one) => {
    if (one.samples.length === 0) {
      return html('p.quiet', 'The results hold no samples for this row.');
    }
    const facts = `${counted(one.samples.length, 'run')} of ${one.program}` +
        (one.low === null ? '' : ` · ${CONFIDENCE} interval ${one.interval}`);
    const ends = [one.low ?? one.value, one.high ?? one.value];
    const plot = new Plot(`Samples of ${one.name}`, placeScale(one.samples.length, (place) => String(place + 1)),
        linearScale([...one.samples, ...ends], one.unit), 120);
    plot.band(ends[0], ends[1]);
    plot.level('zero', one.value);
    one.samples.forEach((value, i) => plot.point(0, i, value, `run ${i + 1}: ${quantity(value, one.unit)}`));
    return html('figure', html('figcaption', html('b', 'Each run'), html('span.quiet', facts)), plot.element);
  };
  const program = {title: 'Program', kind: 'name.program', key: (/** !Measurement */ one) => one.program,
    cell: (/** !Measurement */ one) => html('span', {title: one.program}, breakable(abridged(one.program, 60)))};
  const group = classOf(measurements);
  const table = new Table('Measurements', [
    {title: 'Benchmark', kind: 'name', key: (one) => one.name, cell: (one) => html('span', {title: one.name}, withinClass(one.label, group(one)), ' ', html('span.quiet.metric', one.metric))},
    ...(measurements.every((one) => one.program === one.name || one.program === measurements[0].program) ? [] : [program]),
    {title: 'Value', kind: 'number', key: (one) => one.cost, group: (one) => one.scale, cell: (one) => html('b', one.valueText)},
    {title: `Cost, scaled for each ${severalPrograms ? 'benchmark' : 'metric'}`, kind: 'plot.wide', cell: bar},
    {title: `${CONFIDENCE} interval`, kind: 'number.quiet.wide', cell: (one) => one.interval},
    {title: 'Runs', kind: 'number.wide', key: (one) => one.samples.length, cell: (one) => String(one.samples.length || NONE)},
  ], measurements, samples, group);
  table.stackOnPhones();
  linkRows('measurement', table, (one) => [one.name, one.metric, one.program]);
  return section('measurements', 'Measurements', 'Measurements', 'Each dot is a run, or a JMH fork. Open a row to see them in order.',
      figures.forMeasurements(), filteredTable(table, (one) => one.name, {Metric: (one) => one.metric, Program: (one) => one.program}, 'measurements'));
}
