import { expect, it } from 'vitest';
import { readTimes } from '../../../src/text/timestamps';

const read = (...texts) => readTimes(texts).map((time) => new Date(time).toJSON()?.slice(0, 16));

it.each([
  '2025-03-14T15:09:26Z',
  '2025-03-14T15:09:26.123456+00:00',
  '2025-03-14 15:09:26,123',
  '2025-03-14 15:09:26+02',
  '2025-03-14 15:09:26 UTC',
  '2025-03-14T15:09:26+01:00[Europe/Paris]',
  '2025/3/14 15:09',
  '14/03/2025 15:09',
  '14.03.25, 15:09 Uhr',
  '3/14/2025 3:09:26 PM',
  '3/14/25, 3:09\u202fp.m.',
  'March 14th, 2025 at 3:09pm EDT',
  '14-Mar-2025 15:09',
  'Fri, 14 Mar 2025 15:09:26 GMT',
  'Fri Mar 14 15:09:26 2025',
  'Fri Mar 14 2025 15:09:26 GMT+0100 (Central European Standard Time)',
  '[14/Mar/2025:15:09:26 -0700]',
  '14. März 2025 15:09',
  '14 de marzo de 2025, 15:09',
  '2025年3月14日 15:09',
  '2025. 3. 14. 오후 3:09:26',
  '20250314T150926Z',
  '20250314150926',
  '202503141509',
  '20250314T150926.123+0100',
  '2025-03-14_15-09-26',
  '2025-03-14T15-09-26-123Z',
  '14.3.2025 15.09',
  '14/03/2025 15h09',
  '14 mars 2025 à 15h09',
  '14-MAR-25 03.09.26.000000 PM',
  '2025年3月14日 15時09分26秒',
  '/Date(1741964966000)/',
  '1741964966',
  '1741964966.5',
  '1741964966000',
  '1741964966000000000',
  '45730.6316',
])('reads %s', (text) => expect(read(text)).toEqual(['2025-03-14T15:09']));

it.each(['2025-03-14T15', 'March 14, 2025 3 PM', '14th March 2025, 3pm', 'Mar 14, 2025 at 3pm'])(
  'reads the hour alone in %s',
  (text) => expect(read(text)).toEqual(['2025-03-14T15:00']),
);

it.each(['Fri 14.03.2025', '14. 3. 2025', 'Friday, 14-03-25', 'March 14, 25', '2025 03 14'])(
  'takes no part of the date %s for a clock',
  (text) => expect(read(text)).toEqual(['2025-03-14T00:00']),
);

it.each(['', 'soon', '15:09', '12', '1.2.3', '2025-02-30', '555-123-4567'])('reads no time in "%s"', (text) =>
  expect(read(text)).toEqual([undefined]),
);

it('takes the order of day and month from the whole column', () => {
  expect(read('03/04/2025', '03/14/2025')[0]).toBe('2025-03-04T00:00');
  expect(read('03/04/2025', '14/04/2025')[0]).toBe('2025-04-03T00:00');
  expect(read('03/04/2025', '03/05/2025')[0]).toBe('2025-03-04T00:00');
});

it('brings other zones to the first', () => {
  expect(read('2025-03-14T23:00+02:00', '2025-03-14T23:00Z')).toEqual(['2025-03-14T23:00', '2025-03-15T01:00']);
});
