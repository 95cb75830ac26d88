// The part of the page's address after `#`: a kind, then the names of one thing, as in `#result:sort:ann:secret/1`.
// After a `?`, it may hold the filters and the order of tables.
// Names stay true when the page is made again with more rows, and positions would not. Address.java writes the same form.

/** Browsers ignore or refuse a page that changes its address much more often, as a held key would. */
const MAX_ADDRESSES_A_SECOND = 8;

const addresses = {
  /** @type {!Map<string, function(!Array<string>): ?string>} */
  kinds: new Map(),
  /** The filters and orders that the address holds. */
  view: new URLSearchParams(),
  /** Each applies its part of them. @type {!Array<function(!URLSearchParams)>} */
  views: [],
  /** While this holds, what gets selected is not the reader's choice, and leaves the address alone. */
  following: true,
  /** When the address was last changed, oldest first. @type {!Array<number>} */
  changes: [],
  /** The timer of a change that has to wait. */
  timer: 0,
};

/**
 * @param {string} kind
 * @param {...string} names
 * @return {string} the address of a thing, with its `#`
 */
function addressOf(kind, ...names) {
  const code = (/** string */ char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`;
  const encoded = names.map((name) => encodeURIComponent(name).replace(/[!'()*]/g, code).replace(/%2F/g, '/'));
  return `#${[kind, ...encoded].join(':')}`;
}

/**
 * Says how to follow the addresses of one kind.
 * @param {string} kind
 * @param {function(!Array<string>): ?string} open is given the names. It shows the thing and returns null, or else
 *     returns what the page lacks, such as `suite "sort"`.
 */
function onAddress(kind, open) {
  addresses.kinds.set(kind, open);
}

/**
 * Makes the address name what the reader has selected. It adds no step to the Back button.
 * @param {string} kind
 * @param {...string} names
 */
function setAddress(kind, ...names) {
  if (addresses.following) {
    return;
  }
  const write = () => {
    addresses.changes = [...addresses.changes, performance.now()].slice(-MAX_ADDRESSES_A_SECOND);
    const view = addresses.view.toString();
    history.replaceState(null, '', addressOf(kind, ...names) + (view && `?${view}`));
  };
  clearTimeout(addresses.timer);
  showAddressNotice(null);
  const wait = addresses.changes.length < MAX_ADDRESSES_A_SECOND ? 0 : addresses.changes[0] + 1000 - performance.now();
  if (wait > 0) {
    addresses.timer = setTimeout(write, wait);
  } else {
    write();
  }
}

/**
 * Makes the address keep how a section's table is shown. Such a change closes its rows, so the address names the section.
 * @param {string} id of the section
 * @param {!Array<!Array<string>>} settings names and values; an empty value is the default
 */
function setView(id, settings) {
  settings.forEach(([name, value]) => (value ? addresses.view.set(name, value) : addresses.view.delete(name)));
  setAddress(id);
}

/** Says why a link was not followed; null takes the message away. */
function showAddressNotice(/** ?string */ text) {
  document.getElementById('address-notice')?.remove();
  if (text) {
    document.body.append(html('div.doubtful', {id: 'address-notice', role: 'alert'}, html('span', text),
        html('button.link', {click: () => showAddressNotice(null)}, 'Close')));
  }
}

/** @return {?string} null if the address was followed, and else why not */
function openAddress(/** string */ address) {
  if (/^#\w+(\/\d+)+$/.test(address)) {
    return 'This link is from an older page. It gives a position and no name, so it could open the wrong row here. ' +
        'Find the row by its name.';
  }
  let parts;
  try {
    parts = address.slice(1).split(':').map((part) => decodeURIComponent(part));
  } catch (error) {
    return 'This link is damaged or cut short. Copy the whole address and try again.';
  }
  const [kind, ...names] = parts;
  // The browser itself goes to the top, or to a section.
  if (names.length === 0 && (kind === '' || document.getElementById(kind))) {
    return null;
  }
  const open = addresses.kinds.get(kind);
  const missing = open && names.length > 0 ? open(names) : `${kind} ${names.map((name) => `"${name}"`).join(', ')}`.trim();
  return missing && `This link leads nowhere: the page has no ${missing}. It may come from the page of another run.`;
}

/** Follows the address now, and whenever it changes. Call it once, when every section is drawn. */
function followAddresses() {
  const follow = () => {
    clearTimeout(addresses.timer);
    addresses.following = true;
    try {
      const [place, view = ''] = location.hash.split('?');
      addresses.view = new URLSearchParams(view);
      addresses.views.forEach((apply) => apply(new URLSearchParams(view)));
      showAddressNotice(openAddress(place));
      // With a view after it, the browser does not find a section by itself.
      if (view && !place.includes(':')) {
        document.getElementById(place.slice(1))?.scrollIntoView();
      }
    } finally {
      addresses.following = false;
    }
  };
  /** The links that the reader left by. A step of the history holds the place of its link here. */
  const links = [];
  document.addEventListener('click', (event) => {
    const link = /** @type {!Element} */ (event.target).closest('a');
    if (link?.getAttribute('href') === location.hash) {
      // Following the same link again changes no address.
      setTimeout(follow);
    } else if (link?.closest('section')) {
      history.replaceState(links.push(link) - 1, '');
    }
  });
  window.addEventListener('hashchange', () => {
    follow();
    // After Back, the keyboard goes on from the link.
    links[/** @type {?} */ (history.state)]?.focus();
  });
  follow();
}
