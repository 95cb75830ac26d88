// A class: each student's mark on each suite, and the total. ClassData.java says what each field means.

/** @typedef {{value: ?number, text: string}} */
let Score;

/**
 * @typedef {{solution: string, name: ?string, id: ?string, late: boolean, total: !Score, incomplete: boolean,
 *     passed: number, cases: number, marks: !Array<!Score>, review: !Array<string>}}
 */
let Student;

/** @typedef {{maxScore: !Score, maxScores: !Array<!Score>, students: !Array<!Student>}} */
let Gradebook;

/** @return {!HTMLElement} */
function studentLabel(/** !Student */ student) {
  return html('span', {title: student.solution}, breakable(student.name ?? student.solution),
      student.late && html('span.count.doubtful', 'late'), student.review.length > 0 && html('span.count.doubtful', 'review'),
      student.id && html('small.quiet', student.id), student.review.map((reason) => html('small.review', reason)));
}

/** @return {!HTMLElement} a mark, as a link to the solution's first failure */
function markLink(/** !Suite */ suite, /** !Solution */ row, /** !Score */ mark) {
  const column = firstFailure(row);
  const href = addressOf('result', suite.name, row.name, ...(column < 0 || !hasRun(row) ? [] : [suite.cases[column]]));
  return html('a.labelled.mark', {href, title: `${row.name} on ${suite.name}`}, html('span.points', mark.text), verdictTag(row.verdict));
}

/** @return {!HTMLElement} */
function classSection(/** !Gradebook */ book, /** !Array<!Suite> */ suites) {
  const outOf = (/** !Score */ max) => html('small.quiet', max.value === null ? '' : `of ${max.text}`);
  const marks = suites.map((suite, index) => {
    const rows = new Map(suite.solutions.map((row) => [row.name, row]));
    return {
      title: suite.name,
      kind: 'number.suite',
      axis: outOf(book.maxScores[index]),
      key: (/** !Student */ one) => one.marks[index].value ?? -1,
      cell: (/** !Student */ one) => (rows.has(one.solution) ? markLink(suite, rows.get(one.solution), one.marks[index]) : NONE),
    };
  });
  const table = new Table('Class', [
    {title: 'Student', kind: 'name', key: (one) => one.name ?? one.solution, cell: studentLabel},
    {title: 'Total', kind: 'number.total', axis: outOf(book.maxScore), key: (one) => one.total.value ?? -1,
      cell: (one) => (one.incomplete ? html('span.status.doubtful', 'not judged') : html('b', one.total.text))},
    ...marks,
    {title: 'Cases passed', kind: 'number.quiet.wide', key: (one) => one.passed, cell: (one) => `${one.passed} of ${one.cases}`},
  ], book.students);
  const incomplete = book.students.some((one) => one.incomplete) ?
      ' There is no total where a fault of the machine or the suite kept a solution from being judged.' : '';
  const open = book.students.filter((one) => one.review.length > 0).length;
  const review = open ? ` Review the marks of ${counted(open, 'student')}, which rest on a guess.` : '';
  return section('class', 'Class', 'Class',
      `${counted(book.students.length, 'student')}, with the marks that --gradebook writes. A mark opens its results.${incomplete}${review}`,
      filteredTable(table, (one) => `${one.solution} ${one.name ?? ''} ${one.id ?? ''} ${one.review.length ? 'review' : ''}`, {}));
}
