// A plain script, because a browser runs no module on a page that was opened as a file.
{
  /** @param {string} text */
  const fail = (text) => {
    document.body.classList.add('failed');
    /** @type {HTMLElement} */ (document.getElementById('status')).textContent = text;
  };
  if (location.protocol === 'file:') {
    fail(
      'A browser will not run this page from a file. Put its folder on any web host, or run ' +
        '"python -m http.server" in the folder and open http://localhost:8000.',
    );
  } else {
    import('./main.js').catch((error) =>
      fail(
        `Dotcade could not start (${error.message}). It needs every file of its folder, ` +
          'and a browser from 2023 or later.',
      ),
    );
  }
}
