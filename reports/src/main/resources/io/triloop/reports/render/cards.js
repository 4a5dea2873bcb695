// A card: one chart with its caption, legend, controls and table. Text is only ever set as text.
const Cards = (() => {
  'use strict';

  const SVG = 'http://www.w3.org/2000/svg';
  const MARKS = { circle: 'M9.5 6a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0', rect: 'M10 3h6v6h-6z', triangle: 'M13 2l4 7.5h-8z', diamond: 'M13 2l4 4-4 4-4-4z' };
  const cards = new Map();

  function fill(node, attributes, children) {
    Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
    children.forEach(child => node.append(child));
    return node;
  }
  const element = (tag, attributes = {}, children = []) => fill(document.createElement(tag), attributes, children);
  const shape = (tag, attributes, children = []) => fill(document.createElementNS(SVG, tag), attributes, children);

  function button(content, pressed, action) {
    const node = element('button', pressed == null ? { type: 'button' } : { type: 'button', 'aria-pressed': pressed }, content);
    node.addEventListener('click', () => {
      if (pressed != null) node.setAttribute('aria-pressed', pressed = !pressed);
      action(pressed);
    });
    return node;
  }

  function tooltip(hits) {
    return element('div', { class: 'tip' }, hits.map(([trace, point]) => element('p', {}, [
      trace.name + ': ', element('b', {}, [point.text]),
      element('small', {}, [[point.at, point.interval, point.note].filter(Boolean).join(' · ')]),
    ])));
  }

  function tableOf(chart) {
    const rows = chart.traces.flatMap(trace => (trace.points ?? []).map(point => ({ trace, ...point })));
    const map = chart.kind === 'MAP';
    const columns = [
      [map ? 'Verdict' : chart.x.name, 'at'], [chart.title, map ? null : 'text', 'number'],
      [map ? 'Ratio' : 'Interval', 'interval', 'number'], ['Flags', 'note'],
    ].filter(([, key]) => rows.some(row => row[key]));
    const name = ({ name, href }) => href ? element('a', { href }, [name]) : name;
    return element('div', { class: 'table', tabindex: 0 }, [element('table', {}, [
      element('thead', {}, [element('tr', {}, [['Name'], ...columns].map(([heading, , look = '']) => element('th', { scope: 'col', class: look }, [heading])))]),
      element('tbody', {}, rows.map(row => element('tr', {}, [
        element('th', { scope: 'row' }, [name(row.trace)]),
        ...columns.map(([, key, look = '']) => element('td', { class: look }, [row[key] ?? ''])),
      ]))),
    ])]);
  }

  function swatch(chart, index) {
    const { symbol, dash } = Charts.lookOf(chart, index);
    const colour = `var(--${chart.traces[index].colour})`;
    return shape('svg', { viewBox: '0 0 26 12', 'aria-hidden': true }, [
      shape('path', { d: 'M0 6h26', style: `stroke:${colour}`, 'stroke-width': 2, 'stroke-dasharray': dash === 'solid' ? 'none' : dash.join(' ') }),
      ...(chart.kind === 'TIMELINE' ? [] : [shape('path', { d: MARKS[symbol], style: `fill:${colour}` })]),
    ]);
  }

  const hasLegend = chart => !['BARS', 'GROUPS', 'MAP'].includes(chart.kind);

  function subtitleOf(chart) {
    const flags = [...new Set(Charts.pointsOf(chart).flatMap(point => point.note?.split(', ') ?? []))].join(', ');
    const key = flags && chart.kind !== 'BARS' ? `${hasLegend(chart) ? 'ringed:' : '*'} ${flags}` : '';
    return [chart.subtitle, key].filter(Boolean).join('; ');
  }

  class Card {
    constructor(figure) {
      this.charts = JSON.parse(figure.querySelector('script').textContent).map(chart => ({ traces: [], ...chart }));
      this.subtitle = element('small');
      this.legend = element('div', { class: 'legend' });
      this.plot = element('div', { class: 'plot', role: 'img' });
      this.table = element('div');
      this.controls = [];
      this.caption = element('figcaption', {}, [element('div', {}, [this.heading()]), this.subtitle]);
      figure.append(this.caption, this.legend, this.plot, this.table);
      this.show(0);
    }

    heading() {
      if (this.charts.length === 1) return element('b', {}, [this.charts[0].title]);
      const select = element('select', { 'aria-label': 'Measure shown' }, this.charts.map(chart => element('option', {}, [chart.title])));
      select.addEventListener('change', () => { this.show(select.selectedIndex); this.draw(); });
      return select;
    }

    show(index) {
      const chart = this.chart = this.charts[index];
      this.view = { log: chart.y.log, hidden: new Set() };
      this.subtitle.textContent = subtitleOf(chart);
      this.plot.style.height = Charts.height(chart) + 'px';
      this.plot.setAttribute('aria-label', `Chart of ${chart.title}. The Table button gives its figures.`);
      this.table.replaceChildren();
      this.controls.forEach(control => control.remove());
      this.controls = [
        button(['Log'], this.view.log, on => { this.view.log = on; this.draw(); }),
        button(['Table'], false, on => this.table.replaceChildren(...(on ? [tableOf(chart)] : []))),
        button(['SVG'], null, () => this.save()),
      ].slice(chart.kind === 'MAP' ? 1 : 0);
      this.caption.append(...this.controls);
      this.legend.replaceChildren(...(hasLegend(chart) ? chart.traces : []).map((trace, i) =>
        button([swatch(chart, i), trace.name], true, on => { this.view.hidden[on ? 'delete' : 'add'](i); this.draw(); })));
    }

    draw(width = this.plot.clientWidth) {
      if (!width) return;
      const { option, pick } = Charts.option(this.chart, this.view, tooltip);
      const size = { width, height: Charts.height(this.chart) };
      this.canvas?.dispose();
      this.canvas = echarts.init(this.plot, null, { renderer: 'svg', ...size });
      this.canvas.setOption(option);
      this.canvas.on('click', hit => { if (matchMedia('(hover: hover)').matches && pick(hit)?.[0].href) location.assign(pick(hit)[0].href); });
      this.plot.querySelector('svg').setAttribute('viewBox', `0 0 ${size.width} ${size.height}`);
      this.width = width;
    }

    /** Draws the chart again with its title and legend inside, so that the file stands alone. */
    svg() {
      const { chart } = this;
      const { option } = Charts.option(chart, this.view, tooltip);
      const names = hasLegend(chart) ? chart.traces.filter((_, i) => !this.view.hidden.has(i)).map(trace => trace.name) : [];
      const width = 760;
      const legendWidth = names.reduce((sum, name) => sum + echarts.format.getTextRect(name, Charts.font(12)).width + 44, 0);
      const subtitle = Charts.label(subtitleOf(chart), { x: 20, y: 37, fill: Charts.css('muted'), width: width - 40, overflow: 'break', lineHeight: 16 });
      const heading = 40 + 16 * Math.max(1, Math.ceil(echarts.format.getTextRect(subtitle.style.text, Charts.font(12)).width / (width - 80)));
      const top = heading + 26 * Math.ceil(legendWidth / (0.75 * width));
      const { left, right, bottom } = option.grid;
      const holder = element('div');
      const copy = echarts.init(holder, null, { renderer: 'svg', width, height: Charts.height(chart) + top + 12 });
      copy.setOption({
        ...option,
        grid: { top: option.grid.top + top, bottom: bottom + 12, left: left + (chart.kind === 'GROUPS' ? 20 : 16), right: right + 16 },
        legend: { data: names, show: names.length > 0, top: heading, left: 16, textStyle: { color: Charts.css('ink') } },
        graphic: [
          { type: 'rect', z: -1, shape: { x: 0.5, y: 0.5, width: width - 1, height: copy.getHeight() - 1, r: 10 }, style: { fill: Charts.css('surface'), stroke: Charts.css('rule') } },
          Charts.label(chart.title, { x: 20, y: 14, font: Charts.font(15, 600) }),
          subtitle,
        ],
      });
      const root = holder.querySelector('svg');
      root.setAttribute('viewBox', `0 0 ${width} ${copy.getHeight()}`);
      root.removeAttribute('style');
      root.setAttribute('role', 'img');
      root.prepend(shape('title', {}, [chart.title]));
      const text = new XMLSerializer().serializeToString(root);
      copy.dispose();
      return text;
    }

    save() {
      const name = `${this.plot.closest('section').querySelector('h2').textContent} ${this.chart.title}`;
      const href = URL.createObjectURL(new Blob([this.svg()], { type: 'image/svg+xml' }));
      element('a', { href, download: name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-') + '.svg' }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    }
  }

  const cardOf = figure => cards.get(figure) ?? cards.set(figure, new Card(figure)).get(figure);

  // A chart is drawn when it nears the screen, and again when its width changes.
  const resized = new ResizeObserver(entries => requestAnimationFrame(() => entries.forEach(({ target }) => {
    const card = cardOf(target);
    if (card.plot.clientWidth !== card.width) card.draw();
  })));
  const nearing = new IntersectionObserver(entries => entries.filter(entry => entry.isIntersecting).forEach(({ target }) => {
    nearing.unobserve(target);
    resized.observe(target);
  }), { rootMargin: '800px' });

  return {
    /** Gives every card under a node its caption and its height, so that the page does not jump. */
    watch(root) {
      root.querySelectorAll('.card').forEach(figure => { cardOf(figure); nearing.observe(figure); });
    },
    /** Draws again what has been drawn, as the colours have changed. */
    redraw() {
      cards.forEach(card => card.canvas && card.draw());
    },
    /** Draws every chart that is not folded away, at one width. */
    drawAll(width) {
      cards.forEach((card, figure) => figure.isConnected && !figure.closest('details:not([open])') && card.draw(width));
    },
    of: cardOf,
  };
})();
