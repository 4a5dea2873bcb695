// The page around the charts: colour scheme, contents, links into folded detail, filter and print.
(() => {
  'use strict';

  const ROWS_AT_ONCE = 400;
  const PRINT_CHART_WIDTH = 420;
  const root = document.documentElement;
  const byId = id => document.getElementById(id);

  function setTheme(theme) {
    root.dataset.theme = theme;
    byId('theme').setAttribute('aria-pressed', theme === 'dark');
    Cards.redraw();
  }
  setTheme(root.dataset.theme);
  byId('theme').addEventListener('click', () => setTheme(root.dataset.theme === 'dark' ? 'light' : 'dark'));

  let screenTheme = null;
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', ({ matches }) => {
    if (!screenTheme) setTheme(matches ? 'dark' : 'light');
  });
  addEventListener('beforeprint', () => {
    screenTheme = root.dataset.theme;
    root.dataset.theme = 'light';
    Cards.drawAll(PRINT_CHART_WIDTH);
  });
  addEventListener('afterprint', () => {
    setTheme(screenTheme ?? root.dataset.theme);
    screenTheme = null;
  });

  byId('menu').addEventListener('click', ({ target }) => target.setAttribute('aria-expanded', target.getAttribute('aria-expanded') === 'false'));

  const reading = new IntersectionObserver(entries => entries.filter(entry => entry.isIntersecting).forEach(({ target }) => {
    for (const link of byId('contents').querySelectorAll('a')) {
      if (link.hash === '#' + target.id) link.setAttribute('aria-current', 'true'); else link.removeAttribute('aria-current');
    }
  }), { rootMargin: '-15% 0px -84% 0px' });

  function adopt(section) {
    reading.observe(section);
    Cards.watch(section);
  }
  document.querySelectorAll('section').forEach(adopt);

  // JMH's sections wait in templates, and enter the page a few hundred rows at a time.
  const suites = [...document.querySelectorAll('template[data-id]')].map(template => ({
    keywords: template.dataset.keywords.toLowerCase(),
    section: byId(template.dataset.id) ?? template.content.firstElementChild,
  }));
  const weight = section => 10 + section.querySelectorAll('tbody tr').length;
  let allowance = ROWS_AT_ONCE;

  function showSuites() {
    const words = byId('filter').value.toLowerCase().split(/\s+/);
    const matching = suites.filter(suite => words.every(word => suite.keywords.includes(word)));
    let rows = 0;
    const shown = matching.map(suite => suite.section).filter(section =>
      rows < allowance && (rows += weight(section)));
    byId('suites').replaceChildren(...shown);
    shown.forEach(adopt);
    byId('more').hidden = shown.length === matching.length;
    byId('matches').textContent = shown.length === suites.length ? '' : `Showing ${shown.length} of ${suites.length} groups`;
    const contents = byId('contents');
    contents.querySelectorAll('.suite').forEach(link => link.remove());
    contents.querySelector('a[href="#jmh"]').after(...shown.map(section => Object.assign(
      document.createElement('a'), { className: 'suite', href: '#' + section.id, textContent: section.querySelector('h2').textContent })));
  }
  if (suites.length) {
    showSuites();
    byId('filter').addEventListener('input', () => { allowance = ROWS_AT_ONCE; showSuites(); });
    byId('more').addEventListener('click', () => { allowance += ROWS_AT_ONCE; showSuites(); });
  }

  function reveal(hash) {
    const wanted = suites.findIndex(suite => '#' + suite.section.id === hash);
    if (wanted >= 0 && !suites[wanted].section.isConnected) {
      byId('filter').value = '';
      allowance = suites.slice(0, wanted + 1).reduce((rows, suite) => rows + weight(suite.section), 0);
      showSuites();
    }
    const target = byId(hash.slice(1));
    for (let fold = target?.closest('details'); fold; fold = fold.parentElement.closest('details')) fold.open = true;
    target?.scrollIntoView();
  }
  reveal(location.hash);
  addEventListener('hashchange', () => reveal(location.hash));
  // A second click on a link changes no hash, though the reader may have closed its target since.
  addEventListener('click', ({ target }) => {
    if (location.hash && target.closest('a')?.hash === location.hash) reveal(location.hash);
  });
})();
