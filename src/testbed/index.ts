export { type RecordedSite, type RecordOptions, recordTestbed } from './record.ts';
export { type ScoreOptions, scoreTestbed, TESTBED_MEASURES, type TestbedMeasures, type TestbedScore } from './score.ts';
