// Draws each element that has a chart's data: see Chart.java.
(() => {
  'use strict';

  const style = getComputedStyle(document.body);
  const colour = name => style.getPropertyValue('--' + name.toLowerCase()).trim();
  const PALETTE = [colour('plain'), '#d9822b', colour('good'), '#8a56c2', '#1c9bb5', colour('bad'), '#7d8798', '#b59a00'];
  const MOST_SYMBOLS = 40;

  const finite = value => (Number.isFinite(value) ? value : null);
  const digits = (value, most) => value.toLocaleString('en-US', Math.abs(value) >= 10 ** most ? {maximumFractionDigits: 0} : {maximumSignificantDigits: most});
  const percent = value => digits(100 * value, 3) + '%';
  const UNITS = {
    NUMBER: value => digits(value, 5),
    CHANCE: percent,
    SHARE: percent,
    MILLISECONDS: value => digits(value, 3) + ' ms',
    SECONDS: value => digits(value, 4) + ' s',
  };
  const show = (unit, value) => (Number.isFinite(value) ? UNITS[unit](value) : '-');

  // ECharts takes a string from a formatter as HTML, so a tooltip is built as nodes of text.
  function tooltip(trigger, linesOf) {
    return {
      trigger,
      confine: true,
      textStyle: {fontSize: 12.5, color: colour('ink')},
      extraCssText: 'max-width: 420px; white-space: normal',
      formatter(target) {
        const box = document.createElement('div');
        box.className = 'tooltip';
        linesOf(target).forEach((line, index) => {
          box.appendChild(document.createElement(index ? 'div' : 'b')).textContent = line;
        });
        return box;
      },
    };
  }

  const legend = names => ({data: names, show: names.length > 1, type: 'scroll', top: 4, left: 0, itemWidth: 14, itemHeight: 9, icon: 'roundRect'});
  const quietAxis = {axisTick: {show: false}, axisLine: {show: false}, splitLine: {lineStyle: {color: colour('rule')}}};
  // Keys wrap rather than being cut, and leave more than half of a narrow chart to the data.
  const keyWidth = (chartWidth, most) => Math.min(most, Math.round(0.4 * chartWidth));
  const keyHeight = (labels, width) => 15 * Math.max(...labels.map(label => Math.ceil(8 * label.length / width)), 1);
  const keyAxis = (labels, width) => ({
    ...quietAxis, type: 'category', data: labels, inverse: true,
    axisLabel: {interval: 0, width, overflow: 'break', lineHeight: 14, fontFamily: style.fontFamily, color: colour('ink')},
  });

  function axis({name, unit, labels}, nameGap) {
    const common = {...quietAxis, name, nameLocation: 'middle', nameGap};
    return labels.length
      ? {...common, type: 'category', data: labels}
      : {...common, type: 'value', max: unit === 'CHANCE' ? 1 : undefined, axisLabel: {formatter: UNITS[unit], hideOverlap: true}};
  }

  function band(line, color) {
    const points = line.points.filter(point => [point.low, point.high].every(Number.isFinite));
    const outline = [...points.map(point => [point.x, point.low]), ...points.map(point => [point.x, point.high]).reverse()];
    return {
      type: 'custom', name: line.name, color, silent: true, clip: true, tooltip: {show: false}, data: outline,
      renderItem: ({dataIndex}, api) =>
        dataIndex ? null : {type: 'polygon', shape: {points: outline.map(api.coord)}, style: {fill: color, opacity: 0.16}},
    };
  }

  const SHAPES = {
    bars: ({labels, series}, width) => ({
      height: 64 + labels.length * Math.max(9 + 13 * series.length, keyHeight(labels, keyWidth(width, 230))),
      legend: legend(series.map(one => one.name)),
      grid: {left: 8, right: 56, top: 32, bottom: 4, containLabel: true},
      xAxis: axis({name: '', unit: 'NUMBER', labels: []}),
      yAxis: keyAxis(labels, keyWidth(width, 230)),
      tooltip: tooltip('axis', ([{dataIndex}]) => [
        labels[dataIndex], ...series.map(one => `${one.name}: ${show('NUMBER', one.values[dataIndex])}`)]),
      series: series.map(({name, tone, values}, index) => ({
        type: 'bar', name, data: values.map(finite), barGap: '8%', barCategoryGap: '28%',
        label: {show: true, position: 'right', fontSize: 10.5, color: colour('faint'), formatter: ({value}) => show('NUMBER', value)},
        color: tone === 'PLAIN' && index ? '#a9b4c6' : colour(tone),
      })),
    }),

    lines: ({x, y, lines, marks}) => ({
      height: 290,
      legend: legend(lines.map(line => line.name)),
      grid: {left: 80, right: 24, top: 44, bottom: 44},
      xAxis: axis(x, 28),
      yAxis: axis(y, 66),
      tooltip: tooltip('axis', targets => {
        const at = targets[0].value[0];
        const rows = lines.flatMap(({name, points}) => points.filter(point => point.x === at).map(point =>
          `${name}: ${show(y.unit, point.y)}` + (point.low === point.high ? '' : ` (${show(y.unit, point.low)} to ${show(y.unit, point.high)})`)));
        return [`${x.name} ${x.labels[at] ?? show(x.unit, at)}`, ...rows];
      }),
      series: lines.flatMap((line, index) => {
        const color = PALETTE[index % PALETTE.length];
        const markLine = {
          symbol: 'none', silent: true, lineStyle: {color: colour('faint')},
          data: marks.map(mark => ({xAxis: mark.x, label: {formatter: () => mark.label}})),
        };
        return [{
          type: 'line', name: line.name, color, symbol: 'circle', symbolSize: 6, showSymbol: line.points.length <= MOST_SYMBOLS,
          data: line.points.map(point => [point.x, finite(point.y)]), markLine: index ? undefined : markLine,
        }, band(line, color)];
      }),
    }),

    heatmap: ({across, rows, columns, tiles}, width) => {
      const most = tiles.reduce((largest, tile) => Math.max(largest, tile.count), 1);
      const shade = ({tone, count}) =>
        echarts.color.modifyAlpha(colour(tone), count ? (tone === 'BAD' ? 0.45 : 0.08) + 0.5 * count / most : 0.02);
      return {
        height: 56 + rows.length * Math.max(24, keyHeight(rows, keyWidth(width, 270))),
        grid: {left: 8, right: 8, top: 8, bottom: 24, containLabel: true},
        xAxis: axis({name: across, labels: columns}, 26),
        yAxis: keyAxis(rows, keyWidth(width, 270)),
        visualMap: {show: false, inRange: {opacity: 1}}, // A heat map must have one, though tiles bring their colour.
        tooltip: tooltip('item', ({dataIndex}) => [rows[tiles[dataIndex].row], tiles[dataIndex].detail]),
        series: [{
          type: 'heatmap', progressive: 0,
          label: {show: columns.length * (String(most).length + 1) <= width / 10, fontSize: 11, color: colour('ink')},
          itemStyle: {borderColor: 'white', borderWidth: 2},
          data: tiles.map(tile => ({value: [tile.column, tile.row, tile.count], itemStyle: {color: shade(tile)}})),
        }],
      };
    },
  };

  for (const element of document.querySelectorAll('[data-chart]')) {
    const {height, ...option} = SHAPES[element.dataset.shape](JSON.parse(element.dataset.chart), element.clientWidth);
    element.style.height = height + 'px';
    const chart = echarts.init(element, null, {renderer: 'svg'});
    chart.setOption({animation: false, textStyle: {fontFamily: style.fontFamily, color: colour('faint')}, ...option});
    new ResizeObserver(() => chart.resize()).observe(element);
  }
})();
