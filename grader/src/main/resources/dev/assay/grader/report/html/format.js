// Words figures the same way in every locale, as Figures.java does.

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

/** @return {string} three digits, without trailing zeros */
const rounded = (/** number */ value) => String(Math.abs(value) >= 1000 ? Math.round(value) : +value.toPrecision(3));

/** @return {string} */
const counted = (/** number */ n, /** string */ noun) => `${n.toLocaleString('en-US')} ${noun}${n === 1 ? '' : 's'}`;

/**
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
    const step = Math.max(unit === 's' ? 2 : 0, Math.min(3, suited));
    return `${rounded(value * 1000 ** (given - step))} ${['ns', 'µs', 'ms', 's'][step]}${per}`;
  }
  if (unit === 'B') {
    const power = Math.max(0, Math.min(3, Math.floor(Math.log2(value) / 10)));
    return `${+(value / 1024 ** power).toFixed([0, 0, 1, 2][power])} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
  }
  return `${rounded(value)} ${unit}`.trim();
}

/** @return {string} */
const micros = (/** number */ value) => quantity(value / 1e6, 's');

/** @return {string} */
const kibibytes = (/** number */ value) => quantity(value * 1024, 'B');

/** @return {string} */
const percent = (/** number */ share) => `${+(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;

/** @return {string} a ratio of costs, as a change */
const change = (/** number */ ratio) =>
  ratio >= 2 ? `${rounded(ratio)}×` : `${ratio > 1 ? '+' : ''}${+((ratio - 1) * 100).toFixed(1)}%`;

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
