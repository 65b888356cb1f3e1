'use strict';
// Text from the report only ever goes into text nodes and attributes.
const byId = id => document.getElementById(id);
const {words, report} = JSON.parse(byId('data').textContent);
const cellsById = new Map([...report.cells, ...report.references ].map(cell => [cell.id, cell]));
const filters = byId('filters');
const MARKS = {
  'match' : [ '', 'same as the reference' ],
  'diverged' : [ 'X', 'diverged' ],
  'known' : [ 'x', 'expected, or in the baseline' ],
  'compiler-crash' : [ 'C', 'the compiler crashed' ],
  'build-error' : [ 'E', 'does not build' ],
  'skipped' : [ '-', 'skipped, so not tested' ],
};

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className)
    element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

const distinct = values => [...new Set(values)];
const markOf = cell => cell.expected || cell.baselined ? 'known' : cell.status;
const variantOf = cell =>
    cell.matrix_flags.join(' ') + (cell.vector_bits ? ` at ${cell.vector_bits} bits` : '');
const nameOf = cell => `${cell.compiler}/${cell.target} ${variantOf(cell)}`;
const verdictOf = one => one.verdict + (one.kind ? ` (${one.kind})` : '') +
                         (one.location?.function ? ` in ${one.location.function}` : '');
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const rowOf = (tag, ...texts) => make('tr', '', ...texts.map(text => make(tag, '', text)));

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items)
    (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))).push(item);
  return groups;
}

function commandsBlock(title, commands) {
  if (commands.length === 0)
    return null;
  const text = make('pre', '', commands.join('\n'));
  const button = make('button', '', 'Copy');
  button.onclick = () => {
    getSelection().selectAllChildren(text);
    // Only secure origins have navigator.clipboard, and CI servers often serve plain HTTP.
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
  };
  return make('div', '', make('h3', '', title), make('div', 'commands', text, button));
}

function differenceBlock(cell, difference = cell.difference) {
  const reference = cellsById.get(cell.reference);
  const rival = cellsById.get(cell.rival_reference);
  const [right, wrong] = rival ? [ rival, reference ] : [ reference, cell ];
  const block = make('div', '');
  if (cell.reason)
    block.append(make('pre', '', cell.reason));
  if (cell.difference) {
    const lanes = make('table', 'lanes', rowOf('th', '', nameOf(right), nameOf(wrong)));
    for (const value of difference.first)
      lanes.append(make('tr', '', make('td', '', value.place), make('td', 'good', value.expected),
                        make('td', 'bad', value.actual)));
    block.append(make('p', '', difference.summary), lanes);
    if (difference.test_output)
      block.append(make('h3', '', 'The test says'), make('pre', '', difference.test_output));
    else if (difference.stderr)
      block.append(make('h3', '', 'On standard error'), make('pre', '', difference.stderr));
  }
  return make('div', '', block, commandsBlock('To see it', wrong.commands),
              cell.difference && commandsBlock('To compare', right.commands));
}

function sourceBlock(source, location) {
  if (source.missing)
    return make('p', 'faint', `The source is not shown: ${source.missing}`);
  const text = make('pre', 'source');
  source.lines.forEach((line, i) => {
    const element = make('span', source.first + i === location?.line ? 'marked' : '', line + '\n');
    element.dataset.line = source.first + i;
    text.append(element);
  });
  const part = source.lines.length < source.of
                   ? `, lines ${source.first} to ${source.first + source.lines.length - 1}`
                   : '';
  return make('div', '', make('h3', '', source.file + part), text);
}

function evidenceBlock(evidence) {
  if (evidence.length === 0)
    return null;
  const table = make('table', 'evidence');
  for (const one of evidence)
    table.append(rowOf('td', one.check, one.result.replaceAll('-', ' '),
                       one.message + (one.location ? ` (${one.location.file}:${one.location.line})` : '')));
  return make('div', '', make('h3', '', 'Evidence'), table,
              evidence[0].result === 'witness' && commandsBlock('To see the witness', evidence[0].commands));
}

