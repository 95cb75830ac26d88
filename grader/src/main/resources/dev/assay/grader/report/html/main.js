/**
 * The theme that the reader chose last. A browser may forbid storage, and the choice then lasts until a reload.
 * @param {string=} choice a new one to keep
 * @return {?string}
 */
function storedTheme(choice) {
  try {
    if (choice) {
      window.localStorage.setItem('assay-theme', choice);
    }
    return window.localStorage.getItem('assay-theme');
  } catch (error) {
    return null;
  }
}

/** @return {!HTMLElement} a button that swaps light and dark; the system's choice holds until it is pressed */
function themeButton() {
  const style = /** @type {!HTMLElement} */ (document.documentElement).style;
  style.setProperty('color-scheme', storedTheme() ?? '');
  const click = () => {
    const chosen = style.getPropertyValue('color-scheme');
    const dark = chosen ? chosen === 'dark' : window.matchMedia('(prefers-color-scheme: dark)').matches;
    const other = dark ? 'light' : 'dark';
    style.setProperty('color-scheme', other);
    storedTheme(other);
  };
  return html('button.theme', {'aria-label': 'Swap light and dark', title: 'Swap light and dark', click}, html('span'));
}

/** Links the bar at the top to the sections that the page has now. */
function listSections() {
  const sections = [...document.querySelectorAll('section[data-label]')];
  refill(/** @type {!Element} */ (document.getElementById('contents')),
      sections.map((part) => html('a', {href: `#${part.id}`}, part.getAttribute('data-label'))));
}

/** Lets links lead to the cards and rows that Java wrote. Each has its address as its id, so links work without the script too. */
function linkCards() {
  for (const kind of ['counterexample', 'mutant', 'step', 'group']) {
    onAddress(kind, (names) => {
      const card = document.getElementById(addressOf(kind, ...names).slice(1));
      if (card) {
        markLinked(card);
      }
      return card ? null : `such ${kind} of "${names[1] ?? names[0]}"`;
    });
  }
}

/** Draws each section that the data allows. */
function start() {
  const page = /** @type {!Page} */ (JSON.parse(document.getElementById('data').textContent));
  const figures = new TwoFigures(page);
  const comparisons = page.comparisons.length > 0 ? new ComparisonsView(page.comparisons, figures) : null;
  // The lines of a validation link to its suites, even if none has a solution.
  const isValidation = document.querySelector('.suites') !== null;
  const showsSuites = isValidation || page.suites.some((suite) => suite.solutions.length > 0);
  const suites = showsSuites ? new SuitesView(page) : null;
  const drawn = /** @type {!Element} */ (document.getElementById('drawn'));
  const findings = page.findings.length > 0 && findingsSection(page.findings);
  // Findings are a validation's result, and only remarks in any other run.
  refill(drawn,
      isValidation && findings,
      page.gradebook && classSection(page.gradebook, page.suites),
      comparisons?.element,
      page.causes.length > 0 && causesSection(page.causes),
      page.trends.length > 0 && trendsSection(page.trends),
      page.measurements.length > 0 && measurementsSection(page.measurements, figures),
      suites?.element,
      page.growth.length > 0 && growthSection(page.growth),
      !isValidation && findings);
  suites?.show(suites.current);
  addCopyButtons();
  listSections();
  // Suites differ in which sections they have.
  if (suites) {
    new MutationObserver(listSections).observe(suites.rest, {childList: true});
  }
  document.getElementById('contents').after(themeButton());
  linkCards();
  followAddresses();
}

start();
