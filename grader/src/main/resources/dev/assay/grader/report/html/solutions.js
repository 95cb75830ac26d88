// Time and memory of each solution, against the limits.

/**
 * A dot for each case on a log axis, with its limit drawn in. Cases with different limits get a lane for each limit.
 * @param {!Scale} scale
 * @param {!Solution} row
 * @param {!Array<number>} values in the scale's unit; negative if not measured
 * @param {function(number): number} limitOf a case's limit, by its index; 0 if there is none
 * @param {string} overLimit the verdict's letter for passing it
 * @param {string} unit
 * @return {!Element}
 */
function spreadStrip(scale, row, values, limitOf, overLimit, unit) {
  const limits = [...new Set(values.map((unused, column) => limitOf(column)))].sort((a, b) => a - b);
  const lanes = new Map(limits.map((limit, lane) => [limit, lane]));
  const down = (/** number */ lane) => `${(100 * lane / limits.length).toFixed(1)}%`;
  // Cases that would land on the same spot share a dot.
  const spots = new Set();
  const dots = [];
  values.forEach((value, column) => {
    const over = row.verdicts[column] === overLimit;
    const lane = lanes.get(limitOf(column));
    const spot = `${Math.round(120 * scale.at(value))} ${lane} ${over}`;
    if (value >= 0 && !spots.has(spot)) {
      spots.add(spot);
      const [x, y] = [across(scale, value), down(lane + 0.5)];
      dots.push(over ? marker('over', x, y, 'M-4-4l8 8m0-8l-8 8') : svg('circle.dot', {cx: x, cy: y, r: 3}));
    }
  });
  const lines = limits.map((limit, lane) => {
    const x = across(scale, limit);
    return limit > 0 && [
      svg('rect.beyond', {x, y: down(lane), width: `${100 * (1 - scale.at(limit))}%`, height: down(1)}),
      svg('line.limit', {x1: x, x2: x, y1: down(lane), y2: down(lane + 1)}, svg('title', `limit ${usage(limit, unit)}`)),
    ];
  });
  const [least, most] = [usage(smallest(limits), unit), usage(largest(limits), unit)];
  const limited = largest(limits) <= 0 ? '' : least === most ? `, with a limit of ${most}` : `, with limits from ${least} to ${most}`;
  return strip(scale, `at most ${usage(largest(values), unit)}${limited}`, lines.flat(), dots);
}

/** @return {!HTMLElement} */
const solutionLabel = (/** !Solution */ row) => html('span.labelled.solution', verdictTag(row.verdict),
    html('span', {title: row.name}, breakable(shownName(row)),
        row.problem && row.expectationStatus && html('small.status.bad', `✕ ${row.expectationStatus}`)));

/** @return {!HTMLElement} */
function solutionsSection(/** !Suite */ suite) {
  const items = suite.solutions.map((row) => ({row, cpu: largest(row.cpu), memory: largest(row.memory)}));
  /** @return {!Scale} */
  const axis = (/** !Array<number> */ ends, /** number */ floor, /** string */ unit, /** number */ ticks) => {
    const max = Math.max(floor, largest(ends));
    return logScale(Math.max(floor, Math.min(smallest(ends), max / 8)), max, unit, ticks);
  };
  const factors = [1, ...Object.values(suite.timeFactors)];
  const [low, high] = [smallest(factors), largest(factors)];
  const time = axis(items.flatMap(({row, cpu}) => [smallest(row.cpu) / 1e6, cpu / 1e6, row.limit * low, row.limit * high])
      .filter(isFinite), 1e-4, 's', 5);
  const space = axis([suite.memoryLimit, ...Object.values(suite.memoryLimits),
    ...items.flatMap(({row, memory}) => [smallest(row.memory) * 1024, memory * 1024])].filter(isFinite), 2 ** 16, 'B', 3);
  const table = new Table('Time and memory', [
    {title: 'Solution', kind: 'name', key: ({row}) => shownName(row),
      cell: ({row}) => [solutionLabel(row), html('small.quiet.phone-note', row.scoreText)]},
    {title: 'Score', kind: 'number.wide', key: ({row}) => row.score ?? -1, cell: ({row}) => row.scoreText},
    {title: 'CPU time of each case', kind: 'plot.long', axis: stripAxis(time),
      cell: ({row}) => hasRun(row) &&
        spreadStrip(time, row, row.cpu.map((value) => value / 1e6), (column) => timeLimitOf(suite, row, column), 'T', 's')},
    {title: 'Slowest', kind: 'number', key: ({cpu}) => cpu, cell: ({cpu}) => micros(cpu)},
    {title: 'Peak of each case', kind: 'plot.wide', axis: stripAxis(space),
      cell: ({row}) => hasRun(row) &&
        spreadStrip(space, row, row.memory.map((value) => value * 1024), (column) => memoryLimitOf(suite, column), 'M', 'B')},
    {title: 'Memory', kind: 'number', key: ({memory}) => memory, cell: ({memory}) => kibibytes(memory)},
  ], items);
  const lanes = factors.length > 1 || Object.keys(suite.memoryLimits).length > 0 ?
      ' Cases with a limit of their own have their own lane.' : '';
  const legend = `Axes are logarithmic. The dashed line is the limit, and a cross is a run that passed it.${lanes}`;
  return section('limits', 'Time and memory', `Time and memory in ${suite.name}`, `${suite.timeLimitText} ${legend}`,
      filteredTable(table, ({row}) => searchText(row), {Verdict: ({row}) => row.verdict, Language: ({row}) => row.language ?? NONE}));
}
