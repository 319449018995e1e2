import './records/examples.ts';
import './records/fit.ts';
import './records/applications.ts';
