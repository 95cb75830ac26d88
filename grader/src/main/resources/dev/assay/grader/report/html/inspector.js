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

/** @return {!HTMLElement} one side of a difference, with line numbers and the differing part marked */
function excerpt(/** !Side */ side) {
  const line = (/** number */ index, /** * */ content) => html(`span.text-line.${index === side.markedLine ? 'marked' : ''}`,
      html('span.line-number', String(side.firstLine + index)), content);
  const lines = side.lines.map((parts, index) => line(index,
      parts.map((part, i) => (i === 1 ? html('mark', withVisibleSpace(part)) : html('span', withVisibleSpace(part))))));
  const atEnd = side.markedLine >= lines.length && line(lines.length, html('mark.end', 'end of file'));
  return verbatim([lines, atEnd]);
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

/** @return {!Array<*>} */
function failurePanes(/** !Suite */ suite, /** !Solution */ row, /** number */ column) {
  const input = suite.inputs[String(column)];
  const {expected, actual, transcript, stderr} = row.details[String(column)] ?? {};
  const message = row.texts['message'];
  const whole = input !== undefined && new TextEncoder().encode(input).length >= suite.inputBytes[column];
  return [
    html('div.panes',
        input !== undefined && pane(whole ? 'Input' : 'Start of the input', verbatim(input || html('i.quiet', 'empty'))),
        expected && pane('Expected', excerpt(expected)),
        actual && pane('Got', excerpt(actual))),
    transcript && pane('Transcript', verbatim(transcript)),
    stderr && pane('End of stderr', verbatim(stderr)),
    message && pane(row.verdict === 'CE' ? 'Compiler output' : 'About this solution', verbatim(message)),
  ];
}

/**
 * @param {!Suite} suite
 * @param {!Solution} row
 * @param {number} column the case's index, or -1 if no case is shown
 * @return {!Array<*>}
 */
function inspection(suite, row, column) {
  const ran = column >= 0 && row.verdicts[column] !== '.';
  const {code, words} = VERDICTS[ran ? row.verdicts[column] : row.verdict === 'CE' ? 'C' : '.'];
  const score = row.scores[String(column)];
  const remarks = [
    words,
    row.texts['start'],
    ran && hasMark(row, column, Mark.NEAR_TIME) && 'near the time limit',
    ran && hasMark(row, column, Mark.NEAR_MEMORY) && 'near the memory limit',
    ran && hasMark(row, column, Mark.RERUN) && 'run again alone after a doubtful timeout',
    ran && hasMark(row, column, Mark.REUSED) && 'reused from an earlier run',
    ran && hasMark(row, column, Mark.SHARED) && 'the same run as a case with the same files',
    score !== undefined && `score ${score}`,
    row.expectationStatus && `this solution: ${row.verdict}, ${row.expectationStatus}`,
  ];
  const message = row.texts[String(column)];
  const rerun = row.texts['rerun'];
  const caseFlag = suite.caseFlags[String(column)] ?? `--cases ${suite.cases[column]}`;
  return [
    html('h3', verdictTag(code), html('span', row.name, column >= 0 && [html('span.quiet', ' on '), suite.cases[column]]),
        html('span.quiet.remarks', remarks.filter(Boolean).join(' · '))),
    message && html('p.message', message),
    ran && html('div.quantities',
        figure('CPU time', row.cpu[column] / 1e6, 's', row.limit * (suite.timeFactors[String(column)] ?? 1)),
        figure('Peak memory', row.memory[column] * 1024, 'B', suite.memoryLimits[String(column)] ?? suite.memoryLimit),
        figure('Wall time', row.wall[column] / 1e6, 's', 0),
        figure('Input', suite.inputBytes[column], 'B', 0)),
    failurePanes(suite, row, column),
    rerun && ran && pane('Run it again', html('pre.command', `${rerun} ${caseFlag}`)),
  ];
}
