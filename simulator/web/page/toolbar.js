// The buttons above the case. Whatever is done with one, the keys then go back to the game.
import { copy, element, onClick, say } from './dom.js';

const focusGame = () => element('leds').focus({ preventScroll: true });

async function share() {
  const url = location.href;
  if (navigator.share && matchMedia('(pointer: coarse)').matches) {
    const refusal = await navigator.share({ title: document.title, url }).catch((error) => error);
    if (!refusal || refusal.name === 'AbortError') return;
  }
  if (await copy(url)) say('Copied a link to this game and panel.');
  else prompt('A link to this game and panel:', url);
}

/** A list tells nobody that it has closed, but while it is open it keeps its keys to itself. */
function wirePanelList() {
  const list = element('panels');
  let pointed = false;
  let lastKey = '';
  list.addEventListener('pointerdown', () => {
    pointed = true;
  });
  list.addEventListener('blur', () => {
    pointed = false;
  });
  list.addEventListener('change', () => pointed && focusGame());
  list.addEventListener('keydown', ({ key }) => {
    lastKey = key;
    if (pointed || key === 'Escape') focusGame();
  });
  list.addEventListener('keyup', ({ key }) => {
    if (key !== lastKey && ['Enter', 'Escape'].includes(key)) focusGame();
    lastKey = '';
  });
}

/** @param {any} machine */
export function wireToolbar(machine) {
  wirePanelList();
  element('panels').addEventListener('pointerdown', () => machine.look_away());
  onClick('pause', () => machine.pause());
  onClick('sound', () => machine.switch_sound());
  onClick('share', () => {
    machine.look_away();
    share();
  });
  element('full').hidden = !document.fullscreenEnabled;
  onClick('full', () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen().catch(() => say('The browser refused.'));
  });
  for (const dialog of document.querySelectorAll('dialog')) {
    onClick(`show-${dialog.id}`, () => {
      machine.look_away();
      dialog.showModal();
    });
    dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
    dialog.addEventListener('close', focusGame);
  }
  // After a pointer, that is. A keyboard keeps its place.
  addEventListener('click', ({ detail, target }) => {
    if (detail && !(target instanceof Element && target.closest('label, select, dialog')))
      focusGame();
  });
  focusGame();
}
