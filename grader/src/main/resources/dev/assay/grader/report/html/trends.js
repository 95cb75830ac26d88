// Each benchmark over the runs, with its steps and drifts.

/** The share of a phone's plot that the label of a step takes. */
const STEP_LABEL_WIDTH = 0.4;

/** @return {string} as Trend.java gives it: where a level is 0, the ratio gives only the direction */
function shiftSize(/** !Shift */ shift, /** string */ unit) {
  if (shift.before === 0 || shift.after === 0) {
    return shift.before === 0 ? 'from 0' : 'to 0';
  }
  return change(shift.ratio, unit);
}

/** @return {!HTMLElement} every value of a trend */
function trendValues(/** !Trend */ trend) {
  const {points, shifts, unit} = trend;
  const details = html('details.values', html('summary', `The ${counted(points.length, 'value')}`));
  const rows = () => points.map((point, i) => html('tr',
      html('td.name', point.label, ' ', html('span.quiet', point.subject)),
      html('td.number', quantity(point.value, unit)),
      html('td.number', shifts.filter((shift) => shift.until === i)
          .map((shift) => html('b', shiftSize(shift, unit), shift.until > shift.at && ' by drift')))));
  details.addEventListener('toggle', () => details.append(html('table',
      html('thead', html('tr', html('th', 'At'), html('th.number', 'Value'), html('th.number', 'Change'))),
      html('tbody', rows()))), {once: true});
  return details;
}

/** @return {!HTMLElement} */
function trendCard(/** !Trend */ trend) {
  const {points, shifts, unit} = trend;
  const values = points.map((point) => point.value);
  // The axis has room for the intervals, but one that is very wide must not flatten the chart.
  const ends = points.flatMap(({value, low, high}) => [Math.max(low ?? value, 0.85 * value), Math.min(high ?? value, 1.15 * value)]);
  const plot = new Plot(`${trend.metric} of ${trend.name} over ${counted(points.length, 'run')}`,
      placeScale(points.length, (place) => abridged(points[place].tick, 12)), linearScale([...values, ...ends], unit), 150);
  points.forEach(({low, high}, i) => low !== null && high !== null && plot.line('whisker', [[i, low], [i, high]]));
  plot.line('series-0.faint', values.map((value, i) => [i, value]));
  const tone = (/** number */ ratio) => (ratio > 1 ? 'bad' : 'good');
  shifts.forEach((shift, i) => {
    // A step lies between two points. A drift goes from one point to another.
    const [from, to] = shift.until > shift.at ? [shift.at - 1, shift.until] : [shift.at - 0.5, shift.at - 0.5];
    const [start, end] = [Math.min(from, (shifts[i - 1]?.until ?? 0) - 0.5), Math.max(to, (shifts[i + 1]?.at ?? points.length) - 0.5)];
    plot.line('level', [[start, shift.before], [from, shift.before]]);
    plot.line('level', [[to, shift.after], [end, shift.after]]);
    if (to > from) {
      plot.line('level', [[from, shift.before], [to, shift.after]]);
    } else {
      plot.canvas.append(upright(`step.${tone(shift.ratio)}`, across(plot.x, from)));
    }
  });
  // Of steps that lie close together, only the largest has room for a label. The list below has them all.
  const labelled = [];
  for (const shift of [...shifts].sort((a, b) => Math.abs(Math.log(b.ratio)) - Math.abs(Math.log(a.ratio)))) {
    const at = Math.min(0.9, plot.x.at((shift.at - 1 + shift.until) / 2));
    if (labelled.every((other) => Math.abs(other - at) > STEP_LABEL_WIDTH)) {
      labelled.push(at);
      plot.canvas.append(svg(`text.step.${tone(shift.ratio)}`, {x: `${100 * at}%`, y: -5}, shiftSize(shift, unit)));
    }
  }
  points.forEach((point, i) => plot.point(0, i, point.value, `${point.label}: ${quantity(point.value, unit)} ${point.subject}`.trim()));
  const place = (/** !Shift */ shift) => (shift.until > shift.at ?
      `in a drift over ${points[shift.at - 1].tick}..${points[shift.until].tick}` : `from ${points[shift.at].label}`);
  const key = shifts.map((shift) => html('li',
      html('span',
          html(`span.status.${tone(shift.ratio)}`, html('span.glyph', shift.ratio > 1 ? '▲' : '▼'),
              `${shiftSize(shift, unit)} ${place(shift)}`),
          shift.until === shift.at && ` ${points[shift.at].subject}`, shift.doubt !== null && html('span.quiet', ` (${shift.doubt})`)),
      html('span.fit.quiet', `${quantity(shift.before, unit)} → ${quantity(shift.after, unit)}`)));
  const last = values[values.length - 1];
  const back = shifts.length > 0 ? ' (back at its start)' : '';
  const since = trend.sinceStart === null ? back : ` (${shiftSize(trend.sinceStart, unit)} since ${points[0].tick})`;
  const ended = trend.removedAt === null ? `not measured after ${points[points.length - 1].label}` : `removed at ${trend.removedAt}`;
  const latest = trend.current ? `now ${quantity(last, unit)}${since}` : ended;
  return html('figure.card', html('figcaption', html('b', trend.name), html('span.quiet', `${trend.metric}, ${latest}`)), plot.element,
      html('ul.key', key, shifts.length === 0 && html('li.quiet', 'no step or drift found')), trendValues(trend));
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
  const stepped = trends.filter((trend) => trend.shifts.length > 0).length;
  const method = trends[0].paired ?
      'Each value is a commit\'s ratio to a fixed commit, times the median of the fixed one. A step is a change that is ' +
          'larger than the threshold, and stands out from the intervals.' :
      'A step is a change of more than 5% that stands out from the noise between runs. These runs were not ' +
          'paired, so a change of the machine\'s speed looks like a step. assay history measures each commit against a fixed one.';
  return section('trends', 'Trends', 'Trends',
      `Steps or drifts in ${stepped} of ${counted(trends.length, 'trend')}. A drift is smaller changes that add up. ${method}`,
      trends.length > 6 && html('p', search), cards);
}
