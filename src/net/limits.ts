/** The most that a response may hold, as sent and again once decompressed. Result pages rarely pass 5 MB. */
export const MAX_RESPONSE_BYTES = 32 * 1024 * 1024;

/** Sites with long security policies or many cookies pass Node's 16 kB. Chromium stops here too. */
export const MAX_HEADER_BYTES = 256 * 1024;

/** For the certificate of an issuer that a site leaves out. One is 2 kB, and a bundle holds a few. */
export const MAX_CERTIFICATE_BYTES = 64 * 1024;

/** Requests spent on completing one chain: for certificates, their redirects, and new tries at the site. */
export const MAX_CERTIFICATE_REQUESTS = 10;

/** Browsers give up at the same number. */
export const MAX_REDIRECTS = 20;

/** For a connection to open. */
export const CONNECT_SECONDS = 15;

/** For an answer to begin, or to go on after a pause. Old databases take a minute or more over a wide search. */
export const ANSWER_SECONDS = 180;

/** A body drips when a stretch of this length brings `DRIP_PIECES` or more, yet under `DRIP_BYTES` in all. */
export const DRIP_SECONDS = 20;

/** Fewer are the top of a page, sent ahead of a slow search. */
export const DRIP_PIECES = 4;

/** A hundred bytes a second, a fiftieth of what a dial-up line carries. */
export const DRIP_BYTES = 2000;

/** For a whole body, however steadily it comes. */
export const BODY_SECONDS = 600;

/** A site that asks for a longer wait than this ends the run, which can be resumed later. */
export const MAX_WAIT_SECONDS = 900;
