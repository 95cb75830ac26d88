// The data that Java embeds in the page. PageData.java and the records that it holds say what each field means.

/** @typedef {{firstLine: number, markedLine: number, lines: !Array<!Array<string>>}} */
let Side;

/** @typedef {{expected: ?Side, actual: ?Side, stdout: ?string, stderr: ?string, transcript: ?string}} */
let Detail;

/**
 * @typedef {{name: string, verdict: string, problem: boolean, expectationStatus: ?string, score: ?number, scoreText: string,
 *     passed: number, cases: number, language: ?string, limit: number, verdicts: string, marks: string,
 *     cpu: !Array<number>, wall: !Array<number>, memory: !Array<number>, scores: !Object<string, number>,
 *     student: ?string, detailed: !Array<number>, texts: !Object<string, string>, details: !Object<string, !Detail>}}
 */
let Solution;

/** @typedef {{solution: string, cases: !Array<number>, complete: boolean}} */
let Catch;

/**
 * @typedef {{groups: !Array<string>, scores: !Array<!Array<{verdict: string, score: ?number, text: string}>>,
 *     catches: !Array<!Catch>, cover: !Array<number>}}
 */
let Validation;

/**
 * @typedef {{name: string, judging: string, timeLimit: number, memoryLimit: number, cases: !Array<string>,
 *     caseFlags: !Object<string, string>, inputBytes: !Array<number>, inputs: !Object<string, string>,
 *     timeFactors: !Object<string, number>, memoryLimits: !Object<string, number>,
 *     scored: boolean, detailLimit: number, solutions: !Array<!Solution>, timeLimitText: string, validation: !Validation}}
 */
let Suite;

/** @typedef {{severity: string, code: string, place: string, message: string, fix: ?string, repeats: !Array<?>}} */
let Finding;

/**
 * @typedef {{name: string, label: string, certain: boolean, metric: string, unit: string, moreIsBetter: boolean, baseline: string, candidate: string,
 *     status: string, ratio: ?number, low: ?number, high: ?number, threshold: number, thresholdText: string,
 *     before: string, after: string, change: string, interval: string, basis: string, paired: boolean, note: ?string,
 *     noiseFloor: ?string,
 *     oldSamples: !Array<number>, newSamples: !Array<number>}}
 */
let Comparison;

/**
 * @typedef {{name: string, label: string, cost: number, scale: string, program: string, metric: string, unit: string, value: number, low: ?number, high: ?number,
 *     valueText: string, interval: string, samples: !Array<number>}}
 */
let Measurement;

/** @typedef {{exponent: number, low: number, high: number, floor: number, scale: number}} */
let Fit;

/** @typedef {{name: string, points: !Array<{size: number, time: number}>, fit: ?Fit}} */
let Series;

/** @typedef {{title: string, series: !Array<!Series>, omitted: number}} */
let Growth;

/** @typedef {{at: number, until: number, ratio: number, before: number, after: number, doubt: ?string}} */
let Shift;

/**
 * @typedef {{name: string, metric: string, unit: string, paired: boolean, current: boolean, removedAt: ?string,
 *     points: !Array<{label: string, tick: string, subject: string, value: number, low: ?number, high: ?number}>,
 *     shifts: !Array<!Shift>, sinceStart: ?Shift}}
 */
let Trend;

/**
 * @typedef {{suites: !Array<!Suite>, gradebook: ?Gradebook, textsLeftOut: number, findings: !Array<!Finding>,
 *     causes: !Array<!Causes>,
 *     comparisons: !Array<!Comparison>, measurements: !Array<!Measurement>, growth: !Array<!Growth>,
 *     trends: !Array<!Trend>}}
 */
let Page;
