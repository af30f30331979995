import assert from 'node:assert/strict';
import { MplError } from '../../src/core/errors.ts';
import { readStopTime } from '../../src/core/limits.ts';
import { fc } from '../support/properties.js';

const now = fc.date({ min: new Date(2020, 0), max: new Date(2040, 0), noInvalidDate: true });

describe('A stop time', () => {
  it('is the next time that the clock shows it', () => {
    fc.assert(
      fc.property(now, fc.integer({ min: 4, max: 23 }), fc.nat(59), (from, hour, minute) => {
        const minutes = String(minute).padStart(2, '0');
        const time = readStopTime(`${hour}:${minutes}`, from);
        assert.deepEqual([time.getHours(), time.getMinutes()], [hour, minute]);
        assert.ok(time > from && time - from <= 25 * 3_600_000);
        assert.deepEqual(readStopTime(` ${hour % 12 || 12}.${minutes} ${hour < 12 ? 'AM' : 'p.m.'}`, from), time);
      }),
    );
  });

  it('is in the future, or is refused with the reason', () => {
    const near = fc.constantFrom(
      '7',
      '24:00',
      '7:60',
      '13pm',
      '0am',
      '2001-01-01T07:00',
      '2030-13-01T07:00',
      'tomorrow 1',
    );
    fc.assert(fc.property(near, (text) => assert.throws(() => readStopTime(text, new Date()), MplError)));
    fc.assert(
      fc.property(fc.stringMatching(/^[\d:.apmT -]{0,17}$/), now, (text, from) => {
        try {
          return readStopTime(text, from) > from;
        } catch (error) {
          return error instanceof MplError;
        }
      }),
    );
  });
});