function findingBody(finding, said) {
  const mostListed = 30;
  const example = cellsById.get(finding.example);
  const names = finding.cells.slice(0, mostListed).map(id => nameOf(cellsById.get(id)));
  if (finding.cells.length > mostListed)
    names.push(`and ${finding.cells.length - mostListed} more`);
  return make('div', '', make('p', '', said.meaning),
              ...finding.new.map(text => make('p', 'bad', `Not in the baseline: ${text}`)),
              finding.tests.length > 0 && make('p', '', make('b', '', 'Tests: '), finding.tests.join(', ')),
              finding.mend && make('p', '', make('b', '', 'Usual fix: '), finding.mend),
              sourceBlock(said.source, finding.location), make('h3', '', `With ${nameOf(example)}`),
              differenceBlock(example, finding.difference), evidenceBlock(finding.evidence),
              finding.also_found.length > 0 &&
                  listUnder('Also found, but not shown to cause this difference',
                            finding.also_found.map(
                                one => `${one.location.file}:${one.location.line}: ${one.message}`),
                            'p', 'h3'),
              make('h3', '', counted(finding.cells.length, 'cell')), make('pre', '', names.join('\n')));
}

/** The body is built when it is first opened, for there may be thousands. */
function findingEntry(finding, index) {
  const said = words.findings[index];
  const element = make('details', '',
                       make('summary', '', make('b', finding.fails ? 'bad' : '', verdictOf(finding)),
                            make('code', '', finding.kernel), make('span', 'faint', [
                              counted(finding.cells.length, 'cell'), said.excuse, finding.id
                            ].filter(Boolean).join(' · '))));
  const fill = () => element.childElementCount === 1 && element.append(findingBody(finding, said));
  element.ontoggle = fill;
  const open = () => {
    fill();
    element.open = true;
  };
  return {finding, element, open};
}

function showCell(cell, square) {
  document.querySelector('i.chosen')?.classList.remove('chosen');
  square.classList.add('chosen');
  const links = entries.filter(entry => entry.finding.cells.includes(cell.id)).map(entry => {
    const link = make('button', '', `Show the finding: ${verdictOf(entry.finding)}`);
    link.onclick = () => {
      entry.open();
      entry.element.scrollIntoView();
    };
    return link;
  });
  byId('cell').replaceChildren(
      make('div', '', make('h3', '', `${cell.kernel} with ${nameOf(cell)}: ${MARKS[markOf(cell)][1]}`),
           ...links, differenceBlock(cell)));
  byId('cell').scrollIntoView({block : 'nearest'});
}

function heatMap(target, cells) {
  const step = 20;
  const columns = new Map();
  const head = make('div', 'head');
  for (const [compiler, own] of groupBy(cells, cell => cell.compiler))
    distinct(own.map(variantOf)).forEach((variant, i) => {
      columns.set(`${compiler} ${variant}`, columns.size);
      head.append(Object.assign(make('span', i === 0 ? 'first' : '', `${compiler} ${variant}`),
                                {title : `${compiler} ${variant}`}));
    });
  const map = make('div', 'map', head);
  map.style.setProperty('--columns', columns.size);
  const rows = [...groupBy(cells, cell => cell.kernel) ].map(([ kernel, own ]) => {
    const element = make('div', 'row', Object.assign(make('b', '', kernel), {title : kernel}));
    const columnOf = cell => columns.get(`${cell.compiler} ${variantOf(cell)}`);
    let next = 0;
    const squares = own.sort((a, b) => columnOf(a) - columnOf(b)).map(cell => {
      const square = make('i', markOf(cell), MARKS[markOf(cell)][0]);
      square.title = `${nameOf(cell)}: ${MARKS[markOf(cell)][1]}`;
      // Not positioned, for a layer for each square makes filtering slow.
      if (columnOf(cell) > next)
        square.style.marginLeft = `${(columnOf(cell) - next) * step + 1}px`;
      next = columnOf(cell) + 1;
      square.onclick = () => showCell(cell, square);
      element.append(square);
      return {cell, square, searched : `${kernel} ${nameOf(cell)}`.toLowerCase()};
    });
    map.append(element);
    return {element, squares};
  });
  return {element : make('section', '', make('h3', '', target), map), rows};
}

