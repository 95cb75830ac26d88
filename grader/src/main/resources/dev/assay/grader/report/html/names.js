// Short labels for long names.

/** Names that end in the same characters, this many or more, are not told apart by their ends. */
const SHARED_END = 12;

/**
 * @param {!Array<T>} items
 * @param {function(T): string} key
 * @return {!Array<!Array<T>>} each set of two or more items that have one key
 * @template T
 */
function clashes(items, key) {
  const groups = new Map();
  for (const item of items) {
    const value = key(item);
    if (!groups.has(value)) {
      groups.set(value, []);
    }
    groups.get(value).push(item);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/** @return {number} how many characters at the start are the same */
function sharedStart(/** !Array<string> */ chars, /** !Array<string> */ others) {
  const index = chars.findIndex((char, i) => char !== others[i]);
  return index < 0 ? chars.length : index;
}

/**
 * Labels of about `max` characters, which differ wherever the names do. A long name loses its middle; or its end, if
 * others end alike; or else all but its start and the place where it differs.
 * @return {!Array<string>} in the order of the names
 */
function shortNames(/** !Array<string> */ names, /** number */ max) {
  const labels = [...names];
  const long = [...names.keys()].filter((i) => names[i].length > max);
  const cut = (/** !Array<string> */ chars, /** number */ room) =>
    (chars.length <= room ? chars.join('') : `${chars.slice(0, room - 1).join('')}…`);
  long.forEach((i) => (labels[i] = abridged(names[i], max)));
  for (const group of clashes(long, (i) => names[i].slice(-SHARED_END))) {
    group.forEach((i) => (labels[i] = cut([...names[i]], max)));
  }
  for (const group of clashes(long, (i) => labels[i])) {
    const sorted = group.sort((a, b) => (names[a] < names[b] ? -1 : 1)).map((i) => [...names[i]]);
    const head = Math.floor(max / 4);
    sorted.forEach((chars, at) => {
      const differs = Math.max(sharedStart(chars, sorted[at - 1] ?? []), sharedStart(chars, sorted[at + 1] ?? []));
      labels[group[at]] = `${chars.slice(0, head).join('')}…${cut(chars.slice(Math.max(head, differs - head)), max - head - 1)}`;
    });
  }
  // Names can differ in more places than a label has room for.
  for (const group of clashes(long, (i) => labels[i])) {
    group.forEach((i, at) => (labels[i] = `${cut([...labels[i]], max - 4)} (${at + 1})`));
  }
  return labels;
}

/** @return {string} the student's own name, if the results have it */
const shownName = (/** !Solution */ row) => row.student ?? row.name;

/** @return {string} what a filter of solutions looks in */
const searchText = (/** !Solution */ row) => `${row.name} ${row.student ?? ''}`;

/** @return {!Array<string>} names for the rows; long ones all lose their folders, if that leaves no two alike */
function rowNames(/** !Array<!Solution> */ rows) {
  const names = rows.map(shownName);
  const bare = names.map((name) => name.replace(/^\S*\/(?=\S+$)/, ''));
  return names.some((name) => name.length > 28) && new Set(bare).size === names.length ? bare : names;
}

/** Up to this many benchmarks, each row has its class in its own name. */
const UNGROUPED_ROWS = 12;

/** @return {function({label: string}): string} gives a benchmark's class, for a heading above its rows; or else nothing */
const classOf = (/** !Array<?> */ rows) =>
  (one) => (rows.length > UNGROUPED_ROWS && /^((?:[\w$]+\.)*[A-Z][\w$]*)\.[\w$]+(?:[:( ]|$)/.exec(one.label)?.[1]) || '';

/** @return {!Array<*>} a benchmark's label, without the class that stands above it */
const withinClass = (/** string */ label, /** string */ group) => breakable(group ? label.slice(group.length + 1) : label);
