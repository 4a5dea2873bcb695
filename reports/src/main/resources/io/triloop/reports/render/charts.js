// Turns a chart's data into ECharts options. Users' text reaches ECharts only through functions and
// graphic elements, never through its string templates or HTML.
const Charts = (() => {
  'use strict';

  const BAR_ROW = 44;
  const GROUP = { heading: 28, row: 18 };
  const MOST_MARKS = 200;
  const SYMBOLS = ['circle', 'rect', 'triangle', 'diamond'];
  const DASHES = ['solid', [7, 4], [2, 3], [9, 3, 2, 3]];

  const css = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();
  const font = (size, weight = 400) => `${weight} ${size}px ${css('font')}`;
  const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });
  const tick = value => compact.format(value).replace('K', 'k');
  const pointsOf = chart => (chart.traces ?? []).flatMap(trace => trace.points ?? []);
  const label = (text, style) => ({ type: 'text', silent: true, style: { text, font: font(12), fill: css('ink'), ...style } });

  /** Each trace has its own mark, and those of one colour their own dashes too. */
  function lookOf(chart, index) {
    const colour = chart.traces[index].colour;
    const nth = chart.traces.slice(0, index).filter(trace => trace.colour === colour).length;
    return { colour: css(colour), symbol: SYMBOLS[index % SYMBOLS.length], dash: DASHES[nth % DASHES.length] };
  }

  function axis(name, log) {
    return {
      type: log ? 'log' : 'value', name, nameLocation: 'middle', nameGap: 26, splitNumber: log ? 6 : 4,
      nameTextStyle: { color: css('muted'), fontSize: 11 },
      axisLabel: { color: css('muted'), fontSize: 11, formatter: tick, hideOverlap: true },
      axisLine: { show: false }, axisTick: { show: false },
      splitLine: { lineStyle: { color: css('rule') } },
    };
  }

  const baseAxis = (name, log) => ({
    ...axis(name, log), splitLine: { show: false }, axisTick: { show: true },
    axisLine: { show: true, onZero: false, lineStyle: { color: css('muted') } },
  });

  function whisker([x1, y1], [x2, y2], stroke) {
    const [dx, dy] = y1 === y2 ? [0, 4] : [3, 0];
    const line = (a, b, c, d) => ({ type: 'line', silent: true, shape: { x1: a, y1: b, x2: c, y2: d }, style: { stroke, lineWidth: 1.25 } });
    return [line(x1, y1, x2, y2), line(x1 - dx, y1 - dy, x1 + dx, y1 + dy), line(x2 - dx, y2 - dy, x2 + dx, y2 + dy)];
  }

  const drawable = (value, log) => value != null && (!log || value > 0);
  const widthOf = (text, weight) => echarts.format.getTextRect(text, font(12, weight)).width;
  const cut = { overflow: 'truncate', ellipsis: '…' };

  /** Few rounds can give an interval far longer than any bar, which must not flatten the bars. */
  function reach(points, log) {
    const seen = points.flatMap(point => [point.y, ...(point.samples ?? [])]).filter(value => drawable(value, log));
    if (!seen.length) return [1, 1];
    const [least, most] = [seen.reduce((a, b) => Math.min(a, b)), seen.reduce((a, b) => Math.max(a, b))];
    const highest = points.reduce((a, point) => Math.max(a, point.high ?? a), most);
    return [least, most > 0 ? Math.min(highest, most * (log ? 10 : 1.5)) : highest];
  }

  /** A bar with its interval. A logarithmic axis has no zero to start at, so there it is a disc. */
  function bar({ colour, points: [point] }, y, log, coordSys, api) {
    const end = coordSys.x + coordSys.width;
    const x = value => drawable(value, log) ? Math.min(end, Math.max(coordSys.x, api.coord([value, 0])[0])) : coordSys.x;
    const style = { fill: css(colour) };
    const parts = [{ type: 'rect', shape: { x: coordSys.x, y: y - 6, width: coordSys.width, height: 12, r: 2 }, style: { fill: css('sunken') } }];
    if (!drawable(point.y, log)) return parts;
    parts.push(log
      ? { type: 'circle', shape: { cx: x(point.y), cy: y, r: 6 }, style }
      : { type: 'rect', shape: { x: x(0), y: y - 6, width: x(point.y) - x(0), height: 12, r: 2 }, style });
    if (point.high != null) {
      const [line, lowCap, highCap] = whisker([x(point.low), y], [x(point.high), y], css('ink'));
      const arrow = { type: 'polygon', silent: true, shape: { points: [[end - 5, y - 3.5], [end + 1, y], [end - 5, y + 3.5]] }, style: { fill: css('ink') } };
      parts.push(line, lowCap, api.coord([point.high, 0])[0] > end + 0.5 ? arrow : highCap);
    }
    for (const sample of point.samples?.length > 1 ? point.samples : []) {
      if (drawable(sample, log)) parts.push({ type: 'circle', silent: true, shape: { cx: x(sample), cy: y + 9.5, r: 1.75 }, style: { ...style, opacity: 0.7 } });
    }
    return parts;
  }

  /** Bars along one axis. `draw` gives the shapes of the nth. */
  function barChart(chart, log, grid, draw) {
    const range = reach(pointsOf(chart), log);
    const renderItem = ({ dataIndex, coordSys }, api) => ({ type: 'group', children: draw(dataIndex, coordSys, api) });
    return {
      grid: { ...grid, bottom: 42 },
      xAxis: baseAxis(chart.y.name, log),
      yAxis: { type: 'value', show: false, min: 0, max: 1 },
      series: [{ type: 'custom', renderItem, encode: { x: [0, 1], y: 2 }, data: chart.traces.map(() => [...range, 0]) }],
      pick: ({ dataIndex }) => [chart.traces[dataIndex], chart.traces[dataIndex].points[0]],
    };
  }

  const valueStyle = point => ({ align: 'right', font: font(12, 600), fill: css(point.note ? 'warn' : 'ink') });

  function bars(chart, log) {
    return barChart(chart, log, { left: log ? 12 : 4, right: 12, top: 6 }, (index, coordSys, api) => {
      const trace = chart.traces[index];
      const point = trace.points[0];
      const y = coordSys.y + (index + 1) * BAR_ROW - 17;
      const text = point.note ? `${point.text} · ${point.note}` : point.text;
      const valueWidth = Math.min(widthOf(text, 600), Math.max(0.65 * coordSys.width, coordSys.width - widthOf(trace.name) - 20));
      const above = { ...cut, y: y - 9, verticalAlign: 'bottom' };
      return [
        ...bar(trace, y, log, coordSys, api),
        label(trace.name, { ...above, x: coordSys.x, width: coordSys.width - valueWidth - 12 }),
        label(text, { ...above, ...valueStyle(point), x: coordSys.x + coordSys.width, width: valueWidth + 8 }),
      ];
    });
  }

  function groups(chart, log) {
    const textOf = point => point.text + (point.note ? ' *' : '');
    const left = 12 + Math.min(110, Math.max(...chart.traces.map(trace => widthOf(trace.name))));
    const right = 14 + Math.max(...pointsOf(chart).map(point => widthOf(textOf(point), 600)));
    return barChart(chart, log, { left, right, top: 0 }, (index, coordSys, api) => {
      const trace = chart.traces[index];
      const point = trace.points[0];
      const y = coordSys.y + (point.x + 1) * GROUP.heading + (index + 0.5) * GROUP.row;
      const beside = { y, verticalAlign: 'middle' };
      const opensGroup = chart.traces[index - 1]?.points[0].x !== point.x;
      return [
        ...bar(trace, y, log, coordSys, api),
        label(trace.name, { ...beside, ...cut, x: coordSys.x - left, width: left - 2, fill: css('muted') }),
        label(textOf(point), { ...beside, ...valueStyle(point), x: coordSys.x + coordSys.width + right - 2 }),
        ...(opensGroup ? [label(chart.x.categories[point.x], { ...beside, ...cut, y: y - GROUP.row, x: coordSys.x - left, width: left + coordSys.width + right, font: font(12, 600) })] : []),
      ];
    });
  }

  /** The title says the rest. */
  const unitIfLong = name => widthOf(name) > 230 ? name.match(/\(([^(]*)\)$/)?.[1] ?? name : name;

  /** On this axis each further nine of a percentile takes the same room. */
  const nines = percentile => -Math.log10(1 - percentile / 100);

  function curves(chart, log, hidden) {
    const spectrum = chart.kind === 'SPECTRUM';
    const x = point => spectrum ? nines(point.x) : point.x;
    const y = value => drawable(value, log) ? value : null;
    const [, top] = reach(pointsOf(chart), log);
    const series = [];
    const lines = new Map();
    chart.traces.forEach((trace, index) => {
      if (hidden.has(index)) return;
      const { colour, symbol, dash } = lookOf(chart, index);
      const points = trace.points ?? [];
      const marked = points.length <= MOST_MARKS ? points : [];
      lines.set(series.length, trace);
      series.push({
        type: 'line', name: trace.name, data: points.map(point => [x(point), y(point.y)]),
        symbol, symbolSize: symbol === 'rect' ? 6 : 7, showSymbol: chart.kind === 'TIMELINE' ? points.length < 2 : points.length <= MOST_MARKS,
        itemStyle: { color: colour }, lineStyle: { width: 2, type: dash }, emphasis: { lineStyle: { width: 2 } }, z: 4,
      });
      const quiet = { silent: true, tooltip: { show: false } };
      const dots = marked.flatMap(point => point.samples?.length > 1 ? point.samples.map(sample => [x(point), y(sample)]) : []);
      series.push({ ...quiet, type: 'scatter', data: dots, symbolSize: 4, itemStyle: { color: colour, opacity: 0.35 } });
      const flagged = marked.filter(point => point.note).map(point => [x(point), y(point.y)]);
      series.push({ ...quiet, type: 'scatter', data: flagged, symbolSize: 14, itemStyle: { color: 'transparent', borderColor: css('warn'), borderWidth: 1 } });
      series.push({
        ...quiet, type: 'custom', clip: true, encode: { x: 0, y: [1, 3] },
        data: marked.filter(point => y(point.high) != null).map(point => [x(point), point.low > 0 ? point.low : log ? point.y / 10 : 0, point.high, Math.min(top, point.high)]),
        renderItem: (_, api) => ({ type: 'group', children: whisker(api.coord([api.value(0), api.value(1)]), api.coord([api.value(0), api.value(2)]), colour) }),
      });
    });
    if (chart.target) series.push(targetLine(chart));
    const xAxis = baseAxis(chart.x.name, chart.x.log);
    // Left to itself, ECharts takes 1000 for a shade under its decade, and starts at 100.
    if (chart.x.log) xAxis.min = ({ min }) => 10 ** Math.floor(Math.log10(min) + 1e-9);
    if (spectrum) {
      Object.assign(xAxis, { min: 0, max: Math.max(1, Math.ceil(Math.max(...pointsOf(chart).map(x)) - 1e-6)), interval: 1 });
      xAxis.axisLabel.formatter = n => n === 0 ? 'min' : 'p' + (100 - 10 ** (2 - n)).toFixed(Math.max(0, n - 2));
    }
    return {
      grid: { left: 58, right: 22, top: 14, bottom: 42 },
      xAxis, yAxis: { ...axis(unitIfLong(chart.y.name), log), nameGap: 44 }, series,
      pick: ({ seriesIndex, dataIndex }) => lines.has(seriesIndex) ? [lines.get(seriesIndex), lines.get(seriesIndex).points[dataIndex]] : null,
    };
  }

  /** Its one invisible point keeps the target within the axis. */
  function targetLine(chart) {
    return {
      type: 'scatter', silent: true, tooltip: { show: false }, symbolSize: 0, data: [[pointsOf(chart)[0].x, chart.target.y]],
      markLine: {
        symbol: 'none', silent: true, precision: 6, data: [{ yAxis: chart.target.y }],
        lineStyle: { color: css('ink'), type: [4, 4], width: 1 },
        label: { position: 'insideStartTop', color: css('ink'), fontSize: 11, formatter: () => chart.target.label },
      },
    };
  }

  function map(chart) {
    const categories = ({ name, categories: data }) => ({
      ...axis(name), type: 'category', data, splitLine: { show: false }, axisLabel: { color: css('muted'), fontSize: 11, interval: 0 },
    });
    const renderItem = ({ dataIndex }, api) => {
      const { colour, points: [point] } = chart.traces[dataIndex];
      const [x, y] = api.coord([point.x, point.y]);
      const [width, height] = api.size([1, 1]).map(size => size - 4);
      const led = colour !== 'neutral';
      const middle = { ...cut, x, width: width - 2, align: 'center', verticalAlign: 'middle' };
      const ratio = width > 120 ? point.interval?.split(' [')[0] ?? '' : '';
      return { type: 'group', children: [
        { type: 'rect', shape: { x: x - width / 2, y: y - height / 2, width, height, r: 5 },
          style: { fill: led ? echarts.color.modifyAlpha(css(colour), 0.3) : css('sunken'), stroke: led ? css(colour) : undefined } },
        label(point.text + (point.note ? ' *' : ''), { ...middle, y: ratio ? y - 7 : y, font: font(width < 84 ? 10 : 12, led ? 600 : 400) }),
        label(ratio, { ...middle, y: y + 9, font: font(10.5), fill: css(led ? 'ink' : 'muted') }),
      ] };
    };
    return {
      grid: { left: 68, right: 2, top: 10, bottom: 42 },
      xAxis: categories(chart.x), yAxis: { ...categories(chart.y), nameGap: 54 },
      series: [{ type: 'custom', renderItem, data: pointsOf(chart).map(point => [point.x, point.y]) }],
      pick: ({ dataIndex }) => [chart.traces[dataIndex], chart.traces[dataIndex].points[0]],
    };
  }

  function height(chart) {
    if (chart.kind === 'BARS') return chart.traces.length * BAR_ROW + 48;
    if (chart.kind === 'GROUPS') return chart.x.categories.length * GROUP.heading + chart.traces.length * GROUP.row + 50;
    return chart.kind === 'MAP' ? chart.y.categories.length * 50 + 52 : 260;
  }

  /** `describe` makes a tooltip's element from pairs of a trace and a point. */
  function option(chart, { log, hidden }, describe) {
    const draw = { BARS: bars, GROUPS: groups, MAP: map }[chart.kind] ?? curves;
    const { pick, ...drawn } = draw(chart, log, hidden);
    const tooltip = {
      trigger: draw === curves ? 'axis' : 'item', confine: true, transitionDuration: 0,
      backgroundColor: css('surface'), borderColor: css('rule'), textStyle: { color: css('ink'), fontSize: 12, fontFamily: css('font') },
      formatter: hits => describe([hits].flat().map(pick).filter(Boolean)),
    };
    return { pick, option: { ...drawn, tooltip, animation: false, textStyle: { fontFamily: css('font') } } };
  }

  return { css, font, height, label, lookOf, option, pointsOf };
})();
