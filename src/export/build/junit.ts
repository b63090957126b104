import { shortened } from '../../analysis/wording';
import { at, grouped } from '../../core/lists';
import { outgoing } from '../../text/safety/outgoing';
import { shownFaults, shownName } from '../row-faults';
import { gateMessage, UNFINISHED } from './gate-result';
import { metricNames, shownGates, type Outcome, type Showing } from './outcome';

interface Case {
  name: string;
  /** `system-out` is a remark on a case that passes. */
  end?: 'failure' | 'error' | 'skipped' | 'system-out';
  message?: string;
}

type Suite = [name: string, cases: Case[]];

const xml = (text: string): string =>
  text.replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd').replace(/[<>&"\n]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function countsOf(cases: readonly Case[]): string {
  const ending = (end: Case['end']): number => cases.filter((one) => one.end === end).length;
  return `tests="${cases.length}" failures="${ending('failure')}" errors="${ending('error')}" skipped="${ending('skipped')}"`;
}

/** GitLab keeps only one of the cases that share a name. */
function distinct(names: readonly string[]): string[] {
  const [taken, uses] = [new Set<string>(), new Map<string, number>()];
  return names.map((name) => {
    let own = name;
    while (taken.has(own)) {
      const use = (uses.get(name) ?? 1) + 1;
      uses.set(name, use);
      own = `${name} (${use})`;
    }
    taken.add(own);
    return own;
  });
}

function caseXml(suite: string, { name, end, message = '' }: Case): string {
  const headline = end === 'system-out' ? '' : ` message="${xml(shortened(message, 200))}"`;
  const inner = end ? `<${end}${headline}>${xml(message)}</${end}>` : '';
  return `    <testcase classname="${xml(suite)}" name="${xml(name)}">${inner}</testcase>`;
}

/** A suite for the gates, and one for each metric with a case for each row. A row fails only where it fails a gate. */
export function asJunit(outcome: Outcome, showing: Showing): string {
  const [{ run, rows }, { withText }] = [outcome.results, showing];
  const [out, nameOf] = [(text: string): string => outgoing(text, showing), metricNames(outcome, showing)];
  const rowNames = distinct(
    rows.map(({ sample }, index) =>
      withText ? out(Object.values(shownName(sample, showing)).filter(Boolean).join(': ')) : `Row ${index + 1}`,
    ),
  );
  const failedGates = grouped(
    outcome.gates.filter(({ passed }) => !passed),
    ({ metric }) => metric,
  );

  function casesOn(id: string): Case[] {
    const blamed = new Set(failedGates.get(id)?.flatMap((gate) => gate.rows ?? []));
    return rows.map((row, index) => {
      const [name, score] = [at(rowNames, index), row.cells[id]?.score];
      if (score?.status === 'scored' && score.pass && !blamed.has(index)) return { name };
      const unblamed = score?.status === 'skipped' ? 'skipped' : 'system-out';
      const end = !score || score.status === 'failed' ? 'error' : blamed.has(index) ? 'failure' : unblamed;
      const lead = end === 'system-out' ? ['Flagged, but it fails no gate.'] : [];
      return { name, end, message: out([...lead, ...(withText ? shownFaults(row, id, showing) : [])].join('\n')) };
    });
  }

  const gates = shownGates(outcome, showing);
  const gateNames = distinct(gates.map(({ name, metric = '' }) => out(name.replace('METRIC', () => metric))));
  const gateCases = gates.map((gate, index): Case => ({
    name: at(gateNames, index),
    end: gate.passed ? undefined : 'failure',
    message: out(gateMessage(gate)),
  }));
  return suitesXml([['gates', gateCases], ...run.setup.metrics.map(({ id }): Suite => [out(nameOf(id)), casesOn(id)])]);
}

export const unfinishedJunit = (): string =>
  suitesXml([['gates', [{ name: UNFINISHED.name, end: 'failure', message: gateMessage(UNFINISHED) }]]]);

function suitesXml(suites: readonly Suite[]): string {
  const lines = suites
    .filter(([, cases]) => cases.length)
    .flatMap(([suite, cases]) => [
      `  <testsuite name="${xml(suite)}" ${countsOf(cases)}>`,
      ...cases.map((one) => caseXml(suite, one)),
      '  </testsuite>',
    ]);
  const counts = countsOf(suites.flatMap(([, cases]) => cases));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="Chambers" ${counts}>`,
    ...lines,
    '</testsuites>',
    '',
  ].join('\n');
}
