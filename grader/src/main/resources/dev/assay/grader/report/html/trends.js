// Each benchmark over the runs, with its step changes.

/** @return {string} as Trend.java gives it: where a level is 0, the ratio gives only the direction */
function stepSize(/** {ratio: number, before: number, after: number} */ step) {
  if (step.before === 0 || step.after === 0) {
    return step.before === 0 ? 'from 0' : 'to 0';
  }
  return change(step.ratio);
}

/** @return {!HTMLElement} every value of a trend */
function trendValues(/** !Trend */ trend) {
  const {points, steps, unit} = trend;
  const details = html('details.values', html('summary', `The ${counted(points.length, 'value')}`));
  const rows = () => points.map((point, i) => html('tr',
      html('td.name', point.label, ' ', html('span.quiet', point.subject)),
      html('td.number', quantity(point.value, unit)),
      html('td.number', steps.filter((step) => step.at === i).map((step) => html('b', stepSize(step))))));
  details.addEventListener('toggle', () => details.append(html('table',
      html('thead', html('tr', html('th', 'At'), html('th.number', 'Value'), html('th.number', 'Step'))),
      html('tbody', rows()))), {once: true});
  return details;
}

/** @return {!HTMLElement} */
function trendCard(/** !Trend */ trend) {
  const {points, steps, unit} = trend;
  const values = points.map((point) => point.value);
  // The axis has room for the intervals, but one that is very wide must not flatten the chart.
  const ends = points.flatMap(({value, low, high}) => [Math.max(low ?? value, 0.85 * value), Math.min(high ?? value, 1.15 * value)]);
  const plot = new Plot(`${trend.metric} of ${trend.name} over ${counted(points.length, 'run')}`,
      placeScale(points.length, (place) => abridged(points[place].tick, 12)), linearScale([...values, ...ends], unit), 150);
  points.forEach(({low, high}, i) => low !== null && high !== null && plot.line('whisker', [[i, low], [i, high]]));
  plot.line('series-0.faint', values.map((value, i) => [i, value]));
  const tone = (/** number */ ratio) => (ratio > 1 ? 'bad' : 'good');
  steps.forEach((step, i) => {
    const [start, edge, end] = [(steps[i - 1]?.at ?? 0) - 0.5, step.at - 0.5, (steps[i + 1]?.at ?? points.length) - 0.5];
    plot.line('level', [[start, step.before], [edge, step.before]]);
    plot.line('level', [[edge, step.after], [end, step.after]]);
    plot.canvas.append(upright(`step.${tone(step.ratio)}`, across(plot.x, edge)),
        svg(`text.step.${tone(step.ratio)}`, {x: across(plot.x, edge), y: -5}, stepSize(step)));
  });
  points.forEach((point, i) => plot.point(0, i, point.value, `${point.label}: ${quantity(point.value, unit)} ${point.subject}`.trim()));
  const key = steps.map((step) => html('li',
      html('span',
          html(`span.status.${tone(step.ratio)}`, html('span.glyph', step.ratio > 1 ? '▲' : '▼'),
              `${step.ratio > 1 ? 'worse' : 'better'} from ${points[step.at].label}`),
          ` ${points[step.at].subject}`, step.doubt !== null && html('span.quiet', ` (${step.doubt})`)),
      html('span.fit.quiet', `${quantity(step.before, unit)} → ${quantity(step.after, unit)}`)));
  const [first, last] = [values[0], values[values.length - 1]];
  const since = first > 0 ? ` (${change(last / first)} since ${points[0].tick})` : '';
  const ended = trend.removedAt === null ? `not measured after ${points[points.length - 1].label}` : `removed at ${trend.removedAt}`;
  const latest = trend.current ? `now ${quantity(last, unit)}${since}` : ended;
  const none = !trend.paired && points.length < 4 ? 'too few runs to find a step' : 'no step found';
  return html('figure.card', html('figcaption', html('b', trend.name), html('span.quiet', `${trend.metric}, ${latest}`)), plot.element,
      html('ul.key', key, steps.length === 0 && html('li.quiet', none)), trendValues(trend));
}

/** @return {!HTMLElement} */
function trendsSection(/** !Array<!Trend> */ trends) {
  const cards = html('div', gallery(trends, trendCard));
  const search = searchBox('Filter trends',
      (matches) => refill(cards, gallery(trends.filter((trend) => matches(`${trend.name} ${trend.metric}`)), trendCard)));
  onAddress('trend', ([name, metric, unit]) => {
    const linked = trends.find((one) => one.name === name && one.metric === metric && one.unit === unit);
    if (!linked) {
      return `trend "${name}"`;
    }
    /** @type {!HTMLInputElement} */ (search).value = '';
    refill(cards, gallery(trends, trendCard, linked));
    markLinked(/** @type {!Element} */ (cards.querySelector('.linked')));
    return null;
  });
  const stepped = trends.filter((trend) => trend.steps.length > 0).length;
  const method = trends[0].paired ?
      'Each value is a commit\'s ratio to a fixed commit, times the median of the fixed one. A step is a change that is ' +
          'larger than the threshold, and stands out from the intervals.' :
      'A step is a change of 5% or more that lasts for two runs and stands out from the noise between runs. These runs were not ' +
          'paired, so a change of the machine\'s speed looks like a step. assay history measures each commit against a fixed one.';
  return section('trends', 'Trends', 'Trends', `Step changes in ${stepped} of ${counted(trends.length, 'trend')}. ${method}`,
      trends.length > 6 && html('p', search), cards);
}
