/** @return {!HTMLElement} a button that swaps light and dark; the system's choice holds until it is pressed */
function themeButton() {
  const style = /** @type {!HTMLElement} */ (document.documentElement).style;
  const click = () => {
    const chosen = style.getPropertyValue('color-scheme');
    const dark = chosen ? chosen === 'dark' : window.matchMedia('(prefers-color-scheme: dark)').matches;
    style.setProperty('color-scheme', dark ? 'light' : 'dark');
  };
  return html('button.theme', {'aria-label': 'Swap light and dark', title: 'Swap light and dark', click}, html('span'));
}

/** Links the bar at the top to the sections that the page has now. */
function listSections() {
  const sections = [...document.querySelectorAll('section[data-label]')];
  refill(/** @type {!Element} */ (document.getElementById('contents')),
      sections.map((part) => html('a', {href: `#${part.id}`}, part.getAttribute('data-label'))));
}

/** Draws each section that the data allows. */
function start() {
  const page = /** @type {!Page} */ (JSON.parse(document.getElementById('data').textContent));
  const comparisons = page.comparisons.length > 0 ? new ComparisonsView(page.comparisons) : null;
  const suites = page.suites.some((suite) => suite.solutions.length > 0) ? new SuitesView(page) : null;
  const drawn = /** @type {!Element} */ (document.getElementById('drawn'));
  refill(drawn,
      comparisons?.element,
      page.trends.length > 0 && trendsSection(page.trends),
      page.measurements.length > 0 && measurementsSection(page.measurements),
      suites?.element,
      page.growth.length > 0 && growthSection(page.growth),
      page.findings.length > 0 && findingsSection(page.findings));
  suites?.show(suites.current);
  listSections();
  // Suites differ in which sections they have.
  if (suites) {
    new MutationObserver(listSections).observe(suites.rest, {childList: true});
  }
  document.getElementById('contents').after(themeButton());

  onAddress('comparison', ([name, metric, candidate]) => {
    const index = page.comparisons.findIndex((one) => one.name === name && one.metric === metric && one.candidate === candidate);
    comparisons?.reveal(index);
    return index < 0 ? `comparison "${name}"` : null;
  });
  followAddresses();
}

start();
