export { basisOf, type SearchRow, searchTableOf } from './basis.ts';
export { checkProof, type ProofCheck } from './check.ts';
export { type Facts, type PageFacts, type Proof, proofSchema } from './proof.ts';
