// Builds elements. A string always becomes a text node, so nothing in the data can turn into markup.

/**
 * Gives an element its attributes and children.
 * @param {!Element} element
 * @param {!Array<string>} classes
 * @param {!Array<*>} content nodes, strings and lists of them, and plain objects of attributes; a function is a
 *     listener, `style` is an object of properties, and null or false is left out
 * @return {!Element}
 */
function fill(element, classes, content) {
  element.classList.add(...classes.filter(Boolean));
  for (const part of content.flat(3)) {
    if (part instanceof Node || typeof part === 'string') {
      element.append(part);
    } else if (part) {
      for (const [name, value] of Object.entries(/** @type {!Object<?>} */ (part))) {
        if (typeof value === 'function') {
          element.addEventListener(name, value);
        } else if (name === 'style') {
          const style = /** @type {!HTMLElement} */ (element).style;
          Object.entries(value).forEach(([property, setting]) => style.setProperty(property, setting));
        } else if (value !== null) {
          element.setAttribute(name, value);
        }
      }
    }
  }
  return element;
}

/**
 * @param {string} name a tag and its classes, such as `p.quiet`
 * @param {...*} content as for `fill`
 * @return {!HTMLElement}
 */
function html(name, ...content) {
  const [tag, ...classes] = name.split('.');
  return /** @type {!HTMLElement} */ (fill(document.createElement(tag), classes, content));
}

/**
 * @param {string} name a tag and its classes
 * @param {...*} content as for `fill`
 * @return {!Element}
 */
function svg(name, ...content) {
  const [tag, ...classes] = name.split('.');
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), classes, content);
}

/**
 * Replaces what an element holds.
 * @param {!Element} element
 * @param {...*} content as for `fill`
 */
function refill(element, ...content) {
  element.textContent = '';
  fill(element, [], content);
}

/**
 * A part of the page, which the bar at the top links to.
 * @param {string} id
 * @param {string} label for the bar
 * @param {string} title
 * @param {string} explanation
 * @param {...*} content
 * @return {!HTMLElement}
 */
function section(id, label, title, explanation, ...content) {
  return html('section', {id, 'data-label': label}, html('h2', title),
      explanation ? html('p.quiet', explanation) : null, content);
}

/** @return {boolean} whether a text has a typed word. A parameter's number must be whole: `size=10` is not in `size=100`. */
function hasWord(/** string */ text, /** string */ word) {
  return /=[\d.]+$/.test(word) ? text.split(word).slice(1).some((rest) => !/^\.?\d/.test(rest)) : text.includes(word);
}

/** @return {string} without capitals and accents, so that "sean" finds "Seán" */
const folded = (/** string */ text) => text.toLowerCase().normalize('NFD').replace(/[\u0300-\u036f]/g, '');

/**
 * @param {string} label
 * @param {function(function(string): boolean)} changed is given a test of whether a text has every typed word
 * @return {!HTMLElement}
 */
function searchBox(label, changed) {
  const input = (/** !Event */ event) => {
    const words = folded(/** @type {!HTMLInputElement} */ (event.target).value).split(/\s+/);
    changed((text) => words.every((word) => hasWord(folded(text), word)));
  };
  return html('input', {type: 'search', placeholder: label, 'aria-label': label, input});
}

/**
 * @param {string} label
 * @param {!Array<string>} options
 * @param {function(string)} changed
 * @return {!HTMLElement}
 */
function chooser(label, options, changed) {
  const change = (/** !Event */ event) => changed(/** @type {!HTMLSelectElement} */ (event.target).value);
  return html('label.chooser', html('span', label),
      html('select', {'aria-label': label, change}, options.map((value) => html('option', {value}, value))));
}

/**
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {!Array<*>} options the content of each
 * @param {number} first
 * @param {function(number)} changed
 * @return {!HTMLElement}
 */
function switcher(label, options, first, changed) {
  const group = html('div.switcher', {role: 'group', 'aria-label': label});
  options.forEach((option, index) => {
    const click = () => {
      [...group.children].forEach((button, other) => button.setAttribute('aria-pressed', other === index));
      changed(index);
    };
    group.append(html('button', {'aria-pressed': index === first, click}, option));
  });
  return group;
}

/** @return {!Array<*>} a long name, which may break after its dots, slashes and the like before it breaks inside a word */
const breakable = (/** string */ name) =>
  (name.length < 20 ? [name] : name.split(/(?<=[/_(,]|\.(?=\D{4}))/).flatMap((part) => [part, html('wbr')]));

/** Gives the focus to an element that Tab does not stop at, so that the next Tab goes on from there. */
function focusOn(/** !Element */ element) {
  element.setAttribute('tabindex', -1);
  /** @type {!HTMLElement} */ (element).focus({preventScroll: true});
}

/** Marks the row or card that a link leads to, and brings it into view. One is marked at a time. */
function markLinked(/** !Element */ element) {
  document.querySelectorAll('.linked').forEach((other) => other.classList.remove('linked'));
  element.classList.add('linked');
  element.scrollIntoView({block: element.getBoundingClientRect().height < window.innerHeight / 2 ? 'center' : 'start'});
  focusOn(element);
}

const GALLERY_CARDS = 6;

/**
 * Cards side by side, a few at first and more on request.
 * @param {!Array<T>} items
 * @param {function(T): !Element} card
 * @param {T=} linked an item that a link leads to; its card is drawn, and has the class `linked`
 * @return {!HTMLElement}
 * @template T
 */
function gallery(items, card, linked) {
  const cards = html('div.gallery');
  const more = html('button.more');
  const drawTo = (/** number */ count) => {
    cards.append(...items.slice(cards.children.length, count).map((item) => card(item)));
    more.textContent = `Show more (${items.length - cards.children.length} left)`;
    more.hidden = cards.children.length === items.length;
  };
  more.addEventListener('click', () => {
    const shown = cards.children.length;
    const focused = document.activeElement === more;
    drawTo(shown + GALLERY_CARDS);
    if (focused) {
      focusOn(cards.children[shown]);
    }
  });
  const index = linked === undefined ? -1 : items.indexOf(linked);
  drawTo(GALLERY_CARDS * Math.max(1, Math.ceil((index + 1) / GALLERY_CARDS)));
  cards.children[index]?.classList.add('linked');
  return html('div', cards, more);
}

/** Paper has no buttons. This many presses of each "Show more" give 2,000 rows or 120 cards; the rest is counted. */
const PRINTED_PRESSES = 20;

window.addEventListener('beforeprint', () => {
  document.querySelectorAll('details').forEach((details) => details.setAttribute('open', ''));
  for (const more of document.querySelectorAll('button.more')) {
    for (let i = 0; i < PRINTED_PRESSES && !more.hasAttribute('hidden'); i++) {
      more.dispatchEvent(new Event('click'));
    }
  }
});
