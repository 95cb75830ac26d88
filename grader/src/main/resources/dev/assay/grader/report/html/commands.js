// Commands for the reader's shell.

/**
 * @return {!Promise<boolean>} whether the element's text is now on the clipboard; if not, it is left selected
 * @suppress {deprecated}
 */
async function copyText(/** !Element */ element) {
  try {
    await navigator.clipboard.writeText(element.textContent);
    return true;
  } catch (error) {
    // A page that is served without TLS, or shown in a frame, has no access to that interface.
    window.getSelection().selectAllChildren(element);
    return document.execCommand('copy');
  }
}

/** @return {!HTMLElement} a command that Tab reaches, with a Copy button */
function commandBox(/** string */ command) {
  const text = html('pre.command', {tabindex: 0}, command);
  const button = html('button.copy', {type: 'button', 'aria-live': 'polite'}, 'Copy');
  button.addEventListener('click', async () => {
    button.textContent = await copyText(text) ? 'Copied' : 'Press Ctrl+C';
  });
  button.addEventListener('blur', () => refill(button, 'Copy'));
  return html('div.command-box', text, button);
}

/** Gives a Copy button to each `pre.command` that Java wrote into the page. */
function addCopyButtons() {
  document.querySelectorAll(':not(.command-box) > pre.command').forEach((text) => text.replaceWith(commandBox(text.textContent)));
}
