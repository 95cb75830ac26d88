// Says why Comparisons and Measurements can give two figures for one benchmark.

/** The level of the intervals of both. AlphaSpending.java sets it, and PageFiguresTest compares the two. */
const CONFIDENCE = '99%';

/** The paired comparisons whose new value or number of samples is not that of the same program's measurement. */
class TwoFigures {
  constructor(/** !Page */ page) {
    const key = (/** !Measurement|!Comparison */ one, /** string */ program) => JSON.stringify([one.name, one.metric, program]);
    const measured = new Map(page.measurements.map((one) => [key(one, one.program), one]));
    /** @type {!Map<!Comparison, !Measurement>} */
    this.values = new Map();
    /** @type {!Map<!Comparison, !Measurement>} */
    this.counts = new Map();
    for (const one of page.comparisons.filter((comparison) => comparison.paired)) {
      const alone = measured.get(key(one, one.candidate));
      if (alone && alone.valueText !== one.after) {
        this.values.set(one, alone);
      }
      if (alone && one.newSamples.length > 0 && alone.samples.length !== one.newSamples.length) {
        this.counts.set(one, alone);
      }
    }
  }

  /** @return {?HTMLElement} */
  forComparisons() {
    return this.values.size === 0 ? null : html('p.quiet.other-figures',
        'New is Old with the change applied. The change is measured within pairs, where noise cancels, ' +
        'so New can differ from the value in Measurements.');
  }

  /** @return {?HTMLElement} */
  forMeasurements() {
    const reasons = [
      this.values.size > 0 && 'Each value comes from the runs of one program only, so it can differ from New in Comparisons.',
      this.counts.size > 0 && 'Runs are not the pairs of Comparisons: a pair that shared one core gives no run here, ' +
          'and a comparison may use fewer rounds than were run.',
    ].filter(Boolean);
    return reasons.length === 0 ? null : html('p.quiet.other-figures', reasons.join(' '));
  }

  /** @return {?string} both figures of one comparison, if it has two */
  about(/** !Comparison */ one) {
    const alone = this.values.get(one) ?? this.counts.get(one);
    return alone ? `${one.after} is ${one.before} with the change of ${one.change}, from ${counted(one.newSamples.length, 'pair')}. ` +
        `Measurements gives ${alone.valueText}, from ${counted(alone.samples.length, 'run')} of ${one.candidate} by itself.` : null;
  }
}
