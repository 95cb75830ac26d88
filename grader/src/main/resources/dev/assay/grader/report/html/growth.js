// Time against size, on log axes.

/** @return {!HTMLElement} */
function growthCard(/** !Growth */ growth) {
  const points = growth.series.flatMap((series) => series.points);
  const sizes = points.map((point) => point.size);
  const times = points.map((point) => point.time);
  const plot = new Plot(`Time against input size for ${growth.title}`,
      logScale(smallest(sizes), largest(sizes), 'B', 5), logScale(smallest(times), largest(times), 's', 6), 250);
  growth.series.forEach(({name, points: own, fit}, index) => {
    if (fit) {
      const [from, to] = [own[0].size, own[own.length - 1].size];
      const steps = Array.from({length: 41}, (unused, i) => from * (to / from) ** (i / 40));
      plot.line(`series-${index}`, steps.map((size) => [size, fit.floor + fit.scale * size ** fit.exponent]));
    }
    for (const {size, time} of own) {
      plot.point(index, size, time, `${name}: ${quantity(time, 's')} at ${quantity(size, 'B')}`);
    }
  });
  const key = growth.series.map(({name, fit}, index) => html('li', html('span.labelled', swatch(index), html('span', breakable(name))), fit ?
      html('span.fit', html('b', 'size', html('sup', fit.exponent.toFixed(2))),
          html('span.quiet', ` (${fit.low.toFixed(2)} to ${fit.high.toFixed(2)})`)) :
      html('span.fit.quiet', 'no clear exponent')));
  return html('figure.card', html('figcaption', html('b', growth.title), html('span.quiet', 'CPU time against input size')),
      plot.element, html('ul.key', key, growth.omitted > 0 && html('li.quiet', `and ${growth.omitted} more, not drawn`)));
}

/** @return {!HTMLElement} */
function growthSection(/** !Array<!Growth> */ charts) {
  return section('growth', 'Growth', 'How time grows',
      'Both axes are logarithmic. An exponent, with its 95% interval, describes these inputs and is no proof of complexity.' +
      ' The fits use accepted runs only, and allow for a fixed start-up time.',
      gallery(charts, growthCard));
}
