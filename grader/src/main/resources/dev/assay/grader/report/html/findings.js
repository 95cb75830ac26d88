/** @const {!Object<string, {sign: string, tone: string, rank: number}>} */
const SEVERITIES = {
  error: {sign: '✕', tone: 'bad', rank: 2},
  warning: {sign: '!', tone: 'doubtful', rank: 1},
  note: {sign: 'i', tone: 'plain', rank: 0},
};

/** The commands that fixes give in full. A path is quoted as Shell.java does it. "assay bisect" alone is advice, and cannot be run. */
const FIX_COMMAND = /\b(?:assay generate (?:--force )?(?:'[^']*'|\\'|[^\s'])+|git lfs pull|apt-get install [\w-]+)/;

/** @return {!Array<*>} */
function findingText(/** !Finding */ one) {
  const command = FIX_COMMAND.exec(one.fix ?? '')?.[0];
  return [one.message, one.fix && html('small.quiet', `Fix: ${one.fix}`), command && commandBox(command)];
}

/** @return {?HTMLElement} the findings that a row stands for besides its own, each with what it says differently */
function foldedRepeats(/** !Finding */ one) {
  const line = (/** !Finding */ other) => html('li', breakable(other.place),
      other.fix !== one.fix ? [': ', findingText(other)] : other.message !== one.message && `: ${other.message}`);
  return one.repeats.length ? html('details', html('summary', `${one.repeats.length} more like it`), html('ul', one.repeats.map(line))) : null;
}

/** @return {!HTMLElement} */
function findingsSection(/** !Array<!Finding> */ findings) {
  const table = new Table('Findings', [
    {title: 'Severity', key: (one) => SEVERITIES[one.severity].rank,
      cell: (one) => html(`span.status.${SEVERITIES[one.severity].tone}`, {role: 'img', 'aria-label': one.severity},
          html('span.glyph', SEVERITIES[one.severity].sign), html('span.wide', one.severity))},
    {title: 'Where', kind: 'name.place', key: (one) => one.place, cell: (one) => [breakable(one.place), html('small.quiet', one.code)]},
    {title: 'What', kind: 'prose', cell: (one) => [findingText(one), foldedRepeats(one)]},
  ], findings);
  table.stackOnPhones();
  linkRows('finding', table, (one) => [one.code, one.place, one.message.replace(/[\t\n]/g, ' ')]);
  return section('findings', 'Findings', 'Findings', '', filteredTable(table,
      (one) => [one, ...one.repeats].map((each) => `${each.place} ${each.code} ${each.message}`).join(' '),
      {Severity: (one) => one.severity, Code: (one) => one.code}));
}
