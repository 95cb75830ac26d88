// Everything that is known about one result.

/** @return {!Array<*>} the text, with a sign for each space and tab, and a code for each space of another kind */
function withVisibleSpace(/** string */ text) {
  const sign = (/** string */ char) => ({' ': '·', '\t': '→'}[char] ?? `\\u{${char.charCodeAt(0).toString(16)}}`);
  return text.split(/(\s+)/).map((part, i) => (i % 2 ? html('span.space', [...part].map(sign).join('')) : part));
}

/** @return {!HTMLElement} */
const pane = (/** string */ title, /** * */ content) => html('div.pane', html('h4', title), content);

/** @return {!HTMLElement} text that keeps its layout, and scrolls by keyboard */
const verbatim = (/** * */ content) => html('pre', {tabindex: 0}, content);

/** @return {!HTMLElement} text that opens at its end, where a program says why it stopped */
function ending(/** string */ text) {
  const element = verbatim(text);
  queueMicrotask(() => element.scrollTo(0, element.scrollHeight));
  return element;
}

/** @return {!HTMLElement} one side of a difference, with line numbers and the differing part marked */
function excerpt(/** !Side */ side) {
  const line = (/** number */ index, /** * */ content) => html(`span.text-line.${index === side.markedLine ? 'marked' : ''}`,
      html('span.line-number', String(side.firstLine + index)), content);
  const lines = side.lines.map((parts, index) => line(index,
      parts.map((part, i) => (i === 1 ? html('mark', withVisibleSpace(part)) : html('span', withVisibleSpace(part))))));
  const atEnd = side.markedLine >= lines.length && line(lines.length, html('mark.end', 'end of file'));
  const element = verbatim([lines, atEnd]);
  // Long lines before the mark would push it out of view.
  queueMicrotask(() => {
    const mark = /** @type {?HTMLElement} */ (element.querySelector('mark'));
    element.scrollTop = mark && mark.offsetTop > element.clientHeight - 40 ? mark.offsetTop - element.clientHeight / 2 : 0;
  });
  return element;
}

/**
 * @param {string} label
 * @param {number} value negative if it was not measured
 * @param {string} unit
 * @param {number} limit 0 if there is none
 * @return {?HTMLElement}
 */
function figure(label, value, unit, limit) {
  if (value < 0) {
    return null;
  }
  const share = value / limit;
  const meter = html(`div.meter.${share > 1 ? 'bad' : share > 0.8 ? 'doubtful' : 'good'}`,
      html('div', {style: {width: percent(Math.min(1, share))}}));
  return html('div.figure', html('span.quiet', label), html('b', usage(value, unit)),
      limit > 0 && [meter, html('span.quiet', `${percent(share)} of ${usage(limit, unit)}`)]);
}

/** @return {?string} why a failure is shown without its difference and stderr, if it had them */
function whyNoDetail(/** !Suite */ suite, /** !Solution */ row, /** number */ column) {
  if (row.detailed.includes(column)) {
    return row.details[String(column)] ? null :
        'The difference and stderr of this failure are left out, to keep the page small. The results file has them.';
  }
  const pastLimit = isFailure(row.verdicts[column]) && column > (row.detailed[suite.detailLimit - 1] ?? Infinity);
  return pastLimit ? `The difference and stderr are kept only for a solution's first ${suite.detailLimit} failures. ` +
      'Run this case again to see them.' : null;
}

/** @return {!Array<*>} */
function casePanes(/** !Suite */ suite, /** !Solution */ row, /** number */ column) {
  const input = suite.inputs[String(column)];
  const {expected, actual, transcript, stdout, stderr} = row.details[String(column)] ?? {};
  const whole = input !== undefined && new TextEncoder().encode(input).length >= suite.inputBytes[column];
  const why = whyNoDetail(suite, row, column);
  return [
    why && html('p.quiet.left-out', why),
    html('div.panes',
        expected && pane('Expected', excerpt(expected)),
        actual && pane('Got', excerpt(actual)),
        input !== undefined && pane(whole ? 'Input' : 'Start of the input', verbatim(input || html('i.quiet', 'empty')))),
    transcript && pane('Transcript', verbatim(transcript)),
    stdout && pane('End of stdout', ending(stdout)),
    stderr && pane('End of stderr', ending(stderr)),
    row.verdicts[column] !== '.' && html('div.quantities',
        figure('CPU time', row.cpu[column] / 1e6, 's', timeLimitOf(suite, row, column)),
        figure('Peak memory', row.memory[column] * 1024, 'B', memoryLimitOf(suite, column)),
        figure('Wall time', row.wall[column] / 1e6, 's', 0),
        figure('Input', suite.inputBytes[column], 'B', 0)),
  ];
}

/** @return {!Array<*>} what there is to say of one case, besides its verdict */
function caseRemarks(/** !Solution */ row, /** number */ column) {
  const score = row.scores[String(column)];
  return [
    hasMark(row, column, Mark.NEAR_TIME) && 'near the time limit',
    hasMark(row, column, Mark.NEAR_MEMORY) && 'near the memory limit',
    hasMark(row, column, Mark.RERUN) && 'run again alone after a doubtful timeout',
    hasMark(row, column, Mark.REUSED) && 'reused from an earlier run',
    hasMark(row, column, Mark.SHARED) && 'the same run as a case with the same files',
    score !== undefined && `score ${score}`,
  ];
}

/**
 * @param {!Suite} suite
 * @param {!Solution} row
 * @param {number} column the case's index, or -1 for the solution as a whole
 * @return {!Array<*>}
 */
function inspection(suite, row, column) {
  // Of a solution that never ran, no case has anything of its own to show.
  const ofCase = column >= 0 && hasRun(row);
  const {code, words} = VERDICTS[ofCase ? row.verdicts[column] : row.verdict[0]];
  const remarks = [
    words,
    ...(ofCase ? caseRemarks(row, column) : [hasRun(row) && `${row.passed} of ${counted(row.cases, 'case')} passed`]),
    row.student && row.name,
    row.texts['start'],
    row.expectationStatus && `this solution: ${row.verdict}, ${row.expectationStatus}`,
  ];
  const about = row.texts['message'];
  const message = (ofCase || !about) && row.texts[String(column)];
  const rerun = row.texts['rerun'];
  const caseFlag = suite.caseFlags[String(column)] ?? `--cases ${suite.cases[column]}`;
  return [
    html('header', html('p.quiet.suite-name', suite.name),
        html('h3', verdictTag(code), html('span', shownName(row), ofCase && [html('span.quiet', ' on '), suite.cases[column]]),
            html('span.quiet.remarks', remarks.filter(Boolean).join(' · ')))),
    message && html('p.message', message),
    ofCase && casePanes(suite, row, column),
    about && pane(row.verdict === 'CE' ? 'Compiler output' : 'About this solution', verbatim(about)),
    rerun && pane('Run it again', commandBox(ofCase ? `${rerun} ${caseFlag}` : rerun)),
  ];
}

/** Scrolls as little as it can to show what went wrong. If not all of that fits, the heading wins. */
function scrollToDetail(/** !Element */ inspector) {
  const parts = [...inspector.querySelectorAll('header, .message, .left-out, .pane:not(:has(.command))')];
  parts.reverse().forEach((part) => part.scrollIntoView({block: 'nearest'}));
}
