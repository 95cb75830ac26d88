// Formats numbers as Numbers.java does, the same in every locale. HtmlReportTest compares the two.

const NONE = '–';

/** Each verdict by the letter that stands for it in a row. @const {!Object<string, {code: string, words: string}>} */
const VERDICTS = {
  A: {code: 'AC', words: 'accepted'},
  W: {code: 'WA', words: 'wrong answer'},
  T: {code: 'TLE', words: 'time limit exceeded'},
  M: {code: 'MLE', words: 'memory limit exceeded'},
  O: {code: 'OLE', words: 'output limit exceeded'},
  R: {code: 'RTE', words: 'run-time error'},
  C: {code: 'CE', words: 'compile error'},
  J: {code: 'JE', words: 'judge error'},
  S: {code: 'SKIPPED', words: 'skipped'},
  '.': {code: 'NONE', words: 'not run'},
};

/** The bits of a case's marks. @enum {number} */
const Mark = {NEAR_TIME: 1, NEAR_MEMORY: 2, RERUN: 4, REUSED: 8, SHARED: 16};

/** @return {boolean} */
const hasMark = (/** !Solution */ row, /** number */ column, /** number */ bits) =>
  (parseInt(row.marks[column], 36) & bits) !== 0;

/** @return {boolean} */
const isNearLimit = (/** !Solution */ row, /** number */ column) => hasMark(row, column, Mark.NEAR_TIME | Mark.NEAR_MEMORY);

/** @return {boolean} */
const isFailure = (/** string */ letter) => !'AS.'.includes(letter);

/** @return {number} the index of its first failed case, or -1 */
const firstFailure = (/** !Solution */ row) => [...row.verdicts].findIndex(isFailure);

/** @return {boolean} false for a solution that is absent, did not build, or has no language to run it */
const hasRun = (/** !Solution */ row) => /[^CS.]/.test(row.verdicts);

/** @return {number} in seconds, with the factors of the language and of the case; 0 if there is none */
const timeLimitOf = (/** !Suite */ suite, /** !Solution */ row, /** number */ column) =>
  row.limit * (suite.timeFactors[String(column)] ?? 1);

/** @return {number} in bytes; 0 if there is none */
const memoryLimitOf = (/** !Suite */ suite, /** number */ column) => suite.memoryLimits[String(column)] ?? suite.memoryLimit;

/** @return {string} */
const wholeNumber = (/** number */ n) => (n < 10000 ? String(n) : n.toLocaleString('en-US'));

/** @return {string} three digits, without trailing zeros */
const rounded = (/** number */ value) => (Math.abs(value) >= 999.5 ? wholeNumber(Math.round(value)) : String(+value.toPrecision(3)));

/** @return {string} */
const counted = (/** number */ n, /** string */ noun) => `${wholeNumber(n)} ${noun}${n === 1 ? '' : 's'}`;

/**
 * A benchmark's value, or a label on an axis.
 * @param {?number} value null or negative if it was not measured
 * @param {string} unit `s`, `B`, or any other
 * @return {string}
 */
function quantity(value, unit) {
  if (value === null || value < 0) {
    return NONE;
  }
  const [, time, per = ''] = /^(ns|us|ms|s)(\/op)?$/.exec(unit) ?? [];
  if (time) {
    const given = ['ns', 'us', 'ms', 's'].indexOf(time);
    const suited = value === 0 ? given : given + Math.floor(Math.log10(value / 0.9995) / 3);
    const step = Math.max(0, Math.min(3, suited));
    return `${rounded(value * 1000 ** (given - step))} ${['ns', 'µs', 'ms', 's'][step]}${per}`;
  }
  if (unit === 'B') {
    const power = Math.max(0, Math.min(3, Math.floor(Math.log2(value + 0.5) / 10)));
    return `${rounded(value / 1024 ** power)} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
  }
  if (/^ops\/|↑$/.test(unit) && value >= 9999.5) {
    const power = Math.min(4, Math.floor(Math.log10(value / 0.9995) / 3));
    return `${rounded(value / 1000 ** power)}${'kMGT'[power - 1]} ${unit}`;
  }
  return `${rounded(value)} ${unit}`.trim();
}

/** @return {string} the time of a single run, or a limit; negative if it was not measured */
function duration(/** number */ seconds) {
  if (seconds < 0.9995) {
    return seconds < 0 ? NONE : `${+(seconds * 1e3).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
  }
  if (seconds < 120) {
    return `${+seconds.toFixed(seconds < 10 ? 2 : 1)} s`;
  }
  return seconds < 7200 ? `${+(seconds / 60).toFixed(1)} min` : `${+(seconds / 3600).toFixed(1)} h`;
}

/** @return {string} the memory of a single run, the size of a file, or a limit; negative if it was not measured */
function byteSize(/** number */ bytes) {
  const power = Math.max(0, Math.min(3, Math.floor(Math.log2(bytes) / 10)));
  return bytes < 0 ? NONE : `${+(bytes / 1024 ** power).toFixed([0, 0, 1, 2][power])} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
}

/** @return {string} what a single run used, in `s` or `B` */
const usage = (/** number */ value, /** string */ unit) => (unit === 's' ? duration(value) : byteSize(value));

/** @return {string} */
const micros = (/** number */ value) => duration(value / 1e6);

/** @return {string} */
const kibibytes = (/** number */ value) => byteSize(value * 1024);

/** @return {string} */
const percent = (/** number */ share) => `${+(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;

/** @return {string} a ratio or its reciprocal, whichever is at least 1, as ChangeWords.java gives it */
function factor(/** number */ ratio) {
  const size = Math.max(ratio, 1 / ratio);
  return `${size >= 9.95 ? wholeNumber(Math.round(size)) : size.toFixed(size < 1.0995 ? 3 : size < 1.995 ? 2 : 1)}×`;
}

/** @return {string} a ratio of costs in this unit, as a change */
function change(/** number */ ratio, /** string */ unit) {
  const time = /^(s|(ns|us|ms|s|min|hr|day)\/op|ops\/(ns|us|ms|s|min|hr|day))$/.test(unit);
  const [worse, better] = time ? ['slower', 'faster'] : /^(B|B\/op|instr)$/.test(unit) ? ['more', 'less'] : ['worse', 'better'];
  if (ratio <= 0) {
    return 'to 0';
  }
  return Math.max(ratio, 1 / ratio) < 1.0005 ? 'no change' : `${factor(ratio)} ${ratio > 1 ? worse : better}`;
}

/** @return {string} a factor without trailing zeros, for an axis */
const changeTick = (/** number */ ratio) => factor(ratio).replace(/\.0+(?=×)|(\.\d*[1-9])0+(?=×)/, '$1');

/** @return {string} the text with its middle cut out, since names tend to differ at their ends */
function abridged(/** string */ text, /** number */ max) {
  const chars = [...text];
  const head = Math.floor(max / 3);
  return chars.length <= max ? text : `${chars.slice(0, head).join('')}…${chars.slice(head + 1 - max).join('')}`;
}

/** @return {!HTMLElement} */
const verdictTag = (/** string */ code) => html(`span.tag.${code}`, {SKIPPED: 'SKIP', NONE}[code] ?? code);

/** @return {number} the largest, or -1 if there is none; a spread into Math.max overflows the stack on long lists */
const largest = (/** !Array<number> */ values) => values.reduce((a, b) => Math.max(a, b), -1);

/** @return {number} the smallest above 0, or Infinity */
const smallest = (/** !Array<number> */ values) => values.reduce((a, b) => (b > 0 && b < a ? b : a), Infinity);

const naturalOrder = new Intl.Collator('en', {numeric: true});
