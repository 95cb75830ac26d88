// Scores by group, and how well the cases catch wrong solutions.

/** @return {!HTMLElement} */
function groupsSection(/** !Suite */ suite) {
  const items = suite.solutions.map((row, index) => ({row, scores: suite.validation.scores[index]}));
  const groups = suite.validation.groups.map((name, index) => ({
    title: name || '(top)',
    kind: 'number',
    key: (/** ? */ {scores}) => scores[index].score ?? Number(scores[index].verdict === 'AC'),
    cell: (/** ? */ {scores}) => html('span.labelled.score', scores[index].text, verdictTag(scores[index].verdict)),
  }));
  const table = new Table(`Scores by group in ${suite.name}`, [
    {title: 'Solution', kind: 'name', key: ({row}) => row.name, cell: ({row}) => solutionLabel(row)},
    {title: 'Score', kind: 'number', key: ({row}) => row.score ?? -1, cell: ({row}) => html('b', row.scoreText)},
    ...groups,
  ], items);
  return section('groups', 'Groups', 'Scores by group', '', filteredTable(table, ({row}) => row.name, {}));
}

/** @return {!HTMLElement} */
function strengthSection(/** !Suite */ suite) {
  const {catches, cover} = suite.validation;
  const names = (/** !Array<number> */ columns, /** number */ max) =>
    columns.slice(0, max).map((column) => suite.cases[column]).join(', ') +
      (columns.length > max ? ` and ${columns.length - max} more` : '');
  /** @return {!HTMLElement} */
  const status = (/** !Catch */ {cases, complete}) => {
    const tone = cases.length === 0 ? 'bad' : cases.length === 1 && complete ? 'doubtful' : 'good';
    const words = cases.length === 0 ? 'no case' : `${complete ? '' : 'at least '}${counted(cases.length, 'case')}`;
    return html(`span.status.${tone}`, html('span.glyph', {bad: '✕', doubtful: '!', good: '✓'}[tone]), words);
  };
  const table = new Table('Strength', [
    {title: 'Wrong solution', kind: 'name', key: (one) => one.solution, cell: (one) => breakable(one.solution)},
    {title: 'Caught by', kind: 'short.caught', key: (one) => one.cases.length, cell: status},
    {title: 'Cases', kind: 'name.quiet', cell: (one) => names(one.cases, 4)},
  ], sortedBy(catches, (one) => (one.cases.length === 0 ? 0 : one.complete ? one.cases.length : 1e9)));
  table.stackOnPhones();
  const caught = catches.filter((one) => one.cases.length > 0).length;
  const enough = cover.length > 0 ? ` ${cover.length === 1 ? 'One case is' : `${cover.length} cases are`} enough: ${names(cover, 12)}.` : '';
  return section('strength', 'Strength', `Strength of the cases of ${suite.name}`,
      `The cases catch ${caught} of ${counted(catches.length, 'wrong solution')}.${enough}`, filteredTable(table, (one) => one.solution, {}));
}
