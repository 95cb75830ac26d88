// Each benchmark over the runs, with its step changes.

/** @return {!HTMLElement} */
function trendCard(/** !Trend */ trend) {
  const {points, steps, unit} = trend;
  const values = points.map((point) => point.value);
  const plot = new Plot(`${trend.metric} of ${trend.name} over ${counted(points.length, 'run')}`,
      placeScale(points.length, (place) => abridged(points[place].label.replace(/ \d\d:\d\d UTC/, ''), 12)), linearScale(values, unit), 150);
  points.forEach(({low, high}, i) => low !== null && high !== null && plot.line('whisker', [[i, low], [i, high]]));
  plot.line('series-0.faint', values.map((value, i) => [i, value]));
  const tone = (/** number */ ratio) => (ratio > 1 ? 'bad' : 'good');
  steps.forEach((step, i) => {
    const [start, edge, end] = [(steps[i - 1]?.at ?? 0) - 0.5, step.at - 0.5, (steps[i + 1]?.at ?? points.length) - 0.5];
    plot.line('level', [[start, step.before], [edge, step.before]]);
    plot.line('level', [[edge, step.after], [end, step.after]]);
    plot.canvas.append(upright(`step.${tone(step.ratio)}`, across(plot.x, edge)),
        svg(`text.step.${tone(step.ratio)}`, {x: across(plot.x, edge), y: -5}, change(step.ratio)));
  });
  points.forEach((point, i) => plot.point(0, i, point.value, `${point.label}: ${quantity(point.value, unit)}`));
  const key = steps.map((step) => html('li',
      html(`span.status.${tone(step.ratio)}`, html('span.glyph', step.ratio > 1 ? '▲' : '▼'),
          `${step.ratio > 1 ? 'worse' : 'better'} from ${points[step.at].label}`),
      html('span.fit.quiet', `${quantity(step.before, unit)} → ${quantity(step.after, unit)}`)));
  const [previous, last] = values.slice(-2);
  const since = previous > 0 ? ` (${change(last / previous)} on the run before)` : '';
  const latest = `${trend.metric}, now ${quantity(last, unit)}${since}`;
  return html('figure.card', html('figcaption', html('b', trend.name), html('span.quiet', latest)), plot.element,
      html('ul.key', key, steps.length === 0 && html('li.quiet', points.length < 4 ? 'too few runs to find a step' : 'no step found')));
}

/** @return {!HTMLElement} */
function trendsSection(/** !Array<!Trend> */ trends) {
  const cards = html('div', gallery(trends, trendCard));
  const search = searchBox('Filter trends',
      (matches) => refill(cards, gallery(trends.filter((trend) => matches(`${trend.name} ${trend.metric}`)), trendCard)));
  const stepped = trends.filter((trend) => trend.steps.length > 0).length;
  return section('trends', 'Trends', 'Trends',
      `Step changes in ${stepped} of ${counted(trends.length, 'trend')}. A step is a change of 5% or more that lasts for two ` +
      'runs and stands out from the noise between runs.', trends.length > 6 && html('p', search), cards);
}
