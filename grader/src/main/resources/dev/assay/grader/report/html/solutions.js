// Time and memory of each solution, against the limits.

/**
 * A dot for each case on a log axis, with the limit drawn in.
 * @param {!Scale} scale
 * @param {!Solution} row
 * @param {!Array<number>} values in the scale's unit; negative if not measured
 * @param {number} limit 0 if there is none
 * @param {string} overLimit the verdict's letter for passing it
 * @param {string} unit
 * @return {!Element}
 */
function spreadStrip(scale, row, values, limit, overLimit, unit) {
  // Cases that would land on the same spot share a dot.
  const spots = new Set();
  const dots = [];
  values.forEach((value, column) => {
    const over = row.verdicts[column] === overLimit;
    const spot = `${Math.round(120 * scale.at(value))} ${over}`;
    if (value >= 0 && !spots.has(spot)) {
      spots.add(spot);
      const x = across(scale, value);
      dots.push(over ? marker('over', x, STRIP_MIDDLE, 'M-4-4l8 8m0-8l-8 8') : svg('circle.dot', {cx: x, cy: STRIP_MIDDLE, r: 3}));
    }
  });
  const most = largest(values);
  const label = `at most ${usage(most, unit)}${limit > 0 ? `, with a limit of ${usage(limit, unit)}` : ''}`;
  const beyond = {x: across(scale, limit), width: `${100 * (1 - scale.at(limit))}%`, height: '100%'};
  return strip(scale, label, limit > 0 && [svg('rect.beyond', beyond), upright('limit', across(scale, limit))], dots);
}

/** @return {!HTMLElement} */
const solutionLabel = (/** !Solution */ row) => html('span.labelled', verdictTag(row.verdict),
    html('span', row.name, row.problem && row.expectationStatus && html('small.status.bad', `✕ ${row.expectationStatus}`)));

/** @return {!HTMLElement} */
function solutionsSection(/** !Suite */ suite) {
  const items = suite.solutions.map((row) => ({row, cpu: largest(row.cpu), memory: largest(row.memory)}));
  /** @return {!Scale} */
  const axis = (/** !Array<number> */ ends, /** number */ floor, /** string */ unit, /** number */ ticks) => {
    const max = Math.max(floor, largest(ends));
    return logScale(Math.max(floor, Math.min(smallest(ends), max / 8)), max, unit, ticks);
  };
  const time = axis(items.flatMap(({row, cpu}) => [smallest(row.cpu) / 1e6, cpu / 1e6, row.limit]).filter(isFinite), 1e-4, 's', 5);
  const space = axis([suite.memoryLimit,
    ...items.flatMap(({row, memory}) => [smallest(row.memory) * 1024, memory * 1024])].filter(isFinite), 2 ** 16, 'B', 3);
  const table = new Table('Time and memory', [
    {title: 'Solution', kind: 'name', key: ({row}) => row.name, cell: ({row}) => solutionLabel(row)},
    {title: 'Score', kind: 'number.wide', key: ({row}) => row.score ?? -1, cell: ({row}) => row.scoreText},
    {title: 'CPU time of each case', kind: 'plot.long', axis: stripAxis(time),
      cell: ({row}) => spreadStrip(time, row, row.cpu.map((value) => value / 1e6), row.limit, 'T', 's')},
    {title: 'Slowest', kind: 'number', key: ({cpu}) => cpu, cell: ({cpu}) => micros(cpu)},
    {title: 'Peak memory', kind: 'plot.wide', axis: stripAxis(space),
      cell: ({row}) => spreadStrip(space, row, row.memory.map((value) => value * 1024), suite.memoryLimit, 'M', 'B')},
    {title: 'Most', kind: 'number', key: ({memory}) => memory, cell: ({memory}) => kibibytes(memory)},
  ], items);
  return section('limits', 'Time and memory', 'Time and memory',
      `${suite.timeLimitText} Axes are logarithmic. The dashed line is the limit, and a cross is a run that passed it.`,
      filteredTable(table, ({row}) => row.name, {Verdict: ({row}) => row.verdict, Language: ({row}) => row.language ?? NONE}));
}