function applyFilters() {
  const wanted = Object.fromEntries(new FormData(filters));
  const terms = wanted.text.toLowerCase().split(/\s+/);
  const fields = [ 'status', 'verdict', 'compiler', 'target' ].filter(field => wanted[field]);
  const shown = new Set();
  const hideUnless = (element, isShown) => {
    if (element.hidden === isShown)
      element.hidden = !isShown;
  };
  for (const map of maps) {
    const before = shown.size;
    for (const row of map.rows) {
      const fits =
          row.squares.map(({cell, searched}) => fields.every(field => cell[field] === wanted[field]) &&
                                                terms.every(term => searched.includes(term)));
      hideUnless(row.element, fits.includes(true));
      if (!row.element.hidden)
        row.squares.forEach(({cell, square}, i) =>
                                square.classList.toggle('out', !fits[i]) || shown.add(cell.id));
    }
    hideUnless(map.element, shown.size > before);
  }
  for (const {finding, element} of entries)
    hideUnless(element, finding.cells.some(id => shown.has(id)));
  const findings = entries.filter(entry => !entry.element.hidden).length;
  byId('shown').value = `${shown.size} of ${counted(report.cells.length, 'cell')}, ${findings} of ${
      counted(entries.length, 'finding')}`;
}

function listUnder(title, texts, tag = 'p', heading = 'h2') {
  const section = make('section', '', make(heading, '', title));
  for (const text of texts)
    section.append(make(tag, '', text));
  return texts.length > 0 ? section : '';
}

function showRemarks() {
  const skipped = groupBy(report.cells.filter(cell => cell.status === 'skipped'), cell => cell.reason);
  const gone = (report.baseline?.gone ??
                []).map(one => `${one.kernel}: ${verdictOf(one)} with ${one.family} on ${one.target}`);
  byId('errors').append(listUnder('Errors', report.errors, 'pre'));
  byId('remarks').append(
      listUnder('Skipped, so not tested',
                [...skipped ].map(([ reason, cells ]) => `${counted(cells.length, 'cell')}: ${reason}`)),
      listUnder('In the baseline, but no longer found', gone), listUnder('Notes', report.notes),
      listUnder('Compilers', report.toolchains.map(one => `${one.id}: ${one.family} ${one.version}`)));
}

function setUpFilters() {
  for (const field of ['status', 'verdict', 'compiler', 'target'])
    filters.elements[field].append(new Option(`Any ${field}`, ''),
                                   ...distinct(report.cells.map(cell => cell[field]))
                                       .filter(Boolean)
                                       .map(value => new Option(value, value)));
  filters.oninput = applyFilters;
  filters.onreset = () => setTimeout(applyFilters);
  filters.onsubmit = () => false;
  applyFilters();
}

document.title = `wrongcode: ${words.result}`;
byId('result').textContent = document.title;
byId('result').className = words.result.startsWith('PASSED') ? 'good' : 'bad';
byId('tally').textContent = words.tally;
for (const mark of distinct(report.cells.map(markOf)))
  byId('legend').append(make('span', '', make('i', mark, MARKS[mark][0]), MARKS[mark][1]));
const longestName = report.kernels.reduce((most, one) => Math.max(most, one.kernel.length), 0);
byId('matrix').style.setProperty('--letters', longestName);
const maps =
    [...groupBy(report.cells, cell => cell.target) ].map(([ target, cells ]) => heatMap(target, cells));
byId('matrix').append(...maps.map(map => map.element));
const entries = report.findings.map(findingEntry).sort((a, b) => b.finding.fails - a.finding.fails);
for (const entry of entries)
  byId('findings').append(entry.element);
if (entries.length === 0)
  byId('findings').append(make('p', 'faint', 'None.'));
entries.slice(0, 3).filter(entry => entry.finding.fails).forEach(entry => entry.open());
showRemarks();
setUpFilters();
